"""How one set of house rules differs from another."""

from sheets.core.fields import Field
from sheets.core.paths import Record
from sheets.systems.kinds import KINDS


def _rules() -> list[Field]:
    return [rule for rule in KINDS["house_rules"].schema.children.values() if rule.widget == "explained"]


def default_rules() -> Record:
    return {rule.name: rule.schema["default"] for rule in _rules()}


def rule_differences(ours: Record | None, theirs: Record) -> str:
    sides = ((name, (ours or default_rules())[name], theirs[name]) for name in default_rules())
    return "; ".join(f"{name} is {here} here and {there} in the file" for name, here, there in sides if here != there)

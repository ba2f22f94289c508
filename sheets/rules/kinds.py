"""Every kind of record. A kind is a schema, a starter template and a rules module, all named after it."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from types import ModuleType
from typing import Any

from sheets.core.errors import Refusal
from sheets.core.fields import Field
from sheets.core.schemas import schema_of
from sheets.core.words import quoted, squash, suggestion


@dataclass(frozen=True)
class Tool:
    """A one-step edit that the rules can work out, such as spreading a damage track."""

    name: str
    title: str
    field: str
    """The editor offers the tool beside this field."""
    apply: Callable[[Any, Any], Any]
    """Takes the record and its campaign, and gives the edited record."""


@dataclass(frozen=True)
class Kind:
    name: str
    system: str
    can_fight: bool = False
    """If so, it has a module named after it and ending in _combat, with a class Unit."""

    @property
    def schema(self) -> Field:
        return schema_of(self.name)

    @property
    def title(self) -> str:
        return self.schema.title

    @property
    def plural(self) -> str:
        return str(self.schema.schema["x-plural"])

    @property
    def rules(self) -> ModuleType:
        """Has derive(record, out), and may have TOOLS. Loaded on first use, to keep start-up short."""
        return import_module(f"sheets.rules.{self.system}.{self.name}")

    @property
    def combat(self) -> ModuleType:
        return import_module(f"sheets.rules.{self.system}.{self.name}_combat")

    @property
    def tools(self) -> list[Tool]:
        return getattr(self.rules, "TOOLS", [])


SYSTEMS = {"d20": "The d20 rules", "neg": "Neg", "heresies": "Heresies Without Number"}
_IN_LIBRARY_ORDER = (
    Kind("character", "d20", can_fight=True),
    Kind("neg_character", "neg", can_fight=True),
    Kind("heresies_character", "heresies", can_fight=True),
    Kind("firearm", "d20"),
    Kind("attachment", "d20"),
    Kind("automotive", "d20", can_fight=True),
    Kind("tank", "d20", can_fight=True),
    Kind("ship", "d20", can_fight=True),
    Kind("fighter", "d20", can_fight=True),
    Kind("capital_ship", "d20", can_fight=True),
    Kind("capital_weapon", "d20"),
    Kind("fleet", "d20"),
    Kind("battle", "table"),
    Kind("house_rules", "d20"),
)
KINDS = {kind.name: kind for kind in _IN_LIBRARY_ORDER}
DESIGN_KINDS = [name for name in KINDS if name != "battle"]
_SPELLINGS = {squash(name): kind for name, kind in KINDS.items()}


def kind_named(text: object) -> Kind:
    if kind := _SPELLINGS.get(squash(str(text))):
        return kind
    advice = suggestion(str(text), KINDS)
    raise Refusal(f"{quoted(text)} is not a kind of record.{advice} The kinds are {', '.join(KINDS)}.")

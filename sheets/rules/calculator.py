"""A rule calculator: a few inputs, described like any other fields, and a sheet of results."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from typing import Any, TypeAlias

from sheets.core.blocks import Stats
from sheets.core.cleaning import clean
from sheets.core.errors import Refusal
from sheets.core.fields import Field
from sheets.core.sheet import Sheet
from sheets.core.value import given
from sheets.core.words import in_sentence, quoted, squash, suggestion
from sheets.rules.builder import Builder, Campaign

Schema: TypeAlias = dict[str, Any]
Work: TypeAlias = Callable[..., None]

_MODULES = (
    "d20.combat_calculators",
    "d20.health_calculators",
    "d20.vehicle_calculators",
    "d20.space_calculators",
    "neg.calculators",
    "heresies.calculators",
)


@dataclass(frozen=True)
class Calculator:
    name: str
    title: str
    inputs: Mapping[str, Schema]
    work: Work

    @property
    def summary(self) -> str:
        return self.work.__doc__ or ""

    @cached_property
    def form(self) -> Field:
        required = [name for name, node in self.inputs.items() if "examples" in node]
        return Field({"type": "object", "title": self.title, "properties": dict(self.inputs), "required": required})

    @property
    def example(self) -> dict[str, Any]:
        return {name: node["examples"][0] for name, node in self.inputs.items() if "examples" in node}

    def run(self, typed: Mapping[str, Any], campaign: Campaign) -> Sheet:
        values = clean(self.form, dict(typed), self.name)
        out = Builder(Sheet(self.name, "calculator", self.title, self.summary), campaign)
        self.work(out, **{name: _argument(field, values.get(name)) for name, field in self.form.children.items()})
        out.add(Stats("", list(out.sheet.stats.values())))
        return out.sheet


def _argument(field: Field, value: Any) -> Any:
    is_number = field.type in ("integer", "number") and value is not None
    return given(value, in_sentence(field.title)) if is_number else value


def calculator(name: str, title: str, /, **inputs: Schema) -> Callable[[Work], Calculator]:
    """The function's docstring is the summary that users read."""
    return lambda work: Calculator(name, title, inputs, work)


def whole(title: str, least: int, most: int, unit: str = "", about: str = "", **value: int) -> Schema:
    """Give `example=` for an input that is needed, `default=` for one that is not, or neither for an optional one."""
    return _input(title, about, value, type="integer", minimum=least, maximum=most) | {"x-unit": unit}


def decimal(title: str, least: float, most: float, unit: str = "", about: str = "", **value: float) -> Schema:
    return _input(title, about, value, type="number", minimum=least, maximum=most) | {"x-unit": unit}


def flag(title: str, about: str = "", default: bool = False) -> Schema:
    return _input(title, about, {"default": default}, type="boolean")


def choice(title: str, values: Sequence[str], about: str = "", **value: str) -> Schema:
    return _input(title, about, value, type="string", enum=list(values))


def rolls(title: str, sides: int, about: str) -> Schema:
    """The table's own dice, with commas between them."""
    face = whole("Roll", 1, sides)
    return _input(title, about, {"default": []}, type="array", maxItems=50, items=face) | {"x-widget": "inline"}


def like(field: Field, title: str, about: str = "", **value: str) -> Schema:
    """An input that takes whatever a field of a record takes."""
    keywords = {key: each for key, each in field.schema.items() if key not in ("title", "description", "default")}
    return _input(title, about, value) | keywords


def _input(title: str, about: str, value: Mapping[str, object], **keywords: object) -> Schema:
    given_as = {"examples": [value["example"]]} if "example" in value else dict(value)
    return {"title": title, "description": about, **keywords, **given_as}


def calculators() -> dict[str, Calculator]:
    modules = (import_module(f"sheets.rules.{name}") for name in _MODULES)
    return {each.name: each for module in modules for each in vars(module).values() if isinstance(each, Calculator)}


def calculator_named(name: str) -> Calculator:
    known = calculators()
    for each in known.values():
        if squash(each.name) == squash(name):
            return each
    raise Refusal(f"There is no calculator {quoted(name)}.{suggestion(name, known)} `sheets calc` lists them.")

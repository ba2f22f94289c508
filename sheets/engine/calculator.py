"""A rule calculator: a few inputs, described like any other fields, and a sheet of results."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

from sheets.core.blocks import Band, Stats
from sheets.core.clean_values import clean
from sheets.core.fields import Field
from sheets.core.sheet import Sheet
from sheets.core.value import given
from sheets.core.words import in_sentence
from sheets.engine.builder import Builder
from sheets.engine.campaign import Campaign
from sheets.engine.inputs import Schema, form_of

Work: TypeAlias = Callable[..., None]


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
        return form_of(self.title, self.inputs)

    @property
    def example(self) -> dict[str, Any]:
        return {name: node["examples"][0] for name, node in self.inputs.items() if "examples" in node}

    def run(self, typed: Mapping[str, Any], campaign: Campaign) -> Sheet:
        values = clean(self.form, dict(typed))
        out = Builder(Sheet(self.name, "calculator", self.title, self.summary), campaign)
        self.work(out, **{name: _argument(field, values.get(name)) for name, field in self.form.children.items()})
        out.sheet.bands.insert(0, Band([[Stats("", list(out.sheet.stats.values()))]], [1]))
        return out.sheet


def _argument(field: Field, value: Any) -> Any:
    is_number = field.type in ("integer", "number") and value is not None
    return given(value, in_sentence(field.title)) if is_number else value


def calculator(name: str, title: str, /, **inputs: Schema) -> Callable[[Work], Calculator]:
    """The function's docstring is the summary that users read."""
    return lambda work: Calculator(name, title, inputs, work)

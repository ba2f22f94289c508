"""Exact odds for a record, as charts."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from sheets.core.blocks import Block, ChartRow
from sheets.core.fields import Field
from sheets.core.paths import Record
from sheets.core.sheet import Sheet
from sheets.core.value import Number
from sheets.engine.builder import Builder
from sheets.engine.inputs import Schema, form_of


@dataclass(frozen=True)
class RecordWithSheet:
    record: Record
    sheet: Sheet


def chart_row(
    out: Builder, key: str, label: str, about: str, chance: Number, damage: Number | None, best: bool = False
) -> ChartRow:
    hit = out.stat(f"{key}.chance", "Chance", chance, style="chance", of=about)
    return ChartRow(
        label, hit, None if damage is None else out.stat(f"{key}.damage", "Average damage", damage, of=about), best
    )


CHART_ROWS = 12


@dataclass(frozen=True)
class Odds:
    inputs: Mapping[str, Schema]
    charts: Callable[..., Iterator[Block]]

    @cached_property
    def form(self) -> Field:
        return form_of("Odds", self.inputs)

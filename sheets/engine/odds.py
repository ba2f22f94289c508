"""Exact odds for a record, as charts."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sheets.core.blocks import Band, Block, ChartRow, Text
from sheets.core.clean_values import clean
from sheets.core.errors import Refusal
from sheets.core.fields import Field
from sheets.core.paths import Record
from sheets.core.sheet import Sheet
from sheets.core.value import Number
from sheets.core.words import in_sentence
from sheets.engine.builder import Builder
from sheets.engine.campaign import Campaign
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


def odds_sheet(subject: RecordWithSheet, campaign: Campaign, typed: Mapping[str, Any]) -> Sheet:
    question = odds_for(subject.sheet.kind, campaign)
    values = clean(question.form, dict(typed))
    out = Builder(Sheet(subject.sheet.id, "odds", subject.sheet.name, "Odds"), campaign)
    charts = list(question.charts(out, subject, **{name: values.get(name) for name in question.inputs}))
    out.sheet.bands.append(Band([charts or [Text("", [("", "There is no weapon to work out odds for.")])]], [1]))
    return out.sheet


def odds_for(kind: str, campaign: Campaign) -> Odds:
    kinds = campaign.catalog.kinds
    if (odds := kinds[kind].forecasts.odds) is None:
        others = ", ".join(in_sentence(each.plural) for each in kinds.values() if each.forecasts.odds)
        raise Refusal(f"There are no odds for {in_sentence(kinds[kind].plural)}. There are for {others}.")
    return odds

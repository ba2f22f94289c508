"""The odds for a record of any kind that has some."""

from collections.abc import Mapping
from typing import Any

from sheets.core.blocks import Band, Text
from sheets.core.clean_values import clean
from sheets.core.errors import Refusal
from sheets.core.sheet import Sheet
from sheets.engine.builder import Builder
from sheets.engine.campaign import Campaign
from sheets.engine.odds import Odds, RecordWithSheet
from sheets.systems.kinds import KINDS


def odds_sheet(subject: RecordWithSheet, campaign: Campaign, typed: Mapping[str, Any]) -> Sheet:
    odds = odds_for(subject.sheet.kind)
    values = clean(odds.form, dict(typed))
    out = Builder(Sheet(subject.sheet.id, "odds", subject.sheet.name, "Odds"), campaign)
    charts = list(odds.charts(out, subject, **{name: values.get(name) for name in odds.inputs}))
    out.sheet.bands.append(Band([charts or [Text("", [("", "There is no weapon to work out odds for.")])]], [1]))
    return out.sheet


def odds_for(kind: str) -> Odds:
    if (odds := KINDS[kind].forecasts.odds) is None:
        others = ", ".join(each.plural_noun for each in KINDS.values() if each.forecasts.odds)
        raise Refusal(f"There are no odds for {KINDS[kind].plural_noun}. There are for {others}.")
    return odds

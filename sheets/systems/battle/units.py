"""Brings a battle's units to life, and gives each a sheet with its damage marked."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from sheets.core.blocks import Band, Hull, Text
from sheets.core.sheet import Sheet
from sheets.core.stat import Stat
from sheets.core.value import Value
from sheets.core.words import capitalised, in_sentence
from sheets.engine.campaign import Campaign
from sheets.engine.marking import Marks
from sheets.engine.roster import Roster
from sheets.engine.unit import Combatant

SURROUNDINGS = ("gravity", "air")


def units_of(battle: Mapping[str, Any], campaign: Campaign) -> Roster:
    """Only the house rules come from the live campaign."""
    stored = {unit["id"]: unit for unit in battle["units"]}

    @cache
    def frozen(design: int) -> Campaign:
        around = campaign.around({each["id"]: each for each in battle["designs"][design]}.get)
        around.surroundings = {name: battle[name] for name in SURROUNDINGS}
        return around

    def make(unit_id: str, table: Roster) -> Combatant:
        unit = stored[unit_id]
        record = battle["designs"][unit["design"]][0]
        unit_class = campaign.catalog.kinds[record["kind"]].rules.unit
        assert unit_class
        return unit_class(unit, record, frozen(unit["design"]), table)

    return Roster(stored, make)


def by_initiative(units: Mapping[str, Combatant]) -> list[Combatant]:
    return sorted(units.values(), key=lambda unit: -unit.values["initiative"])


def sheet_in_play(unit: Combatant, for_screen: bool = False) -> Sheet:
    """A screen has little room, so there a hull comes first and its losses are listed."""
    design, marks = unit.sheet, Marks(unit.marks())
    current = {key: each.shown(unit.values[key]) for key, each in unit.gauges.items()} | unit.derived()
    stats = {f"current.{key}": Stat(f"current.{key}", key, key, Value(amount)) for key, amount in current.items()}
    changed = (key for key in unit.changed_values if key != "initiative" and not unit.gauges[key].is_flag)
    changes = [f"{in_sentence(unit.gauges[key].title)} {unit.reading(key)}" for key in changed]
    lines = [(f"{capitalised(', '.join(unit.statuses))}.", "")] if unit.statuses else []
    redrawn = (
        replace(band, columns=[[new for old in column for new in unit.redrawn(old)] for column in band.columns])
        for band in design.bands
    )
    has_hull = any(isinstance(block, Hull) for block in design.blocks)
    now = [("Now:", f"{unit.vitals if has_hull else ', '.join(changes)}.")] if changes else []
    bands = [Band([[Text("", lines + now, is_reminder=False)]], [1]), *map(marks.on_band, redrawn)]
    if has_hull and for_screen:
        losses = Band([[Text("Since deployment", [("", capitalised(each)) for each in changes])]], [1])
        hulls = [band for band in bands if any(isinstance(block, Hull) for block in band.columns[0])]
        bands = [bands[0], *hulls, losses, *(band for band in bands[1:] if band.on_paper and band not in hulls)]
    caption = " · ".join(filter(None, ["" if design.name == unit.name else design.name, design.caption, unit.side]))
    return replace(design, id=unit.id, name=unit.name, caption=caption, stats=design.stats | stats, bands=bands)

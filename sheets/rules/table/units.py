"""Brings a battle's units to life, and gives each a sheet with its damage marked."""

from dataclasses import replace

from sheets.core.blocks import Band, Hull, Text
from sheets.core.marking import Marks
from sheets.core.sheet import Sheet
from sheets.core.stat import Stat
from sheets.core.value import Value
from sheets.core.words import capitalised, in_sentence
from sheets.rules.builder import Campaign
from sheets.rules.combatant import Combatant, Surroundings
from sheets.rules.kinds import KINDS
from sheets.rules.table.records import Battle


def units_of(battle: Battle, campaign: Campaign) -> dict[str, Combatant]:
    """By id, in the order of deployment. Only the house rules come from the live campaign."""
    units: dict[str, Combatant] = {}
    around = Surroundings(battle["gravity"], battle["air"], units)
    frozen = [campaign.around({each["id"]: each for each in design}.get) for design in battle["designs"]]
    for each in frozen:
        each.in_vacuum = not battle["air"]
    for unit in battle["units"]:
        record = battle["designs"][unit["design"]][0]
        units[unit["id"]] = KINDS[record["kind"]].combat.Unit(unit, record, frozen[unit["design"]], around)
    return units


def by_initiative(units: dict[str, Combatant]) -> list[Combatant]:
    return sorted(units.values(), key=lambda unit: -unit.values["initiative"])


def sheet_in_play(unit: Combatant, for_screen: bool = False) -> Sheet:
    """A screen has little room, so there a hull comes first and its losses are listed."""
    design, marks = unit.sheet, Marks(unit.marks())
    current = {key: each.shown(unit.values[key]) for key, each in unit.gauges.items()} | unit.derived()
    stats = {f"current.{key}": Stat(f"current.{key}", key, key, Value(amount)) for key, amount in current.items()}
    changed = (key for key in unit.state if key != "initiative" and not unit.gauges[key].is_flag)
    changes = [f"{in_sentence(unit.gauges[key].title)} {unit.reading(key)}" for key in changed]
    lines = [(f"{capitalised(', '.join(unit.conditions))}.", "")] if unit.conditions else []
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

"""A battle's own sheet: the initiative list. Each unit's sheet prints after it."""

import json
from collections.abc import Hashable, Iterator, Sequence

from sheets.core.blocks import Cell, Table, Tiles
from sheets.core.sheet import Sheet
from sheets.core.value import looked_up
from sheets.engine.builder import Builder
from sheets.systems.battle.cards import card_for
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.current_sheet import sheet_in_play, states_of
from sheets.systems.battle.headings import heading_of
from sheets.systems.battle.initiative import shown_initiative
from sheets.systems.battle.records import Battle
from sheets.systems.battle.roster import Roster
from sheets.systems.battle.turns import by_initiative
from sheets.systems.battle.units import absences, units_of
from sheets.systems.battle.wings import wing_for


def derive(battle: Battle, out: Builder) -> None:
    units = by_initiative(roster := units_of(battle, out.campaign))
    out.typed("round", "Round", battle["round"])
    out.typed("gravity", "Gravity", battle["gravity"], "G")
    out.typed("air", "Air density", battle["air"])
    out.number("unit_count", "Units", looked_up(len(units), "deployed"))
    out.number("still_in", "Still in", looked_up(sum(not each.is_out for each in units), "not destroyed or dead"))
    out.headline("round", "unit_count", "still_in")
    out.add(Tiles("", out.pick("round", "unit_count", "still_in", "gravity", "air")))
    rows: list[Sequence[Cell]] = [
        [each.name, each.side, shown_initiative(each), ", ".join([each.vitals, *states_of(each)])] for each in units
    ]
    heads = ["Unit", "Side", "Initiative", "State"]
    out.add(
        Table("Initiative", heads, rows, text_columns=(0, 1, 3), least_rows=0 if rows else 20, spare_columns=[1, 2])
    )
    for absence in absences(battle, out.campaign).values():
        out.warn("units", absence)
    for each in units:
        out.note_house_rules(each.sheet.house_rules)
    if battle["ended"]:
        out.sheet.caption = heading_of(dict(battle))
    out.sheet.size = "small"
    out.sheet.enclosures = lambda: sorted(_unit_sheets(roster), key=_place_in_the_book)


def _place_in_the_book(sheet: Sheet) -> tuple[bool, bool]:
    """The smallest come first, since they can share the initiative list's page."""
    return sheet.size == "page", bool(sheet.craft_strip)


def _unit_sheets(units: Roster[Combatant]) -> Iterator[Sheet]:
    groups: dict[Hashable, list[Combatant]] = {}
    for unit in units.values():
        groups.setdefault(_likeness(unit), []).append(unit)
    for group in groups.values():
        first, named = group[0], [(each.name, each) for each in group]
        if len(group) == 1:
            yield _own_sheet(first)
        else:
            yield card_for(named) if first.FITS_A_CARD else wing_for(_design_of(first), named, first.side)


def _own_sheet(unit: Combatant) -> Sheet:
    sheet, for_paper = sheet_in_play(unit), unit.campaign.catalog.for_paper(unit.record["kind"])
    return for_paper(sheet, unit.record, unit.campaign, (*unit.conditions, *unit.implied)) if for_paper else sheet


def _likeness(unit: Combatant) -> Hashable:
    """It is equal for units that share a card or a wing's sheet, even if they were deployed at different times."""
    design = _design_of(unit)
    has_its_own_figures = unit.is_individual or unit.crew
    if has_its_own_figures or not (unit.FITS_A_CARD or design.craft_strip):
        return unit.id
    figures = tuple(each.figure for each in design.stats.values())
    return json.dumps(unit.record, sort_keys=True), figures, "" if unit.FITS_A_CARD else unit.side


def _design_of(unit: Combatant) -> Sheet:
    return unit.campaign.sheet_of(unit.record)

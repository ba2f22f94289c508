"""Deals a unit's controls and its sheet's blocks onto the tabs of its page, so that each thing is in one place."""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from sheets.core.blocks import Block, Boxes, Hull, Table, Text, Tiles
from sheets.core.panels import CHECK_PANELS, Panel
from sheets.core.sheet import Sheet
from sheets.engine.controls import Control
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.group import Group
from sheets.systems.battle.panels import checks_of
from sheets.web.panel_layout import below_the_strip


class TabName(StrEnum):
    FIGHT = "Fight"
    HULL = "Hull"
    SKILLS = "Skills"
    SPELLS = "Spells"
    GEAR = "Gear"
    SHEET = "Sheet"
    ROSTER = "Roster"
    STASH = "Stash"
    JOURNAL = "Journal"


_LETTERS_IN_A_CELL = 28
_TABS_OF_A_UNIT: Mapping[TabName, Sequence[Panel]] = {
    TabName.FIGHT: (Panel.ATTACKS, Panel.ROLLS, Panel.USES, Panel.DEFENSE, Panel.SWITCHES),
    TabName.HULL: (Panel.HULL,),
    TabName.SKILLS: (*CHECK_PANELS, Panel.SKILLS),
    TabName.SPELLS: (Panel.SPELLS,),
    TabName.GEAR: (Panel.ITEMS, Panel.GEAR),
    TabName.SHEET: (Panel.REST_OF_THE_SHEET,),
}
"""Each tab with its panels, in their order."""
_TABS_OF_A_GROUP: Mapping[TabName, Sequence[Panel]] = {
    TabName.ROSTER: (Panel.ROLLS, Panel.MEMBERS, Panel.USES, Panel.CRAFT, Panel.REST_OF_THE_SHEET),
    TabName.STASH: (Panel.GEAR, Panel.ITEMS),
    TabName.JOURNAL: (Panel.JOURNAL,),
}
_SAID_BY_CONTROLS = (Panel.VITALS, Panel.SKILLS, Panel.SWITCHES, Panel.USES, Panel.ITEMS)
"""The strip and the rows say all that a block in one of these panels does, but for its note."""


class PanelOnATab(NamedTuple):
    panel: Panel
    controls: Sequence[Control]
    blocks: Sequence[Block]
    """If there are controls, these only add details to them, and are folded away."""


class Tab(NamedTuple):
    name: TabName
    parts: Sequence[PanelOnATab]


def tabs_of(unit: Combatant, panels: Sequence[tuple[Panel, Sequence[Control]]], sheet: Sheet) -> list[Tab]:
    """A tab that would be empty is left out."""
    controls: dict[Panel, Sequence[Control]] = dict(checks_of(unit))
    for panel, found in below_the_strip(panels):
        controls[panel] = [each for each in found if not each.check_panel]
    stats_shown = {each.stat.key for _, found in panels for each in found if each.stat}
    stats_shown |= {unit.gauges[key].stat for key in unit.VITALS if key in unit.gauges}
    blocks: dict[Panel, list[Block]] = defaultdict(list)
    for block in blocks_shown(sheet):
        if _has_content(rest := _without_repeats(block, stats_shown)):
            blocks[block.panel].append(rest)
    tabs = []
    for name, own_panels in (_TABS_OF_A_GROUP if isinstance(unit, Group) else _TABS_OF_A_UNIT).items():
        parts = (PanelOnATab(each, controls.get(each, ()), blocks[each]) for each in own_panels)
        tabs.append(Tab(name, [each for each in parts if each.controls or each.blocks]))
    return [each for each in tabs if each.parts]


def _without_repeats(block: Block, stats_shown: Container[str]) -> Block:
    if block.panel in _SAID_BY_CONTROLS:
        note = block.note.replace(block.legend, "") if isinstance(block, Table) else ""
        return Text("", [("", note)] if note else [])
    if isinstance(block, Tiles) and block.panel is Panel.REST_OF_THE_SHEET:
        return replace(block, stats=[each for each in block.stats if each.key not in stats_shown])
    if isinstance(block, Hull):
        return replace(block, has_pool=False)
    if isinstance(block, Table):
        rows = [row for at, row in enumerate(block.rows) if at not in block.rows_with_controls]
        # The rows of spells have their own pips.
        boxes = _columns_of_boxes(block) if block.panel is Panel.SPELLS else []
        return replace(block, rows=rows, pencil_columns=[*block.pencil_columns, *boxes])
    return block


def _columns_of_boxes(table: Table) -> list[int]:
    return sorted({at for row in table.rows for at, cell in enumerate(row) if isinstance(cell, Boxes)})


def blocks_shown(sheet: Sheet) -> list[Block]:
    """The sheet's blocks, without those that are only room for a pencil."""
    return list(filter(_has_content, sheet.blocks))


def _has_content(block: Block) -> bool:
    if isinstance(block, Table):
        return bool(block.rows) and len(block.pencil_columns) < len(block.heads)
    return bool(block.paragraphs if isinstance(block, Text) else getattr(block, "stats", True))


def has_sentences_in(table: Table, column: int) -> bool:
    cells = (cell for row in table.rows for cell in row[column : column + 1])
    return any(isinstance(cell, str) and len(cell) > _LETTERS_IN_A_CELL for cell in cells)


def in_columns(tabs: Sequence[Tab]) -> list[list[Tab]]:
    """For a desktop: what stands on the left, what stands beside it, and what runs beneath both."""
    beneath = [each for each in tabs[2:] if each.name is TabName.SHEET]
    first, *others = [each for each in tabs if each not in beneath]
    # Spells and skills are long lists, so one of them has a column to itself.
    if long_list := [each for each in others if each.name in (TabName.SKILLS, TabName.SPELLS)][-1:]:
        return [[first, *(each for each in others if each not in long_list)], long_list, beneath]
    return [[first], others, beneath]

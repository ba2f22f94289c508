"""One sheet for several craft of a design: its figures and rules once, and a strip for each craft."""

from collections.abc import Sequence
from dataclasses import replace

from sheets.core.blocks import Band, Block, Boxes, Table, Text, Track
from sheets.core.sheet import Sheet
from sheets.core.words import capitalised, counted
from sheets.engine.marks import SheetMarker
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.current_sheet import changes_of, states_of

_NAME_AND_STRIP = (1, 5)


def wing_for(design: Sheet, craft: Sequence[tuple[str, Combatant | None]], side: str = "") -> Sheet:
    """Each craft comes with its name, and with its unit if it has anything to mark."""
    shared = [
        replace(band, columns=[_shared(column, design.craft_strip) for column in band.columns]) for band in design.bands
    ]
    keys = [
        Text(each.title, [("", each.note)], is_reminder=False) for each in design.craft_strip if isinstance(each, Track)
    ]
    strip = [replace(each, title="", note="") if isinstance(each, Track) else each for each in design.craft_strip]
    return replace(
        design,
        caption=" · ".join(filter(None, [counted(len(craft), "craft", "craft"), design.caption, side])),
        bands=[*shared, Band([keys], [1]), *(_strip_of(name, unit, strip) for name, unit in craft)],
        hints=[],
        craft_count=len(craft),
    )


def _shared(blocks: Sequence[Block], strip: Sequence[Block]) -> list[Block]:
    """Boxes are ticked on the strips, so a table only says how many there are."""

    def without_boxes(table: Table) -> Table:
        rows = [[f"{cell.count:,}" if isinstance(cell, Boxes) else cell for cell in row] for row in table.rows]
        return replace(table, rows=rows)

    return [without_boxes(each) if isinstance(each, Table) else each for each in blocks if each not in strip]


def _strip_of(name: str, unit: Combatant | None, strip: Sequence[Block]) -> Band:
    now = capitalised(", ".join([*states_of(unit), *changes_of(unit)])) if unit else ""
    who = [Text("", [(name, "")], is_reminder=False)]
    band = Band([who, [*strip, Text("", [("", f"{now}.")] if now else [])]], _NAME_AND_STRIP, keep_together=True)
    return SheetMarker(unit).on_band(band) if unit else band

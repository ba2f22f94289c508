"""Reads a table's columns and rows by the notation that its kind declares, if it has one."""

from collections.abc import Sequence
from functools import cache

from sheets.engine.notation import Notation, WrittenColumn, WrittenRow
from sheets.formats.tables.cells import is_placeholder
from sheets.formats.tables.found_tables import IGNORE, NOTES, Column, FoundTable
from sheets.formats.tables.grid import Cell, Row, text_of
from sheets.formats.tables.headings import Meaning
from sheets.systems.kinds import KINDS

_CELLS_TRIED = 200
_LONGEST_TEXT = 200
_BY_ITS_CELLS = 2
"""The distance of a column that is known only by its cells. A heading that names the field is closer."""


@cache
def notation_of(kind: str) -> Notation | None:
    load = KINDS[kind].rules.notation
    return load() if load else None


def meaning_by_cells(table: FoundTable, column: Column, meaning: Meaning) -> Meaning:
    """A heading such as Type means different things in different games, and the cells under it tell which."""
    notation = notation_of(table.kind)
    if not notation or len(meaning.fields) > 1:
        return meaning
    texts = [text for row in table.rows[:_CELLS_TRIED] if (text := _text(row.at(column.index)))]
    by_heading = meaning.fields[0] if meaning.fields else ""
    field = notation.field_of(WrittenColumn(column.heading[:_LONGEST_TEXT], by_heading, texts, column.index == 0))
    return meaning if field == by_heading else Meaning([field] if field else [], _BY_ITS_CELLS)


def written_row(table: FoundTable, row: Row) -> WrittenRow:
    """The heading over the names counts as a title, since it is often one such as "Martial weapons"."""
    columns = [each for each in table.columns if each.target != IGNORE]
    cells = {each.target: _text(row.at(each.index)) for each in columns if not each.is_extra}
    others = {each.heading: _text(row.at(each.index)) for each in columns if each.is_extra and each.target == NOTES}
    names = table.column_for("name")
    captions: Sequence[str] = [row.group, row.section or (names.heading if names else ""), *table.titles]
    return WrittenRow(cells, others, [each[:_LONGEST_TEXT] for each in captions if each], table.is_on_a_page)


def _text(cell: Cell) -> str:
    return "" if is_placeholder(cell) else text_of(cell)[:_LONGEST_TEXT]

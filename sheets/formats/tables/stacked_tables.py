"""Splits a sheet that has several tables, one below another, so that each is read under its own headings."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, zip_longest

from sheets.formats.tables.cells import is_a_unit, is_placeholder
from sheets.formats.tables.grid import Cell, Grid, Row, is_blank, text_of
from sheets.formats.tables.headings import key_of, kind_called
from sheets.formats.tables.known_headings import HEADINGS_TRIED, heads_records, is_a_known_heading


def split_into_tables(grid: Grid) -> list[Grid]:
    """The first table keeps the sheet's name, and the others are named for the row of their headings."""
    rows = _with_units_in_headings(grid.rows)
    later = [] if grid.is_on_a_page else list(_new_headings(rows))[1:]
    tops = [0, *(_top_of_titles(rows, at) for at in later), len(rows)]
    first, *others = (replace(grid, rows=rows[top:end]) for top, end in pairwise(tops))
    names = (f"{grid.name} from row {rows[at].number}".strip() for at in later)
    return [
        first,
        *(replace(each, name=name, remarks=(), noun="table") for each, name in zip(others, names, strict=True)),
    ]


def _with_units_in_headings(rows: Sequence[Row]) -> list[Row]:
    """A row that has nothing but units, just under the headings, is part of them."""
    joined: list[Row] = []
    for row in rows:
        is_units = is_blank(row.at(0)) and all(is_placeholder(each) or is_a_unit(text_of(each)) for each in row.cells)
        if is_units and joined and _is_all_headings(joined[-1]):
            pairs = zip_longest(joined[-1].cells, row.cells, fillvalue="")
            joined[-1] = replace(joined[-1], cells=[_with_unit(heading, unit) for heading, unit in pairs])
        else:
            joined.append(row)
    return joined


def _with_unit(heading: Cell, unit: Cell) -> Cell:
    return heading if is_placeholder(unit) else f"{text_of(heading)} ({text_of(unit).strip('()[]')})"


def _new_headings(rows: Sequence[Row]) -> Iterator[int]:
    """Headings that only repeat those in use start no table, and nor does the second of two rows of them."""
    in_use: list[Row] = []
    last = -1
    for at, row in enumerate(rows):
        if not _is_all_headings(row):
            continue
        if in_use and at == last + 1:
            in_use.append(row)
        elif not any(_has_same_columns(row, each) for each in in_use):
            in_use = [row]
            yield at
        last = at


def _is_all_headings(row: Row) -> bool:
    # Trying every cell of a long table would be slow, and headings are all words.
    texts = [text_of(cell) for cell in row.cells[:HEADINGS_TRIED] if not is_blank(cell)]
    if len(texts) < 2 or any(text[:1].isdecimal() for text in texts):
        return False
    known = {
        key_of(text) for at, text in enumerate(texts) if is_a_known_heading(text) and not (at and kind_called(text))
    }
    return len(known) > max(len(texts) // 2, 1) and heads_records(row)


def _has_same_columns(row: Row, other: Row) -> bool:
    """The first heading may differ, where it names the group below."""
    pairs = zip_longest(row.cells, other.cells, fillvalue="")
    differing = [at for at, (one, two) in enumerate(pairs) if key_of(text_of(one)) != key_of(text_of(two))]
    return not differing or (differing == [0] and len(row.cells) > 2)


def _top_of_titles(rows: Sequence[Row], at: int) -> int:
    """A row with one cell, just above the headings, is the table's title."""
    is_titled = rows[at - 1].filled_count == 1 and len(rows[at].cells) > 2
    return at - 1 if is_titled else at

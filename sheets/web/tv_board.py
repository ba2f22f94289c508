"""Deals a battle's sides into columns for the TV, in the largest type that fits them all."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from sheets.web.access.battle_view import OrderLine, Side

BoardLine: TypeAlias = Side | OrderLine | int | None
"""A side's heading, a unit, how many more units there is no room for, or a gap."""

_SIZES = ((7, 2), (10, 2), (14, 3), (21, 4), (28, 5))
"""The rows of a column, and the most columns. tv.css has a class for each number of rows."""


class Board(NamedTuple):
    rows: int
    columns: Sequence[Sequence[BoardLine]]


def board_of(sides: Sequence[Side]) -> Board:
    for rows, most_columns in _SIZES:
        for columns in (_side_by_side(sides, rows), _one_after_another(sides, rows)):
            if len(columns) <= most_columns:
                return Board(rows, columns)
    most_of_a_side = rows * most_columns
    while len(columns) > most_columns and most_of_a_side:
        most_of_a_side -= 1
        columns = _one_after_another(sides, rows, most_of_a_side)
    return Board(rows, columns[:most_columns])


def _side_by_side(sides: Sequence[Side], rows: int) -> list[Sequence[BoardLine]]:
    """Each side begins a column. Any further columns of it start level with its first unit."""
    return [
        [None if start else side, *side.units[start : start + rows - 1]]
        for side in sides
        for start in range(0, len(side.units), rows - 1)
    ]


def _one_after_another(
    sides: Sequence[Side], rows: int, most_of_a_side: int | None = None
) -> list[Sequence[BoardLine]]:
    lines: list[BoardLine] = []
    for side in sides:
        if len(lines) % rows == rows - 1:  # A heading does not stand alone at the foot of a column.
            lines.append(None)
        shown = side.units[:most_of_a_side]
        lines += [side, *shown]
        if left_out := len(side.units) - len(shown):
            lines.append(left_out)
    return [lines[start : start + rows] for start in range(0, len(lines), rows)]

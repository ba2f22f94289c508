"""Draws a hull as one grid: a column for each section and a row for each of its fields."""

from collections.abc import Iterator

from sheets.editing.form_parts import HullColumn, HullGrid
from sheets.terminal.lines import Line, Span, fitted, gap
from sheets.terminal.meters import tick_box
from sheets.tui.form.cells import Cells, role_for

_LABEL_WIDTH = 12


def hull_grid(hull: HullGrid, cells: Cells, width: int) -> Iterator[Line]:
    mirror = cells.slot("mirror", hull.path, in_turn=False)
    yield [Span(f"{tick_box(hull.is_mirrored)} Mirror left to right", "plain", mirror)]

    even = min((width - _LABEL_WIDTH) // len(hull.columns) - 1, 7)
    columns = []
    for section in hull.columns:
        size = max(even, *(len(cells.text(cell)) for cell in section.cells))
        spans = (
            cells.span(cell, size, "right", not section.is_copy and cell.holds == "number") for cell in section.cells
        )
        columns.append([Span(fitted(_head(section, even), size + 1, "right"), "label"), *spans])
    for column, section in zip(columns, hull.columns, strict=True):
        slot = cells.slot("mount", section.path, in_turn=not section.is_copy and section.takes_mounts)
        text = fitted(str(section.mounted or "+"), len(column[-1].text), "right")
        column.append(Span(text, role_for(section.problem, "action"), slot))
    yield [gap(_LABEL_WIDTH), *(each[0] for each in columns)]
    for row, label in enumerate([*(cell.title for cell in hull.columns[0].cells), hull.mounts_title], 1):
        yield [Span(fitted(label, _LABEL_WIDTH), "label"), *(span for each in columns for span in (gap(1), each[row]))]
    yield from cells.tools(hull.path, hull.tools, width)


def _head(section: HullColumn, width: int) -> str:
    first, _, second = section.title.partition(" ")
    return f"{first} {second[:1].upper()}".strip() if width >= len("Front L") else section.short_title

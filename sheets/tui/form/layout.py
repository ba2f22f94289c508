"""Arranges the parts of a form as lines: rows, grids and lists."""

from collections.abc import Iterable, Iterator, Sequence
from math import ceil
from typing import NamedTuple

from rich.cells import cell_len

from sheets.core.paths import Path
from sheets.editing.form_parts import (
    Cell,
    ChoiceList,
    EntryList,
    EntryRow,
    FieldGroup,
    HullGrid,
    Notes,
    NumberGrid,
    Part,
)
from sheets.terminal.lines import Line, Span, clipped, fitted, flowed, gap, width_of, wrapped
from sheets.terminal.meters import tick_box
from sheets.tui.form.cells import Cells, role_for
from sheets.tui.form.hull_grid import hull_grid

_WIDEST_TEXT = 44
_NUMBER_WIDTH = 8
_NOTES_LINES = 12
_GRID_LABEL = 14


class DrawnEntry(NamedTuple):
    entry: EntryRow
    setting: object
    lines: list[Line]
    turns_after: int


class FormLayout:
    def __init__(self, cells: Cells, drawn: dict[Path, DrawnEntry]) -> None:
        """`drawn` is kept from one layout to the next, so that a key need not draw a long list again."""
        self._cells, self._drawn = cells, drawn

    def lines(self, parts: Sequence[Part], width: int, is_outermost: bool = True) -> Iterator[Line]:
        rows = [_as_row(part) for part in parts]
        label_width = min(max((cell_len(row.title) for row in rows if row), default=0) + 1, width // 2)
        for at, (part, row) in enumerate(zip(parts, rows, strict=True)):
            if at and is_outermost and not (row and rows[at - 1]) and not isinstance(part, HullGrid):
                yield []
            yield from self._row(row, label_width, width) if row else self._block(part, width)

    def _indented(self, parts: Sequence[Part], width: int) -> Iterator[Line]:
        return ([Span("│ ", "faint"), *line] for line in self.lines(parts, width - 2, is_outermost=False))

    def _row(self, part: Cell | ChoiceList, label_width: int, width: int) -> Iterator[Line]:
        label, room = Span(fitted(part.title, label_width - 1) + " ", "label"), width - label_width
        if isinstance(part, ChoiceList):
            boxes = []
            for each in part.choices:
                slot = self._cells.slot("member", part.path, each.value)
                boxes.append([Span(f"{tick_box(each.is_chosen)} {each.label}", "plain", slot)])
            if max(map(width_of, boxes), default=0) > room:  # They go beneath the label, so that none is cut short.
                yield [label]
                yield from ([gap(2), *line] for line in flowed(boxes, width - 2, between=2))
            else:
                for at, line in enumerate(flowed(boxes, room, between=2)):
                    yield [gap(label_width) if at else label, *line]
        elif part.holds == "number":
            size = max(_NUMBER_WIDTH, len(self._cells.text(part)) + 1)
            yield [label, self._cells.span(part, size), Span(clipped(f" {part.unit}", room - size), "label")]
        else:
            yield [label, self._cells.span(part, 3 if part.action == "tick" else min(room, _WIDEST_TEXT))]

    def _block(self, part: Part, width: int) -> Iterator[Line]:
        if isinstance(part, HullGrid):
            yield from hull_grid(part, self._cells, width)
            yield from (line for each in part.lists for line in [[], *self._list(each, width)])
        elif isinstance(part, EntryList):
            yield from self._list(part, width)
        else:
            yield [Span(part.title, "title")]
        match part:
            case Notes():
                yield from self._notes(part, width)
            case ChoiceList():
                yield from self._explained(part, width)
            case NumberGrid():
                yield from self._grid(part, width)
            case FieldGroup():
                yield from self._indented(part.parts, width)
                if part.has_more:
                    label = "More fields…" if part.more is None else "Fewer fields ▴"
                    slot = self._cells.slot("expand", part.path, in_turn=False)
                    yield [Span("│ ", "faint"), Span(label, "action", slot)]
                    yield from self._indented(part.more or (), width)

    def _notes(self, notes: Notes, width: int) -> Iterator[Line]:
        paragraphs = notes.text[:2000].split("\n")
        texts = ["".join(span.text for span in line) for each in paragraphs for line in wrapped([Span(each)], width)]
        texts = [*texts[:_NOTES_LINES], "…"] if len(texts) > _NOTES_LINES else texts + [""] * (3 - len(texts))
        slot = self._cells.slot("notes", notes.path)
        return ([Span(fitted(text, width), "field", slot)] for text in texts)

    def _explained(self, part: ChoiceList, width: int) -> Iterator[Line]:
        for each in part.choices:
            slot = self._cells.slot("select", part.path, each.value)
            mark = "(•)" if each.is_chosen else "( )"
            yield [Span(f"{mark} {each.label}", "plain", slot), Span(" default" if each.is_default else "", "label")]
            yield from ([gap(4), *line] for line in wrapped([Span(each.explanation, "label")], width - 4))

    def _grid(self, grid: NumberGrid, width: int) -> Iterator[Line]:
        """Small numbers in columns, each beside the stat that it gives."""
        label_width = min(max(cell_len(cell.title) for cell in grid.cells), _GRID_LABEL)
        entries, after = [], 4 if any(cell.becomes for cell in grid.cells) else 0
        for cell in grid.cells:
            figure = Span(fitted(cell.gives.figure if cell.gives else "", 4, "right"), "figure")
            label = Span(fitted(cell.short_title, label_width), "faint" if cell.drawback else "label")
            becomes = Span(fitted(f"→{cell.becomes}" if cell.becomes else "", after), "label")
            entries.append([label, gap(1), self._cells.span(cell, 3, "right"), becomes, figure])
        across = max(1, min((width + 2) // (label_width + 10 + after), 3))
        down = ceil(len(entries) / across)
        return ([span for entry in entries[row::down] for span in (gap(2), *entry)][1:] for row in range(down))

    def _list(self, part: EntryList, width: int) -> Iterator[Line]:
        yield [Span(clipped(part.title, width), role_for(part.problem, "title"))]
        if part.entries:
            first = part.entries[0]
            widths = self._column_widths(part.entries, width - (2 if first.has_more else 0))
            if len(first.cells) > 1:
                yield [Span(" ".join(map(fitted, (cell.short_title for cell in first.cells), widths)), "label")]
            yield from (line for entry in part.entries for line in self._entry_lines(entry, widths, width))
        yield [Span(f"+ {part.add_label}", "action", self._cells.slot("add", part.path))]
        yield from self._cells.tools(part.path, part.tools, width)

    def _entry_lines(self, entry: EntryRow, widths: list[int], width: int) -> Iterable[Line]:
        if self._cells.has_mistake_in(entry.path):
            return self._entry(entry, widths, width)
        setting, drawn = (widths, width, self._cells.turns), self._drawn.get(entry.path)
        if drawn is None or drawn.entry is not entry or drawn.setting != setting:
            lines = list(self._entry(entry, widths, width))
            drawn = self._drawn[entry.path] = DrawnEntry(entry, setting, lines, self._cells.turns)
        self._cells.turns = drawn.turns_after
        return drawn.lines

    def _entry(self, entry: EntryRow, widths: list[int], width: int) -> Iterator[Line]:
        line: Line = []
        for cell, size in zip(entry.cells, widths, strict=True):
            line += [self._cells.span(cell, size) if cell.applies else gap(size), gap(1)]
        if entry.has_more:
            mark = "…" if entry.more is None else "▴"
            line.append(Span(mark, "action", self._cells.slot("expand", entry.path, in_turn=False)))
        yield line if entry.has_more else line[:-1]
        yield from self._indented(entry.beneath, width)
        yield from self._indented(entry.more or (), width)

    def _column_widths(self, entries: Sequence[EntryRow], width: int) -> list[int]:
        """Numbers, ticks and choices take what they need, and text shares the rest."""
        heads, needs = entries[0].cells, []
        for at, head in enumerate(heads):
            longest = max(map(cell_len, {self._cells.text(entry.cells[at]) for entry in entries}))
            with_mark = longest + 1 if head.action == "pick" else longest
            needs.append(max(cell_len(head.short_title), with_mark, 7 if head.holds == "dice" else 3))
        elastic = [at for at, head in enumerate(heads) if head.holds == "text"]
        spare = min(width, 24 * len(heads) + 12) - sum(needs) - len(needs) + 1
        while elastic and spare:
            step = 1 if spare > 0 else -1
            at = min(elastic, key=lambda at: step * needs[at])
            if step < 0 and needs[at] <= 6:
                break
            needs[at], spare = needs[at] + step, spare - step
        return needs


def _as_row(part: Part) -> Cell | ChoiceList | None:
    return part if isinstance(part, Cell) or (isinstance(part, ChoiceList) and part.takes_several) else None

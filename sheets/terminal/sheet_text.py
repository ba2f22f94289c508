"""Draws a sheet's blocks as lines of a given width."""

from collections.abc import Iterator, Mapping, Sequence
from typing import assert_never

from rich.cells import cell_len

from sheets.core.blocks import Block, Boxes, Cell, Hull, Stats, Table, Text, Tiles, Track, WriteIn
from sheets.core.sheet import Problem, Sheet
from sheets.core.stat import Stat
from sheets.core.words import printable
from sheets.terminal.hull_text import hull_lines
from sheets.terminal.lines import Line, Span, clipped, flowed, gap, padded, width_of, wrapped

PROBLEM_MARKS = {"error": "✗", "warning": "!"}
_PAIR_WIDTH = 28
_MOST_TRACK_BOXES = 300


class SheetText:
    def __init__(self, width: int, before: Mapping[str, str] | None = None, brief: bool = False) -> None:
        """`before` holds the old figure of each stat that has just moved. A brief hull leaves out its components."""
        self._brief = brief
        self.width = max(width, 20)
        self._before = before or {}

    def lines(self, sheet: Sheet) -> Iterator[Line]:
        groups = [self.problems(sheet.problems), *map(self.block, sheet.blocks)]
        if sheet.house_rules:
            groups.append(self.block(Text("House rules", [("", rule) for rule in sheet.house_rules])))
        for index, group in enumerate(filter(None, groups)):
            yield from [[], *group] if index else group

    def problems(self, problems: Sequence[Problem]) -> list[Line]:
        spans = (Span(f"{PROBLEM_MARKS[each.level]} {each.message}", each.level, each) for each in problems)
        return [line for span in spans for line in wrapped([span], self.width, 2)]

    def block(self, block: Block) -> list[Line]:
        match block:
            case Tiles() | Stats():
                body = self._pairs(block.stats)
            case Table():
                body = self._table(block)
            case Track():
                body = self._track(block)
            case Text():
                paragraphs = ([Span(lead, "figure"), Span(text)] for lead, text in block.paragraphs)
                body = [line for paragraph in paragraphs for line in wrapped(paragraph, self.width)]
            case Hull():
                body = hull_lines(block, self.width, self.figure, self._brief)
            case _:
                assert_never(block)
        return [*self._heading(block.title), *body] if body else []

    def figure(self, stat: Stat) -> Line:
        if stat.key in self._before:
            return [Span(f"{self._before[stat.key]}→", "was", stat), Span(printable(stat.figure), "moved", stat)]
        return [Span(printable(stat.figure), "figure", stat)]

    def _heading(self, title: str) -> list[Line]:
        if not title:
            return []
        lines = wrapped([Span(title, "title")], self.width)
        spare = self.width - width_of(lines[-1]) - 1
        return [*lines[:-1], lines[-1] + [Span(" " + "─" * spare, "faint")] * (spare > 0)]

    def _pairs(self, stats: Sequence[Stat]) -> list[Line]:
        needed = max([_PAIR_WIDTH, *(cell_len(stat.label + stat.text) + 2 for stat in stats)])
        columns = max(1, min((self.width + 3) // (needed + 3), (len(stats) + 2) // 3))
        width = min((self.width + 3) // columns - 3, needed + 20)
        lines = [line for stat in stats for line in self._pair(stat, width)]
        if len(lines) > len(stats):
            return [line for stat in stats for line in self._pair(stat, self.width)]
        height = -(-len(lines) // columns)
        return [[span for line in lines[row::height] for span in (gap(3), *line)][1:] for row in range(height)]

    def _pair(self, stat: Stat, width: int) -> list[Line]:
        value = self.figure(stat) + [Span(f" {stat.shown_unit}", "label", stat)] * bool(stat.shown_unit)
        label = Span(printable(stat.label), "label", stat)
        spare = width - cell_len(label.text) - width_of(value)
        if spare >= 1:
            return [[label, Span(" " * spare, "label", stat), *value]]
        return wrapped([label, *value], width, 2)

    def _cell(self, cell: Cell) -> Line:
        if isinstance(cell, Stat):
            return self.figure(cell)
        if isinstance(cell, Boxes):
            return [Span(str(cell.count))]
        return [Span("" if isinstance(cell, WriteIn) else printable(cell))]

    def _table(self, table: Table) -> list[Line]:
        if not table.rows:
            return []
        filled = (at for at in range(len(table.rows[0])) if any(row[at] not in ("", WriteIn()) for row in table.rows))
        shown = [column for column in filled if column not in table.pencil_columns]
        if not shown:
            return []
        heads = [[Span(table.heads[column], "label")] for column in shown] if table.heads else []
        rows = [[self._cell(row[column]) for column in shown] for row in table.rows]
        widths = [max(width_of(row[at]) for row in [heads or rows[0], *rows]) for at in range(len(shown))]
        spacing = next((each for each in (2, 1) if sum(widths) + each * (len(widths) - 1) <= self.width), 0)
        if spacing:
            lines = [
                [
                    span
                    for column, cell, width in zip(shown, row, widths, strict=True)
                    for span in (
                        gap(spacing),
                        *padded(cell, width, "left" if column in table.text_columns else "right"),
                    )
                ][1:]
                for row in ([heads, *rows] if heads else rows)
            ]
        else:
            lines = [line for row in rows for line in self._stacked_row(heads, row)]
        return lines + (wrapped([Span(table.note, "label")], self.width) if table.note else [])

    def _stacked_row(self, heads: list[Line], row: list[Line]) -> list[Line]:
        """A row that is too wide for columns, as its first cell and then labelled values."""
        if not heads:
            lead = [Span(span.text, "figure", span.target) for span in row[0]]
            return wrapped([*lead, *(span for cell in row[1:] for span in cell)], self.width, 2)
        is_figure = row[0][0].text[:1].isdigit()
        pieces: list[Line] = []
        for head, cell in zip(heads[1:], row[1:], strict=True):
            if width_of(cell):
                label = f"{head[0].text}:" if head[0].text[-1:].isdigit() else head[0].text
                piece = [Span(f"{label} ".lstrip(), "label", cell[0].target), *cell]
                pieces += wrapped(piece, self.width - 2) if width_of(piece) > self.width - 2 else [piece]
        first = wrapped([*heads[0] * is_figure, *row[0]], self.width)
        return first + [[gap(2), *line] for line in flowed(pieces, self.width - 2, between=2) if line]

    def _track(self, track: Track) -> list[Line]:
        if track.boxes > _MOST_TRACK_BOXES:
            boxes = [[Span(f"{box}: {' '.join(marks)}")] for box, marks in track.marks.items()]
        else:
            marks = (" ".join(track.marks.get(box, ())) for box in range(1, track.boxes + 1))
            boxes = [
                [Span("[", "faint"), Span(clipped(mark or " ", self.width - 2)), Span("]", "faint")] for mark in marks
            ]
        return flowed(boxes, self.width, between=0) + wrapped([Span(track.note, "label")], self.width)

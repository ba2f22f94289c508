"""Draws a sheet's blocks as lines of a given width."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil
from typing import assert_never

from rich.cells import cell_len

from sheets.core.blocks import (
    Block,
    Boxes,
    Cell,
    Chart,
    Fan,
    GaugeText,
    Hull,
    Stats,
    Table,
    Text,
    Tiles,
    Track,
    WriteIn,
)
from sheets.core.sheet import Problem, Sheet
from sheets.core.stat import Stat
from sheets.terminal.chart_text import chart_lines
from sheets.terminal.hull_text import hull_lines
from sheets.terminal.lines import Line, Span, clipped, flowed, gap, width_of, wrapped
from sheets.terminal.meters import bar
from sheets.terminal.table_text import table_lines

PROBLEM_MARKS = {"error": "✗", "warning": "!", "hint": "›"}
_PAIR_WIDTH = 28
_BAR_WIDTH = 6
_MOST_TRACK_BOXES = 300


def _in_two_rows(tiles: Tiles) -> Table:
    seconds: list[Cell] = [tiles.seconds.get(stat.key, "") for stat in tiles.stats]
    return Table(tiles.title, [stat.label for stat in tiles.stats], [tiles.stats, seconds], text_columns=())


def _arrow(across: int) -> str:
    if across == 0:
        return "↑"
    return "↖" if across < 0 else "↗"


class SheetText:
    def __init__(self, width: int, before: Mapping[str, str] | None = None, brief: bool = False) -> None:
        """`before` holds the old figure of each stat that has just moved. A brief hull leaves out its components."""
        self._brief = brief
        self.width = max(width, 20)
        self._before = before or {}

    def lines(self, sheet: Sheet) -> Iterator[Line]:
        groups = [self.problems([*sheet.problems, *sheet.hints]), *map(self.block, sheet.blocks)]
        if sheet.house_rules:
            groups.append(self.block(Text("House rules", [("", rule) for rule in sheet.house_rules])))
        for index, group in enumerate(filter(None, groups)):
            yield from [[], *group] if index else group

    def problems(self, problems: Sequence[Problem]) -> list[Line]:
        spans = (Span(f"{PROBLEM_MARKS[each.level]} {each.message}", each.level, each) for each in problems)
        return [line for span in spans for line in wrapped([span], self.width, 2)]

    def block(self, block: Block) -> list[Line]:
        match block:
            case Tiles() if block.seconds:
                body = self._table(_in_two_rows(block))
            case Tiles() | Stats():
                body = self._pairs(block.stats)
            case Table():
                body = self._table(block)
            case Track():
                body = self._track(block)
            case Fan():
                ways = (f"{label} {_arrow(across)}" for label, across, _ in block.arrows)
                body = flowed([[Span(way, "figure")] for way in ways], self.width, between=3)
                body += wrapped([Span(block.note, "label")], self.width)
            case Chart():
                body = chart_lines(block, self.width)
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
            return [Span(f"{self._before[stat.key]}→", "was", stat), Span(stat.figure, "moved", stat)]
        if stat.now is not None:
            return [Span(stat.figure_now, "moved", stat), Span(f"/{stat.figure}", "was", stat)]
        return [Span(stat.figure, "figure", stat)]

    def _heading(self, title: str) -> list[Line]:
        if not title:
            return []
        lines = wrapped([Span(title, "title")], self.width)
        spare = self.width - width_of(lines[-1]) - 1
        return [*lines[:-1], lines[-1] + ([Span(" " + "─" * spare, "faint")] if spare > 0 else [])]

    def _pairs(self, stats: Sequence[Stat]) -> list[Line]:
        needed = max([_PAIR_WIDTH, *(cell_len(stat.label + stat.text) + 2 for stat in stats)])
        columns = max(1, min((self.width + 3) // (needed + 3), (len(stats) + 2) // 3))
        width = min((self.width + 3) // columns - 3, needed + 20)
        lines = [line for stat in stats for line in self._pair(stat, width)]
        if len(lines) > len(stats):
            return [line for stat in stats for line in self._pair(stat, self.width)]
        height = ceil(len(lines) / columns)
        return [[span for line in lines[row::height] for span in (gap(3), *line)][1:] for row in range(height)]

    def _pair(self, stat: Stat, width: int) -> list[Line]:
        value = self.figure(stat) + ([Span(f" {stat.shown_unit}", "label", stat)] if stat.shown_unit else [])
        label = Span(stat.label, "label", stat)
        spare = width - cell_len(label.text) - width_of(value)
        if spare >= 1:
            return [[label, Span(" " * spare, "label", stat), *value]]
        return wrapped([label, *value], width, 2)

    def _cell(self, cell: Cell) -> Line:
        if isinstance(cell, Stat):
            return self.figure(cell)
        if isinstance(cell, GaugeText) and cell.most > 0:
            return [Span(f"{cell} "), *bar(cell.left, cell.most, _BAR_WIDTH)]
        if isinstance(cell, Boxes) and cell.least_on_paper and not cell.count:
            return [Span("")]
        if isinstance(cell, Boxes):
            return [Span((f"{cell.count - cell.crossed}/" if cell.crossed else "") + str(cell.count))]
        return [Span("" if isinstance(cell, WriteIn) else cell)]

    def _table(self, table: Table) -> list[Line]:
        body = table_lines(table, self.width, self._cell)
        return body + wrapped([Span(table.note, "label")], self.width) if body and table.note else body

    def _track(self, track: Track) -> list[Line]:
        note = wrapped([Span(track.note, "label")], self.width)
        if track.step > 1 or not 0 < track.boxes <= _MOST_TRACK_BOXES:
            return note
        boxes = []
        for box in range(1, track.boxes + 1):
            mark = "✗" if box <= track.crossed else " ".join(track.labels.get(box, ()))
            boxes.append([Span("[", "faint"), Span(clipped(mark or " ", self.width - 2)), Span("]", "faint")])
        return flowed(boxes, self.width, between=0) + note

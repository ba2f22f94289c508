"""Arranges a schema's fields as lines: rows, grids and lists."""

from collections.abc import Collection, Iterator, Sequence

from rich.cells import cell_len

from sheets.core.fields import Field
from sheets.core.paths import Path
from sheets.core.words import in_sentence
from sheets.terminal.lines import Line, Span, clipped, flowed, gap, wrapped
from sheets.tui.form.cells import Cells, action_for, fitted, tick_box
from sheets.tui.form.hull_grid import armed_lists, hull_grid
from sheets.tui.form.model import FormModel
from sheets.tui.form.record_model import RecordModel
from sheets.tui.form.slots import TOOL_KEYS

_WIDEST_TEXT = 44
_NUMBER_WIDTH = 8
_NOTES_LINES = 12
_GRID_LABEL = 14


class Layout:
    def __init__(self, model: FormModel, cells: Cells, expanded: Collection[Path]) -> None:
        self._model, self._cells, self._expanded = model, cells, expanded

    def fields(self, parent: Path, names: Sequence[str], width: int) -> Iterator[Line]:
        paths = [path for name in names if self._model.is_shown(path := (*parent, name))]
        titles = [field.title for field in map(self._model.field, paths) if _takes_one_row(field)]
        label_width = min(max(map(cell_len, titles), default=0) + 1, width // 2)
        after_group = False
        for at, path in enumerate(paths):
            field = self._model.field(path)
            is_group = not _takes_one_row(field)
            if at and not parent and (is_group or after_group) and field.widget != "hull":
                yield []
            after_group = is_group
            yield from self._group(path, field, width) if is_group else self._row(path, field, label_width, width)

    def _row(self, path: Path, field: Field, label_width: int, width: int) -> Iterator[Line]:
        label, room = Span(fitted(field.title, label_width - 1) + " ", "label"), width - label_width
        if field.type == "array" and field.item.choices:
            chosen = self._model.value(path)
            boxes = [
                [Span(f"{tick_box(value in chosen)} {text}", "plain", self._cells.slot("member", path, value))]
                for value, text in field.item.choices.items()
            ]
            for at, line in enumerate(flowed(boxes, room, between=2)):
                yield [gap(label_width) if at else label, *line]
        elif field.type in ("integer", "number") and not field.choices:
            cell_width = max(_NUMBER_WIDTH, len(self._cells.text(path)) + 1)
            yield [
                label,
                self._cells.cell(path, cell_width),
                Span(clipped(f" {field.unit}", room - cell_width), "label"),
            ]
        else:
            yield [label, self._cells.cell(path, 3 if field.type == "boolean" else min(room, _WIDEST_TEXT))]

    def _group(self, path: Path, field: Field, width: int) -> Iterator[Line]:
        if field.widget == "hull" and isinstance(self._model, RecordModel):
            yield from hull_grid(self._model, self._cells, path, width)
            yield from self._tools(path, width)
            for title, list_path in armed_lists(self._model, path):
                yield from [[], *self._list(list_path, width, title)]
            return
        if field.type == "array":
            yield from self._list(path, width, field.title)
            return
        yield [Span(field.title, "title")]
        if field.widget == "notes":
            yield from self._notes(path, width)
        elif field.widget == "explained":
            yield from self._explained(path, field, width)
        elif field.widget == "grid":
            yield from self._grid(path, field, width)
        else:
            yield from _indented(self.fields(path, list(field.children), width - 2))

    def _notes(self, path: Path, width: int) -> Iterator[Line]:
        paragraphs = (self._model.value(path) or "")[:2000].split("\n")
        texts = ["".join(span.text for span in line) for each in paragraphs for line in wrapped([Span(each)], width)]
        texts = [*texts[:_NOTES_LINES], "…"] if len(texts) > _NOTES_LINES else texts + [""] * (3 - len(texts))
        slot = self._cells.slot("notes", path)
        return ([Span(fitted(text, width), "field", slot)] for text in texts)

    def _explained(self, path: Path, field: Field, width: int) -> Iterator[Line]:
        for value, label in field.choices.items():
            mark = "(•)" if value == self._model.value(path) else "( )"
            usual = Span((" default" if value == field.schema["default"] else ""), "label")
            yield [Span(f"{mark} {label}", "plain", self._cells.slot("select", path, value)), usual]
            explanation = wrapped([Span(field.schema["x-explanations"][value], "label")], width - 4)
            yield from ([gap(4), *line] for line in explanation)

    def _grid(self, path: Path, field: Field, width: int) -> Iterator[Line]:
        """Small numbers in columns, each beside the stat that it gives."""
        stats = self._model.sheet.stats if self._model.sheet else {}
        label_width = min(max(cell_len(child.title) for child in field.children.values()), _GRID_LABEL)
        entries = []
        for name, child in field.children.items():
            stat = stats.get(field.schema.get("x-shows", "").format(name))
            figure = Span(fitted(stat.figure if stat else "", 4, "right"), "figure")
            label = Span(fitted(child.schema.get("x-short", child.title), label_width), "label")
            entries.append([label, gap(1), self._cells.cell((*path, name), 3, "right"), figure])
        across = max(1, min((width + 2) // (label_width + 10), 3))
        down = -(-len(entries) // across)
        return ([span for entry in entries[row::down] for span in (gap(2), *entry)][1:] for row in range(down))

    def _list(self, path: Path, width: int, title: str) -> Iterator[Line]:
        field, entries = self._model.field(path), self._model.value(path) or []
        item = field.item
        columns = field.schema.get("x-columns") or [name for name, each in item.children.items() if each.is_scalar]
        rest = [name for name in item.children if name not in columns]
        rows = [[(*path, at, name) for name in columns] or [(*path, at)] for at in range(len(entries))]
        yield [Span(clipped(title, width), self._cells.role(path, "title"))]
        widths = self._column_widths(rows, width - 2 * bool(rest))
        if rows and len(columns) > 1:
            heads = (item.children[name].schema.get("x-short", item.children[name].title) for name in columns)
            yield [Span(" ".join(map(fitted, heads, widths)), "label")]
        for at, row in enumerate(rows):
            yield from self._entry((*path, at), row, widths, rest, width)
        yield [Span(f"+ Add {in_sentence(item.title)}", "action", self._cells.slot("add", path))]
        yield from self._tools(path, width)

    def _tools(self, path: Path, width: int) -> list[Line]:
        offered = [
            [Span(f"{TOOL_KEYS[at].upper()} {tool.title}", "action", self._cells.slot("tool", path, tool, False))]
            for at, tool in enumerate(self._model.tools)
            if (tool.field,) == path
        ]
        return flowed(offered, width, between=3) if offered else []

    def _entry(self, path: Path, row: list[Path], widths: list[int], rest: list[str], width: int) -> Iterator[Line]:
        line: Line = []
        for cell, size in zip(row, widths, strict=True):
            is_shown = cell == path or self._model.is_shown(cell)
            line += [self._cells.cell(cell, size) if is_shown else gap(size), gap(1)]
        if rest:
            mark = "▴" if path in self._expanded else "…"
            line.append(Span(mark, "action", self._cells.slot("expand", path, in_turn=False)))
        yield line if rest else line[:-1]
        for cell in row:
            inline = self._model.field(cell).schema.get("x-inline")
            if inline and isinstance(self._model, RecordModel) and self._model.linked(cell):
                yield from _indented(self.fields(cell, inline, width - 2))
        if path in self._expanded:
            yield from _indented(self.fields(path, rest, width - 2))

    def _column_widths(self, rows: list[list[Path]], width: int) -> list[int]:
        """Numbers, ticks and choices take what they need, and text shares the rest."""
        if not rows:
            return []
        fields = [self._model.field(path) for path in rows[0]]
        needs = []
        for at, field in enumerate(fields):
            texts = [field.schema.get("x-short", field.title), *(self._cells.text(row[at]) for row in rows)]
            is_pick = action_for(field) == "pick"
            longest = max(cell_len(texts[0]), *(cell_len(text) + is_pick for text in texts[1:]))
            needs.append(max(longest, 7 if field.schema.get("format") == "dice" else 3))
        elastic = [at for at, field in enumerate(fields) if _is_free_text(field)]
        spare = min(width, 24 * len(fields) + 12) - sum(needs) - len(needs) + 1
        while elastic and spare:
            step = 1 if spare > 0 else -1
            at = min(elastic, key=lambda at: step * needs[at])
            if step < 0 and needs[at] <= 6:
                break
            needs[at], spare = needs[at] + step, spare - step
        return needs


def _is_free_text(field: Field) -> bool:
    return field.type == "string" and "enum" not in field.schema and "format" not in field.schema


def _takes_one_row(field: Field) -> bool:
    if field.type == "array":
        return bool(field.schema.get("uniqueItems")) or field.widget == "inline"
    return field.is_scalar and field.widget not in ("notes", "explained")


def _indented(lines: Iterator[Line]) -> Iterator[Line]:
    return ([Span("│ ", "faint"), *line] for line in lines)

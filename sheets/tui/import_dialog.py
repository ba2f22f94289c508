"""Draws the preview of an import: a line for each record, and beneath them what is amiss with the one at the cursor."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option as Choice

from sheets.editing.imports.preview import ImportPreview, ShownCell, ShownRow, ShownTable
from sheets.engine.questions import Option, Picked
from sheets.terminal.lines import fitted
from sheets.tui.dialogs import Dialog, plain

_WIDEST_NAME, _WIDEST_CELL, _DETAIL_HEIGHT = 22, 12, 5
_NARROWEST_NAME, _SHORTEST_HEADING, _GAP = 16, 6, 2
_WIDEST_DIALOG, _FRAME_AND_SIGN = 130, 11
_KEY = "✗ is bad and ! has a warning. Move to a line to read why."


class _Line(NamedTuple):
    text: Content
    option: Option | None = None
    detail: Content | None = None


class ImportDialog(Dialog[Picked]):
    def __init__(self, preview: ImportPreview) -> None:
        super().__init__(preview.title, "Enter imports, or mends or skips a line · Esc cancels", "import")
        self._preview = preview
        self._lines = list(_lines_of(preview, min(self.app.size.width, _WIDEST_DIALOG) - _FRAME_AND_SIGN))

    def compose_body(self) -> ComposeResult:
        yield OptionList(*(Choice(each.text, disabled=not each.option) for each in self._lines), compact=True)
        yield Static(id="detail")

    def on_mount(self) -> None:
        options = {at: each.option for at, each in enumerate(self._lines) if each.option}
        places = (at for at, each in options.items() if each.value == self._preview.current)
        self.query_one(OptionList).highlighted = next(places, next(iter(options), None))

    def _fit_to_the_screen(self) -> None:
        lines = self.query_one(OptionList)
        lines.styles.max_height = self.room - _DETAIL_HEIGHT - 1
        self.call_after_refresh(lines.scroll_to_highlight)

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        general = Content("\n").join(plain(each) for each in [*self._preview.remarks, _KEY])
        parts = [plain(self._preview.fault, "$text-error"), self._lines[event.option_index].detail or general]
        self.query_one("#detail", Static).update(Content("\n").join(each for each in parts if each))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if option := self._lines[event.option_index].option:
            self.finish(Picked(option))


def _lines_of(preview: ImportPreview, room: int) -> Iterator[_Line]:
    if preview.main:
        label = plain(preview.main.label, "bold $text-success")
        yield _Line(label + plain(f"  {preview.status}", "dim"), preview.main)
    else:
        yield _Line(plain(f"Nothing can be imported yet. {preview.status}", "$text-error"))
    for each in preview.problems:
        yield _Line(plain(f"Mend {each.label}", "$text-error"), each, plain(each.note, "$text-error"))
    yield from (_Line(plain(each.label), each) for each in preview.tools)
    for table in preview.tables:
        yield from _table_lines(table, room)


def _table_lines(table: ShownTable, room: int) -> Iterator[_Line]:
    yield _Line(plain(table.title, "bold"), table.kind)
    if columns := table.all_columns:
        yield _Line(plain(f"{columns.label}: ") + plain(columns.note, "dim"), columns, plain(columns.note))
    if not table.rows:
        return
    name_width, *widths = _widths_within(room, table)
    headings = map(fitted, ["Name", *table.headings], [name_width, *widths])
    yield _Line(plain(f"  {'  '.join(headings)}", "underline"))
    for row in table.rows:
        yield _Line(_row_text(row, name_width, widths), row.option, _row_detail(row, table.headings, len(widths)))


def _widths_within(room: int, table: ShownTable) -> list[int]:
    """The widths of the name and of each figure that fits. Headings give way first, then names, then figures."""
    name = min(max(len("Name"), *(cell_len(row.option.label) for row in table.rows)), _WIDEST_NAME)
    needed = [
        min(max(cell_len(row.cells[at].text) for row in table.rows), _WIDEST_CELL) for at in range(len(table.headings))
    ]

    def with_headings_of(longest: int) -> list[int]:
        return [
            max(each, min(cell_len(heading), longest)) for each, heading in zip(needed, table.headings, strict=True)
        ]

    def left_by(widths: Sequence[int]) -> int:
        return room - sum(each + _GAP for each in widths)

    tries = map(with_headings_of, range(_WIDEST_CELL, _SHORTEST_HEADING, -1))
    widths = next((each for each in tries if left_by(each) >= name), with_headings_of(_SHORTEST_HEADING))
    while widths and left_by(widths) < min(name, _NARROWEST_NAME):
        widths.pop()
    return [max(min(name, left_by(widths)), 1), *widths]


def _row_text(row: ShownRow, name_width: int, widths: Sequence[int]) -> Content:
    """A sign says how the row stands, for a terminal with no colors."""
    name = fitted(row.option.label, name_width)
    if row.is_skipped:
        return plain(f"- {name}  skipped", "dim")
    if row.faults:
        start = plain(f"✗ {name}", "$text-error")
    else:
        start = plain(f"! {name}", "$text-warning") if row.warnings else plain(f"  {name}")
    return Content("  ").join([start, *map(_cell_text, row.cells, widths)])


def _cell_text(cell: ShownCell, width: int) -> Content:
    if cell.is_bad:
        return plain(fitted(cell.text, width), "reverse $text-error")
    return plain(fitted(cell.text, width), "$text-success" if cell.is_mended else "")


def _row_detail(row: ShownRow, headings: Sequence[str], cells_shown: int) -> Content:
    lines = [plain(each, "$text-error") for each in row.faults]
    lines += [plain("The library has a record of this name.")] if row.is_in_the_library else []
    lines += [plain(each, "$text-warning") for each in row.warnings]
    pairs = list(zip(headings, row.cells, strict=True))[cells_shown:]
    if the_rest := [f"{heading}: {cell.text}" for heading, cell in pairs if cell.text]:
        lines.append(plain(" · ".join(the_rest)))
    return Content("\n").join(lines)

"""Shows how a table's columns were matched, and takes corrections before anything is added."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from rich.cells import cell_len, set_cell_size
from textual.app import ComposeResult
from textual.content import Content
from textual.dom import DOMNode
from textual.widgets import OptionList, Static

from sheets.core.errors import Refusal
from sheets.core.progress import Progress
from sheets.core.words import counted, printable
from sheets.engine.questions import Option
from sheets.formats.reading import open_file
from sheets.formats.tables.files import naming
from sheets.formats.tables.grid import Grid
from sheets.formats.tables.matching import match
from sheets.formats.tables.model import IGNORE, Choices, Column, Matching, Table
from sheets.formats.tables.offers import kind_options, sheet_title, shown_columns, target_options, target_title
from sheets.formats.tables.rows import bundle_of
from sheets.library.library import Library
from sheets.library.sharing.bundle import Bundle
from sheets.tui.dialogs import Dialog, Picker, Question, plain
from sheets.tui.flows import ask
from sheets.tui.progress import with_progress

_HEADING_WIDTH, _TARGET_WIDTH = 19, 21


@dataclass(frozen=True)
class _Line:
    """With no table, it is the line that imports."""

    text: Content
    table: Table | None = None
    column: Column | None = None


class ColumnsDialog(Dialog[int]):
    def __init__(self, title: str, lines: Sequence[_Line], at: int, message: Content) -> None:
        super().__init__(title, "Enter imports, or changes a line · Esc cancels", "columns")
        self._lines, self._at, self._message = lines, at, message

    def compose_body(self) -> ComposeResult:
        yield OptionList(*(line.text for line in self._lines), compact=True)
        yield Static(self._message, id="detail")

    def on_mount(self) -> None:
        self.query_one(OptionList).highlighted = min(self._at, len(self._lines) - 1)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.finish(event.option_index)


async def reviewed(node: DOMNode, library: Library, path: Path, grids: Sequence[Grid]) -> Bundle | None:
    """None if the user gives up."""

    def job(choices: Choices, progress: Progress) -> tuple[Matching, Bundle | Refusal]:
        nonlocal grids
        grids = grids or open_file(path).grids
        with naming(path):
            matching = match(grids, choices)
        try:
            return matching, bundle_of(matching, choices, library, progress).read_from(path)
        except Refusal as refusal:
            return matching, refusal

    choices, at = Choices(matches_names=True), 0
    while read := await with_progress(node, "Reading the table", partial(job, choices)):
        matching, outcome = read
        doubts = [*((table, None) for table in matching.tables if not table.kind), *matching.unsettled]
        changed = await _corrected(node, choices, *doubts[0]) if doubts else None
        while not changed:
            lines = _lines(matching, outcome)
            dialog = ColumnsDialog(f"Import {path.name}", lines, at, _message(outcome))
            if doubts or (picked := await ask(node, dialog)) is None:
                return None
            at, line = picked, lines[picked]
            if line.table:
                changed = await _corrected(node, choices, line.table, line.column)
            elif isinstance(outcome, Refusal):
                grids, changed = (), choices
            else:
                return outcome
        choices = changed
    return None


async def _corrected(node: DOMNode, choices: Choices, table: Table, column: Column | None) -> Choices | None:
    if column is None:
        title = f"What does {table.place() or 'the table'} hold?"
        answer = await ask(node, Picker(title, kind_options(table), table.kind))
        return choices.with_kind(table, answer.value) if answer else None
    title, options = f"What is in {table.place(column=column)}?", target_options(table, column)
    answer = Option(None, "Another field…")
    if column.question:
        message = f"{column.question}\nIt starts with: {', '.join(table.samples(column))}"
        answer = await ask(node, Question(title, message, [*options[: len(column.candidates) + 2], answer]))
    if answer and answer.value is None:
        answer = await ask(node, Picker(title, options, column.target))
    return choices.with_target(table, column, answer.value) if answer else None


def _lines(matching: Matching, outcome: Bundle | Refusal) -> list[_Line]:
    if isinstance(outcome, Refusal):
        lines = [_Line(plain("Read the file again, once you have mended and saved it", "$text-error"))]
    else:
        lines = [_Line(plain(f"Import {counted(len(outcome.records), 'row')}", "bold $text-success"))]
    for table in matching.tables:
        lines.append(_Line(plain(sheet_title(table), "bold"), table))
        for column in shown_columns(table):
            heading = _fitted(f"{column.letter} {column.heading}", _HEADING_WIDTH)
            target = _fitted(target_title(table, column), _TARGET_WIDTH)
            style = "$text-warning" if column.is_extra else "dim" if column.target == IGNORE else ""
            text = plain(f" {heading} → ") + plain(target, style) + plain(" " + " │ ".join(table.samples(column)))
            lines.append(_Line(text, table, column))
    return lines


def _fitted(text: str, width: int) -> str:
    text = printable(text)
    return set_cell_size(text, width) if cell_len(text) <= width else set_cell_size(text, width - 1) + "…"


def _message(outcome: Bundle | Refusal) -> Content:
    if isinstance(outcome, Refusal):
        return plain(str(outcome), "$text-error")
    return plain("\n".join(["Each line is a column, its field and its first rows.", *outcome.remarks]))

"""Draws a table's columns, each with its field and its first rows."""

from rich.cells import cell_len, set_cell_size
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import OptionList, Static

from sheets.core.words import printable
from sheets.editing.column_options import ColumnOption
from sheets.engine.questions import MainOption, Option, Pick, Picked
from sheets.tui.dialogs import Dialog, plain

_HEADING_WIDTH, _TARGET_WIDTH = 19, 21


class ColumnsDialog(Dialog[Picked]):
    def __init__(self, question: Pick) -> None:
        super().__init__(question.title, "Enter imports, or changes a line · Esc cancels", "columns")
        self._options, self._current = question.options, question.current

    def compose_body(self) -> ComposeResult:
        yield OptionList(*map(_line, self._options), compact=True)
        first = self._options[0]
        if first.is_out_of_reach:
            yield Static(plain(first.note, "$text-error"), id="detail")
        else:
            yield Static(
                plain(f"Each line is a column, its field and its first rows.\n{first.note}".strip()), id="detail"
            )

    def on_mount(self) -> None:
        places = (at for at, each in enumerate(self._options) if each.value is self._current)
        self.query_one(OptionList).highlighted = next(places, 0)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.finish(Picked(self._options[event.option_index]))


def _line(option: Option) -> Content:
    if isinstance(option, ColumnOption):
        style = "$text-warning" if option.is_extra else "dim" if option.is_left_out else ""
        heading, target = _fitted(option.heading, _HEADING_WIDTH), _fitted(option.target, _TARGET_WIDTH)
        return plain(f" {heading} → ") + plain(target, style) + plain(" " + " │ ".join(option.samples))
    if isinstance(option, MainOption):
        return plain(option.label, "bold $text-success")
    return plain(option.label, "$text-error" if option.is_out_of_reach else "bold")


def _fitted(text: str, width: int) -> str:
    text = printable(text)
    return set_cell_size(text, width) if cell_len(text) <= width else set_cell_size(text, width - 1) + "…"

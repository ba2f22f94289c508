"""A box for several lines of text, such as stat blocks or a table."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.events import Paste
from textual.widgets import Static, TextArea

from sheets.core.words import printable
from sheets.tui.dialogs import Dialog, plain


class _Area(TextArea):
    def on_paste(self, event: Paste) -> None:
        """Terminals end pasted lines with a bare return, and the text may hold control characters."""
        event.text = _safe(event.text)


class TextBox(Dialog[str]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+s,f2", "read", show=False, priority=True)]

    def __init__(self, title: str, text: str, fault: str) -> None:
        super().__init__(title, "Ctrl+S reads it · Esc cancels", "writing")
        self._text, self._fault = text, fault

    def compose_body(self) -> ComposeResult:
        if self._fault:
            yield Static(plain(self._fault, "$text-error"))
        yield _Area(_safe(self._text), compact=True)

    def action_read(self) -> None:
        self.finish(self.query_one(TextArea).text)


def _safe(text: str) -> str:
    lines = "\n".join(text.splitlines())
    ending = "\n" if text.endswith(("\n", "\r")) else ""
    return "\t".join(map(printable, lines.split("\t"))) + ending

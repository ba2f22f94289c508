"""Text to read, in a pane or a dialog."""

from collections.abc import Iterable

from rich.cells import cell_len
from textual.app import ComposeResult

from sheets.terminal.lines import Line, Span, wrapped
from sheets.tui.dialogs import Dialog
from sheets.tui.lines_view import LinesView

_WIDEST_TEXT = 94


class Paragraphs(LinesView):
    """Plain text that keeps its end in view."""

    paragraphs: tuple[Span, ...] = ()
    follows_the_end = True

    def show(self, *paragraphs: Span) -> None:
        self.paragraphs = paragraphs
        self.rebuild()

    def build(self) -> Iterable[Line]:
        return (line for each in self.paragraphs for line in wrapped([each], self.text_width, 2))

    def rebuild(self) -> None:
        super().rebuild()
        if self.follows_the_end:
            self.call_after_refresh(self.scroll_to, y=len(self.lines), animate=False, force=True)


class TextDialog(Dialog[None]):
    def __init__(self, title: str, paragraphs: Iterable[Span], from_the_top: bool = False) -> None:
        paragraphs = tuple(paragraphs)
        widest = min(max((cell_len(each.text) for each in paragraphs), default=0), _WIDEST_TEXT)
        super().__init__(title, "↑↓ scroll · Esc closes", "text", widest)
        self._text = Paragraphs()
        self._text.follows_the_end = not from_the_top
        self._text.paragraphs = paragraphs

    def compose_body(self) -> ComposeResult:
        yield self._text

"""The F1 page."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from sheets.terminal.lines import Line, Span, gap, padded, wrapped
from sheets.tui.dialogs import Dialog
from sheets.tui.lines_view import LinesView


class KeyList(LinesView):
    def __init__(self, keys: Sequence[tuple[str, str]]) -> None:
        super().__init__()
        self._keys = keys

    def build(self) -> Iterable[Line]:
        width = max(len(key) for key, _ in self._keys) + 2
        for key, meaning in self._keys:
            for at, line in enumerate(wrapped([Span(meaning)], self.text_width - width)):
                yield [*([gap(width)] if at else padded([Span(key, "title")], width)), *line]


class HelpScreen(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("f1", "close", show=False)]

    def __init__(self, keys: Sequence[tuple[str, str]]) -> None:
        super().__init__("Help", "↑↓ scroll · Esc closes", "large")
        self._listed = keys

    def compose_body(self) -> ComposeResult:
        yield KeyList(self._listed)

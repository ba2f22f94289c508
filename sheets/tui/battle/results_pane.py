"""The last few entries of the log, as cards."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from sheets.play.log.entries import Told
from sheets.play.log.results import result_of
from sheets.terminal.lines import Line, Span, wrapped
from sheets.tui.battle.result_card import card_lines
from sheets.tui.lines_view import LinesView


class ResultsPane(LinesView):
    BORDER_TITLE = "Results · press l for the working"

    def __init__(self, first_hint: str) -> None:
        super().__init__()
        self._first_hint = first_hint
        self._entries: Sequence[Told] = ()
        self._top_of_last = 0

    def show(self, oldest_first: Sequence[Told]) -> None:
        self._entries = oldest_first
        self.rebuild()

    def build(self) -> Iterable[Line]:
        width = self.text_width
        lines = [] if self._entries else wrapped([Span(self._first_hint, "label")], width, 2)
        newest = next((each for each in reversed(self._entries) if not each.begins_a_turn), None)
        for told in self._entries:
            self._top_of_last = len(lines)
            if told.begins_a_turn:
                lines += [line for step in told.steps for line in wrapped([Span(step)], width, 2)]
                lines += wrapped([Span(f"── Round {told.round}. {told.heading}", "label")], width, 2)
            else:
                result = result_of(told)
                result = replace(result, heading=f"{result.heading} · own dice") if told.own_dice else result
                lines += card_lines(result, width, told is newest)
        return lines

    def rebuild(self) -> None:
        super().rebuild()
        self._show_the_last()

    def on_resize(self) -> None:
        self._show_the_last()

    def _show_the_last(self) -> None:
        """An entry that is taller than the pane is shown from its heading."""
        self.scroll_to(y=self._top_of_last, animate=False, force=True, immediate=True)

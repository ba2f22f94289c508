"""A sheet on screen. Any stat opens its working."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

from textual.binding import Binding, BindingType

from sheets.core.sheet import Sheet
from sheets.core.stat import Stat
from sheets.terminal.lines import Line, Span, clipped, gap, width_of, wrapped
from sheets.terminal.sheet_text import SheetText
from sheets.terminal.working import explanation
from sheets.tui.lines_view import LinesView
from sheets.tui.working_tree import WorkingScreen


class SheetView(LinesView):
    sheet: Sheet | None = None
    before: Mapping[str, str] = {}

    def show(self, sheet: Sheet | None, before: Mapping[str, str] | None = None) -> None:
        self.sheet, self.before = sheet, before or {}
        self.rebuild()

    def on_lines_view_chosen(self, message: LinesView.Chosen) -> None:
        if isinstance(message.target, Stat):
            message.stop()
            self.app.push_screen(WorkingScreen(message.target))

    def on_lines_view_moved(self, message: LinesView.Moved) -> None:
        message.stop()


class StatsPane(SheetView):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "choose", "Show working")]

    message = ""
    """Shown when there is no sheet."""
    shows_working = False
    brief = False

    def show_message(self, message: str) -> None:
        self.message = message
        self.show(None)

    def build(self) -> Iterable[Line]:
        if self.sheet is None:
            return [line for text in self.message.split("\n") for line in wrapped([Span(text)], self.text_width)]
        lines = list(SheetText(self.text_width, self.before, self.brief).lines(self.sheet))
        return [*lines, [], *explanation(self.sheet, self.text_width)] if self.shows_working else lines


class Headline(SheetView, can_focus=False):
    """One line that is always in view: the main stats, then as many of the others that moved as fit."""

    def build(self) -> Iterable[Line]:
        if self.sheet is None:
            return []
        text = SheetText(self.text_width, self.before)
        main = [stat for stat in self.sheet.headline if stat.applies]
        moved = [self.sheet.stats[key] for key in self.before if all(key != stat.key for stat in main)]
        line: Line = []
        for stat in main + sorted(moved, key=lambda stat: stat.key.count(".")):
            label = stat.label if stat in main else stat.title
            piece = [Span(f"{clipped(label, 36)} ", "label", stat), *text.figure(stat)]
            if width_of(line) + width_of(piece) <= self.text_width:
                line += [*piece, gap(3)]
        return [line[:-1]]


def moved_stats(before: Sheet, after: Sheet) -> dict[str, str]:
    """The old figure of each stat that changed. A list entry that only changed places has another title."""
    pairs = ((before.stats.get(key), stat) for key, stat in after.stats.items())
    return {new.key: old.figure for old, new in pairs if old and old.title == new.title and old.figure != new.figure}

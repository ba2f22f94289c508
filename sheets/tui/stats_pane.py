"""A sheet on screen. Any stat opens its working."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

from textual.binding import Binding, BindingType

from sheets.core.paths import Path, dotted
from sheets.core.sheet import Sheet
from sheets.core.stat import Stat
from sheets.terminal.lines import Line, Span, clipped, gap, width_of, wrapped
from sheets.terminal.sheet_text import PROBLEM_MARKS, SheetText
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
    _revealed: str | None = None

    def show_message(self, message: str) -> None:
        self.message = message
        self.show(None)

    def reveal(self, path: Path) -> None:
        """Scrolls to the stats of the list entry that the path is in, or else back to the top."""
        ends = [end for end, step in enumerate(path, 1) if isinstance(step, int)]
        prefix = f"{dotted(path[: ends[0]])}." if ends and path[0] != "sections" else None
        places = [each for each in self.places if prefix and getattr(each.target, "key", "").startswith(prefix)]
        if prefix != self._revealed or (places and not 0 <= places[0].top - self.scroll_offset.y < self.size.height):
            fits_with_the_top = not places or places[-1].bottom < self.size.height
            self.cursor = self.places[0] if fits_with_the_top and self.places else places[0] if places else None
            self.scroll_to(y=0 if fits_with_the_top else places[0].top - 2, animate=False, immediate=True)
        self._revealed = prefix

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
        line: Line = []
        for level, mark in PROBLEM_MARKS.items():
            if found := [each for each in self.sheet.problems if each.level == level]:
                line += [Span(f"{mark}{len(found)}", found[0].level, found[0]), gap(1)]
        for stat in main + [each for each in most_telling(self.sheet, self.before) if each not in main]:
            label = stat.label if stat in main else stat.title
            piece = [Span(f"{clipped(label, 36)} ", "label", stat), *text.figure(stat)]
            if width_of(line) + width_of(piece) <= self.text_width:
                line += [*piece, gap(3)]
        return [line[:-1]]


def moved_stats(before: Sheet, after: Sheet) -> dict[str, str]:
    """The old figure of each stat that changed. A list entry that only changed places has another title."""
    earlier = before.stats | before.cells
    pairs = ((earlier.get(key), stat) for key, stat in (after.stats | after.cells).items())
    return {new.key: old.figure for old, new in pairs if old and old.title == new.title and old.figure != new.figure}


def most_telling(sheet: Sheet, moved: Mapping[str, str]) -> list[Stat]:
    """The stats that moved, those of the whole record before those of its parts."""
    return sorted((sheet.stats[key] for key in moved if key in sheet.stats), key=lambda stat: stat.key.count("."))

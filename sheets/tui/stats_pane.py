"""A sheet on screen. Any stat opens its working."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.message import Message

from sheets.core.paths import Path, dotted, entries_along
from sheets.core.sheet import Problem, Sheet
from sheets.core.stat import Stat
from sheets.core.value import Value
from sheets.editing.moved_stats import most_telling
from sheets.terminal.lines import Line, Span, clipped, gap, width_of, wrapped
from sheets.terminal.sheet_text import PROBLEM_MARKS, SheetText
from sheets.terminal.working import explanation
from sheets.tui.cached_sheet_text import CachedSheetText
from sheets.tui.lines_view import LinesView
from sheets.tui.working_tree import WorkingScreen


class SheetView(LinesView):
    PAINTS_ONLY_CHANGES = True
    sheet: Sheet | None = None
    before: Mapping[str, str] = {}

    @dataclass
    class FieldWanted(Message):
        path: str

    @dataclass
    class Pointed(Message):
        target: object

    def show(self, sheet: Sheet | None, before: Mapping[str, str] | None = None) -> None:
        self.sheet, self.before = sheet, before or {}
        self.rebuild()

    def on_lines_view_chosen(self, message: LinesView.Chosen) -> None:
        if isinstance(message.target, Stat):
            message.stop()
            self.show_working(message.target)
        elif isinstance(message.target, Problem):
            message.stop()
            self.post_message(self.FieldWanted(message.target.path))

    def show_working(self, stat: Stat) -> None:
        def go_to_field(value: Value | None) -> None:
            if value and value.entered_at and self.sheet and value.entered_at[0] == self.sheet.id:
                self.post_message(self.FieldWanted(value.entered_at[1]))
            elif value and self.sheet:
                self.notify("That is typed in on another record.")

        self.app.push_screen(WorkingScreen(stat), go_to_field)

    def on_lines_view_moved(self, message: LinesView.Moved) -> None:
        message.stop()
        self.refresh_bindings()
        self.post_message(self.Pointed(message.target))


class StatsPane(SheetView):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "working", "Show working"),
        Binding("enter", "mend", "Go to field"),
    ]

    message = ""
    """Shown when there is no sheet."""
    shows_working = False
    brief = False
    _revealed: str | None = None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action not in ("working", "mend") or (action == "mend") == isinstance(self.target, Problem)

    def action_working(self) -> None:
        self.action_choose()

    action_mend = action_working

    def on_focus(self) -> None:
        self.post_message(self.Pointed(self.target))

    def show_message(self, message: str) -> None:
        self.message = message
        self.show(None)

    def reveal(self, path: Path) -> None:
        """Scrolls to the stats of the list entry that the path is in, or else back to the top."""
        entries = entries_along(path)
        prefix = f"{dotted(entries[0])}." if entries and path[0] != "sections" else None
        places = [each for each in self.places if prefix and getattr(each.target, "key", "").startswith(prefix)]
        if prefix != self._revealed or (places and not 0 <= places[0].top - self.scroll_offset.y < self.size.height):
            if places and places[-1].bottom >= self.size.height:
                self.cursor, top = places[0], places[0].top - 2
            else:
                self.cursor, top = next(iter(self.places), None), 0
            self.scroll_to(y=top, animate=False, immediate=True)
        self._revealed = prefix

    def build(self) -> Iterable[Line]:
        if self.sheet is None:
            return [line for text in self.message.split("\n") for line in wrapped([Span(text)], self.text_width)]
        lines = list(CachedSheetText(self.text_width, self.before, self.brief).lines(self.sheet))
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

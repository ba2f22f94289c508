"""The library's records, grouped by kind. A row's stats are derived only when it comes into view."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import ClassVar

from textual.binding import Binding, BindingType

from sheets.core.errors import Refusal
from sheets.core.sheet import Sheet
from sheets.engine.chosen import Chosen
from sheets.library.library import Library
from sheets.library.storage.summaries import Summary
from sheets.systems.battle.current_sheet import sheet_as_it_stands
from sheets.systems.kinds import KINDS
from sheets.terminal.lines import Line, Span, clipped, width_of, wrapped
from sheets.terminal.sheet_text import PROBLEM_MARKS
from sheets.tui.form.cells import fitted
from sheets.tui.lines_view import LinesView, Place

_WELCOME = (
    ("", "The library is empty."),
    ("s", "adds a sample campaign to explore"),
    ("n", "makes a new record"),
    ("i", "imports a file"),
)


@dataclass(frozen=True)
class DamagedFile:
    message: str


class RecordList(LinesView):
    SHOWS_RESTING_CURSOR = True
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "choose", "Open")]

    def __init__(self, library: Library) -> None:
        super().__init__()
        self._library = library
        self.summaries: Sequence[Summary] = ()
        self.marked: set[str] = set()
        self._faults: Sequence[str] = ()
        self._search = ""
        self.shows_stats = False
        """Off for the first frame, which would otherwise wait for the rules to load."""
        self._sheets: dict[str, Sheet | str] = {}

    @property
    def current(self) -> Summary | None:
        return self.target if isinstance(self.target, Summary) else None

    @property
    def shown(self) -> list[Summary]:
        return [place.target for place in self.places if isinstance(place.target, Summary)]

    def reload(self) -> None:
        listing = self._library.listing()
        self.summaries, self._faults = listing.summaries, listing.faults
        self.marked &= {each.id for each in self.summaries}
        self._campaign, self._sheets = self._library.campaign(), {}
        self.rebuild()
        self.post_message(self.Moved(self.target))

    def search(self, text: str) -> None:
        self._search = text.casefold()
        self.cursor = self.cursor if not text else None
        self.rebuild()
        starts = (each.id for each in self.shown if text and each.name.casefold().startswith(self._search))
        self.select(next(starts, self.current.id if self.current else ""))

    def select(self, record_id: str) -> None:
        place = next((each for each in self.places if getattr(each.target, "id", None) == record_id), None)
        if place:
            self.move_to(place)
        else:
            self.post_message(self.Moved(self.target))

    def sheet_of(self, summary: Summary) -> Sheet | str:
        """The sheet, or why there is none."""
        if summary.id not in self._sheets:
            try:
                self._sheets[summary.id] = sheet_as_it_stands(Chosen(self._library.require(summary.id), self._campaign))
            except Refusal as refusal:
                self._sheets[summary.id] = str(refusal)
        return self._sheets[summary.id]

    def build(self) -> Iterable[Line]:
        if not self.summaries and not self._faults:
            yield from (line for key, text in _WELCOME for line in ([], [Span(f" {key} ", "title"), Span(text)]))
            return
        if self._faults and not self._search:
            yield [Span("Files that cannot be read", "error")]
            for fault in self._faults:
                name = fault.removeprefix(str(self._library.folder)).lstrip("/\\")
                yield [Span(fitted(f"  ✗ {name}", self.text_width), "plain", DamagedFile(fault))]
        words = self._search.split()
        found = [each for each in self.summaries if not words or _matches(each, words)]
        if words and not found:
            yield from wrapped([Span("Nothing matches. Esc clears the search.", "label")], self.text_width)
        for kind, summaries in groupby(found, lambda each: each.kind):
            yield [Span(KINDS[kind].plural, "title")]
            yield from ([Span(" ", "plain", each)] for each in summaries)

    def line_at(self, y: int) -> Line:
        summary = self.lines[y][0].target if self.lines[y] else None
        if not isinstance(summary, Summary):
            return self.lines[y]
        sheet = self.sheet_of(summary) if self.shows_stats else None
        stat, level = "", "error" if sheet else ""
        if isinstance(sheet, Sheet):
            stat = clipped(f"{sheet.headline[0].label} {sheet.headline[0].figure}", self.text_width // 2)
            level = sheet.problems[0].level if sheet.problems else ""
        mark = Span(f" {PROBLEM_MARKS.get(level, ' ')}", "error" if level == "error" else "warning", summary)
        tail = [Span(f" {stat}", "label", summary), mark]
        name = f"{'●' if summary.id in self.marked else ' '} {summary.name}"
        return [Span(fitted(name, self.text_width - width_of(tail)), "plain", summary), *tail]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "choose" or bool(self.places)

    def clicked(self, place: Place) -> None:
        again = place is self.cursor
        self.move_to(place)
        if again:
            self.action_choose()


def _matches(summary: Summary, words: Sequence[str]) -> bool:
    text = " ".join([summary.name, *summary.tags, KINDS[summary.kind].title]).casefold()
    return all(word in text for word in words)

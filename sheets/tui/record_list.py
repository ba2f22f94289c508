"""The library's records, in folders by kind or by tag. A row's stats are derived only when it comes into view."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.message import Message

from sheets.core.errors import Refusal
from sheets.core.sheet import Sheet
from sheets.engine.chosen import Chosen
from sheets.library.finding.folders import ENDED_BATTLES, Folder, folders_of
from sheets.library.finding.search import Hit
from sheets.library.library import Library
from sheets.library.storage.index import Summary
from sheets.systems.battle.current_sheet import sheet_as_it_stands
from sheets.terminal.lines import Line, Span, clipped, fitted, width_of, wrapped
from sheets.terminal.sheet_text import PROBLEM_MARKS
from sheets.tui.lines_view import CursorSpot, LinesView
from sheets.tui.live_search import LiveSearch

_ROOM_FOR_A_LABELLED_FIGURE = 15
_SECONDS_BEFORE_FILLING = 0.05
_SECONDS_BETWEEN_ROWS = 0.002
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
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "choose", "Open"),
        Binding("left", "fold(True)", show=False),
        Binding("right", "fold(False)", show=False),
    ]

    class Found(Message):
        """The search has more to show."""

    def __init__(self, library: Library) -> None:
        super().__init__()
        self._library = library
        self.summaries: Sequence[Summary] = ()
        self.marked: set[str] = set()
        self.grouping = "tag" if library.settings.get("grouping", "") == "tag" else "kind"
        self.finder = LiveSearch(self, library, self._show_progress)
        self._faults: Sequence[str] = ()
        self._fingerprint = 0
        self._hits_with_figures: dict[str, Hit] = {}
        self._folded_at_rest = {ENDED_BATTLES}
        self._folded = self._folded_at_rest
        self.shows_stats = False
        """It is off for the first frame, which would otherwise wait for the rules to load."""
        self._sheets: dict[str, Sheet | str] = {}
        self._unfilled: dict[str, Summary] = {}

    @property
    def current(self) -> Summary | None:
        return self.target if isinstance(self.target, Summary) else None

    @property
    def folder(self) -> Folder | None:
        """The folder whose heading the cursor is on."""
        return self.target if isinstance(self.target, Folder) else None

    @property
    def shown(self) -> list[Summary]:
        """All that the search finds, in folded folders too."""
        return [hit.summary for hit in self.finder.results.hits]

    @property
    def is_out_of_date(self) -> bool:
        return self._library.fingerprint() != self._fingerprint

    def reload(self, first: str = "") -> None:
        self._fingerprint = self._library.fingerprint()
        listing = self._library.listing()
        self.summaries, self._faults = listing.summaries, listing.faults
        self.marked &= {each.id for each in self.summaries}
        self._campaign, self._sheets = self._library.campaign(), {}
        self.finder.run(self.finder.text, first)
        current, is_new = self.current, self.cursor is None
        self.rebuild()
        if is_new:
            self.cursor = self._first_stop()
        elif current and (place := self._place_of(current.id)):
            self.cursor = place
        self.post_message(self.Moved(self.target))

    def search(self, text: str) -> None:
        self._folded = set() if text else self._folded_at_rest  # A folded folder must not hide what is found.
        self._unfilled.clear()
        self.finder.run(text)
        if text:
            self.cursor = None
        is_new = self.cursor is None
        self.rebuild()
        wanted = text.casefold()
        starts = (each.id for each in self.shown if text and each.name.casefold().startswith(wanted))
        self._go_to(self._place_of(next(starts, "")) or (self._first_stop() if is_new else self.cursor))

    def _show_progress(self) -> None:
        """A cursor at the top stays there as better hits arrive. Anywhere else, it stays on its record."""
        before, is_at_the_top = self.target, self.cursor is self._first_stop()
        self.rebuild()
        if is_at_the_top:
            self.cursor = self._first_stop()
        if self.target != before:
            self._go_to(self.cursor)
        self.post_message(self.Found())

    def switch_grouping(self) -> None:
        self.grouping = "kind" if self.grouping == "tag" else "tag"
        self._library.settings.remember("grouping", self.grouping)
        current, self.cursor = self.current, None
        self.rebuild()
        self._go_to((current and self._place_of(current.id)) or self._first_stop())

    def select(self, record_id: str) -> None:
        """Unfolds a folder if it must. Ended battles stay folded away, and the cursor goes to their heading."""
        heading = None
        if not self._place_of(record_id):
            holders = folders_of((each for each in self.shown if each.id == record_id), self.grouping)
            keys = {each.key for each in holders[:1]}
            self._folded -= keys - {ENDED_BATTLES}
            self.rebuild()
            headings = (each for each in self.places if isinstance(each.target, Folder) and each.target.key in keys)
            heading = next(headings, None)
        self._go_to(self._place_of(record_id) or heading or self.cursor)

    def step_to_next_record(self) -> None:
        below = (each for each in self.places if self.cursor and each.top > self.cursor.top)
        self._go_to(next((each for each in below if isinstance(each.target, Summary)), self.cursor))

    def _go_to(self, place: CursorSpot | None) -> None:
        if place:
            self.move_to(place)
        else:
            self.post_message(self.Moved(self.target))

    def _first_stop(self) -> CursorSpot | None:
        stops = (each for each in self.places if not isinstance(each.target, Folder))
        return next(stops, self.places[0] if self.places else None)

    def _place_of(self, record_id: str) -> CursorSpot | None:
        """A record may be under several tags, and then the nearest is meant."""
        places = [each for each in self.places if isinstance(each.target, Summary) and each.target.id == record_id]
        return min(places, key=lambda each: abs(each.top - (self.cursor.top if self.cursor else 0)), default=None)

    def action_choose(self) -> None:
        if self.folder:
            self.action_fold(self.folder.key not in self._folded)
        else:
            super().action_choose()

    def action_fold(self, is_folded: bool) -> None:
        """On a record, folding shuts the folder that it is in."""
        above = (each for each in reversed(self.places) if self.cursor and each.top <= self.cursor.top)
        heading = next((each for each in above if isinstance(each.target, Folder)), None)
        if heading and isinstance(heading.target, Folder) and (is_folded or self.folder):
            if is_folded:
                self._folded.add(heading.target.key)
            else:
                self._folded.discard(heading.target.key)
            self.cursor = heading
            self.rebuild()
            self._go_to(self.cursor)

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
        if self._faults and not self.finder.text:
            yield [Span("Files that cannot be read", "error")]
            for fault in self._faults:
                name = fault.removeprefix(str(self._library.folder)).lstrip("/\\")
                yield [Span(fitted(f"  ✗ {name}", self.text_width), "plain", DamagedFile(fault))]
        results = self.finder.results
        self._hits_with_figures = {hit.summary.id: hit for hit in results.hits if hit.figures}
        if self.finder.text and not results.hits:
            nothing = f"{self.finder.advice or 'Nothing matches.'} Esc clears the search."
            yield from wrapped([Span("Looking…" if results.pending else nothing, "label")], self.text_width)
        for folder in folders_of(self.shown, self.grouping):
            yield [Span(" ", "title", folder)]
            if folder.key not in self._folded:
                yield from ([Span(" ", "plain", each)] for each in folder.summaries)

    def line_at(self, y: int) -> Line:
        target = self.lines[y][0].target if self.lines[y] else None
        if isinstance(target, Folder):
            return self._heading(target)
        if not isinstance(target, Summary):
            return self.lines[y]
        stat, level = self._figure_and_problem(target)
        mark = Span(f" {PROBLEM_MARKS.get(level, ' ')}", "error" if level == "error" else "warning", target)
        tail = [Span(f" {stat}", "label", target), mark]
        name = f"{'●' if target.id in self.marked else ' '} {target.name}"
        return [Span(fitted(name, self.text_width - width_of(tail)), "plain", target), *tail]

    def _heading(self, folder: Folder) -> Line:
        marked = sum(each.id in self.marked for each in folder.summaries) if self.marked else 0
        count = f" ({marked:,} of {len(folder.summaries):,} marked)" if marked else f" ({len(folder.summaries):,})"
        title = clipped(f"{'▸' if folder.key in self._folded else '▾'} {folder.title}", self.text_width - len(count))
        heading = [Span(title, "title", folder)]
        return [*heading, Span(fitted(count, self.text_width - width_of(heading)), "faint", folder)]

    def _figure_and_problem(self, summary: Summary) -> tuple[str, str]:
        if hit := self._hits_with_figures.get(summary.id):
            figures, room = hit.figures, self.text_width * 3 // 5
            if len(figures) > 1 and room < _ROOM_FOR_A_LABELLED_FIGURE * len(figures):
                text = " · ".join(each.text if each else "—" for each in figures)  # The search box names them.
            else:
                text = ", ".join(f"{each.label} {each.text}" for each in figures if each)
            return ("…", "") if hit.worst_problem is None else (clipped(text, room), hit.worst_problem)
        if self.finder.text and summary.id not in self._sheets:  # Each key can bring a screenful of new rows.
            if not self._unfilled:
                self.set_timer(_SECONDS_BEFORE_FILLING, self._fill_a_row)
            self._unfilled[summary.id] = summary
            return "", ""
        sheet = self.sheet_of(summary) if self.shows_stats else None
        if not isinstance(sheet, Sheet):
            return "", "error" if sheet else ""
        stat = clipped(f"{sheet.headline[0].label} {sheet.headline[0].figure}", self.text_width // 2)
        return stat, sheet.problems[0].level if sheet.problems else ""

    def _fill_a_row(self) -> None:
        if self._unfilled:
            self.sheet_of(self._unfilled.pop(next(iter(self._unfilled))))
        if self._unfilled:
            self.set_timer(_SECONDS_BETWEEN_ROWS, self._fill_a_row)
        else:
            self.refresh()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "choose" or bool(self.places)

    def clicked(self, place: CursorSpot) -> None:
        again = place is self.cursor
        self.move_to(place)
        if again:
            self.action_choose()

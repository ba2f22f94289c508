"""The search in the library's box. A key only filters what is known, and a worker derives the rest between keys."""

import asyncio
import time
from collections.abc import Callable

from textual.widget import Widget

from sheets.library.finding.figure_finder import FigureFinder
from sheets.library.finding.query import parse
from sheets.library.finding.search import Results, Search
from sheets.library.library import Library

_PAUSE_AFTER_A_KEY = 0.15
_SECONDS_AT_A_STRETCH = 0.01
_SECONDS_BETWEEN_STRETCHES = 0.003
_SECONDS_BETWEEN_SHOWINGS = 0.4


class LiveSearch:
    """The worker is no thread, since a busy thread makes the screen wait for Python's lock at every step of a key."""

    def __init__(self, widget: Widget, library: Library, on_progress: Callable[[], None]) -> None:
        self._widget, self._on_progress = widget, on_progress
        self._finder = FigureFinder(library)
        self.text, self.advice, self.results = "", "", Results([], [])

    def run(self, text: str, first: str = "") -> None:
        """`first` is a record whose place in the results must be known at once."""
        self.text, self.advice = text, ""
        self._search = Search(parse(text), self._finder, is_typing=True)
        if first and self._search.columns:
            self._finder.work_out(first)
        self.results = self._search.so_far()
        if self._search.columns:
            self._widget.run_worker(self._finish, group="search", exclusive=True)  # type: ignore[arg-type]

    async def _finish(self) -> None:
        search = self._search
        await asyncio.sleep(_PAUSE_AFTER_A_KEY)
        shown = rested = time.monotonic()
        for record_id in self.results.pending:
            if search is not self._search:
                return
            self._finder.work_out(record_id)
            if time.monotonic() - shown > _SECONDS_BETWEEN_SHOWINGS:
                self.results = search.so_far()
                self._on_progress()
                shown = time.monotonic()
            if time.monotonic() - rested > _SECONDS_AT_A_STRETCH:
                await self._rest()
                rested = time.monotonic()
        if search is self._search:
            self.results = search.so_far()
            if not self.results.hits and (candidates := search.candidates()):
                self.advice = search.unknown_key(candidates, "Nothing here")
            self._finder.index.flush()
            self._on_progress()

    async def _rest(self) -> None:
        await asyncio.sleep(_SECONDS_BETWEEN_STRETCHES)
        while self._widget.is_attached and not self._widget.screen.is_active:  # An editor or a dialog comes first.
            await asyncio.sleep(_PAUSE_AFTER_A_KEY)

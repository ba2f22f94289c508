"""The figures of a library's records. Deriving them all takes seconds, so each is worked out only when asked for."""

from collections.abc import Collection
from typing import NamedTuple

from sheets.core.errors import Refusal
from sheets.engine.chosen import Chosen
from sheets.library.finding.figures import Figures, figures_of
from sheets.library.library import Library
from sheets.systems.battle.current_sheet import sheet_as_it_stands


class Entry(NamedTuple):
    figures: Figures
    worst_problem: str = ""
    """Its level, so that a list can mark the record without deriving it again."""
    fault: str = ""
    """Why the record has no figures."""


class Index:
    """It is for one thread."""

    def __init__(self, library: Library) -> None:
        self._library, self._campaign = library, library.campaign()
        self.entries: dict[str, Entry] = {}
        self.fresh: set[str] = set()
        """The ids whose entries have been worked out since the library last changed."""

    def expire(self, record_ids: Collection[str]) -> None:
        """Call it when any record has changed, as links and house rules carry an edit to others.

        The entries of these records stand in until they are worked out again, so that a list does not empty and refill.
        """
        self._campaign, self.fresh = self._library.campaign(), set()
        self.entries = {key: entry for key, entry in self.entries.items() if key in record_ids}

    def work_out(self, record_id: str) -> Entry:
        if record_id not in self.fresh:
            self.entries[record_id] = self._entry(record_id)
            self.fresh.add(record_id)
        return self.entries[record_id]

    def _entry(self, record_id: str) -> Entry:
        try:
            record = self._library.require(record_id)
            sheet = sheet_as_it_stands(Chosen(record, self._campaign))
        except Refusal as refusal:
            return Entry({}, "error", str(refusal))
        return Entry(figures_of(record, sheet), sheet.problems[0].level if sheet.problems else "")

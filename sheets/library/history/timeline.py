"""Every edit in a library, newest first, with the edits that were made together kept together."""

import time
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from sheets.library.history.kept_versions import KeptVersion
from sheets.library.history.versions import IN_PLAY, History

_COARSEST_CLOCK_SECONDS = 2
"""A history that is younger than this could change again and keep its date."""


class PastEdit(NamedTuple):
    """What one change did to one record. Taking it back adds no edit, and only marks this one."""

    record_id: str
    change: str
    """The change's id, which the edits that were made together share, such as those of one import."""
    by: str
    when: datetime
    version: str
    """The key of the version that the edit replaced."""
    latest_version: str
    """The key of the version replaced when the edit was last made, taken back or put back. Reverse that to flip it."""
    is_taken_back: bool
    is_rolled_back: bool
    """An earlier version has been restored over the edit, so it can be neither taken back nor put back."""
    has_clashed: bool

    @property
    def stands(self) -> bool:
        return not (self.is_taken_back or self.is_rolled_back)

    @property
    def can_be_put_back(self) -> bool:
        return self.is_taken_back and not self.is_rolled_back


class Timeline:
    """A timeline reads a record's history again only when that has changed."""

    def __init__(self) -> None:
        self._known: dict[str, tuple[float, list[PastEdit]]] = {}

    def changes(self, history: History, record_ids: Iterable[str]) -> list[list[PastEdit]]:
        """The edits of each change to these records, the newest change first."""
        dates = {record_id: date for record_id in record_ids if (date := history.changed_at(record_id))}
        # An edit is dated only to the second, so the date of its record's history settles a tie.
        latest_first = sorted(dates, key=dates.__getitem__, reverse=True)
        edits = [edit for record_id in latest_first for edit in self._edits(history, record_id, dates[record_id])]
        together: dict[str, list[PastEdit]] = {}
        for edit in sorted(edits, key=lambda each: each.when, reverse=True):
            together.setdefault(edit.change, []).append(edit)
        return list(together.values())

    def _edits(self, history: History, record_id: str, date: float) -> list[PastEdit]:
        known_date, edits = self._known.get(record_id, (None, []))
        if known_date != date:
            is_settled = date < time.time() - _COARSEST_CLOCK_SECONDS
            edits = list(_edits_in(record_id, history.of(record_id)))
            if is_settled:
                self._known[record_id] = date, edits
        return edits


def _edits_in(record_id: str, versions: Sequence[KeptVersion]) -> Iterator[PastEdit]:
    """The newest edit comes first. Wounds and loot are not edits, so they are left out."""
    known = {each.change_id for each in versions}
    reversal_of = {each.reverses[0]: each for each in versions if each.reverses and each.reverses[0] in known}
    rolled_back = {change_id for each in versions for change_id in each.reverses[1:]}
    for version in versions:
        if version.by == IN_PLAY or (version.reverses and version.reverses[0] in known):
            continue
        latest, is_taken_back = version, False
        while reversal := reversal_of.pop(latest.change_id, None):
            latest, is_taken_back = reversal, not is_taken_back
        yield PastEdit(
            record_id,
            change=version.change_id if version.is_id_unique else f"{record_id} {version.change_id}",
            by=version.by,
            when=version.when,
            version=version.key,
            latest_version=latest.key,
            is_taken_back=is_taken_back,
            is_rolled_back=latest.change_id in rolled_back,
            has_clashed=bool(version.clashes),
        )

"""What is noted of a guide that is under way, as plain data. From it the guide can go back, or be taken up again."""

import hashlib
from contextlib import suppress
from typing import TypeAlias

from msgspec import Struct, ValidationError, convert, field, to_builtins

from sheets.core.paths import Record
from sheets.library.storage.local_notes import LocalNotes

Version: TypeAlias = int
"""One state of the record, by its place in a trail."""
_TOPIC = "guides"
_MOST_KEPT = 20


class Answer(Struct, frozen=True):
    """With neither an option nor a text, the question was skipped or was a form."""

    key: str
    option: str | None = None
    text: str | None = None


class Move(Struct, frozen=True):
    """One answer, and what came of it."""

    part: int
    answer: Answer
    shown: Version
    """The version from which the question was worked out."""
    before: Version
    after: Version
    made: list[str]
    """The ids of the records that it added to the library."""


class Trail(Struct):
    record_id: str
    guide: str
    seed: int
    stage: int = 0
    starts: list[Version] = field(default_factory=list)
    """The version from which each part of the guide began."""
    moves: list[Move] = field(default_factory=list)
    taken_back: list[Answer] = field(default_factory=list)
    """Answers that were taken back. They are offered again, the last one first."""
    changes: list[Record] = field(default_factory=list)
    """For each version, the fields in which it differs from the one before."""

    def version(self, number: Version) -> Record:
        fields = {name: value for change in self.changes[: number + 1] for name, value in change.items()}
        return {name: value for name, value in fields.items() if value is not None}

    def note(self, record: Record) -> Version:
        last = self.version(len(self.changes))
        if record != last:
            self.changes.append(
                {name: record.get(name) for name in record | last if record.get(name) != last.get(name)}
            )
        return len(self.changes) - 1


class Trails:
    """One person's unfinished guides. They hold records as that person sees them, so nobody else may be given them."""

    def __init__(self, notes: LocalNotes, person: str) -> None:
        self._notes, self._key = notes, hashlib.sha256(person.casefold().encode()).hexdigest()[:24]

    def all(self) -> list[Trail]:
        with suppress(ValidationError):  # A damaged note counts as missing.
            return convert((self._notes.get(_TOPIC, self._key) or {}).get("trails", []), list[Trail])
        return []

    def find(self, record_id: str, guide: str) -> Trail | None:
        return next((each for each in self.all() if (each.record_id, each.guide) == (record_id, guide)), None)

    def keep(self, trail: Trail) -> None:
        self._store([*self._others(trail.record_id, trail.guide), trail][-_MOST_KEPT:])

    def forget(self, record_id: str, guide: str) -> None:
        if self.find(record_id, guide):
            self._store(self._others(record_id, guide))

    def _others(self, record_id: str, guide: str) -> list[Trail]:
        return [each for each in self.all() if (each.record_id, each.guide) != (record_id, guide)]

    def _store(self, trails: list[Trail]) -> None:
        self._notes.put(_TOPIC, self._key, {"trails": to_builtins(trails)})

"""A battle's log: one file for each thing that happened, which is never rewritten.

Each event names the one before it, which makes two chains: the actions that stand, and those that can be redone.
The battle's own file says where each chain ends, so an action costs the same however long the log is.
"""

import time
from collections.abc import Iterator
from itertools import islice
from typing import Any

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.library.storage.tables import RecordTable
from sheets.systems.battle.format_2 import upgraded_entry

PLACE = "log_at"
"""The key under which a battle's file says where its log's chains end. It is not a field of the record."""
MOST_CARRIED = 2_000
"""The most actions that a battle takes along into an export or the bin."""

_CHAINS = ("log", "undone")


class BattleLog:
    def __init__(self, table: RecordTable, place: Any) -> None:
        self._table = table
        is_sound = isinstance(place, dict) and all(isinstance(place.get(key), int) for key in ("events", *_CHAINS))
        self.place: dict[str, int] = dict(place) if is_sound else dict.fromkeys(("events", *_CHAINS), 0)
        self._unwritten: dict[int, Record] = {}

    def latest(self, chain: str = "log", most: int | None = None) -> list[Record]:
        """The last entries of the chain, oldest first."""
        return [upgraded_entry(event["entry"]) for event in islice(self._events(chain), most)][::-1]

    @property
    def played_ns(self) -> int:
        """When the battle arrived in the library or was last played. It is 0 for one from formats 1 and 2."""
        noted = self.place.get("played_ns")
        return noted if isinstance(noted, int) else 0

    def note_the_time(self) -> None:
        self.place["played_ns"] = time.time_ns()

    def as_fields(self) -> Record:
        return {chain: self.latest(chain, MOST_CARRIED) for chain in _CHAINS}

    def take_fields(self, battle: Record) -> None:
        """Makes this log the same as the one in a whole battle record."""
        if self.as_fields() != {chain: battle[chain] for chain in _CHAINS}:
            for chain in _CHAINS:
                self.place[chain] = 0
                for entry in battle[chain]:
                    self._append(chain, entry)

    def add(self, action: Record) -> None:
        self.place["undone"] = 0
        self._append("log", action)

    def undo(self, taken: Record, revision: int, actor: str) -> None:
        self._drop_last("log")
        self._append("undone", taken, revision=revision, actor=actor)

    def redo(self, action: Record, revision: int, actor: str) -> None:
        self._drop_last("undone")
        self._append("log", action, revision=revision, actor=actor)

    def write(self) -> None:
        """Call this in the transaction that saves the battle with its new `place`."""
        for number, event in self._unwritten.items():
            self._table.put(str(number), event)
        self._unwritten.clear()

    def erase(self) -> None:
        for key in list(self._table.folder):
            self._table.discard(key)

    def _append(self, chain: str, entry: Record, **about: object) -> None:
        self.place["events"] += 1
        self._unwritten[self.place["events"]] = {"chain": chain, "follows": self.place[chain], **about, "entry": entry}
        self.place[chain] = self.place["events"]

    def _drop_last(self, chain: str) -> None:
        self.place[chain] = next(self._events(chain))["follows"]

    def _events(self, chain: str) -> Iterator[Record]:
        """Newest first. A file that is lost or damaged ends the chain, and never stops the battle."""
        number = self.place[chain]
        while number:
            try:
                event = self._unwritten.get(number) or self._table.fetch(str(number)) or {}
            except Refusal:
                return
            if event.get("chain") != chain or "entry" not in event or event.get("follows") not in range(number):
                return
            yield event
            number = event["follows"]

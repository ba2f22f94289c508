"""Earlier versions of records, and the bin of deleted ones."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.core.words import quoted
from sheets.library.records import clean_record, file_key, for_file
from sheets.library.storage import Database, RecordTable

VERSIONS_KEPT = 20


@dataclass(frozen=True)
class Kept:
    key: str
    when: datetime
    """When it was replaced or deleted."""
    record: Record

    @property
    def time(self) -> str:
        return f"{self.when:%Y-%m-%d %H:%M}"


class Versions:
    def __init__(self, db: Database) -> None:
        self._db = db

    def keep(self, record: Record) -> None:
        table = self._history(record["id"])
        numbers = sorted(int(key) for key in table.folder if key.isdecimal())
        table.put(str(max(numbers, default=0) + 1), for_file(record))
        for number in numbers[: -(VERSIONS_KEPT - 1)]:
            table.discard(str(number))

    def of(self, record_id: str) -> list[Kept]:
        """Newest first."""
        kept = (each for each in _contents(self._history(record_id)) if each.key.isdecimal())
        return sorted(kept, key=lambda each: -int(each.key))

    def knows(self, record_id: str) -> bool:
        return file_key(record_id) in self._db[".bin"].folder or self._history(record_id).folder.path.exists()

    def bin(self, record: Record) -> None:
        table, key, number = self._db[".bin"], file_key(record["id"]), 1
        while (free := key if number == 1 else f"{key}.{number}") in table.folder:
            number += 1
        table.put(free, for_file(record))

    def binned(self) -> list[Kept]:
        """Newest first."""
        return sorted(_contents(self._db[".bin"]), key=lambda each: each.when, reverse=True)

    def take_from_bin(self, key: str) -> Record:
        table = self._db[".bin"]
        if key not in list(table.folder):
            raise Refusal(f"{quoted(key)} is not in the bin.")
        record = clean_record(table.fetch(key), str(table.folder.file(key)))
        table.discard(key)
        return record

    def drop_from_bin(self, record: Record) -> None:
        """For a record that is back by another way, such as redo. Only an exact copy goes."""
        table = self._db[".bin"]
        for each in list(_contents(table, file_key(record["id"]))):
            if each.record == record:
                table.discard(each.key)

    def _history(self, record_id: str) -> RecordTable:
        return self._db[f".history/{file_key(record_id)}"]


def _contents(table: RecordTable, prefix: str = "") -> Iterator[Kept]:
    for key in (each for each in table.folder if each.startswith(prefix)):
        try:
            when = datetime.fromtimestamp(table.folder.file(key).stat().st_mtime)
            yield Kept(key, when, clean_record(table.fetch(key)))
        except (Refusal, FileNotFoundError):
            continue  # One unreadable version must not hide the others.

"""Deleted records."""

from collections.abc import Iterable

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.core.words import quoted
from sheets.library.history.kept_versions import KeptVersion, kept_in, kept_under
from sheets.library.records import clean_record, file_key, for_file
from sheets.library.storage.stamps import stamps_in
from sheets.library.storage.tables import Database


class Bin:
    def __init__(self, db: Database) -> None:
        self._table = db[".bin"]

    def __contains__(self, record_id: str) -> bool:
        return file_key(record_id) in self._table.folder

    def add(self, record: Record) -> None:
        key, number = file_key(record["id"]), 1
        while (free := key if number == 1 else f"{key}.{number}") in self._table.folder:
            number += 1
        self._table.put(free, for_file(record))

    def contents(self) -> list[KeptVersion]:
        """The deleted records, newest first."""
        return sorted(kept_in(self._table), key=lambda each: each.when, reverse=True)

    def newest_keys(self) -> list[str]:
        """No record is read, so this is quick however full the bin is."""
        stamps = stamps_in(self._table.folder.path)
        return sorted(stamps, key=lambda key: stamps[key].modified_ns, reverse=True)

    def under(self, keys: Iterable[str]) -> list[KeptVersion]:
        return list(kept_under(self._table, keys))

    def last(self, record_id: str) -> Record | None:
        """The record as it was when it was last deleted."""
        found = [each for each in kept_in(self._table, file_key(record_id)) if each.record["id"] == record_id]
        return max(found, key=lambda each: each.when).record if found else None

    def take(self, key: str) -> Record:
        if key not in list(self._table.folder):
            raise Refusal(f"{quoted(key)} is not in the bin.")
        record = clean_record(self._table.fetch(key), str(self._table.folder.file(key)))
        self._table.discard(key)
        return record

    def drop(self, record: Record) -> bool:
        """Drops the exact copies of a record that has come back another way. It says whether there were any."""
        copies = [each for each in kept_in(self._table, file_key(record["id"])) if each.record == record]
        for each in copies:
            self._table.discard(each.key)
        return bool(copies)

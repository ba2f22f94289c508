"""The versions of each record that have left this library or come into it. A merge starts from one of them.

A PDF or a table names only the version that left, however often it is sent back. So each time that one is taken, a
numbered receipt says which version it then held.

A file is named after its contents and never changes, so clones cannot conflict here.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from sheets.core.errors import Refusal
from sheets.core.files import json_bytes, write_whole
from sheets.core.paths import Record
from sheets.library.ancestry import ancestry_of, newest_first, restamped_if_edited
from sheets.library.records import FORMAT_VERSION, clean_record, file_key, for_file, format_of
from sheets.library.storage.tables import Database, RecordTable

_AWAITED = ".exchanged/.awaited"
_STAMP = re.compile(r"[0-9]{1,9}-[0-9a-f]{12}")
_RECEIPT = re.compile(rf"taken-(?P<mark>[0-9a-f]+)-(?P<number>[0-9]{{1,9}})-(?P<stamp>{_STAMP.pattern})")


class Trace(NamedTuple):
    """A file that an import wrote or removed here. `document` is what it held before, or None if it was new."""

    table: str
    key: str
    document: Record | None


class Exchanges:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._traces: list[Trace] | None = None

    @contextmanager
    def tracing(self) -> Iterator[list[Trace]]:
        """Only the holder of the library's lock may use this. What is noted inside can be taken back with `swap`."""
        self._traces = []
        try:
            yield self._traces
        finally:
            self._traces = None

    def swap(self, traces: Iterable[Trace]) -> list[Trace]:
        """Puts the files back as they were, and gives the traces of doing so."""
        with self.tracing() as swapped:
            for each in reversed(list(traces)):
                self._write(self._db[each.table], each.key, each.document)
            return swapped

    def _write(self, table: RecordTable, key: str, document: Record | None) -> None:
        earlier = table.fetch(key) if key in table.folder else None
        if self._traces is not None:
            self._traces.append(Trace(table.name, key, earlier))
        if document:
            table.put(key, document)
        elif earlier:
            table.discard(key)

    def __contains__(self, record_id: str) -> bool:
        return bool(self._table(record_id).folder)

    def stamps(self, record_id: str) -> list[str]:
        return newest_first(filter(_STAMP.fullmatch, self._table(record_id).folder))

    def versions(self, record_id: str, stamps: Iterable[str]) -> Iterator[Record]:
        """The versions with these stamps that are held here, and can be read."""
        for stamp in stamps:
            with suppress(Refusal):
                if held := self._table(record_id).fetch(stamp):
                    yield _cleaned(held)

    def with_ancestors(self, record_id: str, stamps: Iterable[str]) -> set[str]:
        """These stamps, and those of all the versions that they descend from. Give the newest first."""
        found: set[str] = set()
        for version in self.versions(record_id, (stamp for stamp in stamps if stamp not in found)):
            found.update(ancestry_of(version).versions)
        return found

    def not_upgraded(self, record_id: str, stamp: str) -> Record | None:
        """The version with this stamp, with its fields as the release that sent it had them."""
        with suppress(Refusal):
            if held := self._table(record_id).fetch(stamp):
                return clean_record(held, upgrade=False)
        return None

    def note_arrival(self, record: Record) -> None:
        """Call this in the import's transaction."""
        if stamp := self._new_stamp(record):
            self._write(self._table(record["id"]), stamp, for_file(record))

    def last_taken(self, record_id: str, file_mark: str) -> Record | None:
        """The version that the PDF or table with this mark held when it was last imported."""
        return next(self.versions(record_id, [stamp for _, stamp in self._receipts(record_id, file_mark)[-1:]]), None)

    def stamps_taken(self, record_id: str) -> set[str]:
        """The stamps of the versions that were imported from filled-in PDFs and tables."""
        return {each["stamp"] for each in map(_RECEIPT.fullmatch, self._table(record_id).folder) if each}

    def last_source(self, record_id: str, file_mark: str) -> str | None:
        """The `source` of the bundle that the record was last taken from, or None if it has not been taken."""
        if receipts := self._receipts(record_id, file_mark):
            number, stamp = receipts[-1]
            with suppress(Refusal):
                receipt = self._table(record_id).fetch(f"taken-{file_mark}-{number}-{stamp}") or {}
                return str(receipt.get("source", ""))
        return None

    def note_awaited(self, record_id: str) -> None:
        """An import has brought links to this id without its record, which may follow in a file of its own."""
        self._write(self._db[_AWAITED], file_key(record_id), {"id": record_id})

    def take_awaited(self, record_id: str) -> bool:
        """Says whether a record with this id was awaited. From now on it is not."""
        if is_awaited := file_key(record_id) in self._db[_AWAITED].folder:
            self._write(self._db[_AWAITED], file_key(record_id), None)
        return is_awaited

    def perhaps_taken(self, left_as: Record) -> list[Record]:
        """Format 2 kept no receipts. Each version given was either imported from the same file, or sent after it."""
        record_id, own = left_as["id"], ancestry_of(left_as)
        later = ((each, ancestry_of(each)) for each in self.versions(record_id, self.stamps(record_id)))
        return [
            each
            for each, ancestry in later
            if (ancestry.versions[1:], ancestry.left_out) == (own.versions, own.left_out)
            and format_of(self._table(record_id).fetch(ancestry.versions[0]) or {}) == 2
        ]

    def note_taken(self, record: Record, file_mark: str, source: str) -> None:
        """Writes a receipt for the PDF or table with this mark. Call it in the import's transaction."""
        self.note_arrival(record)
        stamps, receipts = ancestry_of(record).versions, self._receipts(record["id"], file_mark)
        number, last_stamp = receipts[-1] if receipts else (0, "")
        if stamps and stamps[0] != last_stamp:
            receipt = {"version": stamps[0], "source": source}
            self._write(self._table(record["id"]), f"taken-{file_mark}-{number + 1}-{stamps[0]}", receipt)

    def without_earlier_sendings(self, record_id: str, stamps: list[str]) -> list[str]:
        """Of the versions that were taken from one PDF or table, the last has replaced the others."""
        marks = {each["mark"] for each in map(_RECEIPT.fullmatch, self._table(record_id).folder) if each}
        replaced: set[str] = set()
        for mark in marks:
            sendings = [stamp for _, stamp in self._receipts(record_id, mark) if stamp in stamps]
            replaced |= set(sendings) - set(sendings[-1:])
        return [stamp for stamp in stamps if stamp not in replaced]

    def _receipts(self, record_id: str, file_mark: str) -> list[tuple[int, str]]:
        """The number and the version stamp of each receipt, oldest first."""
        names = filter(None, map(_RECEIPT.fullmatch, self._table(record_id).folder))
        return sorted((int(each["number"]), each["stamp"]) for each in names if each["mark"] == file_mark)

    def note_departure(self, record: Record) -> None:
        """This takes no lock, so that printing never waits for one."""
        if stamp := self._new_stamp(record):
            write_whole(self._table(record["id"]).folder.file(stamp), json_bytes(for_file(record)))

    def _new_stamp(self, record: Record) -> str | None:
        stamps = ancestry_of(record).versions
        return stamps[0] if stamps and stamps[0] not in self._table(record["id"]).folder else None

    def _table(self, record_id: str) -> RecordTable:
        return self._db[f".exchanged/{file_key(record_id)}"]


def _cleaned(held: Record) -> Record:
    """A version that still fits its stamp has been validated before, so printing need not load jsonschema."""
    if format_of(held) == FORMAT_VERSION:
        record = clean_record(held, is_validated=True)
        if ancestry_of(record).versions and restamped_if_edited(record) == record:
            return record
    return clean_record(held)

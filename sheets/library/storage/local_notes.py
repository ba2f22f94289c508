"""What this computer keeps beside a library's records. It is saved in the same transactions, and stays out of git."""

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.library.storage.disk import Disk
from sheets.library.storage.stamps import FileStamp, stamps_in
from sheets.library.storage.tables import Database, RecordTable

_FOLDER = ".local"


class LocalNotes:
    def __init__(self, disk: Disk, db: Database) -> None:
        self._disk, self._db = disk, db

    def get(self, topic: str, key: str) -> Record | None:
        """A note that is damaged counts as missing, so that it never stops play."""
        with suppress(Refusal):
            return self._table(topic).fetch(key)
        return None

    def put(self, topic: str, key: str, note: Record) -> None:
        with self._disk.transaction():
            self._disk.keep_out_of_git(self._disk.root / _FOLDER)
            self._table(topic).put(key, note)

    def discard(self, topic: str, key: str) -> None:
        if key in self._table(topic).folder:
            self._table(topic).discard(key)

    def stamps(self, topic: str) -> dict[str, FileStamp]:
        return stamps_in(self._table(topic).folder.path)

    def with_each_change(self, write_note: Callable[[], None]) -> AbstractContextManager[None]:
        """Inside, each transaction that changes anything calls `write_note` last, so both are saved or neither."""
        return self._disk.before_each_commit(write_note)

    def _table(self, topic: str) -> RecordTable:
        return self._db[f"{_FOLDER}/{topic}"]

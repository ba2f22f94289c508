"""Reads the file of one record."""

from collections.abc import Mapping

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.core.words import quoted
from sheets.library.records import clean_stored, file_key, identified
from sheets.library.storage.disk import Disk
from sheets.library.storage.stamps import Stamp
from sheets.library.storage.tables import Database


class RecordFiles:
    def __init__(self, disk: Disk, db: Database) -> None:
        self._disk, self._db = disk, db

    def stamps(self, kind: str) -> Mapping[str, Stamp | None]:
        return self._disk.stamps_in(self._db[kind].folder.path)

    def place(self, kind: str, key: str) -> str:
        return str(self._db[kind].folder.file(key))

    def document(self, kind: str, key: str) -> Record:
        document = self._db[kind].fetch(key)
        if document is None:
            raise Refusal(f"{self.place(kind, key)}: The file has just been removed.")
        return document

    def cleaned(self, kind: str, key: str, text: str, is_validated: bool) -> Record:
        record = clean_stored(text, self.place(kind, key), is_validated)
        record = identified(record, record.get("id", key))
        if record["kind"] != kind or file_key(record["id"]) != key:
            raise Refusal(
                f"{self.place(kind, key)}: This is not where {quoted(record['id'])} belongs, so it may be a stray or "
                "conflicted copy. To keep it, move it out of the library and import it."
            )
        return record

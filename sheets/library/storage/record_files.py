"""Reads the file of one record."""

import json
from collections.abc import Mapping

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.core.words import quoted
from sheets.library.records import clean_stored, file_key, identified
from sheets.library.storage.disk import Disk
from sheets.library.storage.stamps import FileStamp
from sheets.library.storage.tables import Database
from sheets.systems.kinds import KINDS


class RecordFiles:
    def __init__(self, disk: Disk, db: Database) -> None:
        self._disk, self._db = disk, db
        self._kinds: dict[str, str] = {}
        self._last_read: dict[tuple[str, str], tuple[bytes, str]] = {}
        """By kind and key, the bytes of a file and their plain JSON."""

    def kind_of(self, key: str) -> str | None:
        """Looks first where the file was last found. Of two files with one key, that of the earlier kind counts."""
        if (kind := self._kinds.get(key)) and key in self._db[kind].folder:
            return kind
        if kind := next((each for each in KINDS if key in self._db[each].folder), None):
            self._kinds[key] = kind
        return kind

    def stamps(self, kind: str) -> Mapping[str, FileStamp | None]:
        stamps = self._disk.stamps_in(self._db[kind].folder.path)
        for key in stamps:
            if self._kinds.get(key) != kind:
                self._kinds.pop(key, None)
        return stamps

    def place(self, kind: str, key: str) -> str:
        return str(self._db[kind].folder.file(key))

    def document(self, kind: str, key: str) -> Record:
        document = self._db[kind].fetch(key)
        if document is None:
            raise self._removed(kind, key)
        return document

    def text(self, kind: str, key: str) -> str:
        """The file is read every time, but it is parsed only when its bytes have changed."""
        folder = self._db[kind].folder
        data, known = self._disk.read(folder.file(key)), self._last_read.get((kind, key))
        if data is None:
            raise self._removed(kind, key)
        if known is None or known[0] != data:
            try:
                known = self._last_read[kind, key] = data, json.dumps(folder.parsed(key, data))
            except RecursionError:
                raise Refusal(f"{self.place(kind, key)}: The brackets are nested too deeply.") from None
        return known[1]

    def _removed(self, kind: str, key: str) -> Refusal:
        return Refusal(f"{self.place(kind, key)}: The file has just been removed.")

    def cleaned(self, kind: str, key: str, text: str, is_validated: bool) -> Record:
        record = clean_stored(text, self.place(kind, key), is_validated)
        record = identified(record, record.get("id", key))
        if record["kind"] != kind or file_key(record["id"]) != key:
            raise Refusal(
                f"{self.place(kind, key)}: This is not where {quoted(record['id'])} belongs, so it may be a stray or "
                "conflicted copy. To keep it, move it out of the library and import it."
            )
        return record

"""TinyDB over a folder: a table is a subfolder, and a document is one JSON file, read only when asked for."""

from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, cast

from tinydb import TinyDB
from tinydb.storages import Storage
from tinydb.table import Table

from sheets.core.errors import Refusal
from sheets.core.files import json_bytes, parse_json, spaced_json_bytes
from sheets.core.paths import Record
from sheets.library.storage.disk import Disk


@lru_cache(maxsize=1024)
def _file_in(folder: Path, key: str) -> Path:
    """This is cached, since pathlib takes longer to make a path than the system takes to read the file."""
    return folder / f"{key}.json"


class RecordFolder(Mapping[str, Record]):
    def __init__(self, disk: Disk, name: str) -> None:
        self._disk, self.path = disk, disk.root / name

    def file(self, key: str) -> Path:
        return _file_in(self.path, key)

    def __getitem__(self, key: str) -> Record:
        if (data := self._disk.read(self.file(key))) is None:
            raise KeyError(key)
        return self.parsed(key, data)

    def parsed(self, key: str, data: bytes) -> Record:
        document = parse_json(data, str(self.file(key)))
        if not isinstance(document, dict):
            raise Refusal(f"{self.file(key)}: A library file holds one record. Move this one out and import it.")
        return document

    def __contains__(self, key: object) -> bool:
        return self._disk.has(self.path, f"{key}.json")

    def __iter__(self) -> Iterator[str]:
        return iter(self._disk.names_in(self.path, ".json"))

    def __len__(self) -> int:
        return sum(1 for _ in self)


class _Folders(dict[str, Any]):
    def __init__(self, disk: Disk) -> None:
        self._disk = disk

    def __missing__(self, name: str) -> RecordFolder:
        return cast(RecordFolder, self.setdefault(name, RecordFolder(self._disk, name)))


class FolderStorage(Storage):
    def __init__(self, disk: Disk) -> None:
        self._disk, self._folders = disk, _Folders(disk)

    def read(self) -> dict[str, dict[str, Any]]:
        return self._folders

    def write(self, data: dict[str, dict[str, Any]]) -> None:
        """Takes only the documents that change. None removes one."""
        with self._disk.transaction():
            for table, documents in data.items():
                as_bytes = json_bytes if table.startswith(".") else spaced_json_bytes
                for key, document in documents.items():
                    content = document and as_bytes(document)
                    self._disk.write(self._folders[table].file(key), content)


class KeyedTable(Table):
    """Writes one document at a time, where TinyDB's own methods would rewrite the whole table."""

    document_id_class = str  # type: ignore[assignment]

    def fetch(self, key: str) -> Record | None:
        document = self.get(doc_id=cast(int, key))
        return None if document is None else dict(document)

    def put(self, key: str, document: Record) -> None:
        self.storage.write({self.name: {key: document}})

    def discard(self, key: str) -> None:
        self.storage.write({self.name: {key: None}})


class RecordTable(KeyedTable):
    @cached_property
    def folder(self) -> RecordFolder:
        return cast(RecordFolder, cast(FolderStorage, self.storage).read()[self.name])


class Database(TinyDB):
    table_class = RecordTable

    def __init__(self, disk: Disk) -> None:
        super().__init__(disk, storage=FolderStorage)

    def __getitem__(self, name: str) -> RecordTable:
        return cast(RecordTable, self.table(name, cache_size=0))

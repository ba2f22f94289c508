"""TinyDB's storage for the index. It is in the user's cache folder, and may be deleted at any time.

The table is split over several files, so that a command about one record reads and writes only a small part of it.
"""

import hashlib
import json
import os
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path
from tinydb.storages import Storage

from sheets.core.paths import Record
from sheets.library.storage.stamps import program_stamp

TABLE = "index"
_PARTS = 32


def cache_folder_of(library_folder: Path) -> Path:
    name = hashlib.sha256(os.fsencode(library_folder.resolve())).hexdigest()[:24]
    return user_cache_path("sheets", appauthor=False) / name


class IndexCache(Storage):
    def __init__(self, folder: Path | None) -> None:
        """With no folder, the index lasts only as long as this object."""
        self._documents = _Documents(folder)

    def read(self) -> dict[str, Any]:
        return {TABLE: self._documents}

    def write(self, data: dict[str, dict[str, Any]]) -> None:
        """Takes only the documents that change. None removes one. They reach the disk with the next `flush`."""
        for key, document in data[TABLE].items():
            self._documents.change(key, document)

    def flush(self) -> None:
        self._documents.flush()


class _Documents(Mapping[str, Record]):
    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._parts: dict[int, dict[str, Record]] = {}
        self._changed_parts: set[int] = set()

    def __getitem__(self, key: str) -> Record:
        return self._part(_part_number(key))[key]

    def __iter__(self) -> Iterator[str]:
        return (key for number in range(_PARTS) for key in self._part(number))

    def __len__(self) -> int:
        return sum(len(self._part(number)) for number in range(_PARTS))

    def change(self, key: str, document: Record | None) -> None:
        part = self._part(number := _part_number(key))
        if part.get(key) == document:
            return
        if document is None:
            del part[key]
        else:
            part[key] = document
        self._changed_parts.add(number)

    def flush(self) -> None:
        """A part that cannot be written is only indexed again next time."""
        while self._folder and self._changed_parts:
            number = self._changed_parts.pop()
            staged = self._folder / f"{os.urandom(8).hex()}.tmp"
            with suppress(OSError):
                self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                try:
                    staged.write_text(json.dumps({program_stamp(): self._parts[number]}), encoding="ascii")
                    staged.replace(self._folder / f"{number}.json")
                finally:
                    staged.unlink(missing_ok=True)

    def _part(self, number: int) -> dict[str, Record]:
        """A part that is missing, damaged or written by another version of the program starts empty."""
        if number not in self._parts:
            self._parts[number] = {}
            if self._folder:
                with suppress(OSError, ValueError, LookupError, TypeError):
                    self._parts[number] = json.loads((self._folder / f"{number}.json").read_bytes())[program_stamp()]
        return self._parts[number]


def _part_number(key: str) -> int:
    return zlib.crc32(os.fsencode(key)) % _PARTS

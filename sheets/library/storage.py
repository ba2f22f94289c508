"""TinyDB over a folder: a table is a subfolder, and a document is one JSON file, read only when asked for."""

import os
from collections.abc import Callable, Iterator, MutableMapping
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from tinydb import TinyDB
from tinydb.storages import Storage
from tinydb.table import Table

from sheets.core.errors import Refusal
from sheets.core.files import json_bytes, parse_json, read_limited
from sheets.core.paths import Record
from sheets.library.journal import Journal

if TYPE_CHECKING:
    from filelock import BaseFileLock

LOCK_WAIT_SECONDS = 20


class Folder(MutableMapping[str, Record]):
    def __init__(self, path: Path, staged: dict[Path, bytes | None]) -> None:
        self.path = path
        self._staged = staged

    def file(self, key: str) -> Path:
        return self.path / f"{key}.json"

    def __getitem__(self, key: str) -> Record:
        file = self.file(key)
        try:
            data = self._staged[file] if file in self._staged else read_limited(file)
        except FileNotFoundError:
            data = None
        except OSError as error:
            raise Refusal(f"{file}: {error.strerror}.") from None
        if data is None:
            raise KeyError(key)
        document = parse_json(data, str(file))
        if not isinstance(document, dict):
            raise Refusal(f"{file}: A library file holds one record. Move this one out and import it.")
        return document

    def __contains__(self, key: object) -> bool:
        file = self.file(str(key))
        return self._staged[file] is not None if file in self._staged else file.exists()

    def __setitem__(self, key: str, document: Record) -> None:
        self._staged[self.file(key)] = json_bytes(document)

    def __delitem__(self, key: str) -> None:
        self._staged[self.file(key)] = None

    def __iter__(self) -> Iterator[str]:
        names = os.listdir(self.path) if self.path.is_dir() else []  # noqa: PTH208 (four times as fast)
        there = {name[:-5]: True for name in names if name.endswith(".json") and not name.startswith(".")}
        there |= {file.stem: data is not None for file, data in self._staged.items() if file.parent == self.path}
        return iter(sorted(key for key, exists in there.items() if exists))

    def __len__(self) -> int:
        return sum(1 for _ in self)


class _Folders(dict[str, Any]):
    def __init__(self, root: Path, staged: dict[Path, bytes | None]) -> None:
        self._root, self._staged = root, staged

    def __missing__(self, name: str) -> Folder:
        return self.setdefault(name, Folder(self._root / name, self._staged))  # type: ignore[no-any-return]


class FolderStorage(Storage):
    def __init__(self, root: Path) -> None:
        self.root = root
        self._staged: dict[Path, bytes | None] = {}
        self._folders = _Folders(root, self._staged)
        self._journal = Journal(root)
        if self._journal.unfinished:
            with self.transaction():
                pass

    def read(self) -> dict[str, dict[str, Any]]:
        return self._folders

    def write(self, data: dict[str, dict[str, Any]]) -> None:
        self._journal.commit(self._staged)

    @cached_property
    def _lock(self) -> "BaseFileLock":
        from filelock import FileLock  # Slow to import, and readers never lock.

        return FileLock(self.root / ".lock", timeout=LOCK_WAIT_SECONDS)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Holds the lock, and writes every change made inside, or none. An inner transaction joins the outer."""
        if self._lock.is_locked:
            yield
            return
        self.root.mkdir(parents=True, exist_ok=True)
        try:
            self._lock.acquire()
        except PermissionError:
            raise Refusal(f"The library {self.root} is read-only, so nothing can be saved in it.") from None
        except TimeoutError:
            raise Refusal(f"Another program is holding the library {self.root}. Try again when it is done.") from None
        try:
            self._journal.finish()
            yield
            self.write(self._folders)
        finally:
            self._staged.clear()
            self._lock.release()


class RecordTable(Table):
    document_id_class = str  # type: ignore[assignment]

    @property
    def folder(self) -> Folder:
        return cast(Folder, self._read_table())

    def fetch(self, key: str) -> Record | None:
        document = self.get(doc_id=cast(int, key))
        return None if document is None else dict(document)

    def put(self, key: str, document: Record) -> None:
        self._update_table(lambda folder: folder.update({key: document}))

    def discard(self, key: str) -> None:
        self.remove(doc_ids=[cast(int, key)])

    def _update_table(self, updater: Callable[[Any], None]) -> None:
        # TinyDB's own version reads and rewrites every document.
        with cast(FolderStorage, self.storage).transaction():
            updater(self.folder)


class Database(TinyDB):
    table_class = RecordTable

    def __init__(self, root: Path) -> None:
        super().__init__(root, storage=FolderStorage)
        self.transaction = cast(FolderStorage, self.storage).transaction

    def __getitem__(self, name: str) -> RecordTable:
        return cast(RecordTable, self.table(name, cache_size=0))

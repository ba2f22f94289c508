"""The library's files, changed in transactions. Each thread sees its own staged changes, and no other's."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from sheets.core.errors import Refusal
from sheets.core.files import read_limited, write_whole
from sheets.library.storage.journal import STAGING, FileContents, Journal
from sheets.library.storage.stamps import FileStamp, stamps_in

if TYPE_CHECKING:
    from filelock import BaseFileLock

LOCK_WAIT_SECONDS = 20


class _Transaction(threading.local):
    staged: dict[Path, dict[str, bytes | None]] | None = None
    """The changes by folder and then by name. It is None outside a transaction."""
    last_step: Callable[[], None] | None = None


class Disk:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.commits = 0
        """How many transactions have changed something."""
        self._journal = Journal(root)
        self._transaction = _Transaction()
        self._is_behind = False
        if self._journal.unfinished:
            with suppress(Refusal, OSError), self.transaction():
                pass
            self._is_behind = self._journal.unfinished

    @property
    def in_transaction(self) -> bool:
        return self._transaction.staged is not None

    @property
    def _has_changes(self) -> bool:
        """Whether any changes are waiting to be written."""
        return bool(self._transaction.staged) or self._is_behind

    def read(self, file: Path) -> bytes | None:
        """Gives None if there is no such file."""
        if self._has_changes and file.name in (changed := self._changed_in(file.parent)):
            return changed[file.name]
        try:
            return read_limited(file)
        except FileNotFoundError:
            return None
        except OSError as error:
            raise Refusal(f"{file}: {error.strerror}.") from None

    def has(self, folder: Path, name: str) -> bool:
        if self._has_changes and name in (changed := self._changed_in(folder)):
            return changed[name] is not None
        return os.access(f"{folder}/{name}", os.F_OK)  # Finding an id asks this of every kind, and pathlib is slow.

    def names_in(self, folder: Path, suffix: str) -> list[str]:
        """The names of the files with this suffix, without the suffix."""
        names = os.listdir(folder) if folder.is_dir() else []  # noqa: PTH208 (four times as fast)
        there = dict.fromkeys(names, True) | {name: data is not None for name, data in self._changed_in(folder).items()}
        wanted = (name for name, exists in there.items() if exists and name.endswith(suffix) and name[0] != ".")
        return sorted(name.removesuffix(suffix) for name in wanted)

    def stamps_in(self, folder: Path) -> dict[str, FileStamp | None]:
        """A file that is yet to be written has no stamp."""
        stamps: dict[str, FileStamp | None] = dict(stamps_in(folder))
        for name, data in self._changed_in(folder).items():
            stamps[key := name.removesuffix(".json")] = None
            if data is None:
                del stamps[key]
        return stamps

    def write(self, file: Path, data: bytes | None) -> None:
        """Data of None removes the file."""
        with self.transaction():
            assert self._transaction.staged is not None
            self._transaction.staged.setdefault(file.parent, {})[file.name] = data

    def keep_out_of_git(self, folder: Path) -> None:
        """The file is written in the transaction, so that a transaction which fails leaves nothing behind."""
        if not self.has(folder, ".gitignore"):
            self.write(folder / ".gitignore", b"*\n")

    def _changed_in(self, folder: Path) -> dict[str, bytes | None]:
        if self._transaction.staged is not None:
            return self._transaction.staged.get(folder, {})
        waiting: FileContents = self._journal.waiting() if self._is_behind else {}
        return {file.name: data for file, data in waiting.items() if file.parent == folder}

    @cached_property
    def _lock(self) -> "BaseFileLock":
        from filelock import FileLock  # Slow to import, and readers never lock.

        return FileLock(self.root / STAGING / ".lock", timeout=LOCK_WAIT_SECONDS)

    @contextmanager
    def before_each_commit(self, last_step: Callable[[], None]) -> Iterator[None]:
        """Runs `last_step` at the end of each of this thread's transactions that has something to write."""
        outer, self._transaction.last_step = self._transaction.last_step, last_step
        try:
            yield
        finally:
            self._transaction.last_step = outer

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Holds the lock, and writes every change made inside, or none. An inner transaction joins the outer."""
        if self.in_transaction:
            yield
            return
        lock = self._lock
        try:
            (self.root / STAGING).mkdir(parents=True, exist_ok=True)
            lock.acquire()
        except PermissionError:
            raise Refusal(f"The library {self.root} is read-only, so nothing can be saved in it.") from None
        except TimeoutError:
            raise Refusal(f"Another program is holding the library {self.root}. Try again when it is done.") from None
        try:
            keep_out_of_git(self.root / STAGING)
            self._journal.finish()
            staged: dict[Path, dict[str, bytes | None]] = {}
            self._transaction.staged = staged
            yield
            if staged and self._transaction.last_step:
                self._transaction.last_step()
            if changes := {folder / name: data for folder, files in staged.items() for name, data in files.items()}:
                self._journal.commit(changes)
                self.commits += 1
        finally:
            self._transaction.staged = None
            self._is_behind = self._journal.unfinished
            lock.release()


def keep_out_of_git(folder: Path) -> None:
    """Use this for a folder whose contents belong to one copy of the library."""
    if not (folder / ".gitignore").exists():
        write_whole(folder / ".gitignore", b"*\n")

"""Changes several files so that a crash or a refusal at any moment leaves all of the old ones or all of the new."""

import errno
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import TypeAlias

from sheets.core.files import json_bytes, move_over, parse_json, write_beside, write_whole

STAGING = ".staging"

FileContents: TypeAlias = Mapping[Path, bytes | None]
"""Each file's new contents. None removes the file."""
_Moves: TypeAlias = list[tuple[str | None, str]]
"""Each staged file's name, and its target within the library."""


class Journal:
    """New contents are staged first. Writing the journal commits them, and whoever finds a journal finishes it.

    Callers hold the library's lock, except to read.
    """

    def __init__(self, root: Path) -> None:
        self._root = root
        self._path = root / STAGING / "journal"

    @property
    def unfinished(self) -> bool:
        return self._path.exists()

    def commit(self, changes: FileContents) -> None:
        """If this raises, the change has not been made, and never will be."""
        try:
            moves = self._staged(changes)
            if len(moves) == 1:
                self._move(*moves[0])
            elif moves:
                self._commit_several(moves)
            with suppress(OSError):  # The change is made, and the next save finishes what is left.
                self._close(moves)
        finally:
            with suppress(OSError):
                self._sweep()

    def finish(self) -> None:
        if self.unfinished:
            moves = self._written()
            for move in moves:
                self._move(*move)
            self._close(moves)
        self._sweep()

    def waiting(self) -> FileContents:
        """What an unfinished journal has yet to write, for a reader who cannot finish it."""
        found: dict[Path, bytes | None] = {}
        with suppress(FileNotFoundError):
            for staged, target in self._written():
                with suppress(FileNotFoundError):
                    found[self._root / target] = None if staged is None else self._path.with_name(staged).read_bytes()
        return found

    def _commit_several(self, moves: _Moves) -> None:
        self._write(moves)
        replaced: dict[Path, bytes | None] = {}
        try:
            for staged, target in moves:
                file = self._root / target
                old = file.read_bytes() if file.exists() else None
                self._move(staged, target)
                replaced[file] = old
        except OSError:
            if self._take_back(replaced):
                raise

    def _take_back(self, replaced: FileContents) -> bool:
        """Puts a journal of the old contents in this one's place. If even that fails, the change stands."""
        try:
            if replaced:
                self._write(self._staged(replaced))
            else:
                self._path.unlink()
        except OSError:
            return False
        with suppress(OSError):
            self.finish()
        return True

    def _staged(self, changes: FileContents) -> _Moves:
        return [(self._stage(path, data), path.relative_to(self._root).as_posix()) for path, data in changes.items()]

    def _stage(self, path: Path, data: bytes | None) -> str | None:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not os.access(path.parent, os.W_OK):
            raise PermissionError(errno.EACCES, "The folder is read-only", str(path.parent))
        try:
            return None if data is None else write_beside(self._path, data).name
        except OSError as error:
            raise OSError(error.errno, error.strerror, str(path)) from None

    def _write(self, moves: _Moves) -> None:
        write_whole(self._path, json_bytes(moves))
        _flush_folder(self._path.parent)

    def _written(self) -> _Moves:
        return [(staged, target) for staged, target in parse_json(self._path.read_bytes(), str(self._path))]

    def _move(self, staged: str | None, target: str) -> None:
        source = None if staged is None else self._path.with_name(staged)
        if source is None or source.exists():
            move_over(source, self._root / target)

    def _close(self, moves: _Moves) -> None:
        if any(self._is_to_do(*move) for move in moves):
            return
        for folder in {(self._root / target).parent for _, target in moves}:
            _flush_folder(folder)
        self._path.unlink(missing_ok=True)

    def _is_to_do(self, staged: str | None, target: str) -> bool:
        return (self._root / target if staged is None else self._path.with_name(staged)).exists()

    def _sweep(self) -> None:
        if not self.unfinished:
            for leftover in self._path.parent.glob(".*.tmp"):
                leftover.unlink()


def _flush_folder(folder: Path) -> None:
    # Windows cannot open a folder, and some network disks cannot flush one.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)

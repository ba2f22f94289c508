"""Changes several files so that a crash at any moment leaves all of the old ones or all of the new."""

import errno
import os
from collections.abc import Mapping
from pathlib import Path

from sheets.core.files import json_bytes, move_over, parse_json, write_beside, write_whole


class Journal:
    """New contents are staged first. Writing the journal commits them, and whoever finds a journal finishes it.

    Callers hold the library's lock.
    """

    def __init__(self, root: Path) -> None:
        self._root = root
        self._path = root / ".staging" / "journal"

    @property
    def unfinished(self) -> bool:
        return self._path.exists()

    def commit(self, changes: Mapping[Path, bytes | None]) -> None:
        """None removes a file."""
        try:
            moves = [
                [self._stage(path, data), path.relative_to(self._root).as_posix()] for path, data in changes.items()
            ]
            if len(moves) > 1:
                write_whole(self._path, json_bytes(moves))
                _flush_folder(self._path.parent)
            elif moves:
                self._apply(moves)
        finally:
            self.finish()

    def finish(self) -> None:
        if self.unfinished:
            self._apply(parse_json(self._path.read_bytes(), str(self._path)))
            self._path.unlink()
        for leftover in self._path.parent.glob(".*.tmp"):
            leftover.unlink()

    def _stage(self, path: Path, data: bytes | None) -> str | None:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not os.access(path.parent, os.W_OK):
            raise PermissionError(errno.EACCES, "The folder is read-only", str(path.parent))
        try:
            return None if data is None else write_beside(self._path, data).name
        except OSError as error:
            raise OSError(error.errno, error.strerror, str(path)) from None

    def _apply(self, moves: list[list[str | None]]) -> None:
        targets = [self._root / str(target) for _, target in moves]
        for (staged, _), target in zip(moves, targets, strict=True):
            if staged is None:
                target.unlink(missing_ok=True)
            elif self._path.with_name(staged).exists():
                move_over(self._path.with_name(staged), target)
        for folder in {target.parent for target in targets}:
            _flush_folder(folder)


def _flush_folder(folder: Path) -> None:
    if os.name == "posix":  # Windows cannot open a folder.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)

"""Tells that a file has changed without reading it."""

import hashlib
import os
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import sheets
from sheets.core.resources import SCHEMAS, TEMPLATES


class FileStamp(NamedTuple):
    modified_ns: int
    changed_ns: int
    """This catches a sync tool that sets the modified time back."""
    size: int


def stamps_in(folder: Path) -> dict[str, FileStamp]:
    """The stamp of each JSON file, by its name without the ending."""
    stamps = {}
    with suppress(FileNotFoundError, NotADirectoryError), os.scandir(folder) as entries:
        for entry in entries:
            if entry.name.endswith(".json") and not entry.name.startswith("."):
                try:
                    stamps[entry.name.removesuffix(".json")] = _stamp_of(entry.stat())
                except FileNotFoundError:
                    continue
    return stamps


def stamps_under(folder: Path, name: str) -> dict[str, FileStamp]:
    """The stamp of the file of this name in each subfolder, by the subfolder's name."""
    stamps = {}
    with suppress(FileNotFoundError, NotADirectoryError), os.scandir(folder) as entries:
        for entry in entries:
            with suppress(FileNotFoundError, NotADirectoryError):
                stamps[entry.name] = _stamp_of(os.stat(f"{entry.path}/{name}"))  # noqa: PTH116 (pathlib is slow)
    return stamps


@cache
def program_stamp() -> str:
    """The stamp changes with any of the program's code, schemas or compendium, whatever its version says."""
    found = []
    folders = [os.fspath(each) for each in (Path(sheets.__file__).parent, SCHEMAS, TEMPLATES)]
    while folders:
        with os.scandir(folders.pop()) as entries:
            for entry in entries:
                if entry.name.endswith((".py", ".json")):
                    found.append((entry.path, *_stamp_of(entry.stat())))
                elif entry.is_dir() and entry.name != "__pycache__":
                    folders.append(entry.path)
    return hashlib.sha256(ascii(sorted(found)).encode()).hexdigest()[:16]


def _stamp_of(status: os.stat_result) -> FileStamp:
    return FileStamp(status.st_mtime_ns, status.st_ctime_ns, status.st_size)

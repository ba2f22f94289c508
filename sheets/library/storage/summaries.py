"""What a list shows of each record, cached for large libraries.

The cache lives outside the library and can be thrown away: an entry counts only while its file's stamp matches.
"""

import hashlib
import json
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_cache_path

from sheets import __version__
from sheets.core.errors import Refusal
from sheets.core.files import write_whole

_FILES_WORTH_CACHING = 40


class Summary(NamedTuple):
    id: str
    kind: str
    name: str
    tags: tuple[str, ...]


def summaries_in(folder: Path, read: Callable[[str], Summary], on_fault: Callable[[str], None]) -> list[Summary]:
    """For one kind's folder. `read` takes a file's key."""
    stamps = stamps_in(folder)
    cache = _cache_file(folder) if len(stamps) >= _FILES_WORTH_CACHING else None
    known = _load(cache) if cache else {}
    kind, summaries, misses = folder.name, {}, 0
    for key, stamp in stamps.items():
        if entry := known.get(stamp):
            summaries[stamp] = Summary(entry[0], kind, entry[1], tuple(entry[2:]))
            continue
        misses += 1
        try:
            summaries[stamp] = read(key)
        except Refusal as refusal:
            on_fault(str(refusal))
    if cache and misses >= _FILES_WORTH_CACHING:
        entries = {stamp: [each.id, each.name, *each.tags] for stamp, each in summaries.items()}
        with suppress(OSError, Refusal):
            write_whole(cache, json.dumps(entries).encode())
    return list(summaries.values())


def stamps_in(folder: Path) -> dict[str, str]:
    """The change time catches a sync tool that sets the modified time back."""
    stamps = {}
    with suppress(FileNotFoundError, NotADirectoryError), os.scandir(folder) as entries:
        for entry in entries:
            name = entry.name
            if name.endswith(".json") and name[0] != ".":
                try:
                    status = entry.stat()
                except FileNotFoundError:
                    continue
                stamps[name[:-5]] = f"{name} {status.st_mtime_ns + status.st_ctime_ns} {status.st_size}"
    return stamps


def _cache_file(folder: Path) -> Path:
    name = hashlib.sha256(os.fsencode(f"{__version__} {folder.resolve()}")).hexdigest()[:24]
    return user_cache_path("sheets", appauthor=False) / f"{name}.json"


def _load(cache: Path) -> dict[str, list[str]]:
    try:
        entries = json.loads(cache.read_bytes())
    except (OSError, ValueError):
        return {}
    return entries if isinstance(entries, dict) else {}

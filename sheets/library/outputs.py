"""Guards the file that a command is about to write."""

import os
from collections.abc import Iterable
from pathlib import Path

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.core.words import listed
from sheets.library.ancestry import ancestry_of, content_digest
from sheets.library.library import Library
from sheets.library.reading import records_at_stake
from sheets.library.relatives import Relatives
from sheets.rules.kinds import KINDS


class WouldLoseWork(Refusal):
    """The user may overrule this one."""


def check_place(library: Library, path: Path, suffix: str) -> None:
    folder, target = (Path(os.path.realpath(each).casefold()) for each in (library.folder, path))
    inside = target.relative_to(folder).parts if target.is_relative_to(folder) else ()
    if inside and (inside[0] in KINDS or inside[0].startswith(".")):
        raise Refusal(f"{path} is among the library's own files. Write it somewhere else.")
    if path.suffix.lower() in {".json", ".pdf"} - {suffix}:
        raise Refusal(f"{path} is named as another sort of file. End its name with {suffix}.")


def check_replaceable(library: Library, path: Path, replacements: Iterable[Record]) -> None:
    """Refuses if the file is not ours, or may be the only place where a record is."""
    if not path.is_file() or not path.stat().st_size:
        return
    if (held := records_at_stake(path)) is None:
        raise WouldLoseWork(f"{path} exists, and is not a file that sheets wrote.")
    relatives, replacing = Relatives(library), set(map(_identity, replacements))

    def is_safe(record: Record) -> bool:
        if _identity(record) in replacing or _is_untouched_result(record):
            return True
        if "id" not in record:
            return relatives.twin_of(record) is not None
        return bool(relatives.version_of(record) or relatives.deleted_version_of(record))

    if lacking := [record["name"] for record in held if not is_safe(record)]:
        names = listed(dict.fromkeys(lacking), most=6)
        raise WouldLoseWork(f"{path} holds {names}, which the library {library.folder} and its bin lack.")


def _identity(record: Record) -> object:
    return ancestry_of(record).origin or (record["kind"], record["name"])


def _is_untouched_result(record: Record) -> bool:
    """The designer and the matcher write to files without the library, and can make the same record again."""
    return ancestry_of(record).origin == content_digest(record)

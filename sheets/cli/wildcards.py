"""Windows shells leave *.json and ~ to the program. Click's own expansion also rewrites names, such as Ca$$h."""

import re
from collections.abc import Iterable
from glob import glob
from pathlib import Path

_FILE_PATTERN = re.compile(r"[^=]*([*?][^=]*\.[A-Za-z]{2,4}|[/\\]\*|\.\*)")


def with_files_found(arguments: Iterable[str]) -> list[str]:
    """Expands only what is plainly a path. A pattern that fits no file stays as it is."""
    return [found for argument in arguments for found in _expanded(argument)]


def _expanded(argument: str) -> list[str]:
    path = str(Path(argument).expanduser()) if argument.startswith(("~/", "~\\")) else argument
    if not _FILE_PATTERN.fullmatch(argument):
        return [path]
    pattern = path.replace("[", "[[]")  # Square brackets are ordinary characters in a Windows file name.
    return sorted(glob(pattern, recursive=True)) or [path]  # noqa: PTH207 - Path.glob takes no absolute pattern.

"""Lists typed on one line. An entry with a comma in it goes in double quotes, as in a spreadsheet's CSV."""

import re
from collections.abc import Iterable

# A quote that is still open runs to the end, so that an entry stays whole while it is being typed.
_ENTRY = re.compile(r'\s*"(?P<quoted>(?:[^"]|"")*)(?:"\s*(?:,|\Z)|\Z)|(?P<bare>[^,]*),?')


def split_entries(text: str) -> list[str]:
    entries = (match["bare"] or (match["quoted"] or "").replace('""', '"') for match in _ENTRY.finditer(text))
    return [entry.strip() for entry in entries if entry.strip()]


def join_entries(entries: Iterable[object]) -> str:
    return ", ".join(_protected(str(entry)) for entry in entries)


def _protected(entry: str) -> str:
    return '"' + entry.replace('"', '""') + '"' if "," in entry or entry.startswith('"') else entry

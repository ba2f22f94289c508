"""Reads the records in a file that is not part of the library."""

from pathlib import Path

from sheets.core.errors import Refusal
from sheets.core.files import read_limited
from sheets.core.paths import Record
from sheets.formats.declaring import Contents
from sheets.formats.known import format_of
from sheets.library.sharing.bundle import Bundle


def read_contents(path: Path) -> Contents:
    content = read_limited(path)
    return format_of(content, path).read(content, path)


def read_bundles(path: Path) -> list[Bundle]:
    """All of the records, cleaned, or a refusal that names what is wrong. A joined PDF has several bundles."""
    if not (bundles := read_contents(path).bundles):
        raise Refusal(f"{path}: This file carries no records. Use it as sheets wrote it, not a printout of it.")
    return bundles


def read_records(path: Path) -> list[Record]:
    return [record for bundle in read_bundles(path) for record in bundle.records]

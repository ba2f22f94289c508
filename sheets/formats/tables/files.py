"""Reads and writes table files. Their libraries are slow to import, so each is imported only when it is used."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sheets.core.errors import BadEntries, Refusal
from sheets.formats.file_format import Contents, Document, WriteRequest
from sheets.formats.tables.grid import check_bytes
from sheets.library.library import Library


@contextmanager
def refusals_naming(path: Path) -> Iterator[None]:
    """Puts the file's name before each line of a refusal."""
    try:
        yield
    except Refusal as refusal:
        named = "\n".join(f"{path}: {line}" for line in str(refusal).splitlines())
        if isinstance(refusal, BadEntries):
            refusal.args = (named,)
            raise
        raise Refusal(named) from None


def read(content: bytes, path: Path) -> Contents:
    """A workbook that was renamed to .csv is still a workbook."""
    with refusals_naming(path):
        check_bytes(len(content))
        if content.startswith(b"PK\x03\x04") or path.suffix.lower() in (".xlsx", ".ods"):
            from sheets.formats.tables import workbooks

            return Contents([], grids=workbooks.read(content))
        from sheets.formats.tables import delimited

        return Contents([], grids=delimited.read(content, path.suffix.lower() != ".csv"))


def write_csv(library: Library, request: WriteRequest) -> Document:
    from sheets.formats.tables.exported_rows import as_csv

    return as_csv(library, request)


def write_xlsx(library: Library, request: WriteRequest) -> Document:
    from sheets.formats.tables.exported_rows import as_xlsx

    return as_xlsx(library, request)

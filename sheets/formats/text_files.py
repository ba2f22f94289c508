"""Reads text, Markdown and HTML. Their parsers are slow to import, so each is imported only when it is used."""

from pathlib import Path

from sheets.core.errors import Refusal
from sheets.formats.file_format import Contents
from sheets.formats.tables.files import refusals_naming
from sheets.formats.tables.grid import check_bytes

PAGE_SUFFIXES = (".html", ".htm")
PASTED = Path("pasted.txt")
"""The name that pasted text and standard input are read under. What they hold is told from the text itself."""


def read(content: bytes, path: Path) -> Contents:
    from sheets.formats.tables.text_encoding import decoded
    from sheets.formats.texts import contents_of

    with refusals_naming(path):
        check_bytes(len(content))
        text, remarks = decoded(content)
        if not text.strip():
            raise Refusal("The file is empty.")
        return contents_of(text, path.suffix.lower() in PAGE_SUFFIXES, remarks)

"""Every sort of file that is read and written."""

from pathlib import Path

from sheets.formats import json_file, stat_blocks
from sheets.formats.declaring import Document, Format, Order
from sheets.formats.pdf.reading import read_pdf
from sheets.library.library import Library


def _write_pdf(library: Library, order: Order) -> Document:
    from sheets.formats.pdf.printing import printed  # Slow to import, so not before it is needed.

    return printed(library, order)


JSON = Format("JSON", ".json", json_file.read, json_file.write)
PDF = Format("PDF", ".pdf", read_pdf, _write_pdf, signature=b"%PDF-")
FORMATS = (JSON, PDF, stat_blocks.MARKDOWN, stat_blocks.TEXT)


def format_of(content: bytes, path: Path) -> Format:
    """A format with a signature is known by that alone. The rest go by the name, and JSON needs none."""
    signed = (each for each in FORMATS if each.signature and content.startswith(each.signature))
    named = (each for each in FORMATS if not each.signature and each.suffix == path.suffix.lower())
    return next(signed, None) or next(named, JSON)

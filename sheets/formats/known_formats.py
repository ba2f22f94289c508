"""Every sort of file that is read and written."""

import json
import re
from collections.abc import Callable
from pathlib import Path

from sheets.core.errors import Refusal
from sheets.core.words import listed
from sheets.formats import json_file, stat_blocks, text_files
from sheets.formats.file_format import Document, Format, WriteRequest
from sheets.formats.pdf.attached_records import read_pdf
from sheets.formats.tables import files as tables
from sheets.library.library import Library
from sheets.library.sharing.outgoing_copies import Departure


def pdf_of(departure: Departure, request: WriteRequest) -> Document:
    from sheets.formats.pdf.printout import printed  # Slow to import, so not before it is needed.

    return printed(departure, request)


def _write_pdf(library: Library, request: WriteRequest) -> Document:
    return pdf_of(Departure(library), request)


def _only_read(title: str) -> Callable[[Library, WriteRequest], Document]:
    def refuse(_library: Library, _request: WriteRequest) -> Document:
        raise Refusal(f"{title} is read but not written. End the name with .xlsx or .csv, which any spreadsheet opens.")

    return refuse


JSON = Format("JSON", (".json",), json_file.read, json_file.write)
PDF = Format("PDF", (".pdf",), read_pdf, _write_pdf, signature=b"%PDF-")
CSV = Format("CSV", (".csv",), tables.read, tables.write_csv)
TSV = Format("TSV", (".tsv", ".tab"), tables.read, _only_read("TSV"))
XLSX = Format("XLSX", (".xlsx",), tables.read, tables.write_xlsx)
ODS = Format("ODS", (".ods",), tables.read, _only_read("ODS"))
HTML = Format("HTML", text_files.PAGE_SUFFIXES, text_files.read, _only_read("HTML"))
TEXT = Format("Markdown and text", (".md", ".txt", ".markdown"), text_files.read, stat_blocks.write)
FORMATS = (JSON, PDF, CSV, TSV, XLSX, ODS, HTML, TEXT)

_JSON_START = re.compile(r'\s*(\[\s*)?\{\s*"')


def format_of(content: bytes, path: Path) -> Format:
    """A format with a signature is known by that alone, and JSON by its start or its name. The rest go by the name."""
    if signed := next((each for each in FORMATS if each.signature and content.startswith(each.signature)), None):
        return signed
    start = content[:1000].decode(json.detect_encoding(content), errors="replace")
    if _JSON_START.match(start):
        return JSON
    if named := next((each for each in FORMATS if not each.signature and path.suffix.lower() in each.suffixes), None):
        return named
    if start.lstrip().startswith(("{", "[")):
        return JSON
    sorts = listed(f"{each.title} ({', '.join(each.suffixes)})" for each in FORMATS)
    raise Refusal(f"{path}: This is not a sort of file that sheets reads. It reads {sorts}.")


def export_format(path: Path) -> Format:
    """The ending of the name picks the format. A PDF is printed and not exported."""
    ending = path.suffix.lower()
    if ending in (".xls", ".tab"):
        raise Refusal(f"No {ending} file is written. End the name with .xlsx or .csv, which any spreadsheet opens.")
    return next((each for each in FORMATS if each is not PDF and each.suffix == ending), JSON)

"""Finds the files of records in a PDF, which may have been cut up or joined to others."""

import io
import logging
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sheets.core.errors import Refusal
from sheets.core.files import LARGEST_FILE_MB

CREATOR = "sheets"
_FORMAT_1_NAME = "sheets-records.json"
_FOOTER = re.compile(r"Page ([0-9]{1,6}) of ([0-9]{1,6})\s*$", re.MULTILINE)
_PAGE_FILE_NAME = re.compile(r"sheets-([0-9a-f]+)-[0-9]+\.json")


@dataclass
class Attachments:
    printings: dict[str, list[bytes]] = field(default_factory=dict)
    """The files on the pages, by the printing that they belong to."""
    whole: list[bytes] = field(default_factory=list)
    """Format 1 attached one file to the document."""
    bare_pages: list[int] = field(default_factory=list)
    is_ours: bool = False


def page_file_name(printing: str, number: int) -> str:
    return f"sheets-{printing}-{number}.json"


def is_pdf(content: bytes) -> bool:
    return content.startswith(b"%PDF-")


def attachments_in(pdf: bytes, path: Path) -> Attachments:
    from pypdf import PdfReader  # Slow to import, and seldom needed.

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        return _read(PdfReader(io.BytesIO(pdf)), path)
    except Refusal:
        raise
    except Exception:  # A damaged PDF can raise almost anything.
        raise Refusal(f"{path}: This PDF is damaged or locked, so its records cannot be read.") from None


def _read(reader: Any, path: Path) -> Attachments:
    found, seen, size = Attachments(), set(), 0

    def is_new(printing: str, data: bytes) -> bool:
        nonlocal size
        size += 0 if (printing, data) in seen else len(data)
        if size > LARGEST_FILE_MB * 2**20:
            raise Refusal(f"{path}: Its records are over the limit of {LARGEST_FILE_MB} MB.")
        was_seen = (printing, data) in seen
        seen.add((printing, data))
        return not was_seen

    for number, page in enumerate(reader.pages, 1):
        files = [each.get_object()["/FS"] for each in page.annotations or () if "/FS" in each.get_object()]
        names = ((_PAGE_FILE_NAME.fullmatch(str(file.get("/F"))), file) for file in files if isinstance(file, dict))
        ours = [(name[1], file["/EF"]["/F"].get_data()) for name, file in names if name]
        for printing, data in ours:
            found.printings.setdefault(printing, []).extend([data] if is_new(printing, data) else [])
        found.bare_pages += [] if ours else [number]
    for attachment in reader.attachment_list:
        if _FORMAT_1_NAME in f"{attachment.name} {attachment.alternative_name}" and is_new("", attachment.content):
            found.whole.append(attachment.content)
    was_made_here = bool(reader.metadata) and reader.metadata.creator == CREATOR
    has_no_records = not found.printings and not found.whole
    if found.whole:
        found.bare_pages = _after_printings(reader, found.bare_pages, len(found.whole))
    found.is_ours = was_made_here if has_no_records else not found.bare_pages
    return found


def _after_printings(reader: Any, pages: list[int], printings: int) -> list[int]:
    """Joining format 1 PDFs drops the files of all but the first. Their footers still tell where each one ends."""
    left = list(pages)
    for _ in range(printings):
        footer = _FOOTER.search(reader.pages[left[0] - 1].extract_text()) if left else None
        del left[: int(footer[2]) - int(footer[1]) + 1 if footer else 0]
    return left

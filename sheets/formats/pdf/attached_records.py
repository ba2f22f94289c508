"""Finds the files of records in a PDF, which may have been cut up or joined to others."""

import io
import json
import logging
import re
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from sheets.core.errors import Refusal
from sheets.core.files import LARGEST_FILE_MB
from sheets.core.paths import Record
from sheets.core.schemas import schema_of
from sheets.core.words import counted, listed
from sheets.engine.references import people_in
from sheets.formats.file_format import Contents
from sheets.formats.pdf.field_names import PRINTED_VALUES, TICK, FilledField, read_name, sheet_tag
from sheets.library.ancestry import ancestry_of, with_ancestry
from sheets.library.sharing.bundle import Bundle, bundle_from_json, check_ids, cleaned_records, parsed_file

CREATOR = "sheets"
_DEEPEST_FIELD = 20
_FORMAT_1_NAME = "sheets-records.json"
_FOOTER = re.compile(r"Page ([0-9]{1,6}) of ([0-9]{1,6})\s*$", re.MULTILINE)
_PAGE_FILE_NAME = re.compile(r"sheets-([0-9a-f]+)-([0-9]{1,6})-[0-9a-f]{8}\.json")


@dataclass
class Attachments:
    printings: dict[str, list[bytes]] = field(default_factory=dict)
    """The files on the pages, by the printing that they belong to."""
    whole: list[bytes] = field(default_factory=list)
    """Format 1 attached one file to the document."""
    bare_pages: list[int] = field(default_factory=list)
    is_ours: bool = False
    comments: int = 0
    """How many marks someone has made on the pages with a viewer's own tools."""
    entries: dict[str, list[FilledField]] = field(default_factory=dict)
    """The form fields, by the tag of their sheet."""


def page_file_name(printing: str, number: int, data: bytes) -> str:
    """The name has a checksum, since Ghostscript can put one page's file under another's name."""
    return f"sheets-{printing}-{number}-{zlib.crc32(data):08x}.json"


def read_pdf(content: bytes, path: Path) -> Contents:
    attachments = _attachments_in(content, path)
    bundles = _from_pdf(attachments, path)
    left = [each for entries in attachments.entries.values() for each in entries if each.is_changed]
    if bundles and left:
        bundles[0].remarks.append(
            f"{path}: {counted(len(left), 'field')} that a record has no place for, such as Reloads boxes or those of "
            "the units of a fleet or a battle, will stay only in the PDF."
        )
    if bundles and attachments.comments:
        told = f"{counted(attachments.comments, 'comment or drawing', 'comments or drawings')} will stay in the PDF"
        bundles[0].remarks.append(f"{path}: {told}. Only its form fields are read.")
    added = (["filled-in fields"] if left else []) + (["comments or drawings"] if attachments.comments else [])
    return Contents(bundles, attachments.is_ours, " and ".join(added))


def _attachments_in(pdf: bytes, path: Path) -> Attachments:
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
        if (printing, data) in seen:
            return False
        size += len(data)
        if size > LARGEST_FILE_MB * 2**20:
            raise Refusal(f"{path}: Its records are over the limit of {LARGEST_FILE_MB} MB.")
        seen.add((printing, data))
        return True

    for number, page in enumerate(reader.pages, 1):
        files = [each.get_object()["/FS"] for each in page.annotations or () if "/FS" in each.get_object()]
        names = ((_PAGE_FILE_NAME.fullmatch(str(file.get("/F"))), file) for file in files if isinstance(file, dict))
        named = [(name, file["/EF"]["/F"].get_data()) for name, file in names if name]
        ours = [(name[1], data) for name, data in named if name[0] == page_file_name(name[1], int(name[2]), data)]
        for printing, data in ours:
            if is_new(printing, data):
                found.printings.setdefault(printing, []).append(data)
        if not ours:
            found.bare_pages.append(number)
        sorts = [each.get_object().get("/Subtype") for each in page.annotations or ()]
        found.comments += sum(each not in ("/Widget", "/Link", "/Popup") for each in sorts) - len(named)
        for tag, entry in _entries(page, _printed_values(files)):
            found.entries.setdefault(tag, []).append(entry)
    for attachment in reader.attachment_list:
        if _FORMAT_1_NAME in f"{attachment.name} {attachment.alternative_name}" and is_new("", attachment.content):
            found.whole.append(attachment.content)
    was_made_here = bool(reader.metadata) and reader.metadata.creator == CREATOR
    has_no_records = not found.printings and not found.whole
    if found.whole:
        found.bare_pages = _after_printings(reader, found.bare_pages, len(found.whole))
    found.is_ours = was_made_here if has_no_records else not found.bare_pages
    return found


def _printed_values(files: list[Any]) -> dict[str, str] | None:
    given = (each[key] for each in files if isinstance(each, dict) and (key := f"/{PRINTED_VALUES}") in each)
    return next((json.loads(_text(each)) for each in given), None)


def _entries(page: Any, printed: Mapping[str, str] | None) -> Iterator[tuple[str, FilledField]]:
    """Form fields are read from the pages, since cutting and joining can lose the document's list of them."""
    for annotation in page.annotations or ():
        # A viewer may save a field as a widget under parents, which then hold its name and value.
        lineage = [annotation.get_object()]
        while "/Parent" in lineage[-1] and isinstance(lineage[-1]["/Parent"], dict) and len(lineage) < _DEEPEST_FIELD:
            lineage.append(lineage[-1]["/Parent"])
        # Cutting can also lose the parents. The mapping name then still has the full name.
        parts = (str(each["/T"]) for each in reversed(lineage) if "/T" in each)
        full_name = _inherited(lineage, "/TM") or ".".join(parts)
        if named := read_name(full_name):
            # Format 2 kept what was printed only as each field's default value.
            default = _value(lineage, "/DV") if any("/DV" in each for each in lineage) else None
            as_printed = default if printed is None else printed.get(full_name, "")
            yield named[0], FilledField(named[1], _value(lineage, "/V"), as_printed)


def _value(lineage: list[Any], key: str) -> str:
    text = _inherited(lineage, key)
    if _inherited(lineage, "/FT") == "/Btn":
        return "" if text.lstrip("/") in ("", "Off") else TICK
    return text


def _inherited(lineage: list[Any], key: str) -> str:
    return _text(next((each[key] for each in lineage if key in each), ""))


def _text(value: Any) -> str:
    """A long value may be saved as a stream."""
    from pypdf.generic import create_string_object

    value = create_string_object(value.get_data()) if hasattr(value, "get_data") else value
    return "\n".join(str(value).splitlines()).strip() if isinstance(value, str | bytes | int | float) else ""


def _after_printings(reader: Any, pages: list[int], printings: int) -> list[int]:
    """Joining format 1 PDFs drops the files of all but the first. Their footers still tell where each one ends."""
    left = list(pages)
    for _ in range(printings):
        footer = _FOOTER.search(reader.pages[left[0] - 1].extract_text()) if left else None
        del left[: int(footer[2]) - int(footer[1]) + 1 if footer else 0]
    return left


def _from_pdf(attachments: Attachments, path: Path) -> list[Bundle]:
    bundles = [_format_1_printing(bundle_from_json(data, path)) for data in attachments.whole]
    for printing, files in attachments.printings.items():
        records = _fullest([each for data in files for each in cleaned_records(parsed_file(data, path), path)])
        check_ids(records, path)
        bundles.append(_with_entries(Bundle(records), printing, attachments.entries, path))
    if bundles and (bare := attachments.bare_pages):
        pages = f"Pages {listed(bare, most=12)} carry" if bare[1:] else f"Page {bare[0]} carries"
        bundles[0].remarks.append(f"{path}: {pages} no records. If a sheet is missing, import its own PDF.")
    return bundles


def _with_entries(bundle: Bundle, printing: str, entries: dict[str, list[FilledField]], path: Path) -> Bundle:
    """Takes the form fields into the bundle's records, and removes from `entries` the fields that it takes."""
    taken, cut_off = {}, {}
    for record_id, kind in ((each["id"], each["kind"]) for each in bundle.records if "id" in each):
        if own := entries.get(tag := sheet_tag(printing, record_id), []):
            cut_off[record_id] = _without_a_field(kind, own)
        entries[tag] = [each for each in own if each.name.sort == "jotting"]
        if any(each.is_changed and each.name.sort != "jotting" for each in own):
            taken[record_id] = own
    # In a party's PDF, a sheet that is untouched while another is filled in is another player's, and says nothing.
    bundle = replace(
        bundle, file_marks=dict.fromkeys(taken or cut_off, printing), filled_in=set(taken), cut_off=cut_off
    )
    if not taken:
        return bundle
    from sheets.formats.pdf.filled_fields import with_fields_taken  # It loads the battle code.

    return with_fields_taken(bundle, taken, str(path))


def _without_a_field(kind: str, entries: list[FilledField]) -> list[str]:
    """The record's fields that a player could change on a whole sheet, but not in these form fields."""
    written_in = {each.name.key for each in entries if each.name.sort == "field"}
    totals = [name for name, each in schema_of(kind).children.items() if each.adds_up and name not in written_in]
    return totals if any(each.is_a_mark for each in entries) else [*totals, "state", "individual"]


def _fullest(copies: list[Record]) -> list[Record]:
    """Each page has its own copy of a record. The best leaves out least, and links only to people in the file."""
    ids = {copy.get("id") for copy in copies}

    def fullness(copy: Record) -> tuple[int, ...]:
        people = people_in(copy).values()
        return -sum(each not in ids for each in people), -len(ancestry_of(copy).left_out), len(people)

    return list({copy.get("id", at): copy for at, copy in enumerate(sorted(copies, key=fullness))}.values())


def _format_1_printing(bundle: Bundle) -> Bundle:
    """Format 1 emptied the notes and tags of linked records, and did not mark them as left out."""
    subjects = {record.get("id") for record in bundle.subjects}

    def marked(record: Record) -> Record:
        is_whole = len(bundle.records) == 1 or record.get("id") in subjects or record["notes"] or record["tags"]
        left_out = frozenset({"notes", "tags"})
        is_part = "id" in record and not is_whole
        return with_ancestry(record, replace(ancestry_of(record), left_out=left_out)) if is_part else record

    return Bundle([*map(marked, bundle.records)], in_format_1=bundle.in_format_1)

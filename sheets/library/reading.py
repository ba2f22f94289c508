"""Reads the records in a file that is not part of the library."""

import io
import logging
from pathlib import Path
from typing import Any

from sheets.core.errors import Refusal
from sheets.core.files import LARGEST_FILE_MB, parse_json, read_limited
from sheets.core.paths import Record
from sheets.core.words import quoted
from sheets.library.records import clean_record

ATTACHMENT_NAME = "sheets-records.json"
MOST_RECORDS = 20_000
MOST_RECORDS_REPORTED = 5


def read_records(path: Path) -> list[Record]:
    """All of them, cleaned, or a refusal that names what is wrong. Some may have no id."""
    content = read_limited(path)
    data = parse_json(_attached_to(content, path) if is_pdf(content) else content, str(path))
    if not isinstance(data, list):
        return [clean_record(data, str(path))]
    if len(data) > MOST_RECORDS:
        raise Refusal(f"{path}: It has {len(data):,} records, and the most for one file is {MOST_RECORDS:,}.")
    records, faults = [], []
    for number, raw in enumerate(data, 1):
        try:
            records.append(clean_record(raw, f"{path}: {_called(number, raw)}"))
        except Refusal as refusal:
            faults.append(str(refusal))
            if len(faults) == MOST_RECORDS_REPORTED:
                break
    if faults:
        raise Refusal("\n".join(faults))
    _check_ids(records, path)
    return records


def is_pdf(content: bytes) -> bool:
    return content.startswith(b"%PDF-")


def _attached_to(pdf: bytes, path: Path) -> bytes:
    from pypdf import PdfReader  # Slow to import, and seldom needed.

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        attached = PdfReader(io.BytesIO(pdf)).attachments.get(ATTACHMENT_NAME)
    except Exception:  # A damaged PDF can raise almost anything.
        raise Refusal(f"{path}: This PDF is damaged or locked, so its records cannot be read.") from None
    if not attached:
        raise Refusal(f"{path}: This PDF carries no records. Use the file as sheets wrote it, not a printout of it.")
    if len(attached[0]) > LARGEST_FILE_MB * 2**20:
        raise Refusal(f"{path}: Its records are over the limit of {LARGEST_FILE_MB} MB.")
    return attached[0]


def _called(number: int, raw: Any) -> str:
    name = raw.get("name") if isinstance(raw, dict) else None
    return f"record {number} ({quoted(name)})" if isinstance(name, str) else f"record {number}"


def _check_ids(records: list[Record], path: Path) -> None:
    seen: dict[str, Record] = {}
    for record in records:
        if "id" in record and seen.setdefault(record["id"], record) != record:
            raise Refusal(f"{path}: Two different records have the id {quoted(record['id'])}. Change one.")
    house_rules = [record for record in records if record["kind"] == "house_rules"]
    if any(each != house_rules[0] for each in house_rules):
        raise Refusal(f"{path}: It has {len(house_rules)} sets of house rules, and a library takes one.")

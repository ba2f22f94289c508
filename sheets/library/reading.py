"""Reads the records in a file that is not part of the library."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from sheets.core.errors import Refusal
from sheets.core.files import parse_json, read_limited
from sheets.core.paths import Record
from sheets.core.words import listed, quoted
from sheets.library.ancestry import ancestry_of, truly_stamped, with_ancestry
from sheets.library.linked_people import people_in
from sheets.library.pdf_attachments import Attachments, attachments_in, is_pdf
from sheets.library.records import clean_record, format_of, references

MOST_RECORDS = 20_000
MOST_RECORDS_REPORTED = 5


@dataclass(frozen=True)
class Bundle:
    """Records that left one library together, and whose ids mean each other. Some may have no id."""

    records: list[Record]
    is_format_1_export: bool = False
    remarks: list[str] = field(default_factory=list)

    @property
    def is_backup(self) -> bool:
        """Every other file leaves something out of each record."""
        ancestries = [ancestry_of(record) for record in self.records]
        return any(each.versions for each in ancestries) and not any(each.left_out for each in ancestries)

    @property
    def subjects(self) -> list[Record]:
        """Those that it is about: not the house rules, nor what another record refers to."""
        parts = {used for record in self.records for _, used in references(record)}
        return [each for each in self.records if each["kind"] != "house_rules" and each.get("id") not in parts]


def read_records(path: Path) -> list[Record]:
    return [record for bundle in read_bundles(path) for record in bundle.records]


def read_bundles(path: Path) -> list[Bundle]:
    """All of the records, cleaned, or a refusal that names what is wrong. A joined PDF has several bundles."""
    content = read_limited(path)
    if not is_pdf(content):
        return [_from_json(content, path)]
    if not (bundles := _from_pdf(attachments_in(content, path), path)):
        raise Refusal(f"{path}: This PDF carries no records. Use the file as sheets wrote it, not a printout of it.")
    return bundles


def records_at_stake(path: Path) -> list[Record] | None:
    """What would go if the file were replaced. None if it is not one of ours."""
    try:
        content = read_limited(path)
        if not is_pdf(content):
            return _from_json(content, path).records
        attachments = attachments_in(content, path)
        records = [record for bundle in _from_pdf(attachments, path) for record in bundle.records]
    except Refusal:
        return None
    return records if attachments.is_ours else None


def _from_json(content: bytes, path: Path) -> Bundle:
    data = parse_json(content, str(path))
    records = _cleaned(data, path)
    _check_ids(records, path)
    return Bundle(records, isinstance(data, list) and bool(data) and all(format_of(each) == 1 for each in data))


def _from_pdf(attachments: Attachments, path: Path) -> list[Bundle]:
    bundles = [_format_1_printing(_from_json(data, path)) for data in attachments.whole]
    for files in attachments.printings.values():
        records = _fullest([each for data in files for each in _cleaned(parse_json(data, str(path)), path)])
        _check_ids(records, path)
        bundles.append(Bundle(records))
    if bundles and (bare := attachments.bare_pages):
        pages = f"Pages {listed(bare, most=12)} carry" if bare[1:] else f"Page {bare[0]} carries"
        bundles[0].remarks.append(f"{path}: {pages} no records. If a sheet is missing, import its own PDF.")
    return bundles


def _fullest(copies: list[Record]) -> list[Record]:
    """Pages carry their own copies of a record. The best tells the most, and links only to people who came too."""
    ids = {copy.get("id") for copy in copies}

    def fullness(copy: Record) -> tuple[int, ...]:
        people = people_in(copy).values()
        return -sum(each not in ids for each in people), -len(ancestry_of(copy).left_out), len(people)

    return list({copy.get("id", at): copy for at, copy in enumerate(sorted(copies, key=fullness))}.values())


def _format_1_printing(bundle: Bundle) -> Bundle:
    """It emptied a part's notes and tags without saying so."""
    subjects = {record.get("id") for record in bundle.subjects}

    def marked(record: Record) -> Record:
        is_whole = len(bundle.records) == 1 or record.get("id") in subjects or record["notes"] or record["tags"]
        left_out = frozenset({"notes", "tags"})
        is_part = "id" in record and not is_whole
        return with_ancestry(record, replace(ancestry_of(record), left_out=left_out)) if is_part else record

    return Bundle([*map(marked, bundle.records)])


def _cleaned(data: Any, path: Path) -> list[Record]:
    if not isinstance(data, list):
        return [truly_stamped(clean_record(data, str(path)))]
    if len(data) > MOST_RECORDS:
        raise Refusal(f"{path}: It has {len(data):,} records, and the most for one file is {MOST_RECORDS:,}.")
    records, faults = [], []
    for number, raw in enumerate(data, 1):
        try:
            records.append(truly_stamped(clean_record(raw, f"{path}: {_called(number, raw)}")))
        except Refusal as refusal:
            faults.append(str(refusal))
            if len(faults) == MOST_RECORDS_REPORTED:
                break
    if faults:
        raise Refusal("\n".join(faults))
    return records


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

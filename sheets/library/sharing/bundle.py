"""Records that travel together, and how they are read from JSON."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from sheets.core.errors import MOST_BAD_NAMED, BadEntries, Refusal
from sheets.core.files import json_bytes, parse_json
from sheets.core.paths import Record
from sheets.core.words import quoted
from sheets.engine.references import references
from sheets.library.ancestry import ancestry_of, digest, restamped_if_edited
from sheets.library.library import Library
from sheets.library.read_words import told_of_words_read
from sheets.library.records import clean_record, for_file, format_of
from sheets.library.sharing.sound_records import record_called, sound_records
from sheets.systems.kinds import KINDS

MOST_RECORDS = 20_000
MOST_VALUES = 4_000_000
MOST_GROUPS = 1_500_000
_VALUES_LIMIT = f"{MOST_VALUES:,} values, or {MOST_GROUPS:,} lists and objects"
_HUGE_VALUE = re.compile(rb'"[^"]{4194304}')


@dataclass(frozen=True)
class Bundle:
    """Records that left one library together, so that their links refer to each other. Some may have no id."""

    records: list[Record]
    is_format_1_export: bool = False
    remarks: list[str] = field(default_factory=list)
    words_read: dict[int, list[str]] = field(default_factory=dict)
    """By a record's place, what was read from its words. It is told only if the record comes in."""
    marks_read: dict[int, Callable[[Record | None], list[str]]] = field(default_factory=dict)
    """By a record's place, tells what the marks on its PDF come to, given the record as that PDF last brought it."""
    in_format_1: dict[str, Record] = field(default_factory=dict)
    """By id, the records of format 1 as they were written."""
    file_marks: dict[str, str] = field(default_factory=dict)
    """By id, the mark of the PDF or table that a record came in. Such a file may be filled in and sent many times."""
    filled_in: set[str] = field(default_factory=set)
    """The ids of the records in such a file that someone has changed since the export."""
    as_printed: dict[str, Record] = field(default_factory=dict)
    """By id, each record that was filled in on a PDF, as it was before that."""
    cut_off: dict[str, list[str]] = field(default_factory=dict)
    """By id, the fields that could be filled in only on pages which a PDF lacks."""
    alone: dict[str, Callable[[], Record]] = field(default_factory=dict)
    """By id, for a table's row: makes a record of its own cells, with nothing from the record that it was laid over."""
    source: str = ""
    """A digest of the file's path, which helps to tell one copy of a PDF or a table from another."""
    left_out: list[str] = field(default_factory=list)
    """A line for each row, stat block or record of the file that is not in the bundle, with the reason."""
    wants_copies: bool = False
    """The user has asked for the records to be added even where the library has the very same."""
    is_a_table: bool = False

    def read_from(self, path: Path) -> "Bundle":
        return replace(self, source=digest(str(path.absolute())))

    @cached_property
    def is_backup(self) -> bool:
        """Every other export leaves something out of each record."""
        if self.is_a_table:
            return False
        ancestries = [ancestry_of(record) for record in self.records]
        return any(each.versions for each in ancestries) and not any(each.left_out for each in ancestries)

    def covers(self, library: Library) -> bool:
        """Whether this is a backup of format 1, which had no mark: an export that holds most of this library."""
        if not self.is_format_1_export or len(self.subjects) < 2:
            return False
        held, here = {each.get("id") for each in self.records}, library.listing().summaries
        return 2 * sum(each.id in held for each in here) > len(here)

    @property
    def subjects(self) -> list[Record]:
        """The records that the bundle is about: not the house rules, nor what another record refers to."""
        parts = {used for record in self.records for _, used in references(record)}
        return [each for each in self.records if each["kind"] != "house_rules" and each.get("id") not in parts]


def bundle_from_json(content: bytes, path: Path, skips_bad: bool = False) -> Bundle:
    data, left_out = parsed_file(content, path), list[str]()
    if skips_bad and isinstance(data, list) and len(data) <= MOST_RECORDS:
        data, left_out = sound_records(data, path)
    records = cleaned_records(data, path)
    check_ids(records, path)
    written = list(zip(records, data if isinstance(data, list) else [data], strict=True))
    old = {record["id"]: raw for record, raw in written if "id" in record and format_of(raw) == 1}
    read = {at: told_of_words_read(KINDS[record["kind"]], raw) for at, (record, raw) in enumerate(written)}
    is_format_1_export = isinstance(data, list) and bool(data) and all(format_of(each) == 1 for each in data)
    return Bundle(records, is_format_1_export, words_read=read, in_format_1=old, left_out=left_out)


def parsed_file(content: bytes, path: Path) -> Any:
    if _has_too_many_values(content):
        raise Refusal(f"{path}: The file is over the limit of {_VALUES_LIMIT}. Split it up.")
    if _HUGE_VALUE.search(content):
        raise Refusal(f"{path}: One of its values is over 4 MB, which is more than any field takes.")
    return parse_json(content, str(path))


def _has_too_many_values(content: bytes) -> bool:
    """Three bytes such as "{}," take 70 once parsed, so a file's size alone does not keep it within memory."""
    return content.count(b"{") + content.count(b"[") > MOST_GROUPS or content.count(b",") > MOST_VALUES


def cleaned_records(data: Any, path: Path) -> list[Record]:
    if not isinstance(data, list):
        return [restamped_if_edited(clean_record(data, str(path)))]
    if len(data) > MOST_RECORDS:
        raise Refusal(f"{path}: It has {len(data):,} records, and the most for one file is {MOST_RECORDS:,}.")
    records, faults = [], []
    for number, raw in enumerate(data, 1):
        try:
            records.append(restamped_if_edited(clean_record(raw, f"{path}: {record_called(number, raw)}")))
        except Refusal as refusal:
            faults.append(str(refusal))
            if len(faults) > MOST_BAD_NAMED:
                break
    if faults:
        raise BadEntries(faults, "records")
    return records


def check_ids(records: list[Record], path: Path) -> None:
    seen: dict[str, Record] = {}
    for record in records:
        if "id" in record and seen.setdefault(record["id"], record) != record:
            raise Refusal(f"{path}: Two different records have the id {quoted(record['id'])}. Change one.")
    house_rules = [record for record in records if record["kind"] == "house_rules"]
    if any(each != house_rules[0] for each in house_rules):
        raise Refusal(f"{path}: It has {len(house_rules)} sets of house rules, and a library takes one.")


def bundle_bytes(records: Iterable[Record]) -> bytes:
    """The same records always give the same bytes."""
    order = list(KINDS)
    in_order = sorted(records, key=lambda record: (order.index(record["kind"]), record["id"]))
    if len(in_order) > MOST_RECORDS:
        raise Refusal(f"That is {len(in_order):,} records, and one file holds {MOST_RECORDS:,}. Export them in parts.")
    written = json_bytes([for_file(record) for record in in_order])
    if _has_too_many_values(written):
        raise Refusal(f"That would make a file over the limit of {_VALUES_LIMIT}. Export it in parts.")
    return written

"""Adds outside records to the library: all of them, or none."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.core.progress import Progress, unwatched
from sheets.core.words import counted, listed
from sheets.library.library import Library
from sheets.library.records import identified, references, with_references_renamed, without_id
from sheets.rules.kinds import KINDS

OnClash = Literal["refuse", "replace", "keep_both"]


class Clash(Refusal):
    def __init__(self, records: Sequence[Record]) -> None:
        shown = listed((f"{record['name']} ({record['id']})" for record in records), most=8)
        super().__init__(f"The library already has a different version of {shown}.")


@dataclass
class Report:
    added: list[Record] = field(default_factory=list)
    replaced: list[Record] = field(default_factory=list)
    skipped: list[Record] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        counts = [f"Added {counted(len(self.added), 'record')}"]
        counts += [f"replaced {len(self.replaced):,}"] if self.replaced else []
        counts += [f"skipped {len(self.skipped):,} already in the library"] if self.skipped else []
        return "\n".join([f"{', '.join(counts)}.", *self.remarks])


def import_records(
    library: Library, files: Sequence[Sequence[Record]], on_clash: OnClash = "refuse", progress: Progress = unwatched
) -> Report:
    report = Report()
    with library.transaction():
        contents = _Contents(library, {record["id"] for records in files for record in records if "id" in record})
        for records in files:
            _FileImport(library, records, on_clash, contents, report).run(progress)
        used = {each for record in report.added + report.replaced for _, each in references(record)}
        if missing := sorted(each for each in used if each not in library):
            report.remarks.append(f"Referred to, but in neither the file nor the library: {listed(missing, most=10)}.")
    return report


class _Contents:
    """Finds a record by its content, reading a kind only when first asked."""

    def __init__(self, library: Library, incoming_ids: set[str]) -> None:
        self._library, self.incoming_ids = library, incoming_ids
        self._ids: dict[str, dict[bytes, str]] = {}

    def twin_of(self, record: Record) -> str | None:
        if record["kind"] not in self._ids:
            self._ids[record["kind"]] = {_digest(each): each["id"] for each in self._library.records([record["kind"]])}
        return self._ids[record["kind"]].get(_digest(record))

    def note(self, record: Record, replaced: Record | None) -> None:
        if replaced:
            self._ids.pop(replaced["kind"], None)
        if record["kind"] in self._ids:
            self._ids[record["kind"]][_digest(record)] = record["id"]


def _digest(record: Record) -> bytes:
    return hashlib.sha256(json.dumps(without_id(record), sort_keys=True).encode()).digest()


class _FileImport:
    def __init__(
        self, library: Library, records: Sequence[Record], on_clash: OnClash, contents: _Contents, report: Report
    ) -> None:
        self._library, self._on_clash, self._contents, self._report = library, on_clash, contents, report
        self._records = records
        self._new_ids: dict[str, str] = {}
        self._clashes: list[Record] = []

    def run(self, progress: Progress) -> None:
        for done, record in enumerate(self._referred_to_first()):
            progress(done, len(self._records))
            if record["kind"] == "house_rules":
                self._take_house_rules(record)
            else:
                self._take(with_references_renamed(record, self._new_ids))
        if self._clashes:
            raise Clash(self._clashes)

    def _referred_to_first(self) -> list[Record]:
        """So that a record's references are renamed before it is compared with the library's."""
        if self._on_clash != "keep_both":
            return list(self._records)
        waiting = {record["id"]: record for record in self._records if "id" in record}
        ordered = []
        todo: list[tuple[str, Record | None]] = [(record_id, None) for record_id in reversed(waiting)]
        while todo:
            record_id, ready = todo.pop()
            if ready:
                ordered.append(ready)
            elif record := waiting.pop(record_id, None):
                todo += [(record_id, record), *((used, None) for _, used in references(record))]
        return ordered + [record for record in self._records if "id" not in record]

    def _take(self, record: Record) -> None:
        if "id" not in record:
            self._add_under_new_id(record)
            return
        existing = self._library.get(record["id"])
        if existing is None:
            self._store(record)
        elif existing == record:
            self._report.skipped.append(existing)
        elif self._on_clash == "replace":
            self._store(record, existing)
        elif self._on_clash == "keep_both":
            kept = self._new_ids[record["id"]] = self._add_under_new_id(record)
            self._report.remarks.append(f"{record['name']} is kept as {kept}, beside {record['id']}.")
        else:
            self._clashes.append(record)

    def _add_under_new_id(self, record: Record) -> str:
        if twin := self._contents.twin_of(record):
            self._report.skipped.append(identified(record, twin))
            return twin
        record = self._library.with_new_id(record, self._contents.incoming_ids)
        self._store(record)
        return str(record["id"])

    def _store(self, record: Record, replaced: Record | None = None) -> None:
        self._library.save(record)
        self._contents.note(record, replaced)
        (self._report.replaced if replaced else self._report.added).append(record)

    def _take_house_rules(self, theirs: Record) -> None:
        ours = self._library.house_rules()
        if ours is None:
            self._take(without_id(theirs) if theirs.get("id", "") in self._library else theirs)
            self._report.remarks.append("The library had no house rules, so it now plays by the imported ones.")
            return
        self._report.skipped.append(ours)
        rules = (rule for rule in KINDS["house_rules"].schema.children.values() if rule.widget == "explained")
        differences = [
            f"{rule.name} is {ours[rule.name]} here and {theirs[rule.name]} in the file"
            for rule in rules
            if ours[rule.name] != theirs[rule.name]
        ]
        if differences:
            self._report.remarks.append(f"The library keeps its own house rules: {'; '.join(differences)}.")

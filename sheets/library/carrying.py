"""The records that travel with a sheet, in a PDF or into a battle, and how they come home again."""

from collections.abc import Sequence
from pathlib import Path

from sheets.core.paths import Record
from sheets.library.choosing import Chosen
from sheets.library.freezing import frozen, linked_at, without_remarks
from sheets.library.library import Library
from sheets.library.merging import merge
from sheets.library.reading import is_pdf, read_records
from sheets.library.records import clean_record, references
from sheets.rules.kinds import KINDS


def carried(chosen: Sequence[Chosen]) -> list[Record]:
    """A part, such as a character's gun, goes without its notes and tags. A link to a person is frozen."""
    printed = {each.record["id"]: each for each in chosen}
    for each in chosen:
        for path, used in references(each.record):
            has_own_sheet = KINDS[each.record["kind"]].schema.at(path).schema.get("x-printed")
            if has_own_sheet and (record := linked_at(each.record, path, each.campaign)):
                printed.setdefault(used, Chosen(record, each.campaign))
    found: dict[str, Record] = {}
    todo = list(printed.values())
    while todo:
        each = todo.pop()
        if each.record["id"] not in found:
            record = frozen(each.record, each.campaign, printed)
            found[record["id"]] = record if record["id"] in printed else without_remarks(record)
            parts = (linked_at(record, path, each.campaign) for path, used in references(record) if used not in printed)
            todo += (Chosen(part, each.campaign) for part in parts if part)
    house_rules = chosen[0].campaign.own_house_rules
    if house_rules and all(record["kind"] != "house_rules" for record in found.values()):
        return [*found.values(), without_remarks(house_rules)]
    return list(found.values())


def read_for_import(library: Library, path: Path) -> list[Record]:
    """What a PDF left out does not make its record a different one, and never erases the library's own."""
    records = read_records(path)
    with path.open("rb") as file:
        if not is_pdf(file.read(8)):
            return records
    campaign, ids = library.campaign(), {record.get("id", "") for record in records}

    def restored(record: Record) -> Record:
        known = library.get(record["id"]) if "id" in record else None
        if known is None or known["kind"] != record["kind"]:
            return record
        as_carried = frozen(known, campaign, ids)
        as_carried = without_remarks(as_carried) if record == without_remarks(record) else as_carried
        return clean_record(merge(as_carried, record, known, []))

    return [restored(record) for record in records]

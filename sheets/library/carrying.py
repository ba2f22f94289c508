"""The records that a PDF carries: what it prints, and nothing that it does not."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

from sheets.core.errors import Refusal
from sheets.core.paths import Record, value_at, with_value
from sheets.library.choosing import Chosen
from sheets.library.library import Library
from sheets.library.merging import merge
from sheets.library.reading import is_pdf, read_records
from sheets.library.records import clean_record, references
from sheets.rules.builder import Campaign
from sheets.rules.kinds import KINDS


def carried(chosen: Sequence[Chosen]) -> list[Record]:
    """A part, such as a character's gun, goes without its notes and tags. A link to a person is frozen."""
    printed = {each.record["id"]: each for each in chosen}
    for each in chosen:
        for path, used in references(each.record):
            has_own_sheet = KINDS[each.record["kind"]].schema.at(path).schema.get("x-printed")
            if has_own_sheet and (record := _linked(each.record, path, each.campaign)):
                printed.setdefault(used, Chosen(record, each.campaign))
    found: dict[str, Record] = {}
    todo = list(printed.values())
    while todo:
        each = todo.pop()
        if each.record["id"] not in found:
            record = _frozen(each.record, each.campaign, printed)
            found[record["id"]] = record if record["id"] in printed else _without_remarks(record)
            parts = (_linked(record, path, each.campaign) for path, used in references(record) if used not in printed)
            todo += (Chosen(part, each.campaign) for part in parts if part)
    house_rules = chosen[0].campaign.own_house_rules
    if house_rules and all(record["kind"] != "house_rules" for record in found.values()):
        return [*found.values(), _without_remarks(house_rules)]
    return list(found.values())


def _without_remarks(record: Record) -> Record:
    return {**record, "notes": "", "tags": []}


def _linked(record: Record, path: tuple[str | int, ...], campaign: Campaign) -> Record | None:
    try:
        linked = campaign.find(value_at(record, path))
    except Refusal:
        return None
    return linked if linked and linked["kind"] in KINDS[record["kind"]].schema.at(path).refers else None


def _frozen(record: Record, campaign: Campaign, keep: Collection[str]) -> Record:
    """With each link to a person replaced by the typed-in fields that give the same figures."""
    schema = KINDS[record["kind"]].schema
    for path, used in references(record):
        sources: dict[str, str] = schema.at(path).schema.get("x-freezes", {})
        if not sources or used in keep or not (person := _linked(record, path, campaign)):
            continue
        linked = value_at(record, path[:-1])
        unlinked, stats = with_value(linked, path[-1:], None), campaign.sheet_of(person).stats
        for name, source in sources.items():
            field = schema.at((*path[:-1], name))
            if field.applies_among(unlinked) and (not field.applies_among(linked) or linked[name] == ""):
                value: Any = stats[source].value.amount if source in stats else person[source]
                is_number = field.type == "integer"
                unlinked[name] = (
                    max(field.schema["minimum"], min(value, field.schema["maximum"])) if is_number else value
                )
        record = with_value(record, path[:-1], unlinked)
    return record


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
        as_carried = _frozen(known, campaign, ids)
        as_carried = _without_remarks(as_carried) if record == _without_remarks(record) else as_carried
        return clean_record(merge(as_carried, record, known, []))

    return [restored(record) for record in records]

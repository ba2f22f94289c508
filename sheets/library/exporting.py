"""Gathers records, with all that they refer to, into one file's worth."""

from collections.abc import Iterable

from sheets.core.errors import Refusal
from sheets.core.files import json_bytes
from sheets.core.paths import Record
from sheets.core.words import quoted
from sheets.library.choosing import Chosen
from sheets.library.reading import MOST_RECORDS
from sheets.library.records import for_file, references
from sheets.rules.kinds import KINDS


def with_references(chosen: Iterable[Chosen]) -> list[Record]:
    found: dict[str, Record] = {}
    house_rules = None
    for start in chosen:
        house_rules = house_rules or start.campaign.own_house_rules
        if start.campaign.house_rules_are_damaged:
            raise Refusal("The file of house rules cannot be read, and an export carries them. `sheets list` says why.")
        todo = [start.record]
        while todo:
            record = todo.pop()
            if record["id"] not in found:
                found[record["id"]] = record
                todo += filter(None, (start.campaign.find(used) for _, used in references(record)))
            elif found[record["id"]] != record:
                raise Refusal(f"Two different records have the id {quoted(record['id'])}. Export them apart.")
    records = [record for record in found.values() if record["kind"] != "house_rules"]
    return [*records, house_rules] if house_rules else records


def export_bytes(records: Iterable[Record]) -> bytes:
    """The same records always give the same bytes."""
    order = list(KINDS)
    in_order = sorted(records, key=lambda record: (order.index(record["kind"]), record["id"]))
    if len(in_order) > MOST_RECORDS:
        raise Refusal(f"That is {len(in_order):,} records, and one file holds {MOST_RECORDS:,}. Export them in parts.")
    return json_bytes([for_file(record) for record in in_order])

"""Gathers the copies for an export: the chosen records, and all that they need."""

from collections.abc import Sequence
from dataclasses import dataclass

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.core.words import quoted
from sheets.engine.chosen import Chosen
from sheets.library.ancestry import Ancestry, content_digest, with_ancestry
from sheets.library.library import Library
from sheets.library.records import NewIds, identified
from sheets.library.sharing.outgoing_copies import Departure, missing_parts
from sheets.library.sharing.privacy import NOT_EXPORTED, NOT_NEEDED, NOTHING
from sheets.systems.kinds import PEOPLE


@dataclass(frozen=True)
class Export:
    named: list[Record]
    parts: list[Record]
    remarks: list[str]
    departure: Departure

    @property
    def records(self) -> list[Record]:
        return [*self.named, *self.parts]


def backup_of(library: Library, everything: Sequence[Chosen]) -> Export:
    if not everything:
        raise Refusal(f"There is nothing to export: the library {library.folder} has no records.")
    departure = Departure(library)
    copies = [departure.copy_of(each, NOTHING, people=None) for each in everything]
    return Export(copies, [], ["It is a whole backup, secret notes included.", *missing_parts(everything)], departure)


def export_of(library: Library, chosen: Sequence[Chosen], left_out: frozenset[str] = NOT_EXPORTED) -> Export:
    if not chosen:
        raise Refusal("There is nothing to export.")
    if any(each.campaign.own_house_rules is None and each.campaign.house_rules_are_damaged for each in chosen):
        raise Refusal("The file of house rules cannot be read, and an export carries them. `sheets list` says why.")
    departure, originals = Departure(library), {each.record["id"]: each.record for each in chosen}
    named: dict[str, Record] = {}
    parts: dict[str, Record] = {}
    people = {each.record["id"] for each in chosen if each.record["kind"] in PEOPLE}
    rules = next((each.record["id"] for each in chosen if each.record["kind"] == "house_rules"), None)
    for each in chosen:
        _check_alone(each.record, originals)
        named[each.record["id"]] = departure.copy_of(each, left_out, people)
        for part in departure.needed_by(each, people):
            if part["kind"] == "house_rules":
                if rules:
                    continue
                rules = part["id"]
            _check_alone(each.campaign.find(part["id"]) or part, originals)
            parts[part["id"]] = part
    parts = {part_id: part for part_id, part in parts.items() if part_id not in named}
    return Export(list(named.values()), list(parts.values()), missing_parts(chosen), departure)


def export_of_result(library: Library, result: Record, parts: Sequence[Chosen]) -> Export:
    """Exports a record that was worked out and is in no library. The same result gives the same file."""
    around = export_of(library, parts, NOT_NEEDED) if parts else Export([], [], [], Departure(library))
    result = identified(result, NewIds({each["id"] for each in around.records}.__contains__).take(result))
    result = with_ancestry(result, Ancestry(content_digest(result), left_out=NOT_EXPORTED))
    return Export([result], around.records, around.remarks, around.departure)


def _check_alone(record: Record, originals: dict[str, Record]) -> None:
    if originals.setdefault(record["id"], record) != record:
        raise Refusal(f"Two different records have the id {quoted(record['id'])}. Export them apart.")

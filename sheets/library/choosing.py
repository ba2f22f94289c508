"""Finds the records that a user means by an id, a name or a file's path."""

import os
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.core.sheet import Sheet
from sheets.core.words import in_sentence, quoted, suggestion
from sheets.library.library import Library
from sheets.library.reading import read_bundles
from sheets.library.records import NewIds, identified, references
from sheets.rules.builder import Campaign
from sheets.rules.kinds import KINDS


@dataclass(frozen=True)
class Chosen:
    record: Record
    campaign: Campaign
    is_from_file: bool = False

    def referred_to(self) -> list[Record]:
        return list(filter(None, (self.campaign.find(used) for _, used in references(self.record))))

    def sheet(self) -> Sheet:
        return self.campaign.derive(self.record)


def choose(library: Library, refs: Sequence[str]) -> list[Chosen]:
    campaign = library.campaign()
    chosen = []
    for ref in refs:
        if ref not in library and os.path.isfile(ref):  # noqa: PTH113 (Path.is_file raises on a long name)
            chosen += _from_file(library, Path(ref))
        else:
            chosen.append(Chosen(stored_record(library, ref), campaign))
    return chosen


def without_parts(chosen: Sequence[Chosen]) -> list[Chosen]:
    """An exported file also holds house rules and whatever its records refer to, which are not what it is about."""
    parts = {id(record) for each in chosen if each.is_from_file for record in each.referred_to()}
    extras = [
        each
        for each in chosen
        if each.is_from_file and (id(each.record) in parts or each.record["kind"] == "house_rules")
    ]
    return [each for each in chosen if each not in extras] or list(chosen)


def choose_one(library: Library, ref: str, kind: str | None = None) -> Chosen:
    main = without_parts(choose(library, [ref]))
    if len(main) != 1:
        raise Refusal(f"{ref} holds {len(main)} records, and this takes one.")
    if kind and main[0].record["kind"] != kind:
        raise Refusal(f"{main[0].record['name']} is not a {in_sentence(KINDS[kind].title)}.")
    return main[0]


def choose_all(library: Library, on_fault: Callable[[str], None], kinds: Iterable[str]) -> list[Chosen]:
    campaign, order = library.campaign(), list(KINDS)
    records = library.records(kinds, on_fault)
    in_order = sorted(records, key=lambda each: (order.index(each["kind"]), each["name"].casefold(), each["id"]))
    return [Chosen(record, campaign) for record in in_order]


def stored_record(library: Library, ref: str, kinds: Collection[str] = KINDS) -> Record:
    """An id comes before a name, so that every record can be reached."""
    if library.kind_of(ref) in kinds:
        return library.require(ref)
    named = library.named(ref, kinds)
    if len(named) == 1:
        return library.require(named[0].id)
    if named:
        raise Refusal(f"{quoted(ref)} fits {len(named)} records. Use an id: {', '.join(each.id for each in named)}.")
    if os.path.isfile(ref):  # noqa: PTH113
        raise Refusal(f"{ref} is a file outside the library. Import it first.")
    listing = library.listing(kinds)
    advice = suggestion(ref, (each.id for each in listing.summaries)) or " `sheets list` shows the library."
    advice += "".join(f"\nIt may be this: {fault}" for fault in listing.faults[:3])
    if len(kinds) == 1:
        raise Refusal(f"No {in_sentence(KINDS[next(iter(kinds))].title)} is called {quoted(ref)}.{advice}")
    raise Refusal(f"No record or file is called {quoted(ref)}.{advice}")


def _from_file(library: Library, path: Path) -> list[Chosen]:
    return [each for bundle in read_bundles(path) for each in _among(library, bundle.records)]


def _among(library: Library, read: Sequence[Record]) -> list[Chosen]:
    """The file's own records and house rules come first, and the library fills any gaps."""
    new_ids = NewIds({record["id"] for record in read if "id" in record}.__contains__)
    with_ids = (identified(record, record.get("id") or new_ids.take(record)) for record in read)
    records = {record["id"]: record for record in with_ids}
    house_rules = next((record for record in records.values() if record["kind"] == "house_rules"), None)
    campaign = Campaign(
        lambda each: records.get(each) or library.get(each), lambda: house_rules or library.house_rules()
    )
    return [Chosen(record, campaign, is_from_file=True) for record in records.values()]

"""Finds the records that a user means by an id, a name or a file's path."""

import os
from collections.abc import Callable, Collection, Iterable, Sequence

from sheets.core.built_ins import built_in
from sheets.core.clean_values import new_record
from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.core.words import quoted, squash, suggestion
from sheets.engine.chosen import Chosen
from sheets.library.library import Library
from sheets.systems.kinds import KINDS


def without_parts(chosen: Sequence[Chosen]) -> list[Chosen]:
    """Drops the house rules and the linked records that an exported file holds beside its subjects."""
    parts = {id(record) for each in chosen if each.is_from_file for record in each.referred_to()}

    def is_extra(each: Chosen) -> bool:
        return each.is_from_file and (id(each.record) in parts or each.record["kind"] == "house_rules")

    return [each for each in chosen if not is_extra(each)] or list(chosen)


def choose_all(library: Library, on_fault: Callable[[str], None], kinds: Iterable[str]) -> list[Chosen]:
    campaign, order = library.campaign(), list(KINDS)
    records = library.records(kinds, on_fault)
    in_order = sorted(records, key=lambda each: (order.index(each["kind"]), each["name"].casefold(), each["id"]))
    return [Chosen(record, campaign) for record in in_order]


def stored_record(library: Library, ref: str, kinds: Collection[str] = KINDS) -> Record:
    return library.require(stored_id(library, ref, kinds))


def stored_id(library: Library, ref: str, kinds: Collection[str] = KINDS) -> str:
    """An id comes before a name, so that every record can be reached."""
    if library.kind_of(ref) in kinds:
        return ref
    named = library.named(ref, kinds)
    if len(named) == 1:
        return named[0].id
    if named:
        raise Refusal(f"{quoted(ref)} fits {len(named)} records. Use an id: {', '.join(each.id for each in named)}.")
    if os.path.isfile(ref):  # noqa: PTH113
        raise Refusal(f"{ref} is a file outside the library. Import it first.")
    listing = library.listing(kinds)
    advice = suggestion(ref, (each.id for each in listing.summaries)) or " `sheets list` shows the library."
    advice += "".join(f"\nIt may be this: {fault}" for fault in listing.faults[:3])
    if len(kinds) == 1:
        raise Refusal(f"No {KINDS[next(iter(kinds))].noun} is called {quoted(ref)}.{advice}")
    raise Refusal(f"No record or file is called {quoted(ref)}.{advice}")


def built_in_records(kind: str) -> dict[str, Record]:
    """The entries as they are written, with no defaults filled in."""
    return {
        key: each for name in KINDS[kind].schema.schema.get("x-built-in", ()) for key, each in built_in(name).items()
    }


def built_in_named(ref: str) -> Record | None:
    entries = (each for kind in KINDS for each in built_in_records(kind).values())
    found = next((each for each in entries if squash(ref) in (squash(each["id"]), squash(each["name"]))), None)
    return found and new_record(**found)

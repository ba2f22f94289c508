"""Finds the records that a user means by an id, a name or the path of a file."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from sheets.core.errors import Refusal
from sheets.core.numbers import read_whole_number
from sheets.core.paths import Record
from sheets.engine.campaign import Campaign
from sheets.engine.chosen import Chosen
from sheets.library.library import Library
from sheets.library.lookup import built_in_named, stored_record, without_parts
from sheets.library.records import NewIds, identified
from sheets.systems.kinds import CATALOG, KINDS


def choose(library: Library, refs: Sequence[str], or_built_in: bool = False) -> list[Chosen]:
    campaign = library.campaign()
    chosen = []
    for ref in refs:
        if ref not in library and os.path.isfile(ref):  # noqa: PTH113 (Path.is_file raises on a long name)
            chosen += _from_file(library, Path(ref))
        elif or_built_in and ref not in library and not library.named(ref, KINDS) and (entry := built_in_named(ref)):
            chosen.append(Chosen(entry, campaign))
        else:
            chosen.append(Chosen(stored_record(library, ref), campaign))
    return chosen


def choose_counted(library: Library, refs: Sequence[str]) -> list[Chosen]:
    """Any reference may end in a count, as thug=12 does."""
    chosen = []
    for ref in refs:
        name, _, count = ref.rpartition("=")
        if not name or ref in library or library.named(ref, KINDS) or os.path.isfile(ref):  # noqa: PTH113
            chosen += choose(library, [ref])
        elif (copies := read_whole_number(count)) < 1:
            raise Refusal(f"{ref}: a count is 1 or more.")
        else:
            chosen += [replace(each, copies=copies) for each in choose(library, [name])]
    return chosen


def choose_one(library: Library, ref: str, kind: str | None = None) -> Chosen:
    main = without_parts(choose(library, [ref]))
    if len(main) != 1:
        raise Refusal(f"{ref} holds {len(main)} records, and this takes one.")
    if kind and main[0].record["kind"] != kind:
        raise Refusal(f"{main[0].record['name']} is not a {KINDS[kind].noun}.")
    return main[0]


def _from_file(library: Library, path: Path) -> list[Chosen]:
    from sheets.formats.input_files import read_bundles  # It loads every format, which a stored record does not need.

    return [each for bundle in read_bundles(path, library) for each in _among(library, bundle.records)]


def _among(library: Library, read: Sequence[Record]) -> list[Chosen]:
    """The file's own records and house rules come first, and the library fills any gaps."""
    new_ids = NewIds({record["id"] for record in read if "id" in record}.__contains__)
    with_ids = (identified(record, record.get("id") or new_ids.take(record)) for record in read)
    records = {record["id"]: record for record in with_ids}
    house_rules = next((record for record in records.values() if record["kind"] == "house_rules"), None)
    campaign = Campaign(
        CATALOG,
        lambda each: records.get(each) or library.get(each),
        lambda: house_rules or library.house_rules(),
        library.list_ids,
    )
    return [Chosen(record, campaign, is_from_file=True) for record in records.values()]

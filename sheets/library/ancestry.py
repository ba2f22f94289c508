"""What a record says of where it came from. Two records are versions of each other if they share an origin."""

import hashlib
import json
import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from sheets.core.fields import Field
from sheets.core.paths import Record
from sheets.core.schemas import schema_of

MOST_STAMPS = 100
_LAST_GENERATION = 999_999_999


@dataclass(frozen=True)
class Ancestry:
    origin: str = ""
    versions: tuple[str, ...] = ()
    """In a file, the stamp of this version, and then those of the earlier ones that passed between libraries."""
    left_out: frozenset[str] = frozenset()
    """The fields that are empty here because an export left them out, and not because anyone cleared them."""
    unseen: frozenset[str] = frozenset()
    """Fields that were left out of every copy that this record's holder received."""


def ancestry_of(record: Record) -> Ancestry:
    given = record.get("ancestry", {})
    return Ancestry(
        given.get("origin", ""),
        tuple(given.get("versions", "").split()),
        frozenset(given.get("left_out", ())),
        frozenset(given.get("unseen", ())),
    )


def with_ancestry(record: Record, ancestry: Ancestry) -> Record:
    parts = {
        "origin": ancestry.origin,
        "versions": " ".join(ancestry.versions),
        "left_out": sorted(ancestry.left_out),
        "unseen": sorted(ancestry.unseen),
    }
    given = {name: part for name, part in parts.items() if part}
    return without_ancestry(record) | ({"ancestry": {"of": record["id"], **given}} if given else {})


def without_ancestry(record: Record) -> Record:
    return {name: value for name, value in record.items() if name != "ancestry"}


def new_origin() -> str:
    return os.urandom(12).hex()


def with_new_origin(record: Record) -> Record:
    return with_ancestry(record, Ancestry(new_origin()))


def digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:24]


def content_digest(record: Record) -> str:
    """Two records have one digest if they differ only in ids, ancestry, or fields that a later release added."""
    given = _without_defaults(schema_of(record["kind"]), record)
    return digest({name: value for name, value in given.items() if name not in ("id", "ancestry")})


def _without_defaults(field: Field, value: Any) -> Any:
    if field.is_opaque:  # A battle's designs are records too.
        return _without_defaults(schema_of(value["kind"]), value) if "kind" in value and "id" in value else value
    if field.type == "array":
        return [_without_defaults(field.item, each) for each in value]
    if field.type != "object":
        return value
    parts = ((field.children[name], _without_defaults(field.children[name], each)) for name, each in value.items())
    parts = ((each, part) for each, part in parts if not each.is_identity)
    return {each.name: part for each, part in parts if each.is_from_pick or part != each.schema.get("default")}


def stamped(record: Record, earlier: Iterable[str]) -> Record:
    """Marks the record as the version after those with these stamps. A stamp is a generation and a digest."""
    ancestry = ancestry_of(record)
    before = newest_first(earlier)[: MOST_STAMPS - 1]
    generation = min(_generation(before[0]) + 1, _LAST_GENERATION) if before else 1
    about = [ancestry.origin, sorted(ancestry.left_out), sorted(ancestry.unseen), before]
    fingerprint = digest([content_digest(record), *about])
    return with_ancestry(record, replace(ancestry, versions=(f"{generation}-{fingerprint[:12]}", *before)))


def restamped_if_edited(record: Record) -> Record:
    """A file that was edited by hand is a new version, which follows the one that its stamp names."""
    ancestry = ancestry_of(record)
    is_untouched = not ancestry.versions or ancestry_of(stamped(record, ancestry.versions[1:])) == ancestry
    return record if is_untouched else stamped(record, ancestry.versions)


def newest_first(stamps: Iterable[str]) -> list[str]:
    return sorted(set(stamps), key=lambda stamp: (_generation(stamp), stamp), reverse=True)


def _generation(stamp: str) -> int:
    return int(stamp.partition("-")[0])

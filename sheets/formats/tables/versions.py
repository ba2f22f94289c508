"""Ties a row to the version of its record that left in the export, so that a merge can start from that."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from sheets.core.fields import Field
from sheets.core.paths import Path, Record, value_at
from sheets.library.ancestry import Ancestry, ancestry_of, digest, stamped, with_ancestry
from sheets.library.library import Library
from sheets.library.sharing.privacy import NOT_EXPORTED, withheld
from sheets.library.sharing.relatives import Relatives
from sheets.library.storage.taken_ids import free_id, with_picks_renamed

_VERSION = re.compile(
    r"v (?P<origin>\S{1,64}) (?P<stamp>[0-9]{1,9}-[0-9a-f]{12}) (?P<check>[0-9a-f]{4})( (?P<file>[0-9a-f]{8}))?"
)


class RowVersion(NamedTuple):
    origin: str = ""
    stamp: str = ""
    file_mark: str = ""
    is_of_format_2: bool = False


def file_mark_of(copies: Iterable[Record]) -> str:
    """The mark tells one export from another that has some of the same rows."""
    return digest([ancestry_of(each).versions[:1] for each in copies])[:8]


def version_cell(copy: Record, file_mark: str) -> str:
    ancestry = ancestry_of(copy)
    if not (ancestry.origin and ancestry.versions):
        return ""
    return f"v {ancestry.origin} {ancestry.versions[0]} {_check(copy['id'])} {file_mark}"


def read_version(cell: str, record_id: str) -> RowVersion:
    """A table from format 2 has no mark of its own, so its rows go by their stamps."""
    given = _VERSION.fullmatch(cell)
    if not given or given["check"] != _check(record_id):
        return RowVersion()
    return RowVersion(given["origin"], given["stamp"], given["file"] or digest(given["stamp"])[:8], not given["file"])


def _check(record_id: str) -> str:
    """These digits show when a copied row has been given another id, which makes it a record of its own."""
    return digest(record_id)[:4]


class Bases:
    """Finds what a row is laid over, which supplies every field that has no column."""

    def __init__(self, library: Library | None) -> None:
        self._library = library
        self._relatives = library and Relatives(library)

    def id_named(self, kind: str, name: str) -> str:
        ids = self._named.get((kind, name.casefold()), [])
        return ids[0] if len(ids) == 1 else ""

    @cached_property
    def _named(self) -> dict[tuple[str, str], list[str]]:
        return self._library.ids_by_name() if self._library else {}

    def base_for(self, kind: str, record_id: str, version: RowVersion, paths: Collection[Path]) -> Record:
        """Gives the version that was exported, or else the library's own, or else an empty record."""
        if not record_id:
            return {"kind": kind}
        origin, stamp = version.origin, version.stamp
        # Without its stamp, since a record that lacks some fields must not pass for a later form of the whole one.
        empty = with_ancestry({"kind": kind, "id": record_id}, Ancestry(origin, left_out=NOT_EXPORTED))
        if not (self._library and self._relatives):
            return empty
        mine = self._relatives.version_of(empty)
        exchanges, held_as = self._library.exchanges, mine["id"] if mine else record_id
        stamps = [stamp] if stamp else []
        if mine and not stamp:
            stamps = exchanges.stamps(held_as)
        sent = [each for each in exchanges.versions(held_as, stamps) if each["kind"] == kind]
        # With no stamp to go by, any version will do if they all agree on the table's columns.
        if sent and all(value_at(each, path) == value_at(sent[0], path) for each in sent[1:] for path in paths):
            return sent[0] if stamp else withheld(sent[0], NOT_EXPORTED)
        return withheld(mine, NOT_EXPORTED) if mine else empty

    def as_in_the_table(self, base: Record, version: RowVersion) -> Record:
        """The record that the row's cells were written from. What an upgrade has changed since is no edit to them."""
        if self._library and version.is_of_format_2:
            return self._library.exchanges.not_upgraded(base["id"], version.stamp) or base
        return base

    def with_homebrew_ids(self, schema: Field, changes: dict[Path, Any]) -> dict[Path, Any]:
        """A table of format 2 names homebrew by the id that it had before a built-in entry took that id."""

        def id_now(kind: str, old_id: Any) -> Any:
            new_id = free_id(kind, old_id)
            return new_id if new_id != old_id and self._library and new_id in self._library else old_id

        return {path: with_picks_renamed(schema.at(path), value, id_now) for path, value in changes.items()}

    def last_taken(self, base: Record, version: RowVersion) -> Record | None:
        """The row as it was when this table was last imported."""
        if not (self._library and version.file_mark):
            return None
        return self._library.exchanges.last_taken(base["id"], version.file_mark)


def as_next_version(record: Record, base: Record) -> Record:
    """A row that was edited becomes the version after the one that was exported."""
    if "id" not in record:
        return record
    ancestry = ancestry_of(base)
    if record == base and ancestry.versions:
        return record
    told = {name for name in ancestry.left_out if record.get(name)}
    return stamped(with_ancestry(record, replace(ancestry, left_out=ancestry.left_out - told)), ancestry.versions)

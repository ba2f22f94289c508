"""A row or a stat block has no id, so only its kind and name can tell that the library has it already."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from sheets.core.paths import Record
from sheets.formats.tables.versions import as_next_version
from sheets.library.library import Library
from sheets.library.sharing.bundle import Bundle
from sheets.library.sharing.privacy import NOT_EXPORTED, withheld

_NEVER_IN_A_BLOCK = ("id", "ancestry", "tags", "individual", "state")


class Namesakes:
    """The library's names are read once, so records that are added later are not found."""

    def __init__(self, library: Library) -> None:
        self._library = library

    def of(self, record: Record) -> list[str]:
        """The ids of the library's records of this kind and name. A record that has an id is never matched by name."""
        return [] if "id" in record else self._ids.get((record["kind"], record["name"].casefold()), [])

    def among(self, bundles: Iterable[Bundle]) -> list[Record]:
        return [record for bundle in bundles for record in bundle.records if self.of(record)]

    def as_next_versions(self, blocks: Bundle) -> Bundle:
        """Each block becomes the next version of the library's one record of its name."""
        records, claimed = [], set()
        for record in blocks.records:
            if len(ids := self.of(record)) == 1 and ids[0] not in claimed:
                claimed.add(ids[0])
                base = withheld(self._library.require(ids[0]), NOT_EXPORTED)
                kept = {name: base[name] for name in _NEVER_IN_A_BLOCK if name in base}
                record = as_next_version(record | kept, base)
            records.append(record)
        return replace(blocks, records=records)

    @cached_property
    def _ids(self) -> dict[tuple[str, str], list[str]]:
        return self._library.ids_by_name()

"""Finds the library's own version of a record from outside."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain, islice

from sheets.core.paths import Record
from sheets.library.ancestry import ancestry_of, content_digest
from sheets.library.library import Library


class Relatives:
    """A kind's files are read once, when first needed, so use one of these for one import or one check."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._by_origin: dict[str, dict[str, str]] = {}
        self._by_content: dict[str, dict[str, str]] = {}

    def version_of(self, record: Record) -> Record | None:
        """A record that gives no origin is matched by its id and kind."""
        if "id" not in record:
            return None
        if self._library.kind_of(record["id"]) == record["kind"]:
            namesake = self._library.require(record["id"])
            if self._is_version(record, namesake):
                return namesake
        origin = ancestry_of(record).origin
        found = self._origins(record["kind"]).get(origin) if origin else None
        return self._library.get(found) if found else None

    def deleted_version_of(self, record: Record) -> Record | None:
        return next((each for each in self._binned if self._is_version(record, each)), None)

    def former_self_of(self, record: Record) -> Record | None:
        """The record as it was here before it was deleted or its file was moved out, if its id is still free."""
        earlier = chain(self._binned, self._traces_of(record["id"]))
        return next((e for e in earlier if self._is_version(record, e) and e["id"] not in self._library), None)

    def has_seen(self, record: Record, mine: Record) -> bool:
        """Whether this very version has passed through the library. One with no stamp counts as seen."""
        stamps = ancestry_of(record).versions
        is_the_same = content_digest(record) == content_digest(mine)
        return not stamps or is_the_same or stamps[0] in self._library.exchanges.stamps(mine["id"])

    def twin_of(self, record: Record) -> str | None:
        """The id of a record with the very same contents."""
        if (kind := record["kind"]) not in self._by_content:
            self._by_content[kind] = {content_digest(each): each["id"] for each in self._library.records([kind])}
        return self._by_content[kind].get(content_digest(record))

    def note(self, saved: Record, is_new: bool) -> None:
        kind = saved["kind"]
        if not is_new:
            self._by_content.pop(kind, None)
        if kind in self._by_content:
            self._by_content[kind][content_digest(saved)] = saved["id"]
        if kind in self._by_origin:
            self._by_origin[kind].setdefault(ancestry_of(saved).origin, saved["id"])

    def _is_version(self, record: Record, mine: Record) -> bool:
        if record["kind"] != mine["kind"]:
            return False
        origin = ancestry_of(record).origin
        return origin in self._library.origins_of(mine) if origin else record.get("id") == mine["id"]

    def _origins(self, kind: str) -> dict[str, str]:
        if kind not in self._by_origin:
            found = self._by_origin[kind] = {}
            for document in self._library.documents(kind):
                given, record_id = document.get("ancestry"), str(document.get("id"))
                origin = given.get("origin") if isinstance(given, dict) and given.get("of") == record_id else None
                origins = [str(origin)] if origin else self._library.origins_of({"kind": kind, "id": record_id})
                found |= dict.fromkeys(origins, record_id)
        return self._by_origin[kind]

    def _traces_of(self, record_id: str) -> Iterator[Record]:
        exchanges = self._library.exchanges
        yield from islice(exchanges.versions(record_id, exchanges.stamps(record_id)), 1)
        yield from (each.record for each in self._library.history.of(record_id)[:1])

    @cached_property
    def _binned(self) -> list[Record]:
        return [each.record for each in self._library.bin.contents()]

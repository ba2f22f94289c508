"""The questions that an index answers: what there is, what has a name and who uses a record."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import NamedTuple

from tinydb import where
from tinydb.queries import QueryInstance

from sheets.core.paths import Record
from sheets.library.storage.index import Index, Summary
from sheets.systems.kinds import KINDS


class Listing(NamedTuple):
    summaries: list[Summary]
    faults: list[str]
    """A message for each file that could not be read. Such a file is left as it is."""


class Listings(ABC):
    """These methods use only the index, so a player's library answers them from an index of what the player reaches."""

    index: Index

    @abstractmethod
    def kind_of(self, record_id: str) -> str | None: ...

    def __contains__(self, record_id: str) -> bool:
        return self.kind_of(record_id) is not None

    def listing(self, kinds: Iterable[str] = KINDS) -> Listing:
        faults = self.index.refresh(kinds := list(kinds))
        found = self.index.search(where("kind").one_of(kinds))
        return Listing(list(map(Summary.of, in_list_order(found, kinds))), faults)

    def _found(self, query: QueryInstance, kinds: Iterable[str]) -> list[Summary]:
        self.index.refresh(kinds := list(kinds))
        return list(map(Summary.of, in_list_order(self.index.search(where("kind").one_of(kinds) & query))))

    def list_ids(self, kinds: Iterable[str]) -> list[str]:
        return [each.id for each in self.listing(kinds).summaries]

    def named(self, text: str, kinds: Iterable[str]) -> list[Summary]:
        """The records with this name or id, in any letter case."""
        wanted = text.strip().casefold()
        has_name, has_id = (where(field).map(str.casefold) == wanted for field in ("name", "id"))
        return sorted(self._found(has_name | has_id, kinds))

    def ids_by_name(self) -> dict[tuple[str, str], list[str]]:
        """The keys are each kind and casefolded name."""
        ids: dict[tuple[str, str], list[str]] = {}
        for each in self.listing().summaries:
            ids.setdefault((each.kind, each.name.casefold()), []).append(each.id)
        return ids

    def individuals(self, kinds: Iterable[str]) -> list[Summary]:
        return self._found(where("individual").test(bool), kinds)

    def users_of(self, *record_ids: str) -> list[Summary]:
        """A link may outlast its record, and a record that is missing could have been of any kind."""
        wanted, kinds_found = set(record_ids), set(map(self.kind_of, record_ids))
        used_kinds = set(KINDS) if None in kinds_found else kinds_found
        kinds = [name for name, kind in KINDS.items() if used_kinds & kind.schema.referred_kinds]
        return self._found(~where("references").test(wanted.isdisjoint), kinds)

    def battles_with(self, *record_ids: str) -> list[Summary]:
        """Every battle, open or ended, that any of these individuals or fleets has ever joined."""
        return self._found(where("units").any(list(record_ids)), ["battle"])

    def open_battles_with(self, *record_ids: str) -> list[Summary]:
        found = self._found(where("units_left").any(list(record_ids)), ["battle"])
        return [each for each in found if not each.has_ended]


def in_list_order(indexed: Iterable[Record], kinds: Iterable[str] = KINDS) -> list[Record]:
    places = {kind: at for at, kind in enumerate(kinds)}
    return sorted(indexed, key=lambda each: (places[each["kind"]], each["name"].casefold(), each["id"]))

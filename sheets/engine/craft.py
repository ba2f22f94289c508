"""The craft of a fleet that is one of a kind. The fleet's state has an entry for each, under the craft's key."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from sheets.core.paths import Record, with_value
from sheets.engine.gains import Gain


@dataclass(frozen=True)
class Craft:
    fleet: str
    """The id of the fleet's record."""
    line: str
    """The id of its line."""
    key: str
    """It never changes. For a craft that is an individual in its own right, it is the id of that record."""
    record: Any
    """Its design as that is now, with the line's crew aboard."""
    entry: Mapping[str, Any]
    """What the fleet stores of it, or would store."""

    @property
    def id(self) -> str:
        """What commands know it by."""
        return str(self.entry["id"])

    @property
    def name(self) -> str:
        return str(self.entry.get("given_name") or self.entry["name"])

    @property
    def state(self) -> Record:
        state: Record = self.entry.get("state", {})
        return state

    @property
    def has_its_own_record(self) -> bool:
        """Its state is then on that record, and the fleet stores nothing of it."""
        return bool(self.key == self.record["id"])


@dataclass(frozen=True)
class EntryChange(Gain):
    """Sets fields of a craft's entry, such as its name. A field that is set to nothing is left out."""

    field_name: str = "state"
    amount: float = 0

    def applied_to(self, record: Record) -> Record:
        """A craft's record is its design, which play never changes."""
        return record

    def made_in(self, entry: Mapping[str, Any]) -> Record:
        return {name: value for name, value in {**entry, **self.entry}.items() if value}


REPLACEMENT = EntryChange(entry={"lost": False})


def craft_key(line_id: str, number: int) -> str:
    return f"{line_id} {number}"


def line_of(key: str) -> str:
    return key.rpartition(" ")[0]


def entries_in(fleet: Mapping[str, Any]) -> dict[str, Record]:
    return dict(fleet.get("state", {}).get("craft", {}))


def with_entries(fleet: Record, all_craft: Iterable[Craft], changed: Mapping[str, Record]) -> Record:
    """Every craft gets an entry, so that from now on no edit to the lines gives it another id or name."""
    earlier = entries_in(fleet) if fleet["individual"] else {}
    present = {each.key: dict(each.entry) for each in all_craft if not each.has_its_own_record}
    entries = earlier | present | dict(changed)
    return fleet | {"individual": True, "state": {"craft": entries}}


def without_line(fleet: Record, craft: Craft) -> Record:
    return fleet | {"units": [line for line in fleet["units"] if line["id"] != craft.line]}


def without_unchanged_craft(before: Record, after: Record) -> tuple[Record, Record]:
    """Two versions of a record, cut down so that a log does not hold a whole fleet for each hit."""
    old, new = entries_in(before), entries_in(after)
    if not (old and new and before["individual"]):
        return before, after
    return (
        with_value(before, ("state", "craft"), {key: each for key, each in old.items() if new.get(key) != each}),
        with_value(after, ("state", "craft"), {key: each for key, each in new.items() if old.get(key) != each}),
    )

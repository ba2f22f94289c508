"""What play adds to an individual's record or takes from it: money, XP and gear."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from sheets.core.clean_values import clean
from sheets.core.entries import without_id
from sheets.core.fields import Field
from sheets.core.numbers import as_exact, as_stored
from sheets.core.paths import Record
from sheets.core.schemas import schema_of


@dataclass(frozen=True)
class Gain:
    field_name: str
    amount: float
    entry: Mapping[str, Any] = field(default_factory=dict)
    """For a list, the fields that the entry is known by."""
    stays: bool = False
    """The entry stays listed when none is left."""

    @classmethod
    def read(cls, data: Mapping[str, Any]) -> "Gain":
        return cls(data["field"], data["amount"], data["entry"], data["stays"])

    def reversed(self) -> "Gain":
        return replace(self, amount=-self.amount)

    def applied_to(self, record: Record) -> Record:
        """It adds to whatever is there now, so that it can be taken back after other changes."""
        target = schema_of(record["kind"]).children.get(self.field_name)
        if target is None:
            return record
        old = record.get(self.field_name, 0)
        if target.type == "array":
            return record | {self.field_name: self._applied_to_list(old, target.item)}
        if target.type == "boolean":
            return record | {self.field_name: self.amount > 0}
        if not target.is_number:
            return record
        new = as_stored(as_exact(old) + as_exact(self.amount))
        return record | {self.field_name: max(new, target.schema["minimum"])}

    def _places(self, entries: list[Record]) -> list[int]:
        return [at for at, each in enumerate(entries) if all(each.get(k) == v for k, v in self.entry.items())]

    def _applied_to_list(self, entries: list[Record], item: Field) -> list[Record]:
        """An entry that someone has written more into is never removed."""
        places, has_quantity = self._places(entries), "quantity" in item.children
        if self.amount > 0 and not (places and has_quantity):
            return [*entries, dict(self.entry) | ({"quantity": int(self.amount)} if has_quantity else {})]
        bare = clean(item, dict(self.entry)) | {"quantity": 0}
        untouched = [at for at in places if without_id(entries[at]) | {"quantity": 0} == bare]
        if not has_quantity:
            return [each for at, each in enumerate(entries) if at not in untouched[-1:]]
        # The largest stack changes first, and none goes below zero.
        changed, left = list(entries), int(self.amount)
        for at in sorted(places, key=lambda at: (entries[at].get("quantity", 1), at), reverse=True):
            change = max(left, -entries[at].get("quantity", 1))
            changed[at], left = entries[at] | {"quantity": entries[at].get("quantity", 1) + change}, left - change
        emptied = [at for at in untouched if entries[at].get("quantity", 1) and not changed[at]["quantity"]]
        used_up = [] if self.stays else emptied
        return [each for at, each in enumerate(changed) if at not in used_up]


class NewValue(NamedTuple):
    """One field of the record, as the action under way leaves it."""

    field_name: str
    value: Any

    def applied_to(self, record: Record) -> Record:
        return record | {self.field_name: self.value}


def with_gains(record: Mapping[str, Any], gains: Iterable[Gain | NewValue]) -> Record:
    changed = dict(record)
    for gain in gains:
        changed = gain.applied_to(changed)
    return changed

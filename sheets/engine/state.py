"""How a unit stands in play. It is stored on a battle's unit or on a record, and is read before a sheet is derived."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from sheets.core.value import Amount, Ruling
from sheets.engine.effects import Effect
from sheets.engine.inputs import Schema, flag, labelled, whole

HOLDS = "holds."
"""On a sheet, it starts the key of the mark that has a condition's amount."""


@dataclass(frozen=True)
class Condition:
    """Something that holds for a while and may move stats. A rule set knows it by its id, or it brings its effects."""

    id: str
    rounds: int | None = None
    """None lasts until it is taken off."""
    amount: int = 1
    effects: tuple[Effect, ...] = ()
    traits: tuple[str, ...] = ()
    name: str = ""
    """For one that no rule set knows."""

    @classmethod
    def read(cls, data: Mapping[str, Any]) -> "Condition":
        effects = tuple(Effect.read(each, data["id"]) for each in data.get("effects", ()))
        traits = tuple(data.get("traits", ()))
        return cls(data["id"], data.get("rounds"), data.get("amount", 1), effects, traits, data.get("name", ""))

    def as_data(self) -> dict[str, Any]:
        given = {
            "name": self.name,
            "rounds": self.rounds,
            "effects": [each.as_data() for each in self.effects],
            "traits": list(self.traits),
        }
        return {"id": self.id, "amount": self.amount} | {name: value for name, value in given.items() if value}


@dataclass(frozen=True)
class UnitState:
    values: Mapping[str, int] = field(default_factory=dict)
    """The gauges that are not at their start."""
    spent: Mapping[str, int] = field(default_factory=dict)
    """A pool is kept as what it has lost, so that it follows a change in its size."""
    conditions: tuple[Condition, ...] = ()
    ties: Mapping[str, str] = field(default_factory=dict)
    """Its place at this table, such as its seat, its last target, or that it is delaying."""

    @classmethod
    def read(cls, data: Mapping[str, Any]) -> "UnitState":
        values = {key: value for key, value in data.items() if isinstance(value, int)}
        conditions = tuple(map(Condition.read, data.get("conditions", ())))
        return cls(values, data.get("spent", {}), conditions, data.get("ties", {}))

    def as_data(self) -> dict[str, Any]:
        conditions = [each.as_data() for each in self.conditions]
        parts = {"spent": dict(self.spent), "conditions": conditions, "ties": dict(self.ties)}
        return dict(self.values) | {name: part for name, part in parts.items() if part}

    def value_of(self, key: str, gauge: "Gauge") -> int:
        name = gauge.stored_as if gauge.stored_as in self.values or gauge.stored_as in self.spent else key
        return gauge.within_range(self.values.get(name, gauge.start - self.spent.get(name, 0)))


@dataclass(frozen=True)
class Gauge:
    """One value that changes in play. All are whole numbers, some with a meaning for each."""

    title: str
    most: int
    start: int
    least: int = 0
    stat: str = ""
    """The design's stat that this is the current value of."""
    labels: Mapping[int, str] = field(default_factory=dict)
    is_flag: bool = False
    is_pool: bool = False
    sort: Literal["harm", "stores", "battle"] = "harm"
    """Repair resets harm, and resupply stores. What belongs to the battle never follows an individual out of it."""
    battle_only_value: int | None = None
    """One value that belongs to the battle, though the others do not."""
    stored_as: str = ""
    """For an entry of a list, a name that stays with it when the list is reordered."""
    ruling: Ruling | None = None

    @classmethod
    def pool(cls, title: str, most: int, stat: str = "", least: int = 0, **more: Any) -> "Gauge":
        return cls(title, most, most, least, stat, is_pool=True, **more)

    @classmethod
    def flag(cls, title: str, start: bool = False, **more: Any) -> "Gauge":
        return cls(title, 1, start, is_flag=True, **more)

    @classmethod
    def of_states(cls, title: str, labels: Mapping[int, str], start: int = 0, **more: Any) -> "Gauge":
        return cls(title, max(labels), start, min(labels), labels=labels, **more)

    def is_local_at(self, value: int) -> bool:
        return self.sort == "battle" or value == self.battle_only_value

    def within_range(self, value: int) -> int:
        if self.labels:
            return value if value in self.labels else self.start
        return max(self.least, min(int(value), self.most))

    def shown(self, value: int) -> Amount:
        return bool(value) if self.is_flag else self.labels.get(value, value)

    @property
    def input(self) -> Schema:
        if self.labels:
            return labelled(self.title, {label: label for label in self.labels.values()})
        return flag(self.title) if self.is_flag else whole(self.title, self.least, self.most)

    def stored(self, typed: Any) -> int:
        return next(value for value, label in self.labels.items() if label == typed) if self.labels else int(typed)


def lasting_names(prefix: str, names: Iterable[str]) -> list[str]:
    """A `stored_as` for each entry of a list."""
    seen: Counter[str] = Counter()
    found = []
    for name in names:
        seen[name] += 1
        found.append(f"{prefix} {name}" + f" {seen[name]}" * (seen[name] > 1))
    return found


def is_edited(before: Mapping[str, Any], after: Mapping[str, Any]) -> bool:
    """Whether two versions of a record differ in more than wounds and the like."""
    return {**before, "state": None} != {**after, "state": None}

"""How a unit stands in play. It is stored on a battle's unit or on a record, and is read before a sheet is derived."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from sheets.core.value import Amount
from sheets.engine.effects import Effect
from sheets.engine.inputs import Schema, flag, labelled, whole


@dataclass(frozen=True)
class Condition:
    """Something that holds for a while and may move stats. A rule set knows it by its id, or it brings its effects."""

    id: str
    rounds: int | None = None
    """None lasts until it is taken off."""
    amount: int = 1
    effects: tuple[Effect, ...] = ()
    traits: tuple[str, ...] = ()

    @classmethod
    def read(cls, data: Mapping[str, Any]) -> "Condition":
        effects = tuple(Effect.read(each, data["id"]) for each in data.get("effects", ()))
        return cls(data["id"], data.get("rounds"), data.get("amount", 1), effects, tuple(data.get("traits", ())))

    def as_data(self) -> dict[str, Any]:
        given = {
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

    @classmethod
    def read(cls, data: Mapping[str, Any]) -> "UnitState":
        values = {key: value for key, value in data.items() if isinstance(value, int)}
        return cls(values, data.get("spent", {}), tuple(map(Condition.read, data.get("conditions", ()))))

    def as_data(self) -> dict[str, Any]:
        parts = {"spent": dict(self.spent), "conditions": [each.as_data() for each in self.conditions]}
        return dict(self.values) | {name: part for name, part in parts.items() if part}

    def value_of(self, key: str, gauge: "Gauge") -> int:
        return gauge.within_range(self.values.get(key, gauge.start - self.spent.get(key, 0)))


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

    @classmethod
    def pool(cls, title: str, most: int, stat: str = "", least: int = 0) -> "Gauge":
        return cls(title, most, most, least, stat)

    @classmethod
    def flag(cls, title: str, start: bool = False) -> "Gauge":
        return cls(title, 1, start, is_flag=True)

    @classmethod
    def of_states(cls, title: str, labels: Mapping[int, str], start: int = 0) -> "Gauge":
        return cls(title, max(labels), start, min(labels), labels=labels)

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

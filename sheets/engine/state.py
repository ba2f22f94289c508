"""How a unit stands in play. It is stored on a battle's unit or on a record, and is read before a sheet is derived."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from sheets.core.typed_data import as_data, from_data
from sheets.core.value import Amount, Ruling
from sheets.engine.effects import Effect
from sheets.engine.inputs import Schema, flag, labelled, whole
from sheets.engine.ties import Ties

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
    lasts_for_the_fight: bool = False
    """It ends with the battle, or when an hour passes."""

    @classmethod
    def read(cls, data: Mapping[str, Any]) -> "Condition":
        effects = tuple(Effect.read(each, data["id"]) for each in data.get("effects", ()))
        traits = tuple(data.get("traits", ()))
        name, for_the_fight = data.get("name", ""), data.get("lasts_for_the_fight", False)
        return cls(data["id"], data.get("rounds"), data.get("amount", 1), effects, traits, name, for_the_fight)

    def as_data(self) -> dict[str, Any]:
        given = {
            "name": self.name,
            "rounds": self.rounds,
            "lasts_for_the_fight": self.lasts_for_the_fight,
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
    ties: Ties = field(default_factory=Ties)

    @classmethod
    def read(cls, data: Mapping[str, Any], ties: type[Ties]) -> "UnitState":
        values = {key: value for key, value in data.items() if isinstance(value, int)}
        conditions = tuple(map(Condition.read, data.get("conditions", ())))
        return cls(values, data.get("spent", {}), conditions, from_data(ties, data.get("ties", {}), ("ties",)))

    def as_data(self) -> dict[str, Any]:
        conditions = [each.as_data() for each in self.conditions]
        parts = {"spent": dict(self.spent), "conditions": conditions, "ties": as_data(self.ties)}
        return dict(self.values) | {name: part for name, part in parts.items() if part}

    def value_of(self, key: str, gauge: "Gauge") -> int:
        return gauge.within_range(self.unclipped(key, gauge))

    def unclipped(self, key: str, gauge: "Gauge") -> int:
        """It may be outside the gauge, if an edit has made that smaller."""
        values, spent = self.part_for(key, gauge)
        return next(iter(values.values()), gauge.start - next(iter(spent.values()), 0))

    def part_for(self, key: str, gauge: "Gauge") -> tuple[dict[str, int], dict[str, int]]:
        """What is stored for one gauge, among the values and among the spent."""
        if (name := gauge.stored_as or key) in self.values:
            return {name: self.values[name]}, {}
        if (name := gauge.released_as or gauge.stored_as or key) in self.spent:
            return {}, {name: self.spent[name]}
        if gauge.stored_as in self.spent and not gauge.keeps_what_is_left:
            return {}, {gauge.stored_as: self.spent[gauge.stored_as]}
        # Format 1 stored every gauge under its key.
        return ({key: self.values[key]} if key in self.values else {}), {}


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
    """For an entry of a list, a key that is made from the entry's id."""
    released_as: str = ""
    """The key under which format 2 stored what a pool had spent, if that was another."""
    keeps_what_is_left: bool = False
    """For a pool such as a clip, which a larger size does not fill."""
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
        if self.least <= (whole := int(value)) <= self.most:  # Nearly always, and a simulation asks very often.
            return whole
        return max(self.least, min(whole, self.most))

    def shown(self, value: int) -> Amount:
        return bool(value) if self.is_flag else self.labels.get(value, value)

    @property
    def input(self) -> Schema:
        if self.labels:
            return labelled(self.title, {label: label for label in self.labels.values()})
        return flag(self.title) if self.is_flag else whole(self.title, self.least, self.most)

    def stored(self, typed: Any) -> int:
        return next(value for value, label in self.labels.items() if label == typed) if self.labels else int(typed)


def stored_gauges(state: Mapping[str, Any]) -> list[str]:
    """The names under which a state, as it is stored, holds a value or something spent."""
    return [*(key for key, value in state.items() if isinstance(value, int)), *state.get("spent", ())]


def is_edited(before: Mapping[str, Any], after: Mapping[str, Any]) -> bool:
    """Whether two versions of a record differ in more than wounds and the like."""
    return {**before, "state": None} != {**after, "state": None}

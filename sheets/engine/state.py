"""The conditions and gauges that a unit's state is made of. Conditions are read before a sheet is derived."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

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
    reads_as_a_pool: bool = False
    """It is told as "1 of 2", though it is not stored as a pool is."""
    stays_ruined: bool = False
    """Once play has emptied this pool, or filled this gauge of damage, a larger size leaves it so."""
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
    """The names under which a state, as it is stored, holds a value, something spent or a fleet's craft."""
    craft = (f"craft {key}" for key in state.get("craft", ()))
    return [*(key for key, value in state.items() if isinstance(value, int)), *state.get("spent", ()), *craft]


def is_edited(before: Mapping[str, Any], after: Mapping[str, Any]) -> bool:
    """Whether two versions of a record differ in more than wounds and the like."""
    return {**before, "state": None} != {**after, "state": None}


class Pool(NamedTuple):
    """What a screen draws as a bar, or as pips."""

    left: int
    most: int

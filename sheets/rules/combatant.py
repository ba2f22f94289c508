"""A unit in a battle: a frozen design, the values that change, and what can be done to it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from sheets.core.blocks import Block
from sheets.core.fields import Field
from sheets.core.value import Amount, show
from sheets.rules.builder import Campaign
from sheets.rules.inputs import Schema, flag, form_of, labelled, whole
from sheets.rules.referee import Referee

MOST_DAMAGE = 10_000_000
DAMAGE = whole("Damage", 0, MOST_DAMAGE, about="As rolled, before any DR.", example=0)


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


@dataclass(frozen=True)
class Action:
    name: str
    title: str
    run: Callable[..., None]
    """Takes the referee, and then each input by name."""
    inputs: Mapping[str, Schema] = field(default_factory=dict)
    rolls: bool = False
    is_deed: bool = False
    """Something that the unit does, which a helpless one cannot."""

    @cached_property
    def form(self) -> Field:
        return form_of(self.title, self.inputs)


@dataclass(frozen=True)
class Surroundings:
    gravity: float
    air: float
    units: Mapping[str, "Combatant"]


class Combatant:
    """A kind that can fight subclasses this as Unit, in its _combat module."""

    def __init__(self, unit: Mapping[str, Any], record: Any, campaign: Campaign, around: Surroundings) -> None:
        self.id: str = unit["id"]
        self.name: str = unit["name"]
        self.side: str = unit["side"]
        self.record, self.campaign, self.around = record, campaign, around
        self.sheet = campaign.sheet_of(self.as_affected(record))
        self.gauges = {"initiative": Gauge("Initiative", 1000, self.first_initiative(), -1000), **self.make_gauges()}
        self.values = {key: each.within_range(unit["state"].get(key, each.start)) for key, each in self.gauges.items()}

    @property
    def state(self) -> dict[str, int]:
        return {key: int(value) for key, value in self.values.items() if value != self.gauges[key].start}

    def design(self, key: str) -> int:
        return int(self.sheet.number(key))

    def put(self, key: str, value: int) -> int:
        """Keeps the value within its gauge, and gives the change."""
        before, self.values[key] = self.values[key], self.gauges[key].within_range(value)
        return self.values[key] - before

    def lose(self, key: str, amount: int) -> int:
        """Gives how much there was to lose."""
        return -self.put(key, self.values[key] - amount)

    def reading(self, key: str) -> str:
        gauge = self.gauges[key]
        return show(gauge.shown(self.values[key])) + (f" of {show(gauge.most)}" if gauge.stat else "")

    def targets(self, *kinds: str) -> dict[str, str]:
        """Other units that are still in the fight, those of other sides first."""
        others = (each for each in self.around.units.values() if each is not self and each.sheet.kind in kinds)
        return {
            each.id: each.name for each in sorted(others, key=lambda each: each.side == self.side) if not each.is_out
        }

    def marks(self) -> dict[str, int]:
        """For the blocks of the design's sheet."""
        current = {each.stat or key: self.values[key] for key, each in self.gauges.items() if key != "initiative"}
        return current | {f"spent.{key}": each.start - self.values[key] for key, each in self.gauges.items()}

    def as_affected(self, record: Any) -> Any:
        """The record under the battle's gravity and air."""
        return record

    def first_initiative(self) -> int:
        return 0

    def make_gauges(self) -> dict[str, Gauge]:
        raise NotImplementedError

    def actions(self) -> Sequence[Action]:
        """The first is the hit."""
        raise NotImplementedError

    def derived(self) -> dict[str, Amount]:
        """Current values that follow from the gauges."""
        return {}

    @property
    def vitals(self) -> str:
        """A few words for the initiative list."""
        raise NotImplementedError

    @property
    def conditions(self) -> list[str]:
        return []

    @property
    def is_out(self) -> bool:
        return False

    @property
    def is_helpless(self) -> bool:
        return self.is_out

    def redrawn(self, block: Block) -> Sequence[Block]:
        """A block of the design's sheet as it should read now."""
        return [block]

    def settle(self, corrected: Collection[str] = ()) -> None:
        """Brings the other values into line with those that were corrected by hand."""

    def end_round(self, referee: Referee) -> None:
        pass

    def roll_initiative(self, referee: Referee) -> None:
        pass

    def pass_hours(self, referee: Referee, hours: int) -> None:
        pass


def named(*conditions: tuple[object, str]) -> list[str]:
    return [name for holds, name in conditions if holds]

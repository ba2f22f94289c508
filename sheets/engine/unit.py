"""A unit in a battle: a frozen design, the values that change, and what can be done to it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from sheets.core.blocks import Block
from sheets.core.value import Amount, show
from sheets.core.words import capitalised
from sheets.engine.action import Action
from sheets.engine.campaign import Campaign
from sheets.engine.inputs import whole
from sheets.engine.referee import Referee
from sheets.engine.state import Condition, Gauge, UnitState

MOST_DAMAGE = 10_000_000
DAMAGE = whole("Damage", 0, MOST_DAMAGE, about="As rolled, before any DR.", example=0)


class Combatant:
    """A kind that can fight subclasses this, and names the subclass in its rules."""

    def __init__(
        self, unit: Mapping[str, Any], record: Any, campaign: Campaign, table: Mapping[str, "Combatant"]
    ) -> None:
        self.id: str = unit["id"]
        self.name: str = unit["name"]
        self.side: str = unit["side"]
        self.record, self.campaign, self.table = record, campaign, table
        self.take_state(UnitState.read(unit["state"]))

    def take_state(self, state: UnitState) -> None:
        """Its conditions shape the sheet, and the sheet sizes the gauges."""
        self.conditions = state.conditions
        self.sheet = self.campaign.sheet_of(self.record, state.conditions)
        self.gauges = {"initiative": Gauge("Initiative", 1000, self.first_initiative(), -1000), **self.make_gauges()}
        self.values = {key: state.value_of(key, gauge) for key, gauge in self.gauges.items()}

    @property
    def changed_values(self) -> dict[str, int]:
        return {key: int(value) for key, value in self.values.items() if value != self.gauges[key].start}

    @property
    def state(self) -> UnitState:
        changed = self.changed_values
        spent = {key: self.gauges[key].start - changed[key] for key in changed if self.gauges[key].stat}
        return UnitState({key: value for key, value in changed.items() if key not in spent}, spent, self.conditions)

    def set_conditions(self, conditions: Iterable[Condition]) -> None:
        self.take_state(replace(self.state, conditions=tuple(conditions)))

    def finish_round(self, referee: Referee) -> None:
        """Durations count down before the rest of the upkeep."""
        if any(each.rounds for each in self.conditions):
            for ended in (each for each in self.conditions if each.rounds == 1):
                referee.say(f"{self.title_of(ended)} ends.")
            lasting = (each for each in self.conditions if each.rounds != 1)
            self.set_conditions(replace(each, rounds=each.rounds and each.rounds - 1) for each in lasting)
        self.end_round(referee)

    def title_of(self, condition: Condition) -> str:
        return capitalised(condition.id.replace("_", " "))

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
        others = (each for each in self.table.values() if each is not self and each.sheet.kind in kinds)
        return {
            each.id: each.name for each in sorted(others, key=lambda each: each.side == self.side) if not each.is_out
        }

    def marks(self) -> dict[str, int]:
        """For the blocks of the design's sheet."""
        current = {each.stat or key: self.values[key] for key, each in self.gauges.items() if key != "initiative"}
        return current | {f"spent.{key}": each.start - self.values[key] for key, each in self.gauges.items()}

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
    def statuses(self) -> list[str]:
        """Words for the screen. No rule reads them."""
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

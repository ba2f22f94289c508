"""What the whole table does: the end of a round, initiative, and the passing of time."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.core.schemas import schema_of
from sheets.core.value import given, show
from sheets.core.words import counted
from sheets.engine.action import Action
from sheets.engine.inputs import like, whole
from sheets.engine.referee import Referee
from sheets.engine.unit import Combatant
from sheets.systems.battle.units import SURROUNDINGS, by_initiative

TABLE_FIELDS = ("round", *SURROUNDINGS)
"""The fields of a battle that these actions change."""


class Upkeep:
    def __init__(self, battle: Record, units: Mapping[str, Combatant]) -> None:
        self._battle, self._units = battle, units
        self.changes: dict[str, Any] = {}

    def actions(self) -> Sequence[Action]:
        fields = schema_of("battle").children
        conditions = {
            name: like(fields[name], fields[name].title, fields[name].description) | {"default": self._battle[name]}
            for name in SURROUNDINGS
        }
        return [
            Action("end-round", "End the round", self._end_round, rolls=True),
            Action("initiative", "Roll initiative", self._roll_initiative, rolls=True),
            Action("conditions", "Set gravity and air", self._set_conditions, conditions),
            Action("wait", "Let hours pass", self._wait, {"hours": whole("Hours", 1, 100_000, example=24)}),
        ]

    def _each_unit(self, referee: Referee, act: Callable[[Combatant], None]) -> None:
        for unit in by_initiative(self._units):
            start = len(referee.steps)
            act(unit)
            referee.steps[start:] = [f"{unit.name}: {step}" for step in referee.steps[start:]]

    def _end_round(self, referee: Referee) -> None:
        self._each_unit(referee, lambda unit: unit.finish_round(referee))
        self.changes["round"] = self._battle["round"] + 1
        referee.say(f"Round {self.changes['round']} begins.")

    def _roll_initiative(self, referee: Referee) -> None:
        self._each_unit(referee, lambda unit: None if unit.is_out else unit.roll_initiative(referee))
        if not referee.steps:
            raise Refusal("Only d20 characters roll initiative. Fighters act on 0, and the rest are set by hand.")

    def _set_conditions(self, referee: Referee, gravity: float, air: float) -> None:
        self.changes |= {"gravity": gravity, "air": air}
        referee.say(f"Gravity is {show(given(gravity, '').amount)} G, and air {show(given(air, '').amount)}.")

    def _wait(self, referee: Referee, hours: int) -> None:
        referee.say(f"{counted(hours, 'hour')} later.")
        self._each_unit(referee, lambda unit: unit.pass_hours(referee, hours))


def usual_surroundings(kinds: Iterable[str]) -> dict[str, float]:
    """A battle of capital ships and fighters alone is in space."""
    return {"gravity": 0, "air": 0} if set(kinds) - {"fighter"} == {"capital_ship"} else {}


def heading_of(battle: Record) -> str:
    gravity, air = (show(given(battle[key], "").amount) for key in SURROUNDINGS)
    return f"Round {battle['round']} · {gravity} G · {f'air {air}' if battle['air'] else 'vacuum'}"

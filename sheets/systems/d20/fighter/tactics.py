"""How a fighter fights in a simulation."""

from functools import partial
from typing import Any

from sheets.core.dice import Dice
from sheets.engine.referee import Referee
from sheets.engine.tactics import Battery, Deed, Distance, Tactics
from sheets.systems.d20.attacks.armed import Armed
from sheets.systems.d20.capital.tactics import IN_SPACE, section_struck
from sheets.systems.d20.fighter.attacks import FighterUnit
from sheets.systems.d20.fighter.ground_attacks import defense_against_strafing, strafe
from sheets.systems.d20.fighter.odds import mean_boxes

_BOX_ON_THE_GROUND = float(Dice.of(1, 10).average)


class _Cannon(Battery):
    def __init__(self, unit: FighterUnit, hexes: int) -> None:
        self._unit, self._hexes, self.weapons = unit, hexes, len(unit.view.cannon)
        self._never_run_out = all(f"{key}.ammo" not in unit.values for key in unit.view.cannon)
        self._always_ready = unit.ready_cannon(hexes) if self._never_run_out else None

    def worth(self, foe: Any) -> float:
        if isinstance(foe, Armed):
            defense = defense_against_strafing(foe)
            return _BOX_ON_THE_GROUND * max(
                mean_boxes(each, each.ranges[1], defense, 0) for each in self._unit.view.cannon.values()
            )
        defense, dr = foe.figure("defensive_value"), foe.figure("dr")
        return sum(mean_boxes(each, self._hexes, defense, dr) for each in self._unit.ready_cannon(self._hexes))

    def is_spent(self) -> bool:
        return not self._never_run_out and not self._unit.ready_cannon(0)

    def declare(self, referee: Referee, foe: Any, round_number: int) -> Deed | None:
        unit = self._unit
        if isinstance(foe, Armed):
            return partial(strafe, unit, referee, foe.id, (), False, unit.ready_cannon(0)[0].key)
        cannon = self._always_ready or unit.ready_cannon(self._hexes)
        return partial(unit.volley, referee, cannon, foe, self._hexes, section_struck(referee, foe)) if cannon else None


def fighter(unit: FighterUnit, apart: Distance) -> Tactics:
    unread = (each["name"] for at, each in enumerate(unit.record["weapons"]) if f"weapons.{at}" not in unit.view.cannon)
    left_out = [*unread, *(key for key in ("missiles", "torpedoes") if key in unit.view.stores)]
    told = "Each of a fighter's crew fires one cannon a round, whatever its arc. It strafes a foe on the ground."
    return Tactics([_Cannon(unit, apart.hexes)] if unit.view.cannon else [], [IN_SPACE, told], left_out)

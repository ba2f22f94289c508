"""How a ship fights in a simulation."""

from dataclasses import replace
from functools import partial

from sheets.engine.referee import Referee
from sheets.engine.tactics import Battery, Deed, Distance, Tactics
from sheets.systems.d20.attacks.tactics import vehicle
from sheets.systems.d20.attacks.target import Target
from sheets.systems.d20.naval.combat import NavalUnit
from sheets.systems.d20.naval.gunnery import DAMAGE_PER_PIP


class _NavalGun(Battery):
    def __init__(self, unit: NavalUnit, path: str, hexes: int) -> None:
        self._unit, self._path, self._hexes = unit, path, hexes

    def worth(self, foe: Target) -> float:
        accuracy, damage = (self._unit.sheet.dice(f"{self._path}.{key}") for key in ("accuracy_die", "damage_die"))
        can_hit = isinstance(foe, NavalUnit) and accuracy.maximum + foe.figure("size_bonus") > self._hexes
        return DAMAGE_PER_PIP * float(damage.average) if can_hit else 0

    def is_spent(self) -> bool:
        return not self._unit.values[f"{self._path}.hp"]

    def declare(self, referee: Referee, foe: Target, round_number: int) -> Deed:
        self._unit.refresh()
        return partial(self._unit.fire, referee, self._hexes, foe.id, "hull", self._path)


def ship(unit: NavalUnit, apart: Distance) -> Tactics:
    guns = [_NavalGun(unit, path, apart.hexes) for path in unit.view.guns]
    mounted = vehicle(unit, apart)
    told = "Ships stay on the surface at one distance, and aim at each other's hulls until one sinks."
    return replace(mounted, batteries=[*guns, *mounted.batteries], assumptions=[told])

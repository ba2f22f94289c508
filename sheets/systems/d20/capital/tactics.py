"""How a capital ship fights in a simulation."""

from collections.abc import Sequence
from typing import Any

from sheets.engine.referee import Referee
from sheets.engine.tactics import Battery, Deed, Distance, Tactics
from sheets.systems.d20.capital import hull
from sheets.systems.d20.capital.attacks import CapitalShipUnit
from sheets.systems.d20.capital.guns import Gun
from sheets.systems.d20.capital.hull import SectionName
from sheets.systems.d20.fighter.odds import mean_boxes
from sheets.systems.d20.fighter.spacecraft import Spacecraft

_FORWARD: tuple[SectionName, ...] = ("front_left", "front", "front_right")
IN_SPACE = (
    "Craft stay at one distance and all fire at once. Capital ships are bow to bow, and each counts as moving at its "
    "current forward thrust. A hit strikes one of the three forward sections at random."
)
_OUT = "A capital ship is out when it is a hulk, has no crewed bridge or can never fire again."


def section_struck(referee: Referee, foe: object) -> SectionName:
    if not isinstance(foe, CapitalShipUnit):
        return "front"
    return _FORWARD[referee.roll(len(_FORWARD), "for the section", None) - 1]


def _speed_of(foe: Any) -> int:
    return foe.ship.thrust("rear") if isinstance(foe, CapitalShipUnit) else int(foe.speed)


class _Guns(Battery):
    def __init__(self, unit: CapitalShipUnit, guns: Sequence[Gun], hexes: int) -> None:
        self._unit, self._guns, self._hexes, self.weapons = unit, guns, hexes, len(guns)

    def worth(self, foe: Any) -> float:
        if not isinstance(foe, Spacecraft):
            return 0
        return sum(self._mean(gun, foe) for gun in self._guns)

    def _mean(self, gun: Gun, foe: Any) -> float:
        if gun.cannon:
            return mean_boxes(gun.cannon, self._hexes, foe.figure("defensive_value"), foe.figure("dr"))
        assert gun.damage
        to_beat = self._unit.ship.to_beat(gun, self._hexes, _speed_of(foe))
        # A foe that is out of reach now may be slowed later.
        return max(hull.HIGHEST_ROLL - to_beat, 0.01) / hull.HIGHEST_ROLL * float(gun.damage.average)

    def is_spent(self) -> bool:
        return all(map(self._unit.ship.why_it_can_never_fire, self._guns))

    def declare(self, referee: Referee, foe: Any, round_number: int) -> Deed | None:
        unit, hexes = self._unit, self._hexes
        speed = 0 if self._guns[0].cannon else _speed_of(foe)  # It is slow to work out, and no cannon needs it.
        shots = [
            (gun, unit.ship.fire(gun, hexes, speed))
            for gun in self._guns
            if not unit.why_it_holds_fire(gun, hexes, speed)
        ]

        def fire() -> None:
            dealt = [
                unit.shoot(referee, gun, hexes, to_beat, foe, section_struck(referee, foe))
                for gun, to_beat in shots
                if not foe.is_out
            ]
            foe.after_shots(referee, dealt)

        return fire if shots else None


def capital_ship(unit: CapitalShipUnit, apart: Distance) -> Tactics:
    design = unit.ship.design
    unread = (gun.name for guns in design.guns.values() for gun in guns if gun not in unit.armament)
    batteries = [_Guns(unit, design.capital_guns, apart.hexes)] if design.capital_guns else []
    batteries += [_Guns(unit, [turret], apart.hexes) for turret in design.turrets]
    return Tactics(batteries, [IN_SPACE, _OUT], list(unread), lambda: not unit.ship.has_bridge())

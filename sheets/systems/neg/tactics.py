"""How a Neg character fights in a simulation."""

from functools import partial

from sheets.engine.referee import Referee
from sheets.engine.tactics import Battery, Deed, Tactics
from sheets.systems.neg.attacks import blow_with
from sheets.systems.neg.combat import Unit
from sheets.systems.neg.odds import blow_odds

_ASSUMED = (
    "Neg characters make one plain attack in each second that they act, with the weapon that deals the most past "
    "armor. Everyone is within reach, ties act together, and a critical miss costs nothing more."
)


class _Weapons(Battery):
    def __init__(self, unit: Unit) -> None:
        self._unit, self.weapons = unit, len(unit.weapons)
        self._best: dict[int, tuple[float, str]] = {}

    def _choice(self, foe: Unit) -> tuple[float, str]:
        if id(foe.record) not in self._best:
            self._best[id(foe.record)] = max((self._mean(key, foe), key) for key in self._unit.weapons)
        return self._best[id(foe.record)]

    def _mean(self, key: str, foe: Unit) -> float:
        blow = blow_with(self._unit.sheet, key, self._unit.weapons[key])
        hit, mean = blow_odds(blow, foe.design("defense"))
        armor = foe.design(f"{'pierced_armor' if blow.is_armor_piercing else 'armor'}.{blow.type}")
        return float(max(mean - hit * armor, mean / 100))  # An open roll can get past any armor.

    def worth(self, foe: Unit) -> float:
        return self._choice(foe)[0]

    def declare(self, referee: Referee, foe: Unit, round_number: int) -> Deed:
        return partial(self._unit.attack, referee, self._choice(foe)[1], foe.id)


def character(unit: Unit, feet: int) -> Tactics:
    unit.refuse_without_health()
    left_out = [
        *["abilities"] * bool(unit.record["abilities"]),
        *["automatic fire"] * any(each["automatic"] for each in unit.weapons.values()),
    ]
    return Tactics([_Weapons(unit)] * bool(unit.weapons), [_ASSUMED], left_out)

"""How a Neg character fights in a simulation."""

from functools import partial

from sheets.engine.referee import Referee
from sheets.engine.tactics import BestWeapon, Deed, Distance, Tactics
from sheets.systems.neg.attacks import blow_with
from sheets.systems.neg.combat import NegUnit
from sheets.systems.neg.odds import blow_odds

_ASSUMED = (
    "Neg characters make one plain attack in each second that they act, with the weapon that deals the most past "
    "armor. Everyone is within reach, ties act together, and a critical miss costs nothing more."
)


class _Weapons(BestWeapon):
    unit: NegUnit

    def mean(self, key: str, foe: NegUnit) -> float:
        blow = blow_with(self.unit.sheet, key, self.unit.weapons[key])
        hit, mean = blow_odds(blow, foe.defense_against_blow(blow))
        armor = foe.armor_against(blow.type, blow.is_armor_piercing)
        return float(max(mean - hit * armor, mean / 100))  # An open roll can get past any armor.

    def declare(self, referee: Referee, foe: NegUnit, round_number: int) -> Deed:
        return partial(self.unit.attack, referee, self.choice(foe)[1], foe.id)


def character(unit: NegUnit, apart: Distance) -> Tactics:
    unit.refuse_without_health()
    left_out = [
        *(["abilities"] if unit.record["abilities"] else []),
        *(["automatic fire"] if any(each["automatic"] for each in unit.weapons.values()) else []),
    ]
    return Tactics([_Weapons(unit)] if unit.weapons else [], [_ASSUMED], left_out)

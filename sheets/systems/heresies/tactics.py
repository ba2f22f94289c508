"""How a Heresies character fights in a simulation."""

from functools import partial

from sheets.core.distribution import mean_damage
from sheets.core.errors import Refusal
from sheets.engine.referee import Referee
from sheets.engine.tactics import BestWeapon, Deed, Distance, Tactics
from sheets.systems.heresies.attacks import HeresiesUnit
from sheets.systems.heresies.charts import chance_to_strike

_ASSUMED = (
    "Heresies characters all act at once and within reach, with the weapon that deals the most to one target. An empty "
    "gun takes a round to top up. Nobody stops to put out a fire. One with no Blood left, or knocked out, is out."
)


class _Weapons(BestWeapon):
    unit: HeresiesUnit

    def mean(self, key: str, foe: HeresiesUnit) -> float:
        sheet, ac = self.unit.sheet, "ac_against_power" if "power" in self.unit.weapons[key]["traits"] else "ac"
        chance = chance_to_strike(sheet, key, foe.figure(ac), foe.figure("blast_save"))
        return float(chance.amount * mean_damage(sheet.dice(f"{key}.damage")))

    def declare(self, referee: Referee, foe: HeresiesUnit, round_number: int) -> Deed:
        key = self.choice(foe)[1]
        if self.unit.values.get(f"{key}.ammo_die") == 0:
            return partial(self.unit.reload, referee, key)
        return partial(self.unit.attack, referee, key, foe.id)


def character(unit: HeresiesUnit, apart: Distance) -> Tactics:
    if not unit.sheet.stats["blood"].applies:
        raise Refusal(f"{unit.name} has no Blood typed in, so nothing could end the fight.")
    left_out = [
        *(["psychic powers"] if unit.record["powers"] else []),
        *(["Autofire"] if any("autofire" in each["traits"] for each in unit.weapons.values()) else []),
    ]
    return Tactics([_Weapons(unit)] if unit.weapons else [], [_ASSUMED], left_out, lambda: not unit.values["blood"])

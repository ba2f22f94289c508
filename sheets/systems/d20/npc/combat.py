"""An NPC in play."""

from collections.abc import Iterator
from dataclasses import replace

from sheets.core.words import listed
from sheets.systems.d20.attacks.weapon import Routines, Weapon, weapon_at
from sheets.systems.d20.creature.unit import Creature


class Unit(Creature):
    def make_weapons(self) -> Iterator[Weapon]:
        yield from super().make_weapons()
        for at, each in enumerate(self.record["weapons"]):
            key = f"weapons.{at}"
            sort = {"is_melee": not each["ranged"], "is_touch": each["touch"], "is_nonlethal": each["nonlethal"]}
            weapon = weapon_at(self.sheet, key, each["name"], effect=each["effect"], **sort)
            yield replace(weapon, single=self.design(f"{key}.attack"))

    def routines(self) -> Routines:
        together: dict[int, list[Weapon]] = {}
        for at, each in enumerate(self.record["weapons"]):
            if each["routine"] and not each["ranged"]:
                together.setdefault(each["routine"], []).append(self.weapons[f"weapons.{at}"])
        return {
            f"routine_{number}": (listed(each.name for each in weapons), weapons)
            for number, weapons in together.items()
            if len(weapons) > 1
        }

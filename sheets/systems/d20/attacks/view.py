"""The weapons of a ground unit, and their clips."""

from collections.abc import Iterable, Mapping, Sequence

from sheets.core.entries import numbered
from sheets.core.stat import Stat
from sheets.engine.rolls import Roll, dice_rolls
from sheets.engine.state import Gauge
from sheets.engine.view import kept_with_the_sheet
from sheets.systems.battle.view import CombatantView
from sheets.systems.d20.attacks import rulings
from sheets.systems.d20.attacks.weapon import Weapon, firearms_of


class ArmedView(CombatantView):
    @kept_with_the_sheet
    def weapons(self) -> Mapping[str, Weapon]:
        return {each.key: self.in_hand(each) for each in self.make_weapons()}

    @kept_with_the_sheet
    def attack_stats(self) -> Sequence[Stat]:
        return [stat for key, stat in self.sheet.stats.items() if key.endswith((".attack", "turret_attack"))]

    @kept_with_the_sheet
    def dice_rolls(self) -> Mapping[str, Roll]:
        return dice_rolls(self.sheet)

    def in_hand(self, weapon: Weapon) -> Weapon:
        """Gives the weapon with any qualities that its user lends it, such as a monk's ki strike."""
        return weapon

    def make_weapons(self) -> Iterable[Weapon]:
        return firearms_of(self.record, self.sheet, self.campaign)

    def weapon_gauges(self) -> dict[str, Gauge]:
        guns = [each for each in self.weapons.values() if each.firearm_id]
        return {
            gun.clip: Gauge.pool(
                f"{gun.name} ammo",
                self.figure(f"{gun.key}.clip"),
                f"{gun.key}.clip",
                sort="stores",
                stored_as=self.key_of_rounds_in(gun),
                released_as=released_as,
                keeps_what_is_left=True,
                ruling=rulings.GEAR_AMMUNITION,
            )
            for gun, released_as in zip(guns, numbered(f"ammo {each.firearm_id}" for each in guns), strict=True)
        }

    def key_of_rounds_in(self, gun: Weapon) -> str:
        """A gun that is slung under another is a part of that one's entry."""
        _, place, *part = gun.key.split(".")
        return key_of_rounds(self.record["firearms"][int(place)]["id"], *part)


def key_of_rounds(entry_id: str, *part: str) -> str:
    return " ".join(["rounds", entry_id, *part])

"""An NPC in play."""

from collections.abc import Iterator
from dataclasses import replace

from sheets.core.panels import Panel
from sheets.core.words import listed
from sheets.engine.controls import AttackFigures, Control
from sheets.engine.referee import Referee
from sheets.systems.battle.combatant import Combatant
from sheets.systems.d20.attacks.weapon import Routines, Weapon
from sheets.systems.d20.creature.unit import Creature
from sheets.systems.d20.creature.view import NO_FULL_ATTACK
from sheets.systems.d20.npc.view import NpcView
from sheets.systems.d20.powers.items import items_of
from sheets.systems.d20.powers.special_abilities import special_abilities_of
from sheets.systems.d20.powers.usable import Usable
from sheets.systems.d20.shelves import OF_AN_NPC
from sheets.systems.d20.talents import talents_of


class NpcUnit(Creature):
    VIEW = NpcView
    view: NpcView
    SHELVES = OF_AN_NPC
    PURSE = "money"

    def usables(self) -> list[Usable]:
        return [*special_abilities_of(self.record, self.sheet, self.campaign), *items_of(self, self.view.consumables)]

    def controls(self) -> Iterator[Control]:
        yield from super().controls()
        for at, each in enumerate(self.record["weapons"]):
            if each["automatic"] and (damage := self.sheet.stats[f"weapons.{at}.damage"]).applies:
                extra = f"plus {each['extra_damage']}" if "extra_damage" in each else ""
                about = ", ".join(filter(None, ["no attack roll", each.get("energy"), extra, each["effect"]]))
                yield Control(
                    Panel.ATTACKS,
                    each["name"],
                    damage.figure,
                    "roll",
                    {"stat": damage.key},
                    about=about,
                    attack=AttackFigures(damage=damage.figure, details=(about,)),
                    rolls_at_once=True,
                )

    def save(self, referee: Referee, key: str, dc: int, more: int = 0, source: Combatant | None = None) -> bool:
        if key not in self.record["lacks_saves"]:
            return super().save(referee, key, dc, more, source)
        referee.note(self, "{unit} has no {save} save, and fails.", save=key.capitalize())
        return False

    def routines(self) -> Routines:
        if NO_FULL_ATTACK in self.sheet.traits:
            return {}
        together: dict[int, list[Weapon]] = {}
        for at, each in enumerate(self.record["weapons"]):
            if each["routine"] and not (each["ranged"] or each["automatic"]):
                together.setdefault(each["routine"], []).append(self.weapons[f"weapons.{at}"])
        routines = {
            f"routine_{number}": (listed(each.name for each in weapons), weapons)
            for number, weapons in together.items()
            if len(weapons) > 1
        }
        if pair := talents_of(self.sheet).paired_weapons:
            lines = (self.sheet.series(f"two_weapons.{hand}") for hand in ("main", "off"))
            both = [replace(self.weapons[key], attacks=line) for key, line in zip(pair, lines, strict=True)]
            return {"two_weapons": ("Two weapons", both), **routines}
        return routines

"""A Heresies character's actions and rolls."""

from collections.abc import Mapping, Sequence

from sheets.core.panels import Panel
from sheets.core.stat import Stat
from sheets.engine.action import Action, Shortcut, When, Who
from sheets.engine.inputs import (
    Schema,
    UnitRole,
    amount_input,
    choice,
    flag,
    one_unit,
    rare,
    whole,
)
from sheets.engine.rolls import Roll, dice_rolls, plain_die
from sheets.systems.battle.aim import targets_for
from sheets.systems.battle.combatant import DAMAGE, MOST_DAMAGE
from sheets.systems.battle.heal_action import heal_action
from sheets.systems.battle.rewards import reward_actions
from sheets.systems.heresies import odds, rulings
from sheets.systems.heresies.shelves import SHELVES
from sheets.systems.heresies.view import HeresiesView
from sheets.systems.heresies.wounds import TWO_DICE, WoundedHeresiesUnit

_HIT = {
    "damage": DAMAGE,
    "shock": rare(flag("Shock", "It stuns, taking only Guts.")),
    "flame": rare(choice("Flame die", [f"d{each}" for each in odds.LADDER], "For a Flame weapon.")),
    "flame_roll": rare(whole("It showed", 1, 20, about="The bare Flame die, if it is not the damage.")),
}
_FIRST_AID = {
    "check": whole("Skill check", -20, 100, about="The healer's 2d6 total. Supplies need none."),
    "supplies": flag("Medical supplies"),
}


class HeresiesBody(WoundedHeresiesUnit):
    VIEW = HeresiesView
    SHELVES = SHELVES
    PURSE = "credits"
    view: HeresiesView
    VITALS = ("guts", "blood")
    RULINGS = (rulings.ATTACKS, rulings.DICE_ORDER, rulings.PLASMA)
    DEFENSES = ("ac", "ac_against_power")

    def marks(self) -> dict[str, int]:
        left = {at: self.values.get(f"weapons.{at}.ammo_die", 0) for at in range(len(self.record["weapons"]))}
        return super().marks() | {
            f"spent.{at}.{sides}": sides > die for at, die in left.items() for sides in odds.LADDER
        }

    def hit_inputs(self) -> Mapping[str, Schema]:
        return _HIT

    def actions(self) -> Sequence[Action]:
        healer = {}
        if people := targets_for(self, HeresiesBody):
            healer["healer"] = one_unit("Healer", people, UnitRole.HELPER, "Her best medical skill is rolled.")
        healing = {
            "amount": amount_input("Amount", MOST_DAMAGE, "A number, or dice.", example="1"),
            "pool": choice("Of", ["guts", "blood"], default="guts"),
        }
        return [
            heal_action(
                "Regain Guts or Blood",
                self.heal,
                healing,
                is_available=lambda: not self.is_out and not self.changed_values.keys().isdisjoint(("guts", "blood")),
            ),
            Action(
                "bleed",
                "Start bleeding out",
                self.bleed,
                when=When.AFFECTED,
                by=Who.PLAYER,
                is_available=lambda: not (self.is_out or self.values["bleeding"]),
            ),
            Action(
                "first-aid",
                "Receive first aid",
                self.first_aid,
                healer | _FIRST_AID,
                when=When.HURT,
                by=Who.PLAYER,
                rolls=True,
                is_available=lambda: bool(self.values["bleeding"]),
            ),
            Action(
                "rest",
                "Rest for a night",
                self.rest,
                when=When.BETWEEN_FIGHTS,
                by=Who.PLAYER,
                rolls=self.is_burning_or_bleeding,
                takes_hours=True,
                shortcut=Shortcut.REST,
                is_available=lambda: not self.is_out,
            ),
            Action(
                "extinguish",
                "Put out the fire",
                self.extinguish,
                when=When.IN_A_TURN,
                by=Who.PLAYER,
                is_available=lambda: bool(self.values["burning"]),
            ),
            *reward_actions(self, "credits"),
        ]

    def rolls(self) -> Mapping[str, Roll]:
        stats = self.sheet.stats
        saves = (stat for key, stat in stats.items() if key.startswith("saves."))
        checks = (stat for key, stat in stats.items() if key.endswith(".check"))
        attacks = (stat for key, stat in stats.items() if key.endswith(".attack"))
        return (
            {
                each.key: Roll(each.title, each, plain_die(20), True, True, f"{each.title[:3]} save", is_a_save=True)
                for each in saves
            }
            | {
                each.key: Roll(
                    each.title.removesuffix(": check"), each, TWO_DICE, True, check_panel=Panel.TRAINED_SKILLS
                )
                for each in checks
            }
            | {each.key: Roll(each.title, each, plain_die(20)) for each in attacks}
            | dice_rolls(self.sheet)
        )

    def at_a_glance(self) -> Mapping[str, Stat | None]:
        saves = {roll.short: roll.stat for roll in self.rolls().values() if roll.is_a_save}
        return {"AC": self.sheet.stats["ac"], **saves}

"""A Neg character in play."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from sheets.core.panels import Panel
from sheets.core.stat import Stat
from sheets.engine.action import Action
from sheets.engine.controls import Control
from sheets.engine.inputs import (
    amount_input,
)
from sheets.engine.referee import Referee
from sheets.engine.rolls import Roll, dice_rolls
from sheets.systems.battle.combatant import MOST_DAMAGE
from sheets.systems.battle.heal_action import heal_action
from sheets.systems.battle.rewards import reward_actions
from sheets.systems.neg import rulings
from sheets.systems.neg.attacker import NegAttacker
from sheets.systems.neg.guard import MOST_TURNS_BRACED
from sheets.systems.neg.open_rolls import roll_open
from sheets.systems.neg.push_actions import pushing_actions
from sheets.systems.neg.saved_actions import take_saved_action, waiting_actions
from sheets.systems.neg.shelves import SHELVES
from sheets.systems.neg.stances import stance_actions
from sheets.systems.neg.stats import (
    can_be_braced,
)
from sheets.systems.neg.ties import Stance


class NegUnit(NegAttacker):
    SHELVES = SHELVES
    PURSE = "money"
    RULINGS = (
        rulings.ATTACKS,
        rulings.CRITICALS,
        rulings.DAMAGE,
        rulings.ARMOR,
        rulings.BRACE,
        rulings.BLOCK,
        rulings.WAITING,
    )

    @property
    def seconds(self) -> Sequence[int]:
        return sorted(set(self.record["seconds"])) or (1,)

    @property
    def has_initiative(self) -> bool:
        """Combat sense is the initiative, and nothing is rolled."""
        return True

    def actions(self) -> Sequence[Action]:
        healing = {"amount": amount_input("Health", MOST_DAMAGE, "A number, or dice.", example="1")}
        return [
            *self.attack_actions(),
            *stance_actions(self),
            heal_action("Regain health", self._heal, healing, is_available=lambda: "health" in self.changed_values),
            *pushing_actions(self),
            *waiting_actions(self),
            *reward_actions(self, "money"),
        ]

    def controls(self) -> Iterator[Control]:
        yield from super().controls()
        blocking = f"stops {self.ties.block_stops:,}" if self.ties.stance is Stance.BLOCK else ""
        yield Control(Panel.USES, "Dodge, parry or block", blocking, "defend", asks=True)
        if any(map(can_be_braced, self.weapons.values())):
            turns = self.ties.turns_braced
            yield Control(
                Panel.USES, "Brace", f"{turns}/{MOST_TURNS_BRACED}" if turns else "", "brace", is_highlighted=turns > 0
            )
        yield Control(Panel.USES, "Position", self.reading("position"), "move", asks=True)

    def rolls(self) -> Mapping[str, Roll]:
        stats = self.sheet.stats
        rolls = {}
        for key, stat in stats.items():
            if key.startswith("adjustments."):
                rolls[key] = Roll(stat.title, stat, roll_open, True, check_panel=Panel.ABILITY_CHECKS)
            elif key in ("initiative", "psychic_attack"):
                rolls[key] = Roll(stat.title, stat, roll_open, True)
        for key, stat in stats.items():
            if key.endswith(".total"):
                rolls[key] = Roll(
                    stat.title.removesuffix(": total"), stat, roll_open, True, check_panel=Panel.TRAINED_SKILLS
                )
        attacks = (stats[f"{key}.attack"] for key in self.weapons)
        return rolls | {stat.key: Roll(stat.title, stat, roll_open) for stat in attacks} | dice_rolls(self.sheet)

    def at_a_glance(self) -> Mapping[str, Stat | None]:
        stats = (self.sheet.stats[key] for key in ("defense", "psychic_defense", "armor.physical", "armor.energy"))
        return {stat.title: stat for stat in stats}

    def takes_a_saved_action(self, referee: Referee) -> bool:
        return take_saved_action(self, referee)

    def begin_turn(self, referee: Referee) -> None:
        ties = self.ties
        if ties.stance or ties.maneuver:
            self.ties = replace(ties, stance=None, parries_with=None, block_stops=0, maneuver=None, feet_charged=0)
        if ties.saved or ties.acted_on_race_roll is not None:
            self.ties = replace(self.ties, saved=None, acted_on_race_roll=None)
        if ties.saved and not self.is_out:
            referee.note(self, "The action that was kept back is lost.")

    def end_round(self, referee: Referee) -> None:
        if not self.table.turn or self.is_out:  # No turn will come to end what it was doing.
            self.begin_turn(referee)

    def end_fight(self, referee: Referee) -> None:
        super().end_fight(referee)
        self.ties = replace(self.ties, turns_braced=0, saved=None, acted_on_race_roll=None)

    def rest(self, referee: Referee) -> None:
        super().rest(referee)
        referee.note(self, "{unit} rests for a night. The rules give no healing for it, so the GM says how much.")

    def _heal(self, referee: Referee, amount: int) -> None:
        referee.healed(self, self.put("health", self.values["health"] + amount))

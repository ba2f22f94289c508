"""A character or an NPC in play."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import ClassVar

from msgspec import structs

from sheets.core.dice import Dice
from sheets.core.panels import Panel
from sheets.core.stat import Stat
from sheets.core.value import show
from sheets.engine.action import Action
from sheets.engine.controls import AttackFigures, Control
from sheets.engine.events import Manner
from sheets.engine.inputs import (
    Schema,
    amount_input,
    choice,
    flag,
    rare,
    whole,
)
from sheets.engine.referee import Referee
from sheets.engine.rolls import Roll
from sheets.engine.state import Condition
from sheets.systems.battle.combatant import DAMAGE, HOURS_AWAKE, MOST_DAMAGE, ROUNDS_AN_HOUR, Peril
from sheets.systems.battle.heal_action import heal_action
from sheets.systems.battle.initiative import keep_own_roll
from sheets.systems.d20 import environment
from sheets.systems.d20.attacks.armed import SOURCE
from sheets.systems.d20.attacks.fire_actions import fire_actions
from sheets.systems.d20.attacks.harm import (
    ALIGNMENTS,
    ENERGIES,
    MAGIC,
    MATERIALS,
    PHYSICAL_TYPES,
    TOUCH_THE_INCORPOREAL,
)
from sheets.systems.d20.attacks.melee import melee_action
from sheets.systems.d20.attacks.target import ONE_ATTACK
from sheets.systems.d20.creature import care, conditions, switches
from sheets.systems.d20.creature.body import CreatureBody
from sheets.systems.d20.creature.condition_actions import condition_actions
from sheets.systems.d20.creature.grapples import grapple_actions
from sheets.systems.d20.creature.hardships import bear_gravity, breathe
from sheets.systems.d20.creature.wounds import Health
from sheets.systems.d20.defenses.defense_words import defenses_in_brief
from sheets.systems.d20.defenses.protection import Defenses
from sheets.systems.d20.powers.spend_action import spend_actions, use_controls
from sheets.systems.d20.powers.usable import Usable
from sheets.systems.d20.scores import SCORES
from sheets.systems.d20.talents import talents_of

_WEAPONS = (*PHYSICAL_TYPES, MAGIC, *MATERIALS, *sorted(ALIGNMENTS))
_HIT_TYPE = rare(
    choice(
        "Type",
        [*ENERGIES, *TOUCH_THE_INCORPOREAL, *_WEAPONS],
        "Of the damage or the weapon. It says which defenses count.",
    )
)
_MENDING = ("fast_healing", "regeneration")
_HEAL = {
    "amount": amount_input("Hit points", MOST_DAMAGE, "A number, or dice such as 2d8+3.", example="1"),
    "temporary": rare(flag("Temporary", "They are lost first, and do not add to earlier ones.")),
}

_AT_A_GLANCE = {
    "AC": "ac",
    "Touch": "touch_ac",
    "Fort": "fortitude",
    "Ref": "reflex",
    "Will": "will",
    "Spot": "skills.spot",
    "Listen": "skills.listen",
}


class Creature(CreatureBody):
    ROLLS_INITIATIVE = True
    ROLL_ALIASES: ClassVar[Mapping[str, str]] = {f"abilities.{each}": f"modifiers.{each}" for each in SCORES}
    VITALS = ("hit_points",)
    REST_HEALS = True
    DEFENSES = ("ac", "touch_ac", "flat_footed_ac", "speed", "dr", "spell_resistance")

    @property
    def initiative_bonus(self) -> int:
        return self.figure("initiative")

    @property
    def initiative(self) -> int:
        grapple = self.ties.grapple
        defender = self.table.get(grapple.defender) if grapple and not grapple.is_with_a_tank else None
        return (defender or self).values["initiative"]

    @property
    def peril(self) -> Peril | None:
        return Peril.DYING if self.health is Health.DYING else None

    def adds_up(self, condition_id: str) -> bool:
        entry = conditions.entry_for(self, condition_id)
        return bool(entry and entry["stacks"])

    def hit_inputs(self) -> Mapping[str, Schema]:
        dr = rare(whole("DR", 0, 1000, about="Leave empty for its own. Energy never meets it."))
        return {"damage": DAMAGE, "nonlethal": rare(flag("Nonlethal")), "dr": dr, "source": SOURCE, "type": _HIT_TYPE}

    def usables(self) -> list[Usable]:
        """Gives the creature's spells, features and items."""
        return []

    def actions(self) -> Sequence[Action]:
        usables = self.usables()
        return [
            *fire_actions(self),
            *melee_action(self, self.routines_for("attack")),
            heal_action("Regain hit points", self.heal, _HEAL, is_available=lambda: not self.is_out),
            *spend_actions(self, usables),
            *condition_actions(self),
            switches.switch_action(self, usables),
            *grapple_actions(self),
            *care.care_actions(self),
        ]

    def controls(self) -> Iterator[Control]:
        yield from super().controls()
        yield from (Control(Panel.DEFENSE, each) for each in defenses_in_brief(self.view.defenses))
        for key, (title, weapons) in self.routines().items():
            figure = " and ".join(f"{show(tuple(each.attacks), signed=True)} {each.damage_text}" for each in weapons)
            action = self.action_for_all(weapons)
            attack = AttackFigures(details=(figure,), is_melee=weapons[0].is_melee)
            about = " and ".join(f"{show(tuple(each.attacks), signed=True)} for {each.damage_text}" for each in weapons)
            yield Control(Panel.ATTACKS, title, figure, action, {"weapon": key}, asks=True, about=about, attack=attack)
        yield from switches.switch_controls(self, usables := self.usables())
        yield from use_controls(self, usables)

    def sneak_attack(self) -> Dice | None:
        return self.sheet.dice("sneak_attack") if self.sheet.stats["sneak_attack"].applies else None

    def rolls(self) -> Mapping[str, Roll]:
        rolls = dict(self.view.plain_rolls)
        rolls["initiative"] = rolls["initiative"]._replace(then=partial(keep_own_roll, self))
        rolls |= self.view.ability_checks
        if environment.gravity_in(self.campaign).amount not in (0, 1):
            rolls["modifiers.str"] = rolls["modifiers.str"]._replace(adjust=self._against_gravity)
        return rolls | self.weapon_rolls()

    def is_a_check(self, key: str, roll: Roll) -> bool:
        return super().is_a_check(key, roll) or key.startswith("skills.") or key.endswith(".check")

    def at_a_glance(self) -> Mapping[str, Stat | None]:
        return {heading: self.sheet.stats.get(key) for heading, key in _AT_A_GLANCE.items()}

    def _against_gravity(self, referee: Referee, total: int) -> int:
        gravity = environment.gravity_in(self.campaign)
        weighed = int((total / gravity).round_down())
        referee.note(self, "At {gravity} G, that is {weighed}.", gravity=show(gravity.amount), weighed=weighed)
        return weighed

    def holds_a_chain_gun(self, referee: Referee, dc: int) -> bool:
        check = self.rolls()["modifiers.str"]
        return not check.stat.applies or check.make(referee, self, dc) >= dc

    def title_of(self, condition: Condition) -> str:
        entry = None if condition.name else conditions.entry_for(self, condition.id)
        return entry["name"] if entry else super().title_of(condition)

    def manner_of(self, condition: Condition) -> Manner:
        entry = conditions.entry_for(self, condition.id)
        if entry and entry["use"] != "condition":
            return Manner.TURNS_ON
        # The built-in conditions that take no amount are all named by adjectives.
        return Manner.IS if entry and not (condition.name or entry["setting"]) else Manner.IS_UNDER

    def add_condition(self, referee: Referee, new: Condition, keeps_its_time: bool = False) -> None:
        before = self.vitals, self.health
        super().add_condition(referee, new, keeps_its_time)
        self._report_any_change(referee, before)

    def end_condition(self, referee: Referee, held: Condition) -> None:
        before, entry = (self.vitals, self.health), conditions.entry_for(self, held.id)
        is_spared = entry is not None and entry.get("sequel_spared_by") in self.sheet.traits
        if conditions.LENDS_HIT_POINTS in held.traits:
            self.put("temporary", 0)
        super().end_condition(referee, held)
        sequel = conditions.entry_for(self, entry["leads_to"]) if entry and "leads_to" in entry else None
        if sequel and self.holds(sequel["id"]) and "worsens_to" in sequel:
            sequel = conditions.entry_for(self, sequel["worsens_to"])
        if entry and sequel and not is_spared:
            earlier = self.holds(sequel["id"])
            is_for_good = earlier is not None and not (earlier.rounds or earlier.lasts_for_the_fight)
            for_the_fight = entry.get("sequel_lasts_for_the_fight", False) and not is_for_good
            following = replace(conditions.held_from(self, sequel), lasts_for_the_fight=for_the_fight)
            super().add_condition(referee, following)
        self._report_any_change(referee, before)

    def ends_with_the_fight(self, condition: Condition) -> bool:
        entry = conditions.entry_for(self, condition.id)
        return condition.lasts_for_the_fight or bool(entry and entry.get("sequel_lasts_for_the_fight"))

    def end_fight(self, referee: Referee) -> None:
        """If what follows a condition lasts only for the fight, as after a rage, both are over with it."""
        for held in self.conditions:
            if (entry := conditions.entry_for(self, held.id)) and entry.get("sequel_lasts_for_the_fight"):
                before = self.vitals, self.health
                super().end_condition(referee, held)
                self._report_any_change(referee, before)
        super().end_fight(referee)

    def _report_any_change(self, referee: Referee, before: tuple[str, Health | None]) -> None:
        if (self.vitals, self.health) != before:
            referee.stands(self)

    def good_for_one_blow(self) -> list[Condition]:
        entries = ((each, conditions.entry_for(self, each.id)) for each in self.conditions)
        return [
            each for each, entry in entries if ONE_ATTACK in each.traits or (entry and entry.get("ends") == "next_blow")
        ]

    def wasted_on(self, foe: Defenses) -> list[Condition]:
        entries = ((each, conditions.entry_for(self, each.id)) for each in self.conditions)
        return [
            each for each, entry in entries if entry and "only_against" in entry and foe.is_not(entry["only_against"])
        ]

    def _end_last_turns_switches(self, referee: Referee) -> None:
        for held in [each for each in self.conditions if "ends" in (conditions.entry_for(self, each.id) or ())]:
            self.end_condition(referee, held)

    def finish_round(self, referee: Referee, round_number: int) -> None:
        if self.mends_itself and self.ties.mended_in_round != round_number:
            self.mend_itself(referee)
        super().finish_round(referee, round_number)

    def end_round(self, referee: Referee) -> None:
        if not self.table.turn:
            self._end_last_turns_switches(referee)
        if self.health is Health.DYING:
            self.bleed(referee)
        if self.campaign.surroundings:
            bear_gravity(self, referee)
            breathe(self, referee)

    def begin_turn(self, referee: Referee) -> None:
        self._end_last_turns_switches(referee)
        # A turn that was delayed begins twice in one round.
        if self.mends_itself and (turn := self.ties.last_turn) and self.ties.mended_in_round != turn.round:
            self.ties = structs.replace(self.ties, mended_in_round=turn.round)
            self.mend_itself(referee)
        if self.ties.is_grappling(self.id):
            referee.note(self, "The grapple acts now, once its initiative is rolled.")

    def _rounds_of_mending(self, hours: int) -> int:
        """Healing that only a spell gives stops when the spell does."""
        own = talents_of(self.campaign.sheet_of(self.record)).defenses
        moving = (each for each in self.conditions if any(effect.to in _MENDING for effect in each.effects))
        rounds = ROUNDS_AN_HOUR * hours
        if own.fast_healing or own.regeneration:
            return rounds
        return min(max((each.rounds or rounds for each in moving), default=rounds), rounds)

    def _bleed_to_the_end(self, referee: Referee) -> None:
        if self.health is Health.DYING and self.mends_itself:
            self.mend_itself(referee)
        while self.health is Health.DYING:
            self.bleed(referee)

    def pass_hours(self, referee: Referee, hours: int) -> None:
        if self.mends_itself:
            self.mend_itself(referee, self._rounds_of_mending(hours))
        self._bleed_to_the_end(referee)
        super().pass_hours(referee, hours)
        # A condition that has just run out may have been keeping the creature up.
        self._bleed_to_the_end(referee)
        if not self.is_out and self.lose("nonlethal", hours * max(self.figure("level"), 1)):
            self.settle()
            referee.stands(self)
        if self.lose("first_aid_wait", hours) and not self.values["first_aid_wait"]:
            referee.note(self, "First aid will work on {unit} again.")

    def rest(self, referee: Referee) -> None:
        """When the whole table rests, the dying are left to their dice, so that a fallen foe holds nobody up."""
        self._rest_if_alive(referee, has_care=False, is_in_bed=False)

    def pass_a_day_of_rest(self, referee: Referee, has_care: bool, is_in_bed: bool) -> None:
        self._rest_if_alive(referee, has_care, is_in_bed)
        if not is_in_bed:
            self.pass_hours(referee, HOURS_AWAKE)

    def _rest_if_alive(self, referee: Referee, has_care: bool, is_in_bed: bool) -> None:
        care.end_switches(self, referee)
        self._bleed_to_the_end(referee)
        if not self.is_out:
            care.rest(self, referee, has_care, is_in_bed)

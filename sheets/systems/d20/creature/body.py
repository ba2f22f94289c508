"""A creature's wounds, and what they do to it."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from enum import Enum
from typing import Any, ClassVar, cast

from sheets.core.dice import Dice
from sheets.core.errors import Refusal
from sheets.core.sheet import Sheet
from sheets.core.value import Amount, Number
from sheets.engine.campaign import Campaign
from sheets.engine.effects import Effect
from sheets.engine.events import Rolled
from sheets.engine.referee import Referee
from sheets.engine.state import Condition
from sheets.systems.battle.combatant import Combatant, labels_that_apply
from sheets.systems.battle.roster import Roster
from sheets.systems.d20 import environment
from sheets.systems.d20.attacks.armed import Armed, rolled_if_strafed
from sheets.systems.d20.attacks.harm import GHOST_TOUCH, MAGIC, NEVER_MEET_DR, TOUCH_THE_INCORPOREAL, Harm
from sheets.systems.d20.attacks.target import COVER, Approach, Mark, Target
from sheets.systems.d20.attacks.weapon import Weapon
from sheets.systems.d20.character.armor_class import loses_dexterity
from sheets.systems.d20.creature.conditions import ability_damaged_by, entry_for
from sheets.systems.d20.creature.ties import CreatureTies
from sheets.systems.d20.creature.view import DEAD_AT, CreatureView
from sheets.systems.d20.defenses.creature_types import CANNOT_BE_FLANKED, NEEDS_NO_AIR, NO_VITALS
from sheets.systems.d20.defenses.protection import Defenses
from sheets.systems.d20.fighter.flight import flight_level
from sheets.systems.d20.naval.gunnery import LISTING_PENALTY
from sheets.systems.d20.scores import SCORES, modifier_on
from sheets.systems.d20.sizes import squares_filled
from sheets.systems.d20.talents import talents_of

_STABILIZES_ON = 10
_CAR_DR = 10
_PASSES_THROUGH_ON = 50
_MASSIVE_DAMAGE = 50
_LEVELS_TO_OUTFLANK = 4
_DISABLED = Condition("disabled", effects=(Effect("speed", 1, "Disabled", does="halve"),), traits=("cannot_run",))
_STAGGERED = Condition("staggered", traits=("cannot_run",))
_ON_A_LISTING_DECK = Condition(
    "listing_deck",
    effects=tuple(
        Effect(to, LISTING_PENALTY, "Listing deck")
        for to in ("attack_rolls", "skills.balance", "skills.climb", "skills.tumble")
    ),
)
_NOT_IN_A_SEAT = ("rapid_shot_switch", _ON_A_LISTING_DECK.id)


class Health(Enum):
    STAGGERED = "staggered"
    DISABLED = "disabled"
    UNCONSCIOUS = "unconscious"
    STABLE = "stable"
    DYING = "dying"
    DEAD = "dead"


_DOWN = (Health.DEAD, Health.DYING, Health.STABLE, Health.UNCONSCIOUS)


class Body(Armed):
    VIEW: ClassVar[type[CreatureView]] = CreatureView
    view: CreatureView
    TIES = CreatureTies
    ties: CreatureTies

    def __init__(self, unit: Mapping[str, Any], record: Any, campaign: Campaign, table: Roster) -> None:
        super().__init__(unit, record, campaign, table)
        # Play notes every death. So if the stored wounds alone would kill, an edit has since lowered the hit points.
        is_by_an_edit = not self.values["dead"] and "hit_points" in unit["state"].get("spent", ())
        if is_by_an_edit and self.values["hit_points"] <= DEAD_AT:
            self.put("hit_points", DEAD_AT + 1)
            self.refresh()

    def _is_drained_of(self, ability: str) -> bool:
        """One that a creature never had, or that is held at 0 while it lies still, is not drained."""
        score = self.sheet.stats[f"abilities.{ability}"]
        damage = next((each for each in self.conditions if ability_damaged_by(self, each) == ability), None)
        normal = self.campaign.sheet_of(self.record).stats[score.key].value.amount if damage else None
        return damage is not None and isinstance(normal, int) and score.value.amount == 0 and damage.amount >= normal

    @property
    def is_out(self) -> bool:
        return self.values["hit_points"] <= self.view.dead_at or bool(self.values["dead"])

    @property
    def health(self) -> Health | None:
        hit_points, nonlethal = self.values["hit_points"], self.values["nonlethal"]
        if self.is_out:
            return Health.DEAD
        if hit_points < 0 and "diehard" not in self.sheet.traits:
            return Health.STABLE if self.values["stable"] else Health.DYING
        standing = hit_points + self.values["temporary"]
        if nonlethal > max(standing, 0):
            return Health.UNCONSCIOUS
        return Health.DISABLED if hit_points <= 0 else Health.STAGGERED if nonlethal == standing else None

    @property
    def _is_down(self) -> bool:
        is_drained = bool(self.conditions) and any(map(self._is_drained_of, SCORES))
        return is_drained or self.health in _DOWN

    @property
    def is_helpless(self) -> bool:
        return self._is_down or "cannot_act" in self.sheet.traits

    @property
    def is_defenseless(self) -> bool:
        """Helpless as the rules mean it. One who is only dazed or stunned is not."""
        return self._is_down or "helpless" in self.sheet.traits

    @property
    def strength_left(self) -> int:
        return self.values["hit_points"] + self.values["temporary"] - self.values["nonlethal"]

    @property
    def dr_against_guns(self) -> int:
        return self.figure("dr")

    @property
    def vitals(self) -> str:
        values = self.values
        more = f" +{values['temporary']}" * bool(values["temporary"])
        nonlethal = f", {values['nonlethal']} nonlethal" * bool(values["nonlethal"])
        return f"{values['hit_points']}/{self.gauges['hit_points'].most}{more} HP{nonlethal}"

    @property
    def statuses(self) -> list[str]:
        health = self.health.value if self.health else "helpless" * self._is_down
        health = "destroyed" if self.is_out and not self.is_living else health
        is_up = not self._is_down
        return labels_that_apply(
            (health, health), (is_up and self.ties.is_off_guard, "flat-footed"), (self.ties.grapple, "grappling")
        )

    def implied_conditions(self) -> Iterable[Condition]:
        held = [
            (self._is_down, "unconscious"),
            (self.ties.is_off_guard, "flat_footed"),
            (self.ties.grapple, "grappling"),
        ]
        is_on_a_slope = (vehicle := self.vehicle) is not None and vehicle.derived().get("listing")
        health = self.health if self.gauges["hit_points"].most else None  # One with no class yet is not hurt.
        slowed = [_DISABLED] if health is Health.DISABLED else [_STAGGERED] if health is Health.STAGGERED else []
        return [*map(Condition, labels_that_apply(*held)), *slowed, *[_ON_A_LISTING_DECK] * bool(is_on_a_slope)]

    def derived(self) -> dict[str, Amount]:
        return {"condition": self.health and self.health.value}

    def settle(self, corrected: Collection[str] = ()) -> None:
        if "dead" in corrected and not self.values["dead"]:
            self.put("hit_points", max(self.values["hit_points"], self.view.dead_at + 1))
        if "hit_points" in corrected and "dead" not in corrected:
            self.put("dead", False)
        levels = self.holds("negative_level")
        is_spent = self._is_drained_of("con") or (levels is not None and levels.amount >= max(self.figure("level"), 1))
        self.put("dead", self.is_out or is_spent)
        self.put("stable", self.values["stable"] and self.values["hit_points"] < 0 and not self.is_out)
        if not self.is_out:
            self.values["overkill"] = 0
        if self.ties.grapple and self._is_down:
            self.leave_grapple()

    def after_undo(self, keys: Collection[str]) -> None:
        if "hit_points" in keys or "overkill" in keys:
            self.lose("overkill", self.lose("hit_points", self.values["overkill"]))
            self.put("dead", False)
        self.settle()

    def leave_the_table(self) -> None:
        self.leave_grapple()

    @property
    def is_grappling(self) -> bool:
        return self.ties.grapple is not None

    def grapplers(self) -> list["Body"]:
        """All who are in its grapple, itself among them."""
        if not (grapple := self.ties.grapple):
            return []
        found = self.table.tied(lambda ties: isinstance(ties, CreatureTies) and ties.is_grappling(grapple.defender))
        return cast(list[Body], found)

    def leave_grapple(self) -> None:
        """It ends if one is left in it. A grapple is named after its defender, so it may need a new one."""
        rest = [] if self.ties.holds_a_tank else [each for each in self.grapplers() if each is not self]
        for each in [self, *rest] if len(rest) == 1 else [self]:
            each.ties = replace(each.ties, grapple=None)
        for each in rest:
            if (grapple := each.ties.grapple) and grapple.defender == self.id:
                each.ties = replace(each.ties, grapple=replace(grapple, defender=rest[0].id))

    def refuse_if_dead(self) -> None:
        if self.is_out:
            raise Refusal(f"{self.name} is dead.")

    def wound(self, damage: int, is_nonlethal: bool = False) -> None:
        if is_nonlethal:
            self.lose("nonlethal", -damage)
        elif damage := damage - self.lose("temporary", damage):
            self.lose("overkill", self.lose("hit_points", damage) - damage)
            self.put("stable", False)
        self.settle()

    def heal(self, referee: Referee, amount: int, temporary: bool = False) -> None:
        self.refuse_if_dead()
        if temporary:
            self.put("temporary", max(self.values["temporary"], amount))
            regained = 0
        else:
            regained = max(-self.lose("hit_points", -amount), self.lose("nonlethal", amount))
            self.put("stable", self.values["stable"] or amount > 0)
        self.settle()
        referee.healed(self, regained)

    def hit(
        self,
        referee: Referee,
        damage: int,
        nonlethal: bool = False,
        dr: int | None = None,
        source: str = "ground",
        type: str | None = None,
    ) -> int:
        """`dr` takes the place of its own. The type may also be what a weapon is, such as silver."""
        damage, is_energy = rolled_if_strafed(self, referee, damage, source), type in NEVER_MEET_DR
        counts_as = frozenset((type,) if type and not is_energy else ())
        harm = Harm(damage, type if type and is_energy else "", False, nonlethal, counts_as)
        return self._meet(referee, harm, dr, self.figure("strafe_dr") if source == "fighter" else 0)

    def _take(self, referee: Referee, damage: int, is_nonlethal: bool = False, joins: bool = False) -> int:
        """For damage that DR is no help against."""
        return self._meet(referee, Harm(damage, is_nonlethal=is_nonlethal), 0, joins=joins)

    def _meet(self, referee: Referee, harm: Harm, dr: int | None, further_dr: int = 0, joins: bool = False) -> int:
        """Gives the damage that got through its defenses."""
        defenses = self.view.defenses
        if defenses.lets_weapons_through and not (harm.type or harm.extras or dr or further_dr or referee.is_listening):
            self.wound(harm.amount, harm.is_nonlethal)
            return harm.amount
        lethal, nonlethal, stopped, stopped_by, is_worsened = defenses.meet(harm, dr, further_dr)
        if is_worsened:
            referee.note(self, "{unit} is vulnerable, and takes half as much again.", joins=joins)
        self.wound(lethal)
        if nonlethal:
            self.wound(nonlethal, is_nonlethal=True)
        is_all_nonlethal = not lethal and (nonlethal > 0 or harm.is_nonlethal)
        referee.damaged(self, lethal or nonlethal, stopped, stopped_by, is_all_nonlethal, joins=joins)
        if lethal and nonlethal:  # A second event of damage would show every player that it regenerates.
            referee.note(self, "That counts {amount} nonlethal besides.", joins=True, amount=nonlethal)
        if lethal >= _MASSIVE_DAMAGE and self.is_living and not self.is_out:
            warning = "Massive damage calls for Fortitude DC 15, at {bonus:+}, or death."
            referee.note(self, warning, joins=True, bonus=self.figure("fortitude"))
        return lethal + nonlethal

    def take_damage(self, referee: Referee, damage: int) -> None:
        self._take(referee, damage)

    def take_blast(self, referee: Referee, damage: int, dc: int, squares: int) -> None:
        self.take_missile(referee, damage, dc, 1)

    def take_missile(self, referee: Referee, damage: int, dc: int, squares: int) -> None:
        if self.is_out or self.slips_through(referee, Harm(damage), None):
            return
        self.refresh()
        damage = self.after_evasion(damage, self.reflex_save(referee, dc)) if dc else damage
        if (squares := min(squares, self.squares)) > 1:
            referee.note(self, "It counts for each of {squares} squares.", joins=dc > 0, squares=squares)
        self._meet(referee, Harm(squares * damage, fills_an_area=True), 0, joins=dc > 0)

    def after_evasion(self, damage: int, has_saved: bool) -> int:
        traits = () if self.is_defenseless else self.sheet.traits
        if has_saved and ("improved_evasion" in traits or "evasion" in traits):
            return 0
        return damage // 2 if has_saved or "improved_evasion" in traits else damage

    def suffer(self, referee: Referee, harm: Harm, squares: int | None = None) -> int:
        return self._meet(referee, harm, None, joins=True)

    def slips_through(self, referee: Referee, harm: Harm, by: Combatant | None) -> bool:
        if not self.view.defenses.is_incorporeal or (isinstance(by, Body) and by.view.defenses.is_incorporeal):
            return False
        if harm.type in TOUCH_THE_INCORPOREAL or GHOST_TOUCH in harm.counts_as:
            return False
        if harm.is_magic or MAGIC in harm.counts_as:
            roll = referee.roll(100, "to see whether it takes hold", by)
            referee.note(by or self, "The d% is {roll}.", joins=True, roll=roll)
            if roll > _PASSES_THROUGH_ON:
                return False
        referee.announce(self, "It passes through {unit}.", joins=True)
        return True

    @property
    def is_living(self) -> bool:
        return self.view.defenses.is_living

    @property
    def heals_naturally(self) -> bool:
        return self.is_living or (self.creature_type == "undead" and self.sheet.stats["abilities.int"].applies)

    def is_immune_to(self, natures: Collection[str], condition_id: str = "") -> bool:
        """To an ability of any of these natures, or to a listed condition. Fear works on the mind."""
        entry = entry_for(self, condition_id) if condition_id else None
        threats = {*natures, *([entry["kept_off_by"]] if entry and "kept_off_by" in entry else [])}
        return not (threats | {"mind"} if "fear" in threats else threats).isdisjoint(self.view.defenses.immunities)

    def favored_enemy_bonus(self, foe: Defenses) -> int:
        favored = talents_of(self.sheet).favored_enemies
        return max((favored[each] for each in foe.sorts if each in favored), default=0) if favored else 0

    @property
    def mends_itself(self) -> bool:
        return bool(self.view.defenses.fast_healing or self.view.defenses.regeneration)

    def mend_itself(self, referee: Referee, rounds: int = 1) -> None:
        """By fast healing and regeneration."""
        if self.is_out:
            return
        defenses = self.view.defenses
        regenerated = self.lose("nonlethal", rounds * defenses.regeneration)
        soothed = self.lose("nonlethal", rounds * defenses.fast_healing)
        healed = -self.lose("hit_points", soothed - rounds * defenses.fast_healing)
        if regained := regenerated + soothed + healed:
            self.put("stable", self.values["stable"] or healed > 0)
            self.settle()
            referee.announce(self, "The wounds of {unit} begin to close.")
            referee.healed(self, regained)

    def modifier(self, score: str) -> int:
        return modifier_on(self.sheet, score)

    def unarmed_strike(self) -> Weapon | None:
        return next((each for each in self.weapons.values() if each.is_unarmed), None)

    @property
    def squares(self) -> int:
        return squares_filled((self.sheet.filled or self.record)["size"])

    def _sheet_against(self, attacker: Target) -> Sheet:
        """Dodge is for one foe, and a grapple leaves her open only to those outside it."""
        is_wrestling = self.is_grappling and attacker in self.grapplers()
        is_unwatched = self.ties.dodged_foe not in (None, attacker.id)
        entries = (entry_for(self, each.id) for each in (self.conditions if is_unwatched else ()))
        idle = [each["id"] for each in entries if each and each["against_one_foe"]]
        if not (idle := idle + labels_that_apply((is_wrestling, "grappling"))):
            return self.sheet
        held = tuple(each for each in (*self.conditions, *self.implied) if each.id not in idle)
        return self.campaign.sheet_of(self.record, held)

    def seat_figures(self) -> dict[str, int]:
        """Rapid Shot is for a weapon in the hands, and a listing ship's own sheet has that penalty already."""
        self.refresh()
        held = (*self.conditions, *self.implied)
        sheet = self.view_under(tuple(each for each in held if each.id not in _NOT_IN_A_SEAT)).sheet

        def figure(*keys: str) -> int:
            """The first that it has. An NPC lists only its trained skills, and may lack an ability."""
            stats = (sheet.stats[key] for key in keys if key in sheet.stats)
            return next((int(sheet.number(each.key)) for each in stats if each.applies), 0)

        figures = {key: figure(key) for key in ("ranged_attack", "base_attack", "modifiers.str", "flight_skill")}
        figures["skills.piloting"] = piloting = figure("skills.piloting", "modifiers.dex")
        figures["flight_skill"] = figures["flight_skill"] or int(flight_level(Number(10 + piloting)))
        return figures | {"improved_critical": int(self.record.get("improved_critical", False))}

    def mark(self, approach: Approach) -> Mark:
        self.refresh()
        sheet = self._sheet_against(approach.attacker)
        traits = set(sheet.traits)

        def figure(key: str) -> int:
            return self.figure(key) if sheet is self.sheet else int(sheet.number(key))

        def hurt(referee: Referee, harm: Harm, further_dr: int) -> int:
            return self._meet(referee, harm, 0 if approach.ignores_dr else None, further_dr, joins=True)

        ac = figure("ac_against_melee" if approach.is_melee else "ac_against_ranged")
        ac -= (figure("ac") - figure("touch_ac")) * approach.is_touch
        is_unready = approach.is_off_guard or "unseen" in approach.attacker.sheet.traits
        is_surprised = is_unready and "uncanny_dodge" not in traits
        ac -= (figure("ac") - figure("flat_footed_ac")) * is_surprised
        vehicle = self.vehicle
        is_in_a_car = isinstance(vehicle, Target) and vehicle.gives_cover and vehicle is not approach.attacker.vehicle
        return Mark(
            self,
            ac,
            hurt,
            cover=COVER * (approach.has_cover or is_in_a_car),
            cover_dr=_CAR_DR * (is_in_a_car and not approach.has_cover),
            has_vitals=NO_VITALS not in traits,
            is_off_guard=is_surprised or loses_dexterity(traits),
            can_be_flanked=CANNOT_BE_FLANKED not in traits
            and ("improved_uncanny_dodge" not in traits or self._is_outclassed_by(approach.attacker)),
            is_unseen="unseen" in traits,
            defenses=self.view.defenses,
        )

    def _is_outclassed_by(self, attacker: Target) -> bool:
        levels = self.levels_with("uncanny_dodge") or self.figure("level")
        return attacker.levels_with("sneak_attack") >= levels + _LEVELS_TO_OUTFLANK

    def after_exertion(self, referee: Referee) -> None:
        if self.health is Health.DISABLED and self.gauges["hit_points"].most > 0:
            referee.note(self, "The effort costs a hit point.")
            self._take(referee, 1, joins=True)

    def bleed(self, referee: Referee) -> None:
        roll = referee.roll(100, "to stabilize", self)
        self.put("stable", roll <= _STABILIZES_ON)
        self.lose("hit_points", roll > _STABILIZES_ON)
        self.settle()
        is_stable, throw = roll <= _STABILIZES_ON, referee.last_die()
        referee.tell(
            Rolled(self.id, "to stabilize", throw, against=_STABILIZES_ON, is_under=True, has_passed=is_stable)
        )
        referee.stands(self, joins=True)

    def end_round(self, referee: Referee) -> None:
        if self.health is Health.DYING:
            self.bleed(referee)
        if self.campaign.surroundings:
            self._bear_gravity(referee)
            self._breathe(referee)

    def _bears(self, referee: Referee, hardship: str, dc: int) -> bool:
        key = f"against_{hardship}"
        return self.save(referee, "fortitude", dc, self.figure(key) if key in self.sheet.stats else 0)

    def _bear_gravity(self, referee: Referee) -> None:
        dc = environment.gravity_dc(environment.gravity_in(self.campaign))
        if (
            isinstance(dc, Number)
            and self.is_living
            and not self.is_out
            and not self._bears(referee, "gravity", int(dc))
        ):
            referee.note(self, "The gravity tells.", joins=True)
            self._take(referee, referee.total(Dice.of(1, 10), "for the gravity", self), is_nonlethal=True, joins=True)

    def _breathe(self, referee: Referee) -> None:
        if (
            self.is_out
            or self.values["suited"]
            or NEEDS_NO_AIR in self.sheet.traits
            or environment.air_in(self.campaign) >= 1
        ):
            return
        dc = environment.thin_air_dc(environment.air_in(self.campaign))
        if not (isinstance(dc, Number) and self._bears(referee, "thin_air", int(dc))):
            self.put("hit_points", DEAD_AT)
            self.settle()
            referee.announce(self, "{unit} dies for want of air.")

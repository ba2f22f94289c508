"""A creature's hit points, and the state that they leave it in."""

from collections.abc import Collection, Iterable, Mapping
from enum import Enum
from typing import Any, ClassVar, Self, cast

from msgspec.structs import replace

from sheets.core.errors import Refusal
from sheets.core.value import Amount
from sheets.engine.campaign import Campaign
from sheets.engine.effects import Effect
from sheets.engine.events import Rolled
from sheets.engine.referee import Referee
from sheets.engine.state import Condition
from sheets.systems.battle.combatant import Combatant, labels_that_apply
from sheets.systems.battle.roster import Roster
from sheets.systems.d20.attacks.armed import Armed
from sheets.systems.d20.creature.conditions import ability_damaged_by, note_lender
from sheets.systems.d20.creature.ties import CreatureTies
from sheets.systems.d20.creature.view import NO_FULL_ATTACK, CreatureView
from sheets.systems.d20.naval.gunnery import LISTING_PENALTY
from sheets.systems.d20.scores import SCORES

_STABILIZES_ON = 10
_ONE_ACTION_A_TURN = ("cannot_run", NO_FULL_ATTACK)
_DISABLED = Condition("disabled", effects=(Effect("speed", 1, "Disabled", does="halve"),), traits=_ONE_ACTION_A_TURN)
_STAGGERED = Condition("staggered", traits=_ONE_ACTION_A_TURN)
ON_A_LISTING_DECK = Condition(
    "listing_deck",
    effects=tuple(
        Effect(to, LISTING_PENALTY, "Listing deck")
        for to in ("attack_rolls", "skills.balance", "skills.climb", "skills.tumble")
    ),
)


class Health(Enum):
    STAGGERED = "staggered"
    DISABLED = "disabled"
    UNCONSCIOUS = "unconscious"
    STABLE = "stable"
    DYING = "dying"
    DEAD = "dead"


_SLOWED_BY = {Health.DISABLED: _DISABLED, Health.STAGGERED: _STAGGERED}
_UNCONSCIOUS = Condition("unconscious")
_DOWN = (Health.DEAD, Health.DYING, Health.STABLE, Health.UNCONSCIOUS)


class WoundedCreature(Armed):
    VIEW: ClassVar[type[CreatureView]] = CreatureView
    view: CreatureView
    TIES = CreatureTies
    ties: CreatureTies

    def __init__(self, unit: Mapping[str, Any], record: Any, campaign: Campaign, table: Roster[Combatant]) -> None:
        super().__init__(unit, record, campaign, table)
        # Play notes every death. So if the stored wounds alone would kill, an edit has since lowered the hit points.
        is_by_an_edit = not self.values["dead"] and "hit_points" in unit["state"].get("spent", ())
        if is_by_an_edit and self.values["hit_points"] <= self.view.dead_at:
            self.put("hit_points", self.view.dead_at + 1)
            self.refresh()

    def _is_drained_of(self, ability: str) -> bool:
        """A score that the creature never had, or that is held at 0 while it lies still, is not drained."""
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
        if hit_points <= 0:
            return Health.DISABLED
        return Health.STAGGERED if nonlethal == standing else None

    @property
    def _is_down(self) -> bool:
        is_drained = bool(self.conditions) and any(map(self._is_drained_of, SCORES))
        return is_drained or self.health in _DOWN

    @property
    def is_helpless(self) -> bool:
        return self._is_down or "cannot_act" in self.sheet.traits

    @property
    def why_helpless(self) -> str:
        if self.health in _DOWN:
            return super().why_helpless
        causes = [each for each in self.conditions if "cannot_act" in self.view_under((each,)).sheet.traits]
        return ", ".join(self.described(each, is_in_a_sentence=True) for each in causes) or "helpless"

    @property
    def is_defenseless(self) -> bool:
        """This is helpless as the rules mean it. A creature that is only dazed or stunned is not."""
        return self._is_down or "helpless" in self.sheet.traits

    @property
    def strength_left(self) -> int:
        return self.values["hit_points"] + self.values["temporary"] - self.values["nonlethal"]

    @property
    def vitals(self) -> str:
        values = self.values
        more = f" +{values['temporary']}" if values["temporary"] else ""
        nonlethal = f", {values['nonlethal']} nonlethal" if values["nonlethal"] else ""
        return f"{values['hit_points']}/{self.gauges['hit_points'].most}{more} HP{nonlethal}"

    @property
    def statuses(self) -> list[str]:
        if self.is_out and not self.is_living:
            health = "destroyed"
        elif self.health:
            health = self.health.value
        else:
            health = "helpless" if self._is_down else ""
        is_up = not self._is_down
        return labels_that_apply(
            (health, health), (is_up and self.ties.is_off_guard, "flat-footed"), (self.ties.grapple, "grappling")
        )

    def implied_conditions(self) -> Iterable[Condition]:
        held = [
            (self._is_down, _UNCONSCIOUS.id),
            (self.ties.is_off_guard, "flat_footed"),
            (self.ties.grapple, "grappling"),
        ]
        is_on_a_slope = (vehicle := self.vehicle) is not None and vehicle.derived().get("listing")
        health = self.health if self.gauges["hit_points"].most else None  # One with no class yet is not hurt.
        slowed = [_SLOWED_BY[health]] if health in _SLOWED_BY else []
        return [*map(Condition, labels_that_apply(*held)), *slowed, *([ON_A_LISTING_DECK] if is_on_a_slope else [])]

    def derived(self) -> dict[str, Amount]:
        return {"condition": self.health and self.health.value}

    @property
    def _fatal_drain(self) -> int:
        """Adds up the Constitution damage and the negative levels, each only if it is enough to kill."""
        levels = self.holds("negative_level")
        fatal = [levels] if levels and levels.amount >= max(self.figure("level"), 1) else []
        if self._is_drained_of("con"):
            fatal += [each for each in self.conditions if ability_damaged_by(self, each) == "con"]
        return sum(each.amount for each in fatal)

    def set_conditions(self, conditions: Iterable[Condition]) -> None:
        """Only play kills by drain. An edit that lowers a score or a level to meet an earlier drain does not."""
        before = self._fatal_drain
        super().set_conditions(conditions)
        if self._fatal_drain > before:
            self.put("dead", True)
            self.settle()

    def settle(self, corrected: Collection[str] = ()) -> None:
        if "dead" in corrected and not self.values["dead"]:
            self.put("hit_points", max(self.values["hit_points"], self.view.dead_at + 1))
        if "hit_points" in corrected and "dead" not in corrected:
            self._forget_death_by_wounds()
        self.put("dead", self.is_out)
        self.put("stable", self.values["stable"] and self.values["hit_points"] < 0 and not self.is_out)
        if not self.is_out:
            self.values["overkill"] = 0
        if self.ties.grapple and self._is_down:
            self.leave_grapple()
        if _UNCONSCIOUS in self.implied and not self._is_down:  # It has come round, and its sheet must say so at once.
            self.refresh()

    def after_undo(self, keys: Collection[str]) -> None:
        if "hit_points" in keys or "overkill" in keys:
            self.lose("overkill", self.lose("hit_points", self.values["overkill"]))
            self._forget_death_by_wounds()
        if "dead" in keys and self._fatal_drain:  # A later drain is enough by itself.
            self.put("dead", True)
        self.settle()

    def _forget_death_by_wounds(self) -> None:
        self.put("dead", self.values["dead"] and bool(self._fatal_drain))

    def leave_the_table(self) -> None:
        self.leave_grapple()

    @property
    def is_grappling(self) -> bool:
        return self.ties.grapple is not None

    def grapplers(self) -> list[Self]:
        """Gives all who are in the creature's grapple, itself among them."""
        if not (grapple := self.ties.grapple):
            return []
        found = self.table.tied(lambda ties: isinstance(ties, CreatureTies) and ties.is_grappling(grapple.defender))
        return cast(list[Self], found)

    def leave_grapple(self) -> None:
        """The grapple ends if only one is left in it. If its defender leaves, another member becomes the defender."""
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

    def heal(self, referee: Referee, amount: int, temporary: bool = False, lender: str | None = None) -> None:
        """`lender` is the id of the condition that temporary hit points end with."""
        self.refuse_if_dead()
        if temporary:
            if self.put("temporary", max(self.values["temporary"], amount)):
                note_lender(self, lender)
            regained = 0
        else:
            regained = max(-self.lose("hit_points", -amount), self.lose("nonlethal", amount))
            self.put("stable", self.values["stable"] or amount > 0)
        self.settle()
        referee.healed(self, regained)

    @property
    def is_living(self) -> bool:
        return self.view.defenses.is_living

    @property
    def heals_naturally(self) -> bool:
        return self.is_living or (self.creature_type == "undead" and self.sheet.stats["abilities.int"].applies)

    @property
    def mends_itself(self) -> bool:
        return bool(self.view.defenses.fast_healing or self.view.defenses.regeneration)

    def mend_itself(self, referee: Referee, rounds: int = 1) -> None:
        """Heals the creature by its fast healing and regeneration."""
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

    def bleed(self, referee: Referee) -> None:
        is_stable = referee.roll(100, "to stabilize", self) <= _STABILIZES_ON
        self.put("stable", is_stable)
        if not is_stable:
            self.lose("hit_points", 1)
        self.settle()
        throw = referee.last_die()
        referee.tell(
            Rolled(self.id, "to stabilize", throw, against=_STABILIZES_ON, is_under=True, has_passed=is_stable)
        )
        referee.stands(self, joins=True)

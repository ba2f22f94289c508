"""Rolls attacks one by one, and deals their damage."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from sheets.core.dice import Dice
from sheets.core.words import capitalised
from sheets.engine.events import Attacked, AttackRolled, DamageRolled, Outcome
from sheets.engine.referee import Referee
from sheets.systems.d20.attacks.target import Mark, Target
from sheets.systems.d20.attacks.weapon import Weapon
from sheets.systems.d20.firearms.shooting import PENETRATION_LOSS
from sheets.systems.d20.open_d20 import attack_odds, roll_to_hit

_CONCEALMENT = 50
_MOST_ANNOUNCED = 11


@dataclass
class Attack:
    """What the rolls of one action against one target have in common."""

    referee: Referee
    unit: Target
    mark: Mark
    modifiers: dict[str, int] = field(default_factory=dict)
    """To every roll, by what they are for."""
    damage_bonus: int = 0
    sneak_attack: Dice | None = None
    is_nonlethal: bool = False
    is_blind: bool = False
    behind: Sequence[Mark] = ()
    blast_damage: int = 0
    """Of the last hit, without a critical or a sneak attack."""

    def announce(
        self, weapon: Weapon, bonuses: Sequence[int], mode: str = "single", distance: int | None = None
    ) -> None:
        if not self.referee.is_listening:
            return
        mark, shift = self.mark, sum(self.modifiers.values())
        bonuses = bonuses[:_MOST_ANNOUNCED]
        has_odds = mark.ac is not None and not mark.is_sure
        attacked = Attacked(
            self.unit.id,
            mark.id,
            weapon.name,
            is_ranged=not weapon.is_melee,
            manner="" if mode == "single" else mode,
            distance=f"{distance:,} ft" if distance else "",
            bonuses=tuple(each + shift for each in bonuses),
            modifiers=tuple((why, amount) for why, amount in self.modifiers.items() if amount),
            defense=mark.ac if has_odds else None,
            defense_name="touch AC" if weapon.is_touch else "AC",
            cover=mark.cover,
            chances=tuple(round(100 * self.chance(each)) for each in bonuses) if has_odds else (),
        )
        self.referee.tell(attacked)
        if mark.is_sure:
            self.referee.note(self.unit, "So close, it needs no roll.", joins=True)

    def chance(self, bonus: int) -> Fraction:
        mark = self.mark
        needed = (mark.ac or 0) + mark.cover * (not mark.cover_dr) - bonus - sum(self.modifiers.values())
        return Fraction(attack_odds(needed, 20).hit.amount) / (2 if self._may_miss_anyway else 1)

    @property
    def _may_miss_anyway(self) -> bool:
        return self.is_blind or self.mark.is_unseen

    def roll(self, weapon: Weapon, bonus: int, label: str = "") -> bool:
        """Gives whether it hit. The label tells one of several rolls from the others."""
        times, further_dr = self.roll_to_hit(weapon, bonus, label)
        return bool(times) and self._deal(weapon, times, further_dr)

    def roll_to_hit(self, weapon: Weapon, bonus: int, label: str) -> tuple[int, int]:
        """Gives how many times the damage is rolled, which is 0 for a miss, and the DR of any cover in the way."""
        referee, mark, bonus = self.referee, self.mark, bonus + sum(self.modifiers.values())
        if mark.is_sure:
            referee.tell(AttackRolled(self.unit.id, mark.id, Outcome.HIT, None, label=label))
            return 1, 0
        needed, first = None if mark.ac is None else mark.ac + mark.cover - bonus, len(referee.faces)
        rolled, face = roll_to_hit(referee, needed, "to hit", self.unit)
        is_clean = rolled > 1 and (needed is None or rolled >= needed)
        is_through_cover = rolled > 1 and not is_clean and bool(mark.cover_dr) and rolled + mark.cover >= (needed or 0)
        if referee.is_listening:
            outcome = Outcome.THROUGH_COVER if is_through_cover else _outcome(is_clean, needed)
            referee.tell(
                AttackRolled(self.unit.id, mark.id, outcome, referee.thrown_since(first, rolled), bonus, label)
            )
        if not (is_clean or is_through_cover) or self._is_lost_in_the_dark():
            return 0, 0
        is_critical = mark.has_vitals and face >= weapon.threat and self._confirms(needed, bonus)
        return weapon.multiplier if is_critical else 1, mark.cover_dr if is_through_cover else 0

    def _is_lost_in_the_dark(self) -> bool:
        if not self._may_miss_anyway:
            return False
        roll = self.referee.roll(100, "for a target that cannot be seen", self.unit)
        self.referee.note(self.unit, "The target is unseen, and d% is {roll}.", joins=True, roll=roll)
        if roll <= _CONCEALMENT:
            self.referee.announce(self.unit, "It misses after all.", joins=True)
        return roll <= _CONCEALMENT

    def _confirms(self, needed: int | None, bonus: int) -> bool:
        referee, first = self.referee, len(self.referee.faces)
        rolled, _ = roll_to_hit(referee, needed, "to confirm the critical", self.unit)
        is_confirmed = rolled > 1 and (needed is None or rolled >= needed)
        outcome, throw = _outcome(is_confirmed, needed), referee.thrown_since(first, rolled)
        referee.tell(
            AttackRolled(self.unit.id, self.mark.id, outcome, throw, bonus, confirms_a_critical=True, joins=True)
        )
        return is_confirmed

    def _deal(self, weapon: Weapon, times: int, further_dr: int) -> bool:
        referee, unit = self.referee, self.unit
        if weapon.damage is None:
            effect = capitalised(weapon.effect) or "Its damage is not on the sheet"
            referee.note(unit, "{effect}.", joins=True, effect=effect)
            return True
        dice, first = weapon.damage.plus(self.damage_bonus), len(referee.faces)
        purpose = f"for {dice} damage" if referee.is_listening else ""
        sets = [max(referee.total(dice, purpose, unit), 1) for _ in range(times)]
        throw = referee.thrown_since(first, sum(sets), dice)
        sneak = referee.total(self.sneak_attack, "for the sneak attack", unit) if self.sneak_attack else 0
        damage, self.blast_damage = sum(sets) + sneak, sets[0]
        if referee.is_listening:
            extras = (("sneak attack", sneak),) if self.sneak_attack else ()
            referee.tell(DamageRolled(unit.id, damage, throw, times, extras, self.is_nonlethal, joins=True))
        if self.mark.ac is None and times > 1:
            referee.note(unit, "If it is not confirmed, {damage}.", joins=True, damage=sets[0] + sneak)
        dealt = self.mark.hurt(referee, damage, self.is_nonlethal, further_dr)
        if weapon.effect:
            referee.note(unit, "Also: {effect}.", joins=True, effect=weapon.effect)
        left = dealt - PENETRATION_LOSS if weapon.penetrates else 0
        for body in self.behind:
            if left > 0 and (through := errant_shot(referee, body, self.modifiers.get("range", 0), left)) is not None:
                left = through - PENETRATION_LOSS
        return True


def errant_shot(referee: Referee, mark: Mark, penalty: int, damage: int | Dice, by: Target | None = None) -> int | None:
    """Gives the damage dealt, or None for a miss. Nobody aims it, so the table rolls. `by` rolls any dice of damage."""
    needed, first = (mark.ac or 0) + mark.cover - penalty, len(referee.faces)
    rolled, _ = roll_to_hit(referee, needed, "for an errant shot", None)
    is_hit = rolled >= max(needed - mark.cover * bool(mark.cover_dr), 2)
    throw = referee.thrown_since(first, rolled)
    referee.tell(AttackRolled("", mark.id, _outcome(is_hit, needed), throw, penalty, "Errant shot", is_stray=True))
    if not is_hit:
        return None
    amount = damage if isinstance(damage, int) else max(referee.total(damage, f"for {damage} damage", by), 1)
    return mark.hurt(referee, amount, False, mark.cover_dr * (rolled < needed))


def _outcome(is_hit: bool, needed: int | None) -> Outcome:
    return Outcome.MISS if not is_hit else Outcome.OPEN if needed is None else Outcome.HIT

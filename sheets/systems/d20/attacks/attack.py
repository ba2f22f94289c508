"""Rolls attacks one by one, and deals their damage."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from sheets.core.dice import Dice
from sheets.core.words import capitalised
from sheets.engine.events import Attacked, AttackRolled, DamageRolled, Outcome
from sheets.engine.referee import Referee
from sheets.systems.d20.attacks.harm import Harm
from sheets.systems.d20.attacks.target import ONE_ATTACK, DeclaredTarget, Target
from sheets.systems.d20.attacks.weapon import Weapon
from sheets.systems.d20.attacks.weapon_qualities import BULLET
from sheets.systems.d20.firearms.range_and_modes import PENETRATION_LOSS
from sheets.systems.d20.open_d20 import attack_odds, roll_to_hit

_WHILE_BLINKING = 20
_CONCEALMENT = 50
_MOST_ANNOUNCED = 11


@dataclass
class Attack:
    """What the rolls of one action against one target have in common."""

    referee: Referee
    unit: Target
    target: DeclaredTarget
    modifiers: dict[str, int] = field(default_factory=dict)
    """These add to every attack roll. Each key says what the modifier is for."""
    damage_bonus: int = 0
    sneak_attack: Dice | None = None
    is_nonlethal: bool = False
    is_blind: bool = False
    behind: Sequence[DeclaredTarget] = ()
    blast: Harm | None = None
    """This is what a shell's last hit does to others nearby. It leaves out criticals and other aimed damage."""

    def announce(
        self, weapon: Weapon, bonuses: Sequence[int], mode: str = "single", distance: int | None = None
    ) -> None:
        if not self.referee.is_listening:
            return
        target, shift = self.target, sum(self.modifiers.values())
        bonuses = bonuses[:_MOST_ANNOUNCED]
        has_odds = target.ac is not None and not target.is_sure
        attacked = Attacked(
            self.unit.id,
            target.id,
            weapon.name,
            is_fired=not (weapon.is_melee or weapon.is_thrown),
            manner="" if mode == "single" else mode,
            distance=f"{distance:,} ft" if distance else "",
            bonuses=tuple(each + shift for each in bonuses),
            modifiers=tuple((why, amount) for why, amount in self.modifiers.items() if amount),
            defense=target.ac if has_odds else None,
            defense_name="touch AC" if weapon.is_touch else "AC",
            cover=target.cover,
            chances=tuple(round(100 * self.chance(each)) for each in bonuses) if has_odds else (),
        )
        self.referee.tell(attacked)
        for each in filter(None, (self.unit, target.unit)):
            each.remind_of_its_surroundings(self.referee)
        if target.is_sure:
            self.referee.note(self.unit, "So close, it needs no roll.", joins=True)

    def chance(self, bonus: int) -> Fraction:
        target = self.target
        needed = (target.ac or 0) + (0 if target.cover_dr else target.cover) - bonus - sum(self.modifiers.values())
        return Fraction(attack_odds(needed, 20).hit.amount) * (100 - self._miss_chance) / 100

    @property
    def _miss_chance(self) -> int:
        own = max(self.target.defenses.miss_chance, _WHILE_BLINKING if "blinking" in self.unit.sheet.traits else 0)
        return max(own, _CONCEALMENT) if self.is_blind or self.target.is_unseen else own

    def roll(self, weapon: Weapon, bonus: int, label: str = "") -> bool:
        """Gives whether it hit. The label tells one of several rolls from the others."""
        times, further_dr = self.roll_to_hit(weapon, bonus, label)
        return bool(times) and self._deal(weapon, times, further_dr)

    def roll_to_hit(self, weapon: Weapon, bonus: int, label: str) -> tuple[int, int]:
        """Gives how many times the damage is rolled, which is 0 for a miss, and the DR of any cover in the way."""
        referee, target, bonus = self.referee, self.target, bonus + sum(self.modifiers.values())
        ignores_concealment = ONE_ATTACK in self.unit.sheet.traits
        if ignores_concealment:
            self.modifiers["spent"] = -self.unit.end_what_lasts_one_attack(referee)
        if target.is_sure:
            referee.tell(AttackRolled(self.unit.id, target.id, Outcome.HIT, None, label=label))
            return 1, 0
        needed, first = None if target.ac is None else target.ac + target.cover - bonus, len(referee.faces)
        rolled, face = roll_to_hit(referee, needed, "to hit", self.unit)
        is_clean = rolled > 1 and (needed is None or rolled >= needed)
        is_through_cover = (
            rolled > 1 and not is_clean and bool(target.cover_dr) and rolled + target.cover >= (needed or 0)
        )
        if referee.is_listening:
            outcome = Outcome.THROUGH_COVER if is_through_cover else _outcome(is_clean, needed)
            referee.tell(
                AttackRolled(self.unit.id, target.id, outcome, referee.thrown_since(first, rolled), bonus, label)
            )
        if not (is_clean or is_through_cover) or (not ignores_concealment and self._misses_after_all()):
            return 0, 0
        # An ability's attack has no damage of its own, and it asks about the incorporeal by itself.
        if (
            target.defenses.is_incorporeal
            and weapon.key
            and _passes_through(referee, target, weapon.counts_as, self.unit)
        ):
            return 0, 0
        is_critical = target.has_vitals and face >= weapon.threat and self._confirms(needed, bonus)
        return weapon.multiplier if is_critical else 1, target.cover_dr if is_through_cover else 0

    def _misses_after_all(self) -> bool:
        if not (chance := self._miss_chance):
            return False
        roll = self.referee.roll(100, "for a target that is hard to see", self.unit)
        seen = "unseen" if self.is_blind or self.target.is_unseen else "hard to see"
        is_by_blinking = seen != "unseen" and chance > self.target.defenses.miss_chance
        told = "{unit} is blinking, and d% is {roll}." if is_by_blinking else "The target is {seen}, and d% is {roll}."
        self.referee.note(self.unit, told, joins=True, seen=seen, roll=roll)
        if roll <= chance:
            self.referee.announce(self.unit, "It misses after all.", joins=True)
        return roll <= chance

    def _confirms(self, needed: int | None, bonus: int) -> bool:
        referee, first = self.referee, len(self.referee.faces)
        rolled, _ = roll_to_hit(referee, needed, "to confirm the critical", self.unit)
        is_confirmed = rolled > 1 and (needed is None or rolled >= needed)
        outcome, throw = _outcome(is_confirmed, needed), referee.thrown_since(first, rolled)
        referee.tell(
            AttackRolled(self.unit.id, self.target.id, outcome, throw, bonus, confirms_a_critical=True, joins=True)
        )
        return is_confirmed

    def _deal(self, weapon: Weapon, times: int, further_dr: int) -> bool:
        referee, unit = self.referee, self.unit
        if weapon.damage is None and not weapon.extra_damage:
            effect = capitalised(weapon.effect) or "Its damage is not on the sheet"
            referee.note(unit, "{effect}.", joins=True, effect=effect)
            return True
        sets, throw, sneak = [0], None, 0
        if weapon.damage:
            dice, first = weapon.damage.plus(self.damage_bonus), len(referee.faces)
            purpose = f"for {dice} damage" if referee.is_listening else ""
            sets = [max(referee.total(dice, purpose, unit), 1) for _ in range(times)]
            throw = referee.thrown_since(first, sum(sets), dice)
            sneak = referee.total(self.sneak_attack, "for the sneak attack", unit) if self.sneak_attack else 0
        extras = self._roll_extra_damage(weapon, times) if weapon.extra_damage or weapon.properties.keys else ()
        harm = self._harm(weapon, sum(sets) + sneak, extras)
        if weapon.explodes:
            self.blast = replace(self._harm(weapon, max(sets[0] - self.damage_bonus, 0), extras), fills_an_area=True)
        if referee.is_listening:
            more = [("sneak attack", sneak)] if self.sneak_attack else []
            more += [(each.type or "extra", each.amount) for each in extras]
            beside = sum(amount for _, amount in more)
            referee.tell(
                DamageRolled(unit.id, sum(sets) + beside, throw, times, tuple(more), self.is_nonlethal, joins=True)
            )
            if self.target.ac is None and times > 1:
                referee.note(unit, "If it is not confirmed, {damage}.", joins=True, damage=sets[0] + beside)
        dealt = self.target.hurt(referee, harm, further_dr)
        if weapon.effect:
            referee.note(unit, "Also from {unit}: {effect}.", joins=True, effect=weapon.effect)
        left = min(dealt, harm.amount) - PENETRATION_LOSS if weapon.penetrates else 0
        for body in self.behind:
            if left > 0:
                through = errant_shot(referee, body, self.modifiers.get("range", 0), left, None, weapon.counts_as)
                left = left if through is None else through - PENETRATION_LOSS
        return True

    def _roll_extra_damage(self, weapon: Weapon, times: int) -> tuple[Harm, ...]:
        return tuple(
            Harm(self.referee.total(each.dice, f"for {each} damage", self.unit), each.type)
            for each in (*weapon.extra_damage, *weapon.properties.on_this_hit(self.target.defenses, times))
        )

    def _harm(self, weapon: Weapon, damage: int, extras: tuple[Harm, ...]) -> Harm:
        """Extra dice that are no energy join the weapon's own damage."""
        if extras:
            damage += sum(each.amount for each in extras if each.meets_dr)
            extras = tuple(each for each in extras if not each.meets_dr)
        radius = weapon.blast_radius
        return Harm(
            damage,
            weapon.energy,
            is_nonlethal=self.is_nonlethal,
            counts_as=weapon.counts_as,
            extras=extras,
            fills_an_area=radius > 0,
            blast_radius=radius,
        )


def _passes_through(referee: Referee, target: DeclaredTarget, counts_as: frozenset[str], by: Target | None) -> bool:
    return target.unit is not None and target.unit.slips_through(referee, Harm(0, counts_as=counts_as), by)


def errant_shot(
    referee: Referee,
    target: DeclaredTarget,
    penalty: int,
    damage: int | Dice,
    by: Target | None = None,
    counts_as: frozenset[str] = BULLET,
) -> int | None:
    """Gives the damage dealt, or None for a miss. Nobody aims it, so the table rolls. `by` rolls any dice of damage."""
    needed, first = (target.ac or 0) + target.cover - penalty, len(referee.faces)
    rolled, _ = roll_to_hit(referee, needed, "for an errant shot", None)
    is_hit = rolled >= max(needed - (target.cover if target.cover_dr else 0), 2)
    throw = referee.thrown_since(first, rolled)
    referee.tell(AttackRolled("", target.id, _outcome(is_hit, needed), throw, penalty, "Errant shot", is_stray=True))
    if not is_hit or _passes_through(referee, target, counts_as, None):
        return None
    amount = damage if isinstance(damage, int) else max(referee.total(damage, f"for {damage} damage", by), 1)
    return target.hurt(referee, Harm(amount, counts_as=counts_as), target.cover_dr if rolled < needed else 0)


def _outcome(is_hit: bool, needed: int | None) -> Outcome:
    if not is_hit:
        return Outcome.MISS
    return Outcome.OPEN if needed is None else Outcome.HIT

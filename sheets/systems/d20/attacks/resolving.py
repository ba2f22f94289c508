"""Rolls attacks one by one, and deals their damage."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from sheets.core.dice import Dice
from sheets.core.words import capitalised
from sheets.engine.referee import Referee
from sheets.systems.d20.attacks.target import Mark
from sheets.systems.d20.attacks.weapon import Weapon
from sheets.systems.d20.firearms.shooting import PENETRATION_LOSS
from sheets.systems.d20.open_d20 import attack_odds, roll_to_hit

_CONCEALMENT = 50


@dataclass
class Attack:
    """What the rolls of one action against one target have in common."""

    referee: Referee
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

    def announce(self, title: str, bonuses: Sequence[int]) -> None:
        if not self.referee.is_listening:
            return
        mark, shift = self.mark, sum(self.modifiers.values())
        reasons = ", ".join(f"{amount:+} {why}" for why, amount in self.modifiers.items() if amount)
        line = "/".join(f"{each + shift:+}" for each in bonuses[:10]) + "…" * (len(bonuses) > 10)
        opening = f"{title} at {line}{f' ({reasons})' * bool(reasons)}"
        if mark.is_sure or mark.ac is None:
            self.referee.say_openly(f"{opening}. So close, it needs no roll." if mark.is_sure else f"{opening}.")
            return
        chances = ", ".join(f"{round(100 * self.chance(each))}%" for each in bonuses[:6]) + "…" * (len(bonuses) > 6)
        cover = f" and {mark.cover} cover" * bool(mark.cover)
        in_full = f"{opening} against {mark.name}, AC {mark.ac}{cover}: {chances} to hit."
        self.referee.say_openly(f"{opening}.", in_full)

    def chance(self, bonus: int) -> Fraction:
        mark = self.mark
        needed = (mark.ac or 0) + mark.cover * (not mark.cover_dr) - bonus - sum(self.modifiers.values())
        return Fraction(attack_odds(needed, 20).hit.amount) / (2 if self._may_miss_anyway else 1)

    @property
    def _may_miss_anyway(self) -> bool:
        return self.is_blind or self.mark.is_unseen

    def roll(self, weapon: Weapon, bonus: int, label: str) -> bool:
        """Gives whether it hit."""
        referee, mark, bonus = self.referee, self.mark, bonus + sum(self.modifiers.values())
        if mark.is_sure:
            referee.say_openly(f"{label} hits.")
            return self._deal(weapon, 1, 0)
        needed = None if mark.ac is None else mark.ac + mark.cover - bonus
        rolled, face = roll_to_hit(referee, needed, "to hit")
        is_clean = rolled > 1 and (needed is None or rolled >= needed)
        is_through_cover = rolled > 1 and not is_clean and bool(mark.cover_dr) and rolled + mark.cover >= (needed or 0)
        outcome = "a hit through cover" if is_through_cover else "a hit" if is_clean else "a miss"
        result = f"hits AC {rolled + bonus}" if is_clean and needed is None else f"is {rolled + bonus}, {outcome}"
        referee.say_openly(f"{label}: {_told(rolled)} {bonus:+} {result}.")
        if not (is_clean or is_through_cover) or self._is_lost_in_the_dark():
            return False
        is_critical = mark.has_vitals and face >= weapon.threat and self._confirms(needed, bonus)
        return self._deal(weapon, weapon.multiplier if is_critical else 1, mark.cover_dr * is_through_cover)

    def _is_lost_in_the_dark(self) -> bool:
        if not self._may_miss_anyway:
            return False
        roll = self.referee.roll(100, "for a target that cannot be seen")
        self.referee.add_openly(f"Unseen, d% {roll}: it {'misses after all' if roll <= _CONCEALMENT else 'stands'}.")
        return roll <= _CONCEALMENT

    def _confirms(self, needed: int | None, bonus: int) -> bool:
        rolled, _ = roll_to_hit(self.referee, needed, "to confirm the critical")
        is_confirmed = rolled > 1 and (needed is None or rolled >= needed)
        outcome = "is no critical" if not is_confirmed else "may confirm it" if needed is None else "is a critical!"
        self.referee.add_openly(f"A threat, and {rolled + bonus} {outcome}{'.' * (outcome[-1] != '!')}")
        return is_confirmed

    def _deal(self, weapon: Weapon, times: int, further_dr: int) -> bool:
        referee = self.referee
        if weapon.damage is None:
            referee.add_openly(f"{capitalised(weapon.effect)}." if weapon.effect else "Its damage is not on the sheet.")
            return True
        dice, first = weapon.damage.plus(self.damage_bonus), len(referee.faces)
        sets = [max(referee.total(dice, f"for {dice} damage"), 1) for _ in range(times)]
        told = f"{dice}{f' ×{times}' * (times > 1)}: {referee.faces_since(first) or dice}"
        sneak = referee.total(self.sneak_attack, "for the sneak attack") if self.sneak_attack else 0
        told += f"; sneak attack {sneak}" * bool(self.sneak_attack)
        damage, self.blast_damage = sum(sets) + sneak, sets[0]
        is_unsure = self.mark.ac is None and times > 1
        referee.add_openly(f"{damage} {'nonlethal' if self.is_nonlethal else 'damage'} ({told}).")
        if is_unsure:
            referee.add_openly(f"If it is not confirmed, {sets[0] + sneak}.")
        dealt = self.mark.hurt(referee, damage, self.is_nonlethal, further_dr)
        if weapon.effect:
            referee.add_openly(f"Also: {weapon.effect}.")
        left = dealt - PENETRATION_LOSS if weapon.penetrates else 0
        for body in self.behind:
            if left > 0 and (through := errant_shot(referee, body, self.modifiers.get("range", 0), left)) is not None:
                left = through - PENETRATION_LOSS
        return True


def errant_shot(referee: Referee, mark: Mark, penalty: int, damage: int | Dice) -> int | None:
    """Gives the damage dealt, or None for a miss."""
    needed = (mark.ac or 0) + mark.cover - penalty
    rolled, _ = roll_to_hit(referee, needed, f"for the errant shot at {mark.name}")
    least = max(needed - mark.cover * bool(mark.cover_dr), 2)
    is_hit = rolled >= least
    referee.say(f"Errant shot at {mark.name}: {_told(rolled)} needs {least}, a {'hit' if is_hit else 'miss'}.")
    if not is_hit:
        return None
    amount = damage if isinstance(damage, int) else max(referee.total(damage, f"for {damage} damage"), 1)
    referee.add(f"{amount} damage.")
    return mark.hurt(referee, amount, False, mark.cover_dr * (rolled < needed))


def _told(rolled: int) -> str:
    return str(rolled) if rolled <= 20 else f"{rolled} (a 20, rolled again)"

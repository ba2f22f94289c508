"""What casting a spell takes: a slot, a prepared spell, or another spell that is given up for it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from sheets.core.errors import Refusal
from sheets.engine.referee import Referee
from sheets.engine.state import Pool
from sheets.systems.battle.combatant import Combatant
from sheets.systems.d20.character.spell_lists import DOMAIN
from sheets.systems.d20.powers.usable import Cost, FromGauge
from sheets.systems.d20.talents import Casting, OwnSpell


@dataclass(frozen=True)
class Forbidden(Cost):
    reason: str

    def pay(self, unit: Combatant, referee: Referee, amount: int) -> None:
        raise Refusal(self.reason)


@dataclass(frozen=True)
class _SpellCost(Cost):
    casting: Casting
    spell: OwnSpell

    def _spend(self, unit: Combatant, referee: Referee, slot_level: int, amount: int) -> None:
        if amount > 1:
            raise Refusal(f"{self.spell.name} is cast one at a time.")
        FromGauge(self.casting.slots[slot_level].gauge).pay(unit, referee, 1)
        if self.casting.entry["is_arcane"] and (chance := unit.figure("spell_failure")):
            told = "If it needs gestures, armor spoils it {chance}% of the time. Roll that at the table."
            referee.note(unit, told, chance=chance)

    def _slots_left(self, unit: Combatant, level: int) -> int:
        return unit.values[self.casting.slots[level].gauge] if level in self.casting.slots else 0


@dataclass(frozen=True)
class FromASlot(_SpellCost):
    """A caster who does not prepare takes a higher slot once those of the spell's level are gone."""

    def _level(self, unit: Combatant) -> int:
        own = self.spell.slot_level
        higher = () if self.casting.prepares else (each for each in self.casting.slots if each > own)
        return next((each for each in (own, *higher) if self._slots_left(unit, each)), own)

    def figure(self, unit: Combatant) -> str:
        """The slots that are left stand in the heading over its button."""
        return f"↑{level}" if (level := self._level(unit)) != self.spell.slot_level else ""

    def is_partly_spent(self, unit: Combatant) -> bool:
        return not self._slots_left(unit, self.spell.slot_level)

    def pay(self, unit: Combatant, referee: Referee, amount: int) -> None:
        self._spend(unit, referee, self._level(unit), amount)


@dataclass(frozen=True)
class FromPrepared(_SpellCost):
    copies: Sequence[OwnSpell]
    """The spell as it is prepared in slots of each level, the lowest first."""
    may_trade: bool = False
    """Another prepared spell can be given up for it."""
    given_up: str = ""

    def _left(self, unit: Combatant, spell: OwnSpell) -> int:
        slots = self._slots_left(unit, spell.slot_level)
        return min(unit.values[spell.gauge], slots) if spell.pick else slots

    def figure(self, unit: Combatant) -> str:
        if not (pool := self.pool(unit)):
            return "trade"
        # Most spells are prepared once, and a long list must fit a small screen.
        return "" if pool == (1, 1) else f"{pool.left}/{pool.most}"

    def pool(self, unit: Combatant) -> Pool | None:
        if self.trades(unit) or not self.copies:
            return None
        return Pool(sum(self._left(unit, each) for each in self.copies), sum(each.prepared for each in self.copies))

    def is_partly_spent(self, unit: Combatant) -> bool:
        return any(self._left(unit, each) < each.prepared for each in self.copies)

    def _tradable(self, unit: Combatant) -> dict[str, OwnSpell]:
        """Gives the spells that could be given up: the lowest first, then those with most left.

        The domain slot's is kept.
        """
        found = []
        for level in (each for each in self.casting.slots if each >= self.spell.level and self.may_trade):
            held = [e for e in self.casting.spells_at(level) if not e.why_beyond and (e.prepared or not e.pick)]
            in_domain_slot = self._in_domain_slot(level, held)
            spare = ((each, self._left(unit, each) - (1 if each is in_domain_slot else 0)) for each in held)
            found += [each for each, count in sorted(spare, key=lambda pair: -pair[1]) if count > 0]
        return {each.gauge if each.pick else f"typed.{each.place}": each for each in found}

    def _in_domain_slot(self, level: int, held: Sequence[OwnSpell]) -> OwnSpell | None:
        slots = self.casting.slots[level]
        needs_it = [each for each in held if not each.fits_a_plain_slot]
        if slots.reserved_for == DOMAIN and sum(each.prepared for each in held) >= slots.count:
            needs_it += [each for each in held if each.pick and each.fits_a_reserved_slot]
        return next(iter(needs_it), None)

    def trades(self, unit: Combatant) -> Mapping[str, str]:
        if any(self._left(unit, each) for each in self.copies):
            return {}
        return {key: each.name for key, each in self._tradable(unit).items()}

    def giving_up(self, key: str) -> Cost:
        return replace(self, given_up=key) if self.may_trade else super().giving_up(key)

    def pay(self, unit: Combatant, referee: Referee, amount: int) -> None:
        name, tradable = self.spell.name, self._tradable(unit)
        if self.given_up and self.given_up not in tradable:
            raise Refusal(
                f"That cannot be given up for {name}, which takes a spell of level {self.spell.level} or more."
            )
        ready = (each for each in (*self.copies, *tradable.values()) if self._left(unit, each))
        if not (spent := tradable[self.given_up] if self.given_up else next(ready, None)):
            raise Refusal(self._why_not(unit))
        if spent not in self.copies:
            referee.note(unit, "{spell} is given up for it.", spell=spent.name)
        if spent.pick:
            unit.lose(spent.gauge, 1)
        self._spend(unit, referee, spent.slot_level, amount)

    def _why_not(self, unit: Combatant) -> str:
        if slotless := next((each for each in self.copies if unit.values[each.gauge]), None):
            return f"{self.casting.slots[slotless.slot_level].title}: none left."
        state = "has been cast" if self.copies else "is not prepared"
        return f"{self.spell.name} {state}{', and no spell is left to give up for it' if self.may_trade else ''}."

"""Potions, wands, scrolls, grenades and any other gear that a character can use."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from sheets.core.entries import numbered
from sheets.core.errors import Refusal
from sheets.engine.gains import Gain
from sheets.engine.referee import Referee
from sheets.engine.state import Pool
from sheets.systems.battle.combatant import Combatant
from sheets.systems.d20.powers.item_abilities import usable_of
from sheets.systems.d20.powers.usable import Cost, Usable
from sheets.systems.d20.talents import UsableItem


@dataclass(frozen=True)
class _FromGear(Cost):
    """Several entries may be the same thing. The first is emptied before the next is touched."""

    entries: Sequence[UsableItem]

    def left(self, unit: Combatant) -> int:
        return sum(unit.values[each.gauge] for each in self.entries)

    def figure(self, unit: Combatant) -> str:
        pool = self.pool(unit)
        return f"{pool.left}/{pool.most}" if pool else f"×{self.left(unit)}"

    def pool(self, unit: Combatant) -> Pool | None:
        return None if self.entries[0].is_used_up else Pool(self.left(unit), sum(each.count for each in self.entries))

    def is_partly_spent(self, unit: Combatant) -> bool:
        return self.left(unit) < sum(each.count for each in self.entries)

    def pay(self, unit: Combatant, referee: Referee, amount: int) -> None:
        first, left = self.entries[0], self.left(unit)
        if amount > left:
            raise Refusal(f"{first.name}: {left or 'none'} left.")
        referee.spent(unit, first.name, amount, left - amount, sum(each.count for each in self.entries))
        for each in self.entries:
            amount -= unit.lose(each.gauge, amount)
            discard_used_up(unit, each)
        if first.check_needed:
            referee.note(unit, "{check}", check=first.check_needed)


def discard_used_up(unit: Combatant, item: UsableItem) -> None:
    """Lowers the quantity in the gear. A battle's copy has no record of its own, so its gauge alone keeps the count."""
    if item.is_used_up and unit.is_individual and (gone := unit.put(item.gauge, item.count)):
        unit.gains.append(Gain("gear", -gone, {"id": item.entry_id}, stays=True))


def items_of(unit: Combatant, held: Sequence[UsableItem]) -> Iterator[Usable]:
    alike = defaultdict[object, list[UsableItem]](list)
    for each in held:
        stored = each.ware.stored
        alike[each.name, each.ware.item["id"], stored and (stored.spell["id"], stored.caster_level)].append(each)
    # What has run out comes last, so that its name goes to another of that name which has not.
    groups = sorted(alike.values(), key=lambda entries: not any(each.count for each in entries))
    for name, entries in zip(numbered(each[0].name for each in groups), groups, strict=True):
        usable = replace(usable_of(entries[0], unit.figure("level")), name=name)
        cost = _FromGear(entries) if entries[0].gauge else usable.cost
        if entries[0].gauge or any(each.count for each in entries):
            yield replace(usable, cost=cost, has_a_button=any(each.count for each in entries))

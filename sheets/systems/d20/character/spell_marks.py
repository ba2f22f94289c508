"""On paper a prepared spell is ticked once, and its slot follows from that."""

from collections.abc import Iterator, Mapping

from sheets.core.errors import Refusal
from sheets.engine.unit import Unit
from sheets.systems.d20.talents import SpellSlots, talents_of


def picks_cast(unit: Unit) -> Iterator[tuple[SpellSlots, int]]:
    """The slots of each level of a prepared caster, with how many of the picks in them have been cast."""
    for casting in talents_of(unit.sheet).preparing:
        for slots in casting.slots.values():
            picks = (each for each in casting.spells_at(slots.level) if each.pick and each.prepared)
            yield slots, sum(each.prepared - unit.values[each.gauge] for each in picks)


def open_slots_spent(unit: Unit) -> dict[str, int]:
    """Counts the slots that went on something other than a prepared pick, by the key of their boxes on paper."""
    return {slots.open_mark: max(slots.count - unit.values[slots.gauge] - cast, 0) for slots, cast in picks_cast(unit)}


def with_slots_spent(unit: Unit, changed: Mapping[str, int | None]) -> dict[str, int | None]:
    """Adds the slots of each level where a box was changed. Ticks on the slots of a format 2 PDF stand."""
    marks, before = dict(changed), unit.marks()
    for casting in talents_of(unit.sheet).preparing:
        for slots in casting.slots.values():
            picks = {f"spent.{each.gauge}": each for each in casting.spells_at(slots.level) if each.pick}
            for mark, spell in picks.items():
                if (ticks := changed.get(mark) or 0) > spell.prepared:
                    raise Refusal(f"{spell.name} has {ticks} cast, but {spell.prepared} prepared.")
            own = [*picks, slots.open_mark]
            if any(mark in changed for mark in own):
                spent = sum(changed.get(mark, before.get(mark)) or 0 for mark in own)
                marks.setdefault(f"spent.{slots.gauge}", min(spent, slots.count))
                marks.pop(slots.open_mark, None)
    return marks

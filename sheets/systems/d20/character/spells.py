"""Spell slots and save DCs. The spells themselves are typed in."""

from collections.abc import Mapping, Sequence

from sheets.core.value import Number, fact, given, undefined
from sheets.engine.builder import Builder
from sheets.systems.d20.character import rulings
from sheets.systems.d20.character.build import Build
from sheets.systems.d20.talents import SpellSlots, talents_of

_SPELL_LEVELS = 10


def spell_row(text: str) -> list[int | None] | None:
    """From spell level 0, with None for a dash. It is None itself if it cannot be read."""
    words = text.replace(",", " ").split()
    if len(words) > _SPELL_LEVELS or not all((each.isdecimal() and len(each) < 3) or each in "-–—" for each in words):
        return None
    row = [int(each) if each.isdecimal() else None for each in words]
    while row and row[-1] is None:
        row.pop()
    return row


def _row_at(table: Sequence[str], level: int) -> list[int | None]:
    return spell_row(table[min(level, len(table)) - 1]) or [] if table else []


def bonus_spells(modifier: int, spell_level: int) -> int:
    return max((modifier - spell_level) // 4 + 1, 0) if spell_level else 0


def _slots(row: Sequence[int | None], modifier: int) -> list[int]:
    return [0 if count is None else count + bonus_spells(modifier, at) for at, count in enumerate(row)]


def _drained(slots: Mapping[str, Sequence[int]], negative_levels: int) -> dict[str, tuple[int, ...]]:
    """Each takes one slot, of the highest spell level that is left in any class."""
    left = {key: list(each) for key, each in slots.items()}
    for spell_level in reversed(range(_SPELL_LEVELS)):
        for row in (each for each in left.values() if len(each) > spell_level):
            lost = min(row[spell_level], negative_levels)
            row[spell_level] -= lost
            negative_levels -= lost
    return {key: tuple(each) for key, each in left.items()}


def derive_spells(build: Build, modifiers: Mapping[str, Number], out: Builder) -> None:
    casters = {key: each for key, each in build.class_levels.items() if "casts_with" in each[0]}
    drain = given(sum(each.amount for each in out.conditions if each.id == "negative_level"), "negative levels")
    usual = {
        key: _slots(_row_at(entry["spells_per_day"], level), int(modifiers[entry["casts_with"]]))
        for key, (entry, level) in casters.items()
    }
    slots = _drained(usual, int(drain))
    for key, (entry, level) in casters.items():
        name, modifier, row = entry["name"], modifiers[entry["casts_with"]], _row_at(entry["spells_per_day"], level)
        if not row:
            out.stat(f"spells_per_day.{key}", "Spells a day", undefined("The class has none at this level."), of=name)
            continue
        table = ", ".join("none" if each is None else str(each) for each in row)
        less = (", less for ", drain.per(rulings.NEGATIVE_LEVELS)) if list(slots[key]) != usual[key] else ()
        per_day = fact(slots[key], f"{table} from the class, and bonus spells for ", modifier, *less).per(
            rulings.SPELLS
        )
        out.stat(f"spells_per_day.{key}", "Spells a day", per_day, style="steps", of=name)
        for spell_level, from_class in enumerate(out.sheet.series(f"spells_per_day.{key}")):
            has_domain_slot = entry["domain_slot"] and spell_level > 0
            if count := from_class + has_domain_slot:
                talents_of(out.sheet).spell_slots.append(SpellSlots(key, name, spell_level, count, has_domain_slot))
        levels = given(level, f"{name} levels")
        levels = (levels / 2).round_down() if entry["half_caster_level"] else levels
        levels = (levels - drain).at_least(1).per(rulings.NEGATIVE_LEVELS) if drain else levels
        out.number(f"caster_level.{key}", "Caster level", levels, of=name)
        out.number(f"spell_dc.{key}", "Save DC, before spell level", 10 + modifier, of=name)
        if known := _row_at(entry["spells_known"], level):
            out.stat(
                f"spells_known.{key}",
                "Spells known",
                fact(tuple(each or 0 for each in known), "from the class"),
                style="steps",
                of=name,
            )
        highest = int(out.value(f"abilities.{entry['casts_with']}")) - 10
        if highest < len(row) - 1:
            most = f"only spells up to level {highest}" if highest >= 0 else "no spells"
            out.warn(f"abilities.{entry['casts_with']}", f"With this {modifier.label} score, {name} can cast {most}.")

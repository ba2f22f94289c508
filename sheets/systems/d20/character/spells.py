"""Spell slots, caster levels and save DCs."""

from collections.abc import Mapping, Sequence

from sheets.core.sheet import Sheet
from sheets.core.value import Number, fact, given, looked_up, undefined
from sheets.engine.builder import Builder
from sheets.systems.d20.character import rulings
from sheets.systems.d20.character.build import Build
from sheets.systems.d20.character.spell_lists import SCHOOLS, SPELL_LEVELS, Caster
from sheets.systems.d20.records import Spell
from sheets.systems.d20.talents import Casting, OwnSpell, SpellSlots, talents_of

_DESCRIPTORS = ("chaotic", "evil", "good", "healing", "lawful")
CASTER_BONUSES = {
    "spell_penetration": "Bonus against spell resistance",
    **{f"spell_focus.{each}": f"Save DC bonus for {each}" for each in SCHOOLS},
    **{f"caster_level_with.{each}": f"Caster level bonus for {each} spells" for each in (*SCHOOLS, *_DESCRIPTORS)},
}
"""A sheet has each of these stats only if something raises it."""


def bonus_spells(modifier: int, spell_level: int) -> int:
    return max((modifier - spell_level) // 4 + 1, 0) if spell_level else 0


def _slots(row: Sequence[int | None], modifier: int) -> list[int]:
    return [0 if count is None else count + bonus_spells(modifier, at) for at, count in enumerate(row)]


def _after_negative_levels(slots: Mapping[str, Sequence[int]], negative_levels: int) -> dict[str, tuple[int, ...]]:
    """Each negative level takes one slot, of the highest spell level that is left in any class."""
    left = {key: list(each) for key, each in slots.items()}
    for spell_level in reversed(range(SPELL_LEVELS)):
        for row in (each for each in left.values() if len(each) > spell_level):
            lost = min(row[spell_level], negative_levels)
            row[spell_level] -= lost
            negative_levels -= lost
    return {key: tuple(each) for key, each in left.items()}


def derive_spells(build: Build, modifiers: Mapping[str, Number], out: Builder) -> None:
    talents = talents_of(out.sheet)
    drain = given(sum(each.amount for each in out.conditions if each.id == "negative_level"), "negative levels")
    usual = {each.key: _slots(each.per_day, int(modifiers[each.ability])) for each in build.casters}
    slots = _after_negative_levels(usual, int(drain))
    for caster in build.casters:
        key, name, modifier = caster.key, caster.name, modifiers[caster.ability]
        if not caster.per_day:
            out.stat(f"spells_per_day.{key}", "Spells a day", undefined("The class has none at this level."), of=name)
            talents.castings[key] = Casting(caster.entry, {}, ())
            continue
        table = ", ".join("none" if each is None else str(each) for each in caster.per_day)
        less = (", less for ", drain.per(rulings.NEGATIVE_LEVELS)) if list(slots[key]) != usual[key] else ()
        per_day = fact(slots[key], f"{table} from the class, and bonus spells for ", modifier, *less)
        out.stat(f"spells_per_day.{key}", "Spells a day", per_day.per(rulings.SPELLS), style="steps", of=name)
        talents.castings[key] = Casting(caster.entry, _slots_by_level(caster, slots[key]), caster.known)
        _derive_figures(caster, modifier, drain, out)
    for key, label in CASTER_BONUSES.items():
        if out.modifiers(key):
            out.number(key, label, looked_up(0, "none"), style="signed")
    for spell in _merged(build.own_spells):
        if casting := talents.castings.get(spell.class_key):
            casting.spells.append(with_why_beyond(spell, casting, out.sheet))
        else:
            talents.classless_spells.append(spell)


def _slots_by_level(caster: Caster, counts: Sequence[int]) -> dict[int, SpellSlots]:
    found = {}
    for level, from_class in enumerate(counts):
        reserved_for = caster.reserved_slot(level)
        if count := from_class + (1 if reserved_for else 0):
            found[level] = SpellSlots(caster.key, caster.name, level, count, reserved_for)
    return found


def _derive_figures(caster: Caster, modifier: Number, drain: Number, out: Builder) -> None:
    key, name = caster.key, caster.name
    levels = given(caster.level, f"{name} levels")
    levels = (levels / 2).round_down() if caster.entry["half_caster_level"] else levels
    levels = (levels - drain).at_least(1).per(rulings.NEGATIVE_LEVELS) if drain else levels
    out.number(f"caster_level.{key}", "Caster level", levels, of=name)
    out.number(f"spell_dc.{key}", "Save DC, before spell level", 10 + modifier, of=name)
    if caster.known:
        out.stat(f"spells_known.{key}", "Spells known", fact(caster.known, "from the class"), style="steps", of=name)
    highest = int(out.value(f"abilities.{caster.ability}")) - 10
    if highest < len(caster.per_day) - 1:
        most = f"only spells up to level {highest}" if highest >= 0 else "no spells"
        out.warn(f"abilities.{caster.ability}", f"With this {modifier.label} score, {name} can cast {most}.")


def _merged(spells: Sequence[OwnSpell]) -> list[OwnSpell]:
    found: dict[object, OwnSpell] = {}
    for spell in spells:
        first = found.setdefault(key := spell.gauge if spell.pick else spell.place, spell)
        if first is not spell:
            found[key] = first._replace(prepared=first.prepared + spell.prepared)
    return list(found.values())


def with_why_beyond(spell: OwnSpell, casting: Casting, sheet: Sheet) -> OwnSpell:
    """Fills in the reason, if the spell is above the caster's slots or score."""
    if spell.why_beyond or not spell.pick:
        return spell
    score = sheet.stats[f"abilities.{casting.entry['casts_with']}"]
    if spell.slot_level not in casting.slots:
        reason = f"{spell.name} needs a level {spell.slot_level} slot, and {casting.entry['name']} has none."
    elif int(sheet.number(score.key)) < 10 + spell.level:
        reason = f"{spell.name} needs {score.label} {10 + spell.level}."
    else:
        return spell
    return spell._replace(why_beyond=reason)


def spell_dc(spell: OwnSpell, sheet: Sheet) -> Number:
    dc = sheet.number(f"spell_dc.{spell.class_key}") + given(spell.level, "spell level")
    focus = f"spell_focus.{spell.pick['school']}" if spell.pick else ""
    return dc + sheet.number(focus) if focus in sheet.stats else dc


def caster_level(class_key: str, spell: Spell, sheet: Sheet) -> int:
    bonuses = (f"caster_level_with.{each}" for each in (spell["school"], *spell["descriptors"]))
    return sum(int(sheet.number(key)) for key in (f"caster_level.{class_key}", *bonuses) if key in sheet.stats)

"""A character's spells and slots, as usables for play."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sheets.core.panels import Panel
from sheets.systems.battle.combatant import Combatant
from sheets.systems.d20.character.spell_costs import Forbidden, FromASlot, FromPrepared
from sheets.systems.d20.character.spell_lists import Caster
from sheets.systems.d20.character.spells import caster_level, spell_dc, with_why_beyond
from sheets.systems.d20.compendium.entries import entry_of
from sheets.systems.d20.powers.usable import Cost, FromGauge, Usable
from sheets.systems.d20.talents import Casting, OwnSpell, talents_of

_WOUNDS = ("light", "moderate", "serious", "critical")
_TRADED_FOR = ("minor_wounds", *(f"{each}_wounds" for each in _WOUNDS), *(f"{each}_wounds_mass" for each in _WOUNDS))
"""The ids of the cure and inflict spells end in these."""
_CASTS = "{unit} casts {what}"


def spells_of(unit: Combatant) -> Iterator[Usable]:
    """Of two classes that have one spell, the second has its name after the spell's, so that either can be named."""
    talents, names = talents_of(unit.sheet), set[str]()
    for casting in talents.castings.values():
        usables = list(_of_one_class(unit, casting))
        for each in usables:
            yield replace(each, name=f"{each.name} ({casting.entry['name']})") if each.name in names else each
        names |= {each.name for each in usables}
    for spell in (each for each in talents.classless_spells if each.pick and each.name not in names):
        yield _forbidden(f"spells.{spell.place}", spell)


def _of_one_class(unit: Combatant, casting: Casting) -> Iterator[Usable]:
    """Gives the class's usables by level. Slots have a button only where none of their spells has one."""
    traded_for = list(_traded_for(unit, casting))
    by_spell: dict[str, list[OwnSpell]] = {}
    for each in sorted((*casting.spells, *traded_for), key=lambda each: (bool(each.why_beyond), each.slot_level)):
        own_id = each.pick["id"] if each.pick else f"typed.{unit.record['spells'][each.place]['id']}"
        by_spell.setdefault(f"spells.{casting.key}.{own_id}", []).append(each)
    by_level: dict[int, list[Usable]] = {level: [] for level in casting.slots}
    for key, copies in by_spell.items():
        if (spell := copies[0]).why_beyond or spell.slot_level not in casting.slots:
            yield _forbidden(key, spell)
        else:
            usable = _usable(unit, casting, key, copies, may_trade=any(each in traded_for for each in copies))
            by_level[spell.slot_level].append(usable)
    for level, slots in casting.slots.items():
        is_bare = not any(each.has_a_button for each in by_level[level])
        yield Usable(slots.gauge, slots.title, FromGauge(slots.gauge), panel=Panel.SPELLS, has_a_button=is_bare)
    of_class = casting.entry["name"] if len(talents_of(unit.sheet).castings) > 1 else "Level"
    for level, usables in by_level.items():
        heading, slots_left = f"{of_class} {level}", FromGauge(casting.slots[level].gauge).pool(unit)
        by_name = sorted(usables, key=lambda each: each.name)
        yield from (replace(each, group=heading, group_pool=slots_left) for each in by_name)


def _traded_for(unit: Combatant, casting: Casting) -> Iterator[OwnSpell]:
    """Gives the cures that a cleric can cast without preparing them, or an evil cleric's inflicts."""
    if not (casting.entry["trades_for_cures"] and casting.prepares and casting.spells):
        return
    verb = "inflict" if unit.record.get("alignment", "").endswith("evil") else "cure"
    without_domains = Caster(casting.entry, 1, unit.record | {"domains": []})
    for ending in _TRADED_FOR:
        spell = without_domains.as_its_own(entry_of("spell", f"{verb}_{ending}", unit.campaign))
        if spell and not with_why_beyond(spell, casting, unit.sheet).why_beyond:
            yield spell


def _forbidden(key: str, spell: OwnSpell) -> Usable:
    reason = spell.why_beyond or f"{spell.name} needs a level {spell.slot_level} slot, and there is none."
    return Usable(key, spell.name, Forbidden(reason), has_a_button=False, is_offered=False)


def _usable(unit: Combatant, casting: Casting, key: str, copies: Sequence[OwnSpell], may_trade: bool) -> Usable:
    spell, prepared = copies[0], [each for each in copies if each.prepared and not each.why_beyond]
    if not (pick := spell.pick):
        summary = spell.notes or "It is typed in."
        return Usable(
            key, spell.name, FromASlot(casting, spell), summary=summary, is_magic=True, told=_CASTS, panel=Panel.SPELLS
        )
    cost: Cost = FromPrepared(casting, spell, prepared, may_trade) if casting.prepares else FromASlot(casting, spell)
    is_ready = bool(prepared or not casting.prepares or cost.trades(unit))
    return Usable(
        key,
        spell.name,
        cost,
        pick.get("ability"),
        " ".join(filter(None, [pick["summary"], spell.notes])),
        caster_level(casting.key, pick, unit.sheet),
        int(spell_dc(spell, unit.sheet)),
        pick["id"],
        pick["name"],
        is_magic=True,
        meets_resistance=pick["meets_resistance"],
        school=pick["school"],
        told=_CASTS,
        panel=Panel.SPELLS,
        has_a_button=is_ready,
        is_offered=is_ready,
    )

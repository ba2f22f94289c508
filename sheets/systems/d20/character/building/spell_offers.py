"""The spells that a character's pickers offer."""

from collections.abc import Iterator
from typing import cast

from sheets.core.sheet import Sheet
from sheets.engine.campaign import Campaign
from sheets.engine.questions import Option
from sheets.systems.d20.character.build import Build
from sheets.systems.d20.character.spell_lists import Caster, own_spell, ways_to_cast
from sheets.systems.d20.character.spells import with_why_beyond
from sheets.systems.d20.compendium.entries import offered
from sheets.systems.d20.records import Character, HeldSpell
from sheets.systems.d20.talents import Casting, OwnSpell, talents_of

OUT_OF_REACH = "Out of reach"


def within_reach(character: Character, casting: Casting, sheet: Sheet, campaign: Campaign) -> list[OwnSpell]:
    """Gives all the spells that the class could cast now, by level."""
    caster = Caster(casting.entry, 1, character)
    on_its_lists = filter(None, map(caster.as_its_own, offered("spell", campaign)))
    spells = (each for each in on_its_lists if not with_why_beyond(each, casting, sheet).why_beyond)
    return sorted(spells, key=lambda each: (each.level, each.name))


def spell_note(spell: OwnSpell, names_its_class: bool) -> str:
    assert spell.pick
    level = f"{spell.class_key if names_its_class else 'level'} {spell.slot_level}"
    return f"{level}{'' if spell.fits_a_plain_slot else ', domain'}: {spell.pick['summary']}"


def spell_group(spell: OwnSpell) -> str:
    return f"Level {spell.slot_level}"


def own_spell_options(build: Build, sheet: Sheet, campaign: Campaign) -> Iterator[Option]:
    """The spells that the character can cast come first, by level."""
    castings, found = talents_of(sheet).castings, []
    for pick in offered("spell", campaign):
        spell = own_spell(0, cast(HeldSpell, {"ref": pick["id"], "prepared": 0, "notes": ""}), pick, build.casters)
        found.append(
            (pick, with_why_beyond(spell, castings[spell.class_key], sheet) if spell.class_key in castings else spell)
        )
    found.sort(key=lambda pair: (bool(pair[1].why_beyond), not pair[1].class_key, pair[1].level, pair[1].name))
    for pick, spell in found:
        note = spell.why_beyond.removeprefix(f"{spell.name} ").removesuffix(".") or spell_note(spell, len(castings) > 1)
        is_beyond = bool(spell.why_beyond)
        yield Option(
            pick["id"],
            spell.name,
            note,
            [pick["school"]],
            about=pick["summary"],
            is_out_of_reach=is_beyond,
            group=OUT_OF_REACH if is_beyond else spell_group(spell),
        )


def class_options(build: Build, at: int) -> Iterator[Option]:
    """Offers the classes that one entry of the spells could be cast as."""
    pick = build.spells[at]
    levels = {each.class_key: each.level for each in ways_to_cast(pick, build.casters)} if pick else {}
    for caster in build.casters:
        if caster.key in levels:
            yield Option(caster.key, caster.name, f"level {levels[caster.key]}")
        else:
            yield Option(caster.key, caster.name, "cannot cast it" if pick else "", is_out_of_reach=bool(pick))

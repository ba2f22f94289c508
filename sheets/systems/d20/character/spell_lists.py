"""Which of a character's classes has a spell, and at what level."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import cast

from sheets.core.words import listed, squash
from sheets.systems.d20.records import Character, Class, HeldSpell, Spell
from sheets.systems.d20.talents import OwnSpell

SPELL_LEVELS = 10
SCHOOLS = (
    "abjuration",
    "conjuration",
    "divination",
    "enchantment",
    "evocation",
    "illusion",
    "necromancy",
    "transmutation",
)
DOMAIN = "domain"


def spell_row(text: str) -> list[int | None] | None:
    """Reads a row from spell level 0, with None for a dash. Gives None if the row cannot be read."""
    words = text.replace(",", " ").split()
    if len(words) > SPELL_LEVELS or not all((each.isdecimal() and len(each) < 3) or each in "-–—" for each in words):
        return None
    row = [int(each) if each.isdecimal() else None for each in words]
    while row and row[-1] is None:
        row.pop()
    return row


def _row_at(table: Sequence[str], level: int) -> list[int | None]:
    return spell_row(table[min(level, len(table)) - 1]) or [] if table else []


@dataclass(frozen=True)
class Caster:
    """A character's levels in one class that casts."""

    entry: Class
    level: int
    character: Character

    @property
    def key(self) -> str:
        return self.entry["id"]

    @property
    def name(self) -> str:
        return self.entry["name"]

    @property
    def ability(self) -> str:
        return self.entry["casts_with"]

    @cached_property
    def per_day(self) -> list[int | None]:
        return _row_at(self.entry["spells_per_day"], self.level)

    @cached_property
    def known(self) -> tuple[int, ...]:
        return tuple(each or 0 for each in _row_at(self.entry["spells_known"], self.level))

    @property
    def domains(self) -> Sequence[str]:
        return self.character["domains"] if self.entry["domain_slot"] else ()

    @property
    def specialty(self) -> str:
        return self.character.get("specialty", "") if self.entry["has_a_spellbook"] else ""

    def is_named(self, text: str) -> bool:
        return squash(text) in (squash(self.key), squash(self.name))

    def reaches(self, spell_level: int) -> bool:
        """Says whether the class's table has that spell level yet."""
        return spell_level < len(self.per_day) and self.per_day[spell_level] is not None

    def reserved_slot(self, spell_level: int) -> str:
        """Says what the one further slot at that level is for. The text is empty if there is no such slot."""
        if self.entry["domain_slot"] and spell_level > 0:
            return DOMAIN
        return self.specialty if self.reaches(spell_level) else ""

    def as_its_own(self, spell: Spell, slot_level: int | None = None) -> OwnSpell | None:
        """Gives None if neither the list nor the domains have the spell.

        It goes in the lowest slot, unless one is given.
        """
        on_list = cast(Mapping[str, int], spell["levels"]).get(self.entry.get("spell_list", ""), SPELL_LEVELS)
        by_domain = cast(Mapping[str, int], spell["domains"])
        in_domain = min((by_domain[each] for each in self.domains if each in by_domain), default=SPELL_LEVELS)
        if (lowest := min(on_list, in_domain)) == SPELL_LEVELS:
            return None
        slot = lowest if slot_level is None else slot_level
        reason = ""
        if self.specialty and spell["school"] in self.character["prohibited_schools"]:
            reason = f"{spell['name']} is of {spell['school']}, a prohibited school."
        elif slot < lowest:
            reason = f"{spell['name']} is of level {lowest}, and does not fit in a level {slot} slot."
        level = max((each for each in (on_list, in_domain) if each <= slot), default=lowest)
        fits_reserved = in_domain <= slot or spell["school"] == self.specialty
        return OwnSpell(0, spell["name"], "", spell, self.key, level, slot, 0, on_list <= slot, fits_reserved, reason)


def ways_to_cast(spell: Spell, casters: Sequence[Caster], slot_level: int | None = None) -> list[OwnSpell]:
    """Gives the spell as each class has it that can cast it by now, or failing those, as each that has it at all."""
    ways = [(caster, own) for caster in casters if (own := caster.as_its_own(spell, slot_level))]
    within_reach = [own for caster, own in ways if caster.reaches(own.slot_level) and not own.why_beyond]
    return within_reach or [own for _, own in ways]


def own_spell(place: int, held: HeldSpell, pick: Spell | None, casters: Sequence[Caster]) -> OwnSpell:
    """Of several classes that fit, the spell goes to the first, unless the entry names one."""
    name, level = held.get("name") or (pick["name"] if pick else held["ref"]), held.get("level", 1)
    allowed = [each for each in casters if each.is_named(held.get("cast_as", each.key))]
    classless = OwnSpell(place, name, held["notes"], pick, "", level, level, held["prepared"])
    if not pick:
        fitting = (each.key for each in allowed if each.reaches(level) and "ref" not in held)
        return classless._replace(class_key=next(fitting, ""), fits_a_reserved_slot=True)
    if ways := ways_to_cast(pick, allowed, held.get("level")):
        return ways[0]._replace(place=place, name=name, notes=held["notes"], prepared=held["prepared"])
    levels = (*cast(Mapping[str, int], pick["levels"]).values(), *cast(Mapping[str, int], pick["domains"]).values())
    level = min(levels, default=level)
    return classless._replace(level=level, slot_level=level, why_beyond=_why_no_class(name, held, allowed))


def _why_no_class(name: str, held: HeldSpell, allowed: Sequence[Caster]) -> str:
    if not allowed and "cast_as" in held:
        return f"{name} is cast as {held['cast_as']}, and no such class of this character casts."
    if not allowed:
        return f"{name} needs a class that casts."
    if all("spell_list" not in each.entry for each in allowed):
        return f"{name} is on no list, since {allowed[0].name} does not say whose spell list it uses."
    domains = ", nor in a chosen domain" if any(each.entry["domain_slot"] for each in allowed) else ""
    return f"{name} is not on the list of {listed((each.name for each in allowed), 'or')}{domains}."

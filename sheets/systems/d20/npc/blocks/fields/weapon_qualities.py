"""Reads what an attack's name and its "plus ..." say of its damage: its types, its material and any extra dice."""

import re
from contextlib import suppress
from functools import cache

from sheets.core.built_ins import built_in
from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.core.typed_dice import tidy_typed_dice
from sheets.core.words import listed, squash
from sheets.systems.d20.attacks.harm import ALIGNMENTS, EPIC, MAGIC, MATERIALS, NEVER_MEET_DR, PHYSICAL_TYPES
from sheets.systems.d20.attacks.weapon_qualities import counts_as
from sheets.systems.d20.defenses.defense_words import in_words
from sheets.systems.d20.npc.blocks.fields.reductions import qualities_named
from sheets.systems.d20.npc.blocks.patterns import POINTS_OF

_NATURAL_WEAPONS = {
    "bite": PHYSICAL_TYPES,
    "claw|talon|rake|pincer": ("piercing", "slashing"),
    "gore|sting|horn|tusk|spike|quill": ("piercing",),
    "slam|slap|tentacle|tail|wing|hoof|hoove|stamp|butt|arm|unarmed strike": ("bludgeoning",),
    "touch|swarm": (),
}
_EXTRA = re.compile(
    r"(?i)(?:^|,? (?:plus|and) |, | ?\+ ?)(\d{1,3}(?:d\d{1,3}(?:[+-]\d{1,3})?)?)"
    rf"(?: {POINTS_OF}({'|'.join(sorted(NEVER_MEET_DR))})(?: energy)?| (extra))(?: damage)?(?=$|,| plus | and )"
)
"""Such as "plus 1d6 points of fire damage"."""
_COUNTS_AS = re.compile(r"(?:^|, | plus )counts as ([a-z ,]{1,200})$")
_NATURAL = "natural"
_MOST_EXTRAS = 6


def weapon_words_read(weapon: Record) -> Record:
    """The same weapon, with the fields filled in that it has left empty."""
    effect, stated = weapon.get("effect", ""), None
    if found := _COUNTS_AS.search(effect):
        effect, stated = effect[: found.start()], {*qualities_named(found[1]), *re.findall(_NATURAL, found[1])}
    read = _fields_for(_by_name(weapon["name"]) if stated is None else stated)
    extras = [f"{dice} {energy}".strip() for dice, energy, _ in _EXTRA.findall(effect)]
    if 0 < len(extras) <= _MOST_EXTRAS and "extra_damage" not in weapon:
        with suppress(Refusal):
            read["extra_damage"] = tidy_typed_dice(", ".join(extras), sorted(NEVER_MEET_DR))
            effect = re.sub(r"(?i)^,? ?(?:plus|and) |^, ", "", _EXTRA.sub("", effect))
    return weapon | {"effect": effect} | {key: value for key, value in read.items() if value and not weapon.get(key)}


def renamed_weapon(weapon: Record, old_name: str) -> Record:
    """What a weapon counts as follows its name, unless someone has set that by hand."""
    if _qualities_of(weapon) not in (set(), _by_name(old_name)):
        return weapon
    return {key: each for key, each in (weapon | _fields_for(_by_name(weapon["name"]))).items() if each is not None}


def _fields_for(qualities: set[str]) -> Record:
    return {
        "damage_types": [each for each in PHYSICAL_TYPES if each in qualities],
        "material": next((each for each in MATERIALS if each in qualities), None),
        "alignment": min(ALIGNMENTS & qualities, default=None),
        "magic": not qualities.isdisjoint((MAGIC, EPIC)),
        "natural": _NATURAL in qualities,
    }


def _qualities_of(weapon: Record) -> set[str]:
    return {*counts_as(weapon), *([_NATURAL] if weapon.get("natural") else [])}


def _by_name(name: str) -> set[str]:
    name = re.sub(r" ?\(.*", "", name.casefold()).strip()
    qualities = set(qualities_named(name)) - set(PHYSICAL_TYPES)
    endings = (squash(name), squash(name).removesuffix("s"))
    for weapon_name, types in _held_weapons():
        if any(each.endswith(weapon_name) for each in endings) and not name.endswith("unarmed strike"):
            return qualities | set(types)
    for pattern, types in _NATURAL_WEAPONS.items():
        if re.search(rf"\b(?:{pattern})(?:e?s)?$", name):
            return qualities | {*types, _NATURAL}
    return qualities


@cache
def _held_weapons() -> list[tuple[str, tuple[str, ...]]]:
    """Each squashed name with its damage types, the longest name first."""
    weapons = [(squash(each["name"]), tuple(each.get("damage_types", ()))) for each in built_in("weapons").values()]
    return sorted(weapons, key=lambda each: -len(each[0]))


def counts_as_in_words(weapon: Record, name: str) -> str:
    """The text is empty if the weapon's name already says all that it counts as."""
    qualities = _qualities_of(weapon)
    return "" if qualities in (set(), _by_name(name)) else f"counts as {listed(map(in_words, sorted(qualities)))}"

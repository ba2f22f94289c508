"""The words by which a name or a title shows what sort of weapon is meant."""

import re
from collections.abc import Mapping
from functools import lru_cache

from sheets.engine.notation import WrittenRow
from sheets.systems.d20.notation.figures import names_damage_types, plain

_GUN_TYPES = [
    (r"machine[ -]?pistol", "pistol"),
    (r"sub[ -]?machine[ -]?gun|smg|pdw|tommy ?gun", "assault_rifle"),
    (r"launcher|bazooka|mortar|recoilless(?: rifle)?", "launcher"),
    (r"machine[ -]?gun|[lmh]mg|gpmg|minigun|gatling|chain[ -]?gun|autocannon|squad automatic", "machine_gun"),
    (r"shot[ -]?gun|scatter[ -]?gun|blunderbuss(?:es)?|\d+[ -]?(?:gauge|ga)", "shotgun"),
    (r"(?:assault|battle|automatic)[ _-]rifle|rifle, (?:assault|automatic)|carbine", "assault_rifle"),
    (r"pistol|hand[ -]?gun|side[ -]?arm", "pistol"),
    (r"rifle|musket|sniper|arquebus|hackbut|dmr", "rifle"),
    (r"revolver|autoloader|derringer|six[ -]shooter|one-handed firearm", "pistol"),
    (r"rpg|rocket|missile", "launcher"),
]
"""The surest words come first, so that a revolver rifle is a rifle and a rocket pistol a pistol."""
_USES = {
    "crossbow": r"crossbow|arbalest|blowgun",
    "composite_bow": r"composite\b.*bow|\w*bow\b.*composite|compound bow",
    "bow": r"(?:long|short|great)?bow",
    "sling": r"sling(?:shot)?",
    "thrown": r"javelin|dart|shuriken|bolas|net|boomerang|chakram|molotov|grenade(?!s? (?:launcher|gun|pistol|rifle))",
}
_REACHES = {"melee": r"melee|unarmed", "ranged": r"ranged|\w*gun|firearm|longarm|sidearm|pistol|rifle"}
_DESCRIBING_HEADING = re.compile(r"(?i)(?:weapon |gun |armou?r )?(?:type|category|class|group|proficiency)")


@lru_cache(maxsize=1024)
def has(words: str, text: str) -> bool:
    """`words` is a pattern for whole words, each of which may be plural."""
    return bool(re.search(rf"\b(?:{words})s?\b", plain(text)))


def meanings_in(text: str, words_by_meaning: Mapping[str, str]) -> list[str]:
    return [meaning for meaning, words in words_by_meaning.items() if has(words, text)]


@lru_cache(maxsize=1024)
def gun_types_in(text: str) -> tuple[str, ...]:
    """Each word counts once, so an assault rifle is not also a rifle."""
    left, found = plain(text), []
    for words, gun_type in _GUN_TYPES:
        left, count = re.subn(rf"\b(?:{words})s?\b", " ", left)
        if count:
            found.append(gun_type)
    return tuple(dict.fromkeys(found))


def name_parts(row: WrittenRow) -> list[str]:
    """What a name has in brackets comes first, since that says what the thing is."""
    name = row.cells.get("name", "")
    return [*re.findall(r"[(\[]([^()\[\]]*)[)\]]", name), re.sub(r"[(\[][^()\[\]]*[)\]]", " ", name)]


def gun_type_named(row: WrittenRow) -> str:
    return next((types[0] for part in name_parts(row) if (types := gun_types_in(part))), "")


def use_named(row: WrittenRow) -> str:
    """How a weapon that is no gun is shot or thrown, if its name says so."""
    return next(iter(meanings_in(row.cells.get("name", ""), _USES)), "")


def descriptions(row: WrittenRow) -> list[str]:
    """What the table says of the row's group: in a column such as Class, and then in the titles above it."""
    described = [text for heading, text in row.others.items() if text and _DESCRIBING_HEADING.fullmatch(heading)]
    described = [text for text in described if not names_damage_types(text)]
    return [*filter(None, [row.cells.get("type", "")]), *described, *row.captions]


def is_listed_as_melee(row: WrittenRow) -> bool:
    """A row that is listed as melee is no gun, even if it is called a rifle butt."""
    return meaning_described(row, _REACHES) == "melee"


def meaning_described(row: WrittenRow, words_by_meaning: Mapping[str, str]) -> str:
    """The nearest description with just one meaning decides. "Armor and shields" says nothing of a row."""
    found = (meanings_in(text, words_by_meaning) for text in descriptions(row))
    return next((meanings[0] for meanings in found if len(meanings) == 1), "")

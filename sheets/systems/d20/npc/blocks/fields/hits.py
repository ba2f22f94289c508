"""Reads the bracket after an attack's bonus: its damage, its critical, and what else a hit does."""

import re
from contextlib import suppress

from sheets.core.dice import Dice
from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.systems.d20.npc.blocks.patterns import ENERGY, NOT_HIT_POINTS, POINTS_OF
from sheets.systems.d20.npc.blocks.phrases import is_nothing, without
from sheets.systems.d20.npc.blocks.printed_creature import PrintedCreature

_DAMAGE = re.compile(
    r"\d{0,4}d\d{1,4}(?:[kd][hl]\d{0,3})?(?: ?[+-](?:\d{1,4}d\d{1,4}|\d{1,5})\b(?! ?d\d))*|\d{1,5}\b", re.I
)
"""Such as "2d6+1d4+3", "4d6kh3" or a plain "1"."""
_UNTIDY_START = re.compile(r"(?i)^(?:(?:damage|dmg):? )?(\d{1,4}) ?d ?(?=\d)")  # "damage: 1 d 6"
_NOT_HIT_POINTS = re.compile(f" ?{NOT_HIT_POINTS}")
_RUNS_ON = re.compile(r"(?!x)\w|[.,]\d| \d+(?![\d-])|[+-](?![a-z]{3})\w", re.I)
"""When this follows dice, they were not all read. A scan may have an l for a 1."""
_ENERGY = re.compile(rf" ?{POINTS_OF}({ENERGY}|negative)(?: energy)?(?: damage)?(?=$|[,;]| plus | and )", re.I)
_NONLETHAL = re.compile(rf"^ ?{POINTS_OF}(?:non-?lethal|subdual)(?: damage)?", re.I)
_SECOND_DAMAGE = re.compile(r"([\dx/-]*), ?\d+d\d[\dx/+-]*")  # After the first dice of "1d6/x3, 1d4/x3"
_ANY_THREAT = re.compile(r"\b1\d ?- ?20(?!\d)")
_PARTS = (
    ("threat", r"(?:[/,;] ?(?:crit(?:ical)?:? )?|^ \(?(?:crit )?)(1?\d) ?- ?20(?!\d)"),  # "/19-20" or ", crit 19-20"
    ("multiplier", r"(?:[/,;] ?(?:crit(?:ical)?:? |20/)?|^ ?\(?| )x ?([1-9]|10)\b"),  # "/x3" or "/20/x3"
    ("range_increment", r"[,;]? ?range increment (\d{1,6}) ft\.?"),
)


def read_hit(printed: PrintedCreature, whole: str) -> Record:
    fields, text = _damage(printed, whole)
    if "damage" in fields and (second := _SECOND_DAMAGE.fullmatch(text)):
        printed.doubt("Damage", whole, "has a second figure, and the first is used for every attack")
        text = second[1]
    for key, pattern in _PARTS:
        if found := re.search(pattern, text, re.I):
            fields[key], text = int(found[1]), without(found, text)
    text = text.replace(")", "", max(text.count(")") - text.count("("), 0))
    text, nonlethal = _NONLETHAL.subn("", text)
    # In "1d8+1d6 fire", the energy may be only that of the last dice.
    if fields.get("damage", "dd").count("d") < 2 and (energy := _ENERGY.match(text)):
        fields["energy"], text = energy[1].casefold(), text[energy.end() :]
    if (text.startswith("/") and text.strip("/ ")) or _ANY_THREAT.search(text):
        printed.doubt("Critical", whole)
        text = re.sub(r"^/\d+(?!\S)", "", text)
    effect = re.sub(r"(?i)^(?:plus|and) ", "", text.strip(" ,;/").removeprefix("+"))
    return fields | {"nonlethal": bool(nonlethal), "effect": "" if is_nothing(effect) else effect[:300]}


def _damage(printed: PrintedCreature, whole: str) -> tuple[Record, str]:
    """Gives the damage field, and the text after the dice."""
    text = _UNTIDY_START.sub(r"\1d", whole.strip())
    dice = _DAMAGE.match(text)
    looks_like_dice = dice or re.match(r"\S{0,4}d\d", text)
    if not looks_like_dice or (dice and _NOT_HIT_POINTS.match(text, dice.end())):
        return {}, text
    if dice and not _RUNS_ON.match(text, dice.end()):
        with suppress(Refusal):
            return {"damage": str(Dice.parse(dice[0]))}, text[dice.end() :]
    printed.doubt("Damage", whole, "could not be read as dice")
    return {}, text

"""Reads what a creature carries, and writes it in the same words."""

import re
from fractions import Fraction

from sheets.core.numbers import as_stored
from sheets.core.paths import Record
from sheets.systems.d20.npc.blocks.phrases import is_nothing, split_outside_brackets
from sheets.systems.d20.npc.blocks.printed_creature import PrintedCreature

_MOST_ENTRIES = 200
_NO_THING = re.compile(
    r"(?i)combat gear|(?:\w+ )?other (?:treasure|gear)|(?:various (?:gear and )?|other )?personal possessions"
)
# The comma of "1,200 gp" parts nothing, and the "with" of "longbow with 20 arrows" does.
_BETWEEN_THINGS = r";|,(?!\d{3})|(?<=[Cc]ombat gear) plus | (?:with|and) (?=\d+ (?:\w+ )?(?:arrows|bolts|bullets)\b)"
_COUNT = r"(?P<count>[1-9]\d{0,3})"
_MEASURES = r"(?:[cspg]p|ft|feet|foot|lbs?|mm|gauge)\b|(?:rounds|doses|days) of"
_COUNT_LAST = re.compile(rf"(?P<name>.+) \({_COUNT}\)")  # "javelins (4)"
_COUNT_FIRST = re.compile(rf"{_COUNT} (?!{_MEASURES})(?P<name>.+)")  # "4 javelins", but not "50 feet of rope"
_ROUNDS_OF = re.compile(rf"{_COUNT} rounds of (?P<name>.+ ammunition)")
_COINS = re.compile(r"(\d{1,3}(?:,\d{3}){1,2}|\d{1,9}(?:\.\d{1,9})?) ([cspg]p)(?: in coins?)?")  # "1,200 gp"
_COPPERS_IN = {"cp": 1, "sp": 10, "gp": 100, "pp": 1000}


def read_gear(printed: PrintedCreature) -> Record:
    """The coins in the gear become the NPC's money, at one credit to the gp."""
    text = printed.row("Gear")
    if not text and printed.layout.has_gear_in_treasure and (found := re.search(r"\((.+)\)", printed.row("Treasure"))):
        text = found[1]
    parts = split_outside_brackets(text, _BETWEEN_THINGS)
    names = [re.sub(r"^(?:and|plus) ", "", each).strip("*† ") for each in parts]
    things = [
        _thing(each) for each in names if not (is_nothing(each) or _NO_THING.fullmatch(each) or _COINS.fullmatch(each))
    ]
    coins = filter(None, map(_COINS.fullmatch, names))
    coppers = sum(Fraction(each[1].replace(",", "")) * _COPPERS_IN[each[2]] for each in coins)
    if len(things) > _MOST_ENTRIES:
        printed.doubt("Gear", text, f"has more than {_MOST_ENTRIES} things, and the rest are left out")
    return {"gear": things[:_MOST_ENTRIES], "money": as_stored(Fraction(coppers, 100))}


def _thing(text: str) -> Record:
    quantity = 1
    if counted := _COUNT_LAST.fullmatch(text) or _COUNT_FIRST.fullmatch(text) or _ROUNDS_OF.fullmatch(text):
        text, quantity = counted["name"], int(counted["count"])
    return {"name": text[:120], "quantity": quantity, "notes": text[120:620]}


def gear_in_words(npc: Record) -> str:
    things = (each for each in npc["gear"] if each["quantity"])
    words = [each["name"] + (f" ({each['quantity']})" if each["quantity"] > 1 else "") for each in things]
    return "; ".join([*words, f"{npc['money']} gp"] if npc["money"] else words)

"""Pieces of regular expressions for the words that every layout uses."""

import re

from sheets.systems.d20.attacks.harm import ENERGIES

SIZES = "Fine|Diminutive|Tiny|Small|Medium|Large|Huge|Gargantuan|Colossal"
SIZE = rf"(?:{SIZES})(?i:-?\s?sized?)?"  # "Medium" or "Medium-size"
TYPES = (
    "aberration|animal|beast|construct|dragon|elemental|fey|giant|humanoid|magical|monstrous|ooze|outsider"
    "|plant|shapechanger|undead|vermin"
)
ALIGNMENT = "(?:[LNC][GNE]|N)"
HOW_OFTEN = "(?:Always |Usually |Often )?"
BEFORE_A_TYPE = rf"(?:{ALIGNMENT} )?{SIZE}"  # "LE Medium"
TYPE_LINE = re.compile(rf"{BEFORE_A_TYPE} (?:{TYPES})\b", re.I)

ENERGY = f"(?:{'|'.join(ENERGIES)})"
DICE = r"[1-9]\d?d[1-9]\d?(?:[+-]\d{1,3})?"  # "2d6+1"
AND = r"(?:,? and |,? or |, |/)"  # Between the items of a list
POINTS_OF = "(?:points? of )?"
_SCORE = "Str(?:ength)?|Dex(?:terity)?|Con(?:stitution)?|Int(?:elligence)?|Wis(?:dom)?|Cha(?:risma)?"
_TIME_OR_DISTANCE = "rounds?|minutes?|hours?|days?|ft|feet"
NOT_HIT_POINTS = (
    rf"(?i:{POINTS_OF}(?:permanent |temporary )?(?:{_SCORE}|ability|negative levels?|{_TIME_OR_DISTANCE}))\b"
)
"""When this follows dice, they are not damage, as in "1d4 points of Strength" or "1d4 rounds"."""
COUNTS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")

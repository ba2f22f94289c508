"""The six ability scores."""

from sheets.core.sheet import Sheet
from sheets.core.value import Number

SCORES = ("str", "dex", "con", "int", "wis", "cha")


def ability_modifier(score: Number) -> Number:
    return ((score - 10) / 2).round_down()


def modifier_on(sheet: Sheet, score: str) -> int:
    """A creature that lacks the score has a modifier of 0."""
    return int(sheet.number(f"modifiers.{score}")) if sheet.stats[f"modifiers.{score}"].applies else 0

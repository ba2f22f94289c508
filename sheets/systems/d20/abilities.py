"""The six abilities."""

from sheets.core.value import Number

ABILITIES = ("str", "dex", "con", "int", "wis", "cha")


def ability_modifier(score: Number) -> Number:
    return ((score - 10) / 2).round_down()

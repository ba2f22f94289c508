"""First aid and surgery."""

from sheets.core.value import Number, given, looked_up
from sheets.systems.d20.character.rulings import HEALING

FIRST_AID_DC = 25
SURGERY_DC = 20
KIT = given(10, "medical kit")
ON_SELF = given(-5, "on yourself")


def first_aid(level: Number, check: Number) -> Number:
    if check < FIRST_AID_DC:
        return looked_up(0, check, f" is short of DC {FIRST_AID_DC}")
    return level + ((check - FIRST_AID_DC) / 2).round_down()


def surgery_rate(level: Number, constitution: Number) -> Number:
    return (level * constitution.at_least(1)).per(HEALING)


def surgery(rate: Number, check: Number) -> Number:
    return looked_up(0, check, f" is short of DC {SURGERY_DC}") if check < SURGERY_DC else rate * (check - SURGERY_DC)

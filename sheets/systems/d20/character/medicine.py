"""First aid and surgery."""

from sheets.core.value import Number, given, looked_up, undefined
from sheets.engine.builder import Builder
from sheets.engine.effects import Modifier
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


def derive_healing(trained: bool, constitution: Number, out: Builder) -> None:
    heal, level = out.value("skills.heal"), out.value("level")
    first_aid = out.number("first_aid", "First aid", heal, style="signed")
    out.number(
        "first_aid_with_kit",
        "With a medical kit",
        first_aid,
        style="signed",
        modifiers=[Modifier("equipment", KIT)],
    )
    out.number("first_aid_on_self", "On yourself", first_aid + ON_SELF, style="signed")
    out.stat("surgery", "Surgery", heal if trained else undefined("It needs a rank in Heal."), style="signed")
    out.number("first_aid_heals", "First aid restores", level, "HP")
    out.number("surgery_heals", "Surgery restores", surgery_rate(level, constitution), "a point over 20")
    out.number("night_of_care", "A night's care restores", 2 * level, "HP")
    out.number("day_of_care", "A day's care restores", 4 * level, "HP")

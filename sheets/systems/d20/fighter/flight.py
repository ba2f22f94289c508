"""Silent Death skill levels and the dice that they give."""

from sheets.core.dice import Dice
from sheets.core.value import Number, Value, fact
from sheets.systems.d20.fighter.rulings import FLIGHT_DICE, FLIGHT_LEVELS

_ATTACK_DICE = ("d4", "d4", "d6", "d8", "d10")
_TURN_DICE = ("d10", "d8", "d6", "d4", "d4")


def flight_level(check: Number) -> Number:
    return (check / 5).round_up().at_least(1).at_most(10).per(FLIGHT_LEVELS)


def attack_die(gunnery: Number, own: str | None = None) -> Value:
    return _die(_ATTACK_DICE, gunnery, own)


def turn_die(piloting: Number, own: str | None = None) -> Value:
    return _die(_TURN_DICE, piloting, own)


def _die(table: tuple[str, ...], level: Number, own: str | None) -> Value:
    if own:
        return fact(Dice.parse(own), "chosen on the record").per(FLIGHT_DICE)
    return fact(Dice.parse(table[(int(level) - 1) // 2]), "the die for ", level).per(FLIGHT_DICE)

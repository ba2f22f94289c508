"""Gravity and air."""

from sheets.core.value import Number, Value, undefined
from sheets.rules.d20.character_rulings import GRAVITY, VACUUM


def dexterity_change(gravity: Number, home: Number) -> Number:
    return (-1 * (gravity - home).round_down().at_least(0)).per(GRAVITY)


def gravity_dc(gravity: Number) -> Value:
    if gravity <= 8:
        return undefined("Up to 8 G needs no save.")
    return ((gravity - 8) * (gravity - 8)).round_up().per(GRAVITY)


def thin_air_dc(density: Number) -> Value:
    if not density:
        return undefined("With no air at all there is no save: death comes in the next round.").per(VACUUM)
    return (1 / density).round_up().per(VACUUM) if density < 1 else undefined("Normal air needs no save.").per(VACUUM)

"""The d20 sizes, and the steps past Colossal."""

from collections.abc import Collection
from fractions import Fraction

from sheets.core.value import Number, looked_up

SIZES = ("fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal")
_AC = (8, 4, 2, 1, 0, -1, -2, -4, -8)
_SQUARES = (1, 1, 1, 1, 1, 4, 9, 16, 36)
_CARRYING = (Fraction(1, 8), Fraction(1, 4), Fraction(1, 2), Fraction(3, 4), 1, 2, 4, 8, 16)
_STEPS_BY_TRAIT = {"one_size_larger": 1, "one_size_smaller": -1}


def _steps_above(size: str, other: str) -> int:
    return SIZES.index(size.rstrip("+")) + size.count("+") - SIZES.index(other)


def size_under(size: str, traits: Collection[str]) -> str:
    """Magic moves a creature by one size at most, however many spells it is under."""
    steps = [step for trait, step in _STEPS_BY_TRAIT.items() if trait in traits]
    return SIZES[min(max(SIZES.index(size) + sum(steps), 0), len(SIZES) - 1)] if steps else size


def size_title(size: str) -> str:
    pluses = size.count("+")
    return size.capitalize() if pluses < 4 else f"Colossal+{pluses}"


def ac_modifier(size: str) -> Number:
    return looked_up(_AC[SIZES.index(size.rstrip("+"))] * 2 ** size.count("+"), size_title(size)).named("size")


def grapple_modifier(size: str) -> Number:
    return looked_up(4 * _steps_above(size, "medium"), size_title(size)).named("size")


def hide_modifier(size: str) -> Number:
    return looked_up(-4 * _steps_above(size, "medium"), size_title(size)).named("size")


def carrying_factor(size: str) -> Number:
    return looked_up(_CARRYING[SIZES.index(size)], size_title(size)).named("for size")


def naval_bonus(size: str) -> Number:
    return looked_up(max(_steps_above(size, "huge"), 0), size_title(size)).named("sizes past Huge")


def squares_filled(size: str) -> int:
    return _SQUARES[SIZES.index(size)]

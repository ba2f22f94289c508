"""The open-ended d20: rolling it, and its exact odds."""

from fractions import Fraction
from itertools import product

from sheets.engine.events import Rolled
from sheets.engine.referee import Referee, RefereedUnit
from sheets.systems.neg.tables import FUMBLES, WORST_FUMBLE

_TWENTY = Fraction(1, 20)
_LAST_FACES = range(1, 20)


def chance_of_at_least(needed: int) -> Fraction:
    twenties, face = divmod(max(needed, 1) - 1, 20)
    return _TWENTY**twenties * Fraction(20 - face, 20)


def _chance_of(total: int) -> Fraction:
    return chance_of_at_least(total) - chance_of_at_least(total + 1)


def chance_to_outroll(lead: int) -> Fraction:
    """The chance that one roll plus `lead` is above another. The difference in their 20s is a geometric series."""

    def more_twenties(by: int) -> Fraction:
        return _TWENTY**by / (1 + _TWENTY) if by >= 1 else 1 - more_twenties(1 - by)

    chances = (more_twenties((theirs - mine - lead) // 20 + 1) for mine, theirs in product(_LAST_FACES, repeat=2))
    return sum(chances, Fraction()) / len(_LAST_FACES) ** 2


def chance_to_win(bonus: int, other: int, target: int | None) -> Fraction:
    """With a target number, the higher roll must also reach it."""
    short = range(1, target - bonus) if target is not None else ()
    wasted = (_chance_of(roll) * (1 - chance_of_at_least(roll + bonus - other)) for roll in short)
    return chance_to_outroll(bonus - other) - sum(wasted, Fraction())


def roll_open(referee: Referee, purpose: str, by: RefereedUnit) -> int:
    total = 0
    while (face := referee.roll(20, purpose, by)) == 20:
        total += 20
    return total + face


def roll_check(referee: Referee, by: RefereedUnit, what: str, bonus: int, joins: bool = False) -> int:
    first = len(referee.faces)
    throw = referee.thrown_since(first, roll_open(referee, f"for {what}", by))
    referee.tell(Rolled(by.id, what, throw, bonus, joins=joins))
    return throw.total + bonus


def fumble_for(result: int) -> str:
    effect = next((effect for low, effect in FUMBLES.items() if result >= low), WORST_FUMBLE)
    return effect if result < 0 else "Only a miss."

"""The d20 whose 20 is rolled again: rolling it, and its exact odds."""

from fractions import Fraction
from math import ceil
from typing import NamedTuple

from sheets.core.value import Number, looked_up
from sheets.engine.referee import Referee, RefereedUnit
from sheets.systems.d20.character.rulings import NATURAL_20


def _twenties_and_face(needed: int) -> tuple[int, int]:
    """A total past 20 takes so many 20s, each worth 19, and then at least this face."""
    twenties = max(0, ceil((needed - 20) / 19))
    return twenties, needed - 19 * twenties


def _chance(twenties: int, face: int) -> Number:
    faces = min(max(21 - face, 0), 20)
    first = f"{twenties} natural 20{'s' if twenties > 1 else ''}, then " if twenties else ""
    return looked_up(Fraction(faces, 20 ** (twenties + 1)), f"{first}{faces} of the 20 faces").per(NATURAL_20)


def check_chance(needed: int, rerolls: bool = True) -> Number:
    return _chance(*_twenties_and_face(needed)) if rerolls else _chance(0, needed)


class AttackOdds(NamedTuple):
    hit: Number
    threat: Number

    @property
    def critical(self) -> Number:
        return self.threat.named("to threaten") * self.hit.named("to confirm")


def attack_odds(needed: int, threat: int) -> AttackOdds:
    twenties, face = _twenties_and_face(max(needed, 2))
    return AttackOdds(_chance(twenties, face), _chance(twenties, max(face, threat)))


def roll_open_d20(referee: Referee, purpose: str, by: RefereedUnit | None) -> int:
    """Each 20 counts as 19 and is rolled again, so only a natural 1 totals 1."""
    total = 0
    while (face := referee.roll(20, purpose, by)) == 20:
        total += 19
    return total + face


def roll_to_hit(referee: Referee, needed: int | None, purpose: str, by: RefereedUnit | None) -> tuple[int, int]:
    """Gives the total and the last face. A 20 is not rolled again once the total is enough."""
    total = 0
    while (face := referee.roll(20, purpose, by)) == 20 and (needed is None or total + face < needed):
        total += 19
    return total + face, face if needed is not None or not total else 20

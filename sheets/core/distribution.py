"""The exact distribution of a dice expression."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from sheets.core.dice import Dice
from sheets.core.errors import Refusal

MOST_WORK = 3_000_000
"""The number of dice times the span of their totals."""


@dataclass(frozen=True)
class Distribution:
    ways: Mapping[int, int]
    """For each total that can come up, in rising order, how many rolls give it."""
    rolls: int

    def chance_of_at_least(self, total: int) -> Fraction:
        return Fraction(sum(ways for each, ways in self.ways.items() if each >= total), self.rolls)

    def mean_above_zero(self) -> Fraction:
        """The mean when a total below zero counts as zero, as damage does."""
        return Fraction(sum(total * ways for total, ways in self.ways.items() if total > 0), self.rolls)


@lru_cache(maxsize=64)
def distribution(dice: Dice) -> Distribution:
    count = sum(term.count for term in dice.terms)
    if count * (dice.maximum - dice.minimum + 1) > MOST_WORK:
        raise Refusal(f"{dice} has too many outcomes. Dice × the span of totals can be {MOST_WORK:,} at most.")
    ways = [1]
    for term in dice.terms:
        for _ in range(term.count):
            ways = _with_die(ways, term.sides, abs(term.times))
    return Distribution({dice.minimum + at: each for at, each in enumerate(ways) if each}, sum(ways))


def _with_die(ways: list[int], sides: int, step: int) -> list[int]:
    """A sliding sum over the last `sides` totals, `step` apart."""
    if not step:
        return [each * sides for each in ways]
    window, padded = sides * step, ways + [0] * ((sides - 1) * step)
    result: list[int] = []
    for at, each in enumerate(padded):
        result.append(each + (result[at - step] if at >= step else 0) - (padded[at - window] if at >= window else 0))
    return result


def mean_damage(dice: Dice) -> Fraction:
    return dice.average if dice.minimum >= 0 else distribution(dice).mean_above_zero()

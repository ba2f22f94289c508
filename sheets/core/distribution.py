"""The exact distribution of a dice expression."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from sheets.core.dice import Dice, DiceTerm
from sheets.core.errors import Refusal
from sheets.core.kept_dice import ways_of_highest

MOST_WORK = 3_000_000
"""The number of dice times the span of their totals."""
MOST_KEPT_FACES = 2_000
"""The number of dice kept times their sides, where others are dropped."""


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
    pools = [term for term in dice.terms if term.dropped]
    _check_size(dice, pools)
    ways = [1]
    for pool in pools:
        ways = _with_pool(ways, pool)
    for term in dice.terms:
        for _ in range(0 if term.dropped else term.count):
            ways = _with_die(ways, term.sides, abs(term.times))
    least = dice.minimum
    return Distribution({least + at: each for at, each in enumerate(ways) if each}, sum(ways))


def _check_size(dice: Dice, pools: list[DiceTerm]) -> None:
    faces = [pool.kept * pool.sides for pool in pools]
    if sum(faces) > MOST_KEPT_FACES:
        raise Refusal(f"{dice} has too many outcomes. Kept dice × their sides can be {MOST_KEPT_FACES:,} at most.")
    # A further pool is joined on total by total, which costs as much as a die for each.
    count = sum(term.count for term in dice.terms) + sum(faces[1:])
    if count * (dice.maximum - dice.minimum + 1) > MOST_WORK:
        advice = " Each keep or drop after the first counts as its kept dice × their sides." if faces[1:] else ""
        raise Refusal(f"{dice} has too many outcomes. Dice × the span of totals can be {MOST_WORK:,} at most.{advice}")


def _with_pool(ways: list[int], pool: DiceTerm) -> list[int]:
    """Adds dice of which only some are kept."""
    own, step = ways_of_highest(pool.count, pool.sides, pool.kept), abs(pool.times)
    if pool.keeps_lowest != (pool.times < 0):
        own.reverse()
    result = [0] * (len(ways) + (len(own) - 1) * step)
    for above_least, own_ways in enumerate(own):
        for at, each in enumerate(ways, above_least * step):
            result[at] += each * own_ways
    return result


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

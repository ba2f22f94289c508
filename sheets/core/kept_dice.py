"""The arithmetic of keeping the highest few of several like dice. Keeping the lowest is its mirror image."""

from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import comb


@lru_cache(maxsize=64)
def mean_of_highest(count: int, sides: int, kept: int) -> Fraction:
    """Each face adds 1 for every kept die that reaches it."""
    weights = [min(reaching, kept) * comb(count, reaching) for reaching in range(count + 1)]
    total = 0
    for below in range(sides):
        ways, high_ways = 0, 1
        for weight in weights:
            ways, high_ways = ways * below + weight * high_ways, high_ways * (sides - below)
        total += ways
    return Fraction(total, sides**count)


def ways_of_highest(count: int, sides: int, kept: int) -> list[int]:
    """How many rolls give each total, from `kept` upward. Rolls are sorted by their lowest kept face."""
    ways = [0] * (kept * (sides - 1) + 1)
    for lowest in range(1, sides + 1):
        excess: list[int] = []
        for above in reversed(range(kept)):
            rest = count - above
            ties = sum(comb(rest, tied) * (lowest - 1) ** (rest - tied) for tied in range(kept - above, rest + 1))
            excess = [comb(count, above) * ties, *_with_die(excess, sides - lowest)]
        for at, each in enumerate(excess, kept * (lowest - 1)):
            ways[at] += each
    return ways


def _with_die(ways: list[int], sides: int) -> list[int]:
    if not (ways and sides):
        return []
    running = list(accumulate(ways + [0] * (sides - 1)))
    return [upto - before for upto, before in zip(running, [0] * sides + running, strict=False)]

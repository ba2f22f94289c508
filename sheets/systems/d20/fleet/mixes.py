"""The ways to spend some points on designs, as nearly all of them as can be spent."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

from sheets.systems.d20.capital.advice import smallest_enough


@dataclass(frozen=True)
class Stock:
    cost: int
    most: int
    is_counted: bool = False
    """A mix must have an exact number of craft from the stocks that are counted."""


class Mixes:
    """The mixes that make the best total, without many more of any one design than that takes."""

    def __init__(self, stocks: Sequence[Stock], points: int, counted: int) -> None:
        self._counted = counted
        self.total = _reachable(stocks, points, counted)[0][counted].bit_length() - 1
        """It is -1 if there is no mix."""

        def capped(cap: int) -> list[Stock]:
            return [replace(each, most=min(each.most, cap)) for each in stocks]

        def makes_the_total(cap: int) -> bool:
            return self.total < 0 or bool(_reachable(capped(cap), self.total, counted)[0][counted] >> self.total)

        tightest = smallest_enough(makes_the_total, max(1, *(each.most for each in stocks))) or 0
        self._stocks = capped(tightest + 2 + tightest // 4)  # A little slack gives variety.

    def draw(self, generator: random.Random) -> list[int]:
        """Picks a mix at random, and gives how many of each stock it has."""
        order = generator.sample(range(len(self._stocks)), len(self._stocks))
        total, counted, counts = self.total, self._counted, [0] * len(order)
        sets = _reachable([self._stocks[at] for at in order], total, counted)
        for at, rest in zip(order, sets[1:], strict=True):
            stock = self._stocks[at]
            bits = [each.to_bytes(self.total // 8 + 1, "little") for each in rest]
            possible = []
            for count in range(_most_that_fit(stock, total, counted) + 1):
                left, left_to_count = total - count * stock.cost, counted - count if stock.is_counted else counted
                if bits[left_to_count][left // 8] >> left % 8 & 1:
                    possible.append(count)
            [counts[at]] = generator.choices(possible, [3 if count else 1 for count in possible])
            total -= counts[at] * stock.cost
            counted -= counts[at] if stock.is_counted else 0
        return counts


def _most_that_fit(stock: Stock, points: int, counted: int) -> int:
    most = min(stock.most, points // stock.cost) if stock.cost else 0
    return min(most, counted) if stock.is_counted else most


def _reachable(stocks: Sequence[Stock], points: int, counted: int) -> list[list[int]]:
    """For each stock, bit sets of the totals that it and those after it can make: one for each number counted."""
    mask, sets = (1 << points + 1) - 1, [[1] + [0] * counted]
    for stock in reversed(stocks):
        totals, left, batch = sets[-1], _most_that_fit(stock, points, counted), 1
        while left:
            taken = min(batch, left)
            without = [0] * taken + totals if stock.is_counted else totals
            totals = [each | fewer << stock.cost * taken & mask for each, fewer in zip(totals, without, strict=False)]
            left, batch = left - taken, batch * 2
        sets.append(totals)
    return sets[::-1]

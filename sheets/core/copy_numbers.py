"""Gives several things of one name their numbers, as Wasp 1 and Wasp 2."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count


class CopyNumbers:
    def __init__(self, taken: Iterable[str], joiner: str) -> None:
        self._taken, self._joiner = set(taken), joiner
        self._numbers: dict[str, Iterator[int]] = {}
        self.expected: Counter[str] = Counter()
        """How many there will be of each stem. One that is alone gets no number."""

    def claim(self, name: str) -> bool:
        """Takes this very name, if it is free."""
        is_free = name not in self._taken
        self._taken.add(name)
        return is_free

    def next(self, stem: str) -> str:
        is_alone = self.expected[stem] == 1 and not {stem, f"{stem}{self._joiner}1"} & self._taken
        numbers = self._numbers.setdefault(stem, count(1 + (stem in self._taken)))
        numbered = (f"{stem}{self._joiner}{number}" for number in numbers)
        free = (
            stem
            if is_alone
            else next(each for each in numbered if each not in self._taken and each not in self.expected)
        )
        self._taken.add(free)
        return free

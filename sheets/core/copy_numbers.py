"""Tells several things of one name apart, as Wasp 1 and Wasp 2, or as Wasp A and Wasp B."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import count, product
from string import ascii_uppercase
from typing import TypeVar

_Key = TypeVar("_Key")


def told_apart(names: Mapping[_Key, str]) -> dict[_Key, str]:
    """Of two with one name, the second is "Pistol no. 2", so that either can be chosen."""
    labels, seen = {}, Counter[str]()
    for key, name in names.items():
        seen[name] += 1
        labels[key] = name if seen[name] == 1 else f"{name} no. {seen[name]}"
    return labels


class CopyNumbers:
    def __init__(self, taken: Iterable[str], joiner: str, reserved: Iterable[str] = ()) -> None:
        """A name that is `reserved` is not given out either, but it does not count as an earlier copy."""
        self._taken, self._joiner, self._reserved = set(taken), joiner, set(reserved)
        self._suffixes: dict[str, Iterator[str]] = {}
        self.expected: Counter[str] = Counter()
        """How many there will be of each stem. One that is alone gets no number."""

    def claim(self, name: str) -> bool:
        """Takes this very name, if it is free."""
        is_free = self._is_free(name)
        if is_free:
            self._taken.add(name)
        return is_free

    def next(self, stem: str) -> str:
        is_alone = self.expected[stem] == 1 and not self._has_copies(stem)
        if is_alone and self.claim(stem):
            return stem
        suffixes = self._suffixes.setdefault(stem, self._suffixes_for(stem))
        names = (f"{stem}{self._joiner}{suffix}" for suffix in suffixes)
        return next(name for name in names if name not in self.expected and self.claim(name))

    def _is_free(self, name: str) -> bool:
        return name not in self._taken and name not in self._reserved

    def _has_copies(self, stem: str) -> bool:
        return f"{stem}{self._joiner}1" in self._taken

    def _suffixes_for(self, stem: str) -> Iterator[str]:
        """One that has the bare name counts as the first."""
        return map(str, count(2 if stem in self._taken else 1))


class CopyLetters(CopyNumbers):
    """A series of its own, which uses up no numbers. After Z comes AA."""

    def __init__(self, taken: Iterable[str], joiner: str, alphabet: str = ascii_uppercase) -> None:
        super().__init__(taken, joiner)
        self._alphabet = alphabet

    def _has_copies(self, stem: str) -> bool:
        return super()._has_copies(stem) or f"{stem}{self._joiner}{self._alphabet[0]}" in self._taken

    def _suffixes_for(self, stem: str) -> Iterator[str]:
        return ("".join(letters) for length in count(1) for letters in product(self._alphabet, repeat=length))

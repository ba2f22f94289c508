"""Dice notation: 5d8, d%, 4d20*3, 2d6+3, 1d8+1d6-1."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from sheets.core.errors import Refusal
from sheets.core.words import quoted

MOST_DICE = 10_000
MOST_SIDES = 1_000
LONGEST_NOTATION = 80
EXAMPLES = "dice such as 2d6, 1d8+2, d% or 4d20*3"

_TERM = re.compile(r"([+-])(?:([0-9]*)d([0-9]+|%)(?:\*([0-9]{1,4}))?|([0-9]{1,6}))")

Roller = Callable[[int], int]
"""Takes a number of sides and gives the face rolled."""


@dataclass(frozen=True)
class Term:
    count: int
    sides: int
    times: int = 1


@dataclass(frozen=True)
class Dice:
    terms: tuple[Term, ...]
    modifier: int
    spelling: str
    """The dice as they were typed, tidied and without the modifier."""

    @classmethod
    def of(cls, count: int, sides: int) -> "Dice":
        count = max(count, 0)
        return cls((Term(count, sides),), 0, f"{count}d{sides}")

    @classmethod
    def parse(cls, text: str) -> "Dice":
        unreadable = Refusal(f"{quoted(text)} cannot be rolled. Use {EXAMPLES}.")
        if len(text) > LONGEST_NOTATION or re.search(r"[0-9]\s+[0-9]", text):
            raise unreadable
        tidy = re.sub("[x×]", "*", "".join(text.lower().split())).replace("−", "-")
        signed = tidy if tidy.startswith(("+", "-")) else f"+{tidy}"
        matches = list(_TERM.finditer(signed))
        rolled = [match for match in matches if match[3]]
        if not rolled or "".join(match[0] for match in matches) != signed:
            raise unreadable
        terms = tuple(
            Term(int(match[2] or 1), int(match[3].replace("%", "100")), int(match[1] + (match[4] or "1")))
            for match in rolled
        )
        if any(term.count < 1 for term in terms) or sum(term.count for term in terms) > MOST_DICE:
            raise Refusal(f"{quoted(text)} cannot be rolled. Use from 1 to {MOST_DICE:,} dice.")
        if not all(1 <= term.sides <= MOST_SIDES for term in terms):
            raise Refusal(f"{quoted(text)} cannot be rolled. A die has from 1 to {MOST_SIDES:,} sides.")
        modifier = sum(int(match[0]) for match in matches if not match[3])
        return cls(terms, modifier, "".join(match[0] for match in rolled).removeprefix("+"))

    def __str__(self) -> str:
        return f"{self.spelling}{self.modifier:+}" if self.modifier else self.spelling

    def plus(self, amount: int) -> "Dice":
        return Dice(self.terms, self.modifier + amount, self.spelling)

    def and_also(self, other: "Dice") -> "Dice":
        return Dice(self.terms + other.terms, self.modifier + other.modifier, f"{self.spelling}+{other.spelling}")

    @property
    def minimum(self) -> int:
        return self.modifier + sum(t.count * min(t.times, t.times * t.sides) for t in self.terms)

    @property
    def maximum(self) -> int:
        return self.modifier + sum(t.count * max(t.times, t.times * t.sides) for t in self.terms)

    @property
    def average(self) -> Fraction:
        return Fraction(self.minimum + self.maximum, 2)

    def roll(self, roller: Roller) -> tuple[int, list[int]]:
        """The total, and each face rolled."""
        faces = [(roller(term.sides), term.times) for term in self.terms for _ in range(term.count)]
        return self.modifier + sum(face * times for face, times in faces), [face for face, _ in faces]

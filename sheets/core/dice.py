"""Dice notation: 5d8, d%, 4d20*3, 2d6+3, 1d8+1d6-1, 4d6kh3, or a flat 1."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from sheets.core.errors import Refusal
from sheets.core.kept_dice import mean_of_highest
from sheets.core.numbers import with_plain_minus, without_thousands_commas
from sheets.core.words import quoted

MOST_DICE = 10_000
MOST_DICE_TO_KEEP_FROM = 100
MOST_SIDES = 1_000
LONGEST_NOTATION = 80
EXAMPLES = "dice such as 2d6, 1d8+2, d%, 4d20*3 or 4d6kh3"
EXAMPLES_WITH_FLAT = f"{EXAMPLES}, or a flat amount such as 1"

_TERM = re.compile(
    r"(?P<sign>[+-])(?:(?P<count>[0-9]*)d(?P<sides>[0-9]+|%)"
    r"(?:(?P<rule>[kd][hl])(?P<chosen>[0-9]*))?(?:\*(?P<times>[0-9]{1,4}))?|[0-9]{1,6})"
)

Roller = Callable[[int], int]
"""Takes a number of sides and gives the face rolled."""


@dataclass(frozen=True)
class DiceTerm:
    count: int
    sides: int
    times: int = 1
    dropped: int = 0
    keeps_lowest: bool = False

    @property
    def kept(self) -> int:
        return self.count - self.dropped

    @property
    def average(self) -> Fraction:
        ends = self.kept * (self.sides + 1)
        if not self.dropped:
            return self.times * Fraction(ends, 2)
        highest = mean_of_highest(self.count, self.sides, self.kept)
        return self.times * (ends - highest if self.keeps_lowest else highest)

    def total(self, faces: Sequence[int]) -> int:
        kept = sorted(faces, reverse=not self.keeps_lowest)[: self.kept] if self.dropped else faces
        return self.times * sum(kept)


@dataclass(frozen=True)
class Dice:
    terms: tuple[DiceTerm, ...]
    modifier: int
    spelling: str
    """The dice as they were typed, tidied and without the modifier."""

    @classmethod
    def of(cls, count: int, sides: int) -> "Dice":
        count = max(count, 0)
        return cls((DiceTerm(count, sides),), 0, f"{count}d{sides}")

    @classmethod
    def parse(cls, text: str, needs_a_die: bool = False) -> "Dice":
        """`needs_a_die` is for rolls where a bare 20 can only be a slip for d20."""
        try:
            return cls._read(text, needs_a_die)
        except Refusal as advice:
            raise Refusal(f"{quoted(text)} cannot be rolled. {advice}") from None

    @classmethod
    def _read(cls, text: str, needs_a_die: bool) -> "Dice":
        unreadable = Refusal(f"Use {EXAMPLES if needs_a_die else EXAMPLES_WITH_FLAT}.")
        if len(text) > LONGEST_NOTATION or re.search(r"[0-9],?\s+,?[0-9]", text):
            raise unreadable
        tidy = _tidied(text)
        signed = tidy if tidy.startswith(("+", "-")) else f"+{tidy}"
        matches = list(_TERM.finditer(signed))
        rolled = [match for match in matches if match["sides"]]
        modifier = sum(int(match[0]) for match in matches if not match["sides"])
        if "".join(match[0] for match in matches) != signed or (not rolled and (needs_a_die or modifier < 0)):
            raise unreadable
        terms = tuple(map(_term, rolled))
        if any(term.count < 1 for term in terms) or sum(term.count for term in terms) > MOST_DICE:
            raise Refusal(f"Use from 1 to {MOST_DICE:,} dice.")
        if not all(1 <= term.sides <= MOST_SIDES for term in terms):
            raise Refusal(f"A die has from 1 to {MOST_SIDES:,} sides.")
        if not all(1 <= term.kept <= term.count for term in terms):
            raise Refusal("Keep at least one die, and no more than are rolled.")
        if sum(term.count for term in terms if term.dropped) > MOST_DICE_TO_KEEP_FROM:
            raise Refusal(f"Keep or drop among {MOST_DICE_TO_KEEP_FROM} dice at most.")
        return cls(terms, modifier, "".join(match[0] for match in rolled).removeprefix("+"))

    def __str__(self) -> str:
        if not self.terms:
            return str(self.modifier)
        return f"{self.spelling}{self.modifier:+}" if self.modifier else self.spelling

    def plus(self, amount: int) -> "Dice":
        return Dice(self.terms, self.modifier + amount, self.spelling)

    def and_also(self, other: "Dice") -> "Dice":
        spelling = "+".join(filter(None, (self.spelling, other.spelling))).replace("+-", "-")
        return Dice(self.terms + other.terms, self.modifier + other.modifier, spelling)

    @property
    def minimum(self) -> int:
        return self.modifier + sum(t.kept * min(t.times, t.times * t.sides) for t in self.terms)

    @property
    def maximum(self) -> int:
        return self.modifier + sum(t.kept * max(t.times, t.times * t.sides) for t in self.terms)

    @property
    def average(self) -> Fraction:
        return sum((term.average for term in self.terms), Fraction(self.modifier))

    def roll(self, roller: Roller) -> tuple[int, list[int]]:
        """The total, and each face rolled, kept or not."""
        total, faces = self.modifier, []
        for term in self.terms:
            rolled = list(map(roller, [term.sides] * term.count))
            total += term.total(rolled)
            faces += rolled
        return total, faces


def looks_like_dice(text: str) -> bool:
    """Whether the text was meant as dice, even if they cannot be rolled."""
    return bool(re.fullmatch(r"[0-9]+|[-+*0-9]*d[0-9%][-+*%0-9dkhl]*", _tidied(text)))


def _tidied(text: str) -> str:
    return re.sub("[x×]", "*", without_thousands_commas(with_plain_minus("".join(text.lower().split()))))


def _term(match: re.Match[str]) -> DiceTerm:
    count, chosen, rule = int(match["count"] or 1), int(match["chosen"] or 1), match["rule"]
    dropped = {None: 0, "kh": count - chosen, "kl": count - chosen, "dh": chosen, "dl": chosen}[rule]
    return DiceTerm(
        count,
        int(match["sides"].replace("%", "100")),
        int(match["sign"] + (match["times"] or "1")),
        dropped=dropped,
        keeps_lowest=rule in ("kl", "dh"),
    )

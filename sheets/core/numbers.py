"""Numbers as people type them and books print them: 1,000 and 2,5 and 1/4, with any dash for a minus."""

import re
from fractions import Fraction
from functools import lru_cache

from sheets.core.errors import Refusal
from sheets.core.words import quoted

_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"))
_THOUSANDS = re.compile(r"(?<![0-9.,])[1-9][0-9]{0,2}(,[0-9]{3})+(?![0-9,])")
_THOUSANDS_BY_DOTS = re.compile(r"[+-]?[1-9][0-9]{0,2}(\.[0-9]{3})+")
_NUMBER = re.compile(r"[+-]?([0-9]{1,20}[.,][0-9]{0,20}|[.,]?[0-9]{1,20}|[0-9]{1,9}/[1-9][0-9]{0,8})")


def with_plain_minus(text: str) -> str:
    return text.translate(_DASHES)


def without_thousands_commas(text: str) -> str:
    return _THOUSANDS.sub(lambda match: match[0].replace(",", ""), text)


def read_number(text: str, whole: bool = False, unit: str = "", is_money: bool = False) -> Fraction | None:
    """None if the text is no number. `whole` says that one is expected, and leaves the caller to insist on it."""
    typed = with_plain_minus(text).strip().lower().removesuffix(unit.lower()).strip()
    if whole and _THOUSANDS_BY_DOTS.fullmatch(typed):
        advice = f"For thousands, type {typed.replace('.', '')} or {typed.replace('.', ',')}."
        raise Refusal(f"{quoted(typed)} is ambiguous in a whole number. {advice} Otherwise leave out the decimals.")
    if is_money and _THOUSANDS_BY_DOTS.fullmatch(typed):
        decimals = f" For decimals, type {typed}0." if typed.count(".") == 1 else ""
        raise Refusal(f"{quoted(typed)} is ambiguous. For thousands, type {typed.replace('.', '')}.{decimals}")
    typed = without_thousands_commas(typed)
    # 1,0000 is a slip for thousands, and must not pass for 1.
    if not _NUMBER.fullmatch(typed) or (whole and len(typed.partition(",")[2]) > 2):
        return None
    number = Fraction(typed.replace(",", "."))
    # Where a whole number is expected, 25/25 is a pair of figures, and must not pass for 1. Half a mile is still 1/2.
    return None if whole and "/" in typed and abs(number) >= 1 else number


def read_whole_number(text: str) -> int:
    number = read_number(text, whole=True)
    if number is None or number.denominator != 1:
        raise Refusal(f"{quoted(text)} is not a whole number.")
    return int(number)


@lru_cache(maxsize=1024)
def as_exact(stored: float) -> Fraction:
    """What was typed, for a number that a file holds: 0.1 is a tenth, and 0.3333333333333333 a third."""
    digits = f"{stored:.14g}"
    is_decimal = isinstance(stored, int) or float(digits) == stored
    return Fraction(str(stored)) if is_decimal else Fraction(stored).limit_denominator(10**6)


def as_stored(number: Fraction | int) -> int | float:
    return int(number) if number.denominator == 1 else float(number)

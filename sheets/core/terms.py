"""Reads a sum's terms out of its working, so that a sheet can show the parts of a figure."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from sheets.core.value import Exact, Number, Value, show

_BONUS_TYPE = re.compile(r"(?<!^bonus) \([a-z ]+\)$")
_SIGNS = {" + ": 1, " - ": -1}


class Term(NamedTuple):
    amount: Exact
    label: str


def terms_of(value: Value) -> list[Term]:
    """They add up to the value. Zeros are left out, and what is not a sum is one term."""
    if not isinstance(value, Number) or not value.parts:
        return []
    return [each for each in _opened(value, 1) if each.amount]


def terms_text(value: Value, short: Mapping[str, str] | None = None) -> str:
    """Such as "10 base + 4 Dex - 1 size", with one term a source. A line may break before a sign, but not after it."""
    by_source: dict[str, Exact] = {}
    for amount, label in terms_of(value):
        source = (short or {}).get(label) or _BONUS_TYPE.sub("", label)
        by_source[source] = by_source.get(source, 0) + amount
    pieces = (
        f"{'-' if amount < 0 else '+'}\u00a0{show(-amount if amount < 0 else amount)}\u00a0{source}".rstrip()
        for source, amount in by_source.items()
    )
    text = " ".join(pieces).removeprefix("+\u00a0")
    return f"-{text[2:]}" if text.startswith("-") else text


def _opened(number: Number, sign: int) -> Iterator[Term]:
    operands = [part for part in number.parts if isinstance(part, Number)]
    words = [part for part in number.parts if isinstance(part, str)]
    is_noted = len(operands) == len(words) == 1 and words[0].startswith(" (")
    is_sum = is_noted or all(each in _SIGNS or each in "()" for each in words)
    if not (operands and is_sum and len(operands) + len(words) == len(number.parts)):
        yield Term(sign * number.amount, ", ".join(each.label for each in number.sources) or number.formula)
        return
    own_sign = sign
    for part in number.parts:
        if isinstance(part, str):
            own_sign = sign * _SIGNS[part] if part in _SIGNS else own_sign
        elif isinstance(part, Number):
            yield from [Term(own_sign * part.amount, part.label)] if part.label else _opened(part, own_sign)

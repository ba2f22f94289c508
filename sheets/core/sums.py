"""Adding to a field's number and taking from it."""

import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from sheets.core.errors import Refusal
from sheets.core.fields import Field
from sheets.core.numbers import as_exact, as_stored, read_number, with_plain_minus
from sheets.core.words import quoted


@dataclass(frozen=True)
class Sum:
    start: Fraction
    changes: tuple[Fraction, ...]

    @property
    def result(self) -> int | float:
        return as_stored(sum(self.changes, self.start))

    def __str__(self) -> str:
        steps = "".join(f" {'-' if each < 0 else '+'} {_shown(abs(each))}" for each in self.changes)
        return f"{_shown(self.start)}{steps} = {_shown(sum(self.changes, self.start))}"


def added(field: Field, value: float, sign: str, amount: str) -> Sum:
    return Sum(as_exact(value), (_signed(field, sign, amount),))


def typed_sum(field: Field, value: float | None, text: str) -> Sum | None:
    """What is typed over a running total: +120 and -30 change the value, while 500+120 and =-30 replace it.

    None for text with neither a sign nor an equals sign.
    """
    text = with_plain_minus(text).strip()
    if not re.search("^=|[+-]", text):
        return None
    first, *rest = re.split("([+-])", text.removeprefix("="))
    if rest and not rest[-1]:
        del rest[-2:]  # Its amount has yet to be typed.
    changes = tuple(_signed(field, sign, amount) for sign, amount in zip(rest[::2], rest[1::2], strict=True))
    if first.strip():
        return Sum(_signed(field, "+", first), changes)
    if text.startswith("=") and changes:
        return Sum(changes[0], changes[1:])
    if value is None and changes:
        # Empty is not 0: it stands for such things as ammunition that never runs out.
        raise Refusal("It is empty, so there is no number to change. Type one with no sign.")
    return Sum(as_exact(value or 0), changes)


def _signed(field: Field, sign: str, text: str) -> Fraction:
    amount = read_number(text, field.type == "integer", field.unit, field.is_money)
    if amount is None:
        raise Refusal(f"{quoted(text.strip())} is not a number." if text.strip() else f"A number must follow {sign}.")
    return -amount if sign == "-" else amount


def _shown(number: Fraction) -> str:
    return f"{Decimal(str(as_stored(number))):,f}"

"""Paying for things out of a record's money. Debt is allowed, but only after a question."""

from fractions import Fraction

from sheets.core.numbers import as_exact, as_stored
from sheets.core.paths import Record
from sheets.core.value import show
from sheets.engine.questions import CANCEL, Decide, Flow, Option


def money_after(buyer: Record, price: Fraction) -> int | float:
    return as_stored(as_exact(buyer["money"]) - price)


def affording(buyer: Record, name: str, price: Fraction) -> Flow[bool]:
    """Whether a purchase goes ahead."""
    if not price or money_after(buyer, price) >= 0:
        return True
    options = [
        CANCEL,
        Option(True, "Buy it anyway", _what_is_left(buyer, price), ["yes"]),
    ]
    told, advice = _told(buyer, name, price), "To buy it anyway, put debt=yes after it."
    answer = yield Decide("Not enough money", told, options, script_must_answer=advice, key="debt", follows=True)
    return bool(answer and answer.value)


def offering_to_pay(buyer: Record, name: str, price: Fraction) -> Flow[Fraction | None]:
    """Gives what is to be paid, or None if the user gives up."""
    pay = Option(price, "Pay for it", _what_is_left(buyer, price))
    take = Option(Fraction(0), "Add it without paying")
    options = [pay, take] if money_after(buyer, price) >= 0 else [take, pay]
    answer = yield Decide("Pay for it?", _told(buyer, name, price), options)
    return Fraction(answer.value) if answer else None


def _told(buyer: Record, name: str, price: Fraction) -> str:
    return f"{name} costs {show(price)}, and {buyer['name']} has {show(as_exact(buyer['money']))}."


def _what_is_left(buyer: Record, price: Fraction) -> str:
    left = as_exact(buyer["money"]) - price
    return f"leaves {show(left)}" if left >= 0 else f"leaves a debt of {show(-left)}"

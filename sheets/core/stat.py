"""A value with its place on a sheet."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from sheets.core.value import Value, show

BLANK = "____"

Style = Literal["plain", "signed", "chance", "or_more", "steps", "write_in"]
"""A write-in stat that has no value shows as a blank."""


@dataclass(unsafe_hash=True)
class Stat:
    """It is never changed. Like a `Value`, it is not frozen only because that is slow."""

    key: str
    label: str
    """Enough to know it by within its block, such as "Thrust"."""
    title: str
    """Enough to know it by anywhere, such as "Rear: thrust"."""
    value: Value
    unit: str = ""
    style: Style = "plain"
    is_blank: bool = False
    """On a blank sheet, the figure is left to a pencil."""
    now: int | None = None
    """In a battle, the current value, if it has changed."""

    @property
    def applies(self) -> bool:
        return self.value.amount is not None

    @property
    def figure(self) -> str:
        amount = self.value.amount
        if self.is_blank or (self.style == "write_in" and not self.applies):
            return BLANK
        if self.style == "chance" and isinstance(amount, int | Fraction):
            return percent(amount)
        if self.style == "steps" and isinstance(amount, tuple):
            return ", ".join(map(str, amount))
        if self.style == "or_more" and self.applies:
            return f"{show(amount)}+"
        return amount.replace("_", " ") if isinstance(amount, str) else show(amount, self.style == "signed")

    @property
    def figure_now(self) -> str:
        return self.figure if self.now is None else show(self.now, self.style == "signed")

    @property
    def figure_with_now(self) -> str:
        """Such as 12/20."""
        return self.figure if self.now is None else f"{self.figure_now}/{self.figure}"

    @property
    def shown_unit(self) -> str:
        """A unit may give both forms, as in "hex|hexes"."""
        if not self.applies:
            return ""
        forms = self.unit.split("|")
        return forms[0] if self.value.amount == 1 else forms[-1]

    @property
    def text(self) -> str:
        return f"{self.figure} {self.shown_unit}".rstrip()


def whole_percent(chance: int | Fraction) -> str:
    """For paper. It is never 0% for what can happen or 100% for what can fail."""
    rounded = round(Fraction(chance) * 100)
    if rounded == 0 and chance > 0:
        return "under 1%"
    return "over 99%" if rounded == 100 and chance < 1 else f"{rounded}%"


def percent(chance: int | Fraction) -> str:
    """Short, but never 0% for what can happen or 100% for what can fail."""
    rounded = round(Fraction(chance) * 100, 2)
    if rounded == 100 and chance < 1:
        return ">99.99%"
    return f"{show(rounded or Fraction(chance) * 100)}%"

"""Values that remember how they were worked out, so that the arithmetic is its own explanation."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any, Self, TypeAlias

from sheets.core.dice import Dice
from sheets.core.numbers import as_exact

Exact: TypeAlias = int | Fraction
Amount: TypeAlias = Exact | bool | str | Dice | tuple[int, ...] | None
Operand: TypeAlias = "Number | Exact"

_SUM, _PRODUCT, _ATOM = range(3)


@dataclass(frozen=True)
class Ruling:
    """How we read a passage that the rule text leaves unclear."""

    title: str
    text: str


@dataclass(eq=False)
class Value:
    """An amount and its working. An amount of None does not apply, and the working says why.

    It is never changed. It is not frozen only because a sheet makes thousands, and freezing each is slow.
    """

    amount: Amount
    parts: tuple["str | Value", ...] = ()
    label: str = ""
    ruling: Ruling | None = None
    is_constant: bool = False
    entered_at: tuple[str, str] | None = None
    """For a typed-in number, its record's id and its stat's key."""

    def but(self, **changes: Any) -> Self:
        """A changed copy. A sheet makes thousands, and `dataclasses.replace` takes five times as long."""
        copy = object.__new__(type(self))
        copy.__dict__ = self.__dict__ | changes
        return copy

    def named(self, label: str) -> Self:
        """Later working shows this value by name, with its own working one step down."""
        return self.but(label=label)

    def taken_as(self, label: str) -> Self:
        """Like named(), but a value that has another name already stays a step of its own."""
        if self.label and self.label.casefold() != label.casefold():
            return self.but(parts=(self,), label=label, ruling=None)
        return self.named(label)

    def per(self, ruling: Ruling) -> Self:
        if self.label or self.ruling:
            return self.but(parts=(self,), label="", ruling=ruling)
        return self.but(ruling=ruling)

    def noting(self, remark: str) -> Self:
        return self.but(parts=(self, f" ({remark})"), label="", ruling=None)

    @property
    def formula(self) -> str:
        text = ""
        for part in self.parts:
            piece = part if isinstance(part, str) else part._as_operand()
            if text.endswith(" + ") and piece.startswith("-"):
                text, piece = text[:-3], f" - {piece[1:]}"
            text += piece
        return text

    def _as_operand(self) -> str:
        if self.label:
            return f"{show(self.amount)} {self.label}"
        return self.formula or show(self.amount)

    def _steps(self) -> Iterator["Value"]:
        for part in self.parts:
            if isinstance(part, Value):
                yield part
                if not part.label:
                    yield from part._steps()

    @property
    def is_the_same_for_all(self) -> bool:
        """Whether it comes from constants of the rules alone, and so belongs on a blank sheet."""
        steps = [part for part in self.parts if isinstance(part, Value) and (part.parts or part.label)]
        return self.is_constant or (bool(steps) and all(step.is_the_same_for_all for step in steps))

    @property
    def is_worked_out(self) -> bool:
        return any(step.label or not step.parts for step in self._steps())

    @property
    def sources(self) -> list["Value"]:
        """The named values in the formula."""
        return list({(step.label, step.amount): step for step in self._steps() if step.label}.values())

    @property
    def rulings(self) -> list[Ruling]:
        steps = [self, *(step for step in self._steps() if not step.label)]
        return list(dict.fromkeys(step.ruling for step in steps if step.ruling))


@dataclass(eq=False)
class Number(Value):
    amount: Exact
    binding: int = _ATOM
    typed_bonuses: tuple[tuple[str, Exact], ...] = ()
    """The type and amount of each typed bonus that has been added into this number."""

    def __add__(self, other: Operand) -> "Number":
        return _combine(self.amount + _amount(other), self, "+", other)

    def __radd__(self, other: Exact) -> "Number":
        return _number(other) + self

    def __sub__(self, other: Operand) -> "Number":
        return _combine(self.amount - _amount(other), self, "-", other)

    def __rsub__(self, other: Exact) -> "Number":
        return _number(other) - self

    def __mul__(self, other: Operand) -> "Number":
        return _combine(self.amount * _amount(other), self, "×", other)

    def __rmul__(self, other: Exact) -> "Number":
        return _number(other) * self

    def __truediv__(self, other: Operand) -> "Number":
        return _combine(Fraction(self.amount, _amount(other)), self, "/", other)

    def __rtruediv__(self, other: Exact) -> "Number":
        return _number(other) / self

    def __lt__(self, other: Operand) -> bool:
        return self.amount < _amount(other)

    def __le__(self, other: Operand) -> bool:
        return self.amount <= _amount(other)

    def __gt__(self, other: Operand) -> bool:
        return self.amount > _amount(other)

    def __ge__(self, other: Operand) -> bool:
        return self.amount >= _amount(other)

    def __bool__(self) -> bool:
        return bool(self.amount)

    def __int__(self) -> int:
        return math.floor(self.amount)

    def plus_any(self, other: "Number") -> "Number":
        """The working mentions the other only if it is not 0."""
        return self + other if other else self

    def round_down(self) -> "Number":
        return Number(math.floor(self.amount), ("round down(", self, ")"))

    def round_up(self) -> "Number":
        return Number(math.ceil(self.amount), ("round up(", self, ")"))

    def round_nearest(self) -> "Number":
        return Number(math.floor(self.amount + Fraction(1, 2)), ("round to nearest(", self, ")"))

    def at_least(self, floor: Operand) -> "Number":
        """The working mentions the limit only when it changes the result."""
        return self if self >= floor else Number(_amount(floor), ("greater of(", self, ", ", _number(floor), ")"))

    def at_most(self, cap: Operand) -> "Number":
        return self if self <= cap else lesser(self, cap)


def _number(operand: Operand) -> Number:
    return operand if isinstance(operand, Number) else Number(operand)


def _amount(operand: Operand) -> Exact:
    return operand.amount if isinstance(operand, Number) else operand


def _combine(amount: Exact, left: Number, sign: str, right: Operand) -> Number:
    binding = _SUM if sign in "+-" else _PRODUCT
    right_binding = binding + 1 if sign in "-/" else binding
    right = _number(right)
    parts = (*_bracket(left, binding), f" {sign} ", *_bracket(right, right_binding))
    added = left.typed_bonuses if binding == _SUM else ()
    if sign == "+":
        added += right.typed_bonuses
    return Number(amount, parts, binding=binding, typed_bonuses=added)


def _typed_bonuses(terms: Iterable[Number]) -> tuple[tuple[str, Exact], ...]:
    return tuple(bonus for term in terms for bonus in term.typed_bonuses)


def _bracket(operand: Number, binding: int) -> tuple[str | Value, ...]:
    return ("(", operand, ")") if not operand.label and operand.binding < binding else (operand,)


def given(amount: Exact | float, label: str) -> Number:
    """A number that was typed in or that the rules fix. A typed 0.1 is exactly a tenth."""
    return Number(as_exact(amount) if isinstance(amount, float) else amount, label=label)


def fact(amount: Amount, *working: str | Value) -> Value:
    """A result that is not plain arithmetic, such as dice or a word."""
    return Value(amount, working)


def looked_up(amount: Exact, *working: str | Value) -> Number:
    """A number that comes from a table or a condition."""
    return Number(amount, working)


def constant(amount: Exact, of: str) -> Number:
    return Number(amount, (f"the same for every {of}",), is_constant=True)


def undefined(reason: str) -> Value:
    return Value(None, (reason,))


def dice(count: Number, sides: int) -> Value:
    return Value(Dice.of(int(count), sides), (f"one d{sides} for each of ", count))


def lesser(first: Number, second: Operand) -> Number:
    return Number(min(first.amount, _amount(second)), ("lesser of(", first, ", ", _number(second), ")"))


def total(terms: Iterable[Number], empty: str = "nothing to add") -> Number:
    """A sum whose working leaves out the zeros."""
    terms = list(terms)
    shown = [term for term in terms if term] or terms[:3]
    if len(shown) < 2:
        return shown[0] if shown else Number(0, (empty,))
    parts = [part for term in shown for part in (" + ", term)][1:]
    return Number(sum(term.amount for term in shown), tuple(parts), binding=_SUM, typed_bonuses=_typed_bonuses(shown))


def show(amount: Amount, signed: bool = False) -> str:
    if amount is None:
        return "–"
    if isinstance(amount, bool):
        return "yes" if amount else "no"
    if isinstance(amount, str | Dice):
        return str(amount)
    if isinstance(amount, tuple):
        return "/".join(show(each, signed) for each in amount)
    sign = "+" if signed else ""
    if amount.denominator == 1:
        return f"{int(amount):{sign},}" if abs(int(amount)) >= 10_000 else f"{int(amount):{sign}}"
    if abs(near := float(amount)) < 0.01:
        return f"{near:{sign}.3g}"
    return f"{near:{sign}.4f}".rstrip("0").rstrip(".")


def on_integers(formula: Callable[..., Value]) -> Callable[..., int]:
    """A formula for hot loops: it remembers its answers, rounded down, and keeps no working. Undefined gives 0."""

    @lru_cache(maxsize=2**16)
    def plain(*arguments: int | str) -> int:
        result = formula(*(Number(each) if isinstance(each, int) else each for each in arguments))
        return int(result) if isinstance(result, Number) else 0

    return plain

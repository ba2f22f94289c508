"""A value's working, in words."""

from collections.abc import Iterator
from fractions import Fraction

from sheets.core.sheet import Sheet
from sheets.core.stat import Stat
from sheets.core.value import Value, show
from sheets.core.words import capitalised
from sheets.terminal.lines import Line, Span, gap, wrapped


def working(value: Value) -> str:
    """What follows the figure: its formula, why there is none, or that it was typed in."""
    if value.amount is None:
        return value.formula
    return f"= {value.formula}" if value.is_worked_out else f"({value.formula or 'as entered'})"


def step_line(value: Value, stat: Stat | None = None) -> Line:
    title, figure = (stat.title, stat.text) if stat else (capitalised(value.label), show(value.amount))
    amount = value.amount
    is_rounded = isinstance(amount, Fraction) and 10_000 % amount.denominator and amount.denominator < 10**40
    exactly = [Span(f"(exactly {amount})", "label")] if is_rounded else []
    return [Span(f"{title}:", "label"), Span(figure, "figure"), *exactly, Span(working(value))]


def explanation(sheet: Sheet, width: int) -> Iterator[Line]:
    """Every stat with its formula, the steps that are not stats themselves, and then the rulings that were used."""
    known = {(stat.value.label, stat.value.parts) for stat in sheet.stats.values()}
    rulings = {}

    def steps(value: Value, stat: Stat | None, depth: int) -> Iterator[Line]:
        rulings.update(dict.fromkeys(value.rulings))
        names = [Span(f"[{ruling.title}]", "title") for ruling in value.rulings]
        for line in wrapped([*step_line(value, stat), *names], width - 2 * depth, 4):
            yield [gap(2 * depth), *line]
        for source in value.sources:
            if source.sources and (source.label, source.parts) not in known and depth < 2:
                yield from steps(source, None, depth + 1)

    for stat in sheet.stats.values():
        if stat.value.parts or "." not in stat.key:
            yield from steps(stat.value, stat, 0)
    for ruling in rulings:
        yield []
        yield from wrapped([Span(f"[{ruling.title}]", "title"), Span(ruling.text)], width, 2)

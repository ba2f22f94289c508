"""What an ability's amounts come to at a level."""

from dataclasses import replace
from functools import reduce

from sheets.core.dice import MOST_DICE, Dice
from sheets.core.sheet import Sheet
from sheets.systems.d20.records import GrowingAmount
from sheets.systems.d20.scores import modifier_on

_MOST_SETS = 100
ROUNDS_IN = {"rounds": 1, "minutes": 10, "hours": 600, "days": 24 * 600}


def dice_of(amount: GrowingAmount, level: int, sheet: Sheet | None) -> Dice:
    """A plain number is dice with no terms. Any modifier is read from `sheet`, which is that of the ability's user."""
    base = Dice.parse(amount.get("base", "0"))
    times = max(level - amount["after"], 0) // amount["every"]
    times = min(times, amount.get("most", times))
    if "more" in amount:
        more = Dice.parse(amount["more"])
        # Below its first step, an amount that is only dice by level still has one of them.
        base = _joined(base, more, max(times, 1) if more.terms and "base" not in amount else times)
    return base.plus(modifier_on(sheet, amount["modifier"])) if sheet and "modifier" in amount else base


def _joined(base: Dice, more: Dice, times: int) -> Dice:
    """Dice of one sort are counted together, so that 1d8 and four more make 5d8."""
    counts = {replace(term, count=0): 0 for term in (*base.terms, *more.terms)}
    if any(term.dropped for term in counts):
        return reduce(Dice.and_also, [more] * min(times, _MOST_SETS), base)
    for dice, repeats in ((base, 1), (more, times)):
        for term in dice.terms:
            counts[replace(term, count=0)] += term.count * repeats
    terms = tuple(replace(term, count=min(count, MOST_DICE)) for term, count in counts.items() if count)
    spelled = (
        f"{'-' if t.times < 0 else '+'}{t.count}d{t.sides}{f'*{abs(t.times)}' if abs(t.times) > 1 else ''}"
        for t in terms
    )
    return Dice(terms, base.modifier + more.modifier * times, "".join(spelled).removeprefix("+"))

"""Calculators that belong to no one rule set."""

from fractions import Fraction

from sheets.core.blocks import Chart, ChartRow
from sheets.core.dice import Dice
from sheets.core.distribution import distribution
from sheets.core.value import Number, looked_up
from sheets.engine.builder import Builder
from sheets.engine.calculator import calculator
from sheets.engine.inputs import dice_input, whole
from sheets.engine.pencil_tables import round_step

_ROWS = 20


@calculator(
    "dice",
    "Dice odds",
    dice=dice_input("Dice", example="2d6+3"),
    target=whole("Target", -(10**9), 10**9, about="Leave empty for the chart alone."),
)
def dice_odds(out: Builder, dice: str, target: Number | None) -> None:
    """The exact odds of any dice."""
    rolled = Dice.parse(dice)
    odds = distribution(rolled)
    out.number("average", "Average", looked_up(rolled.average, _why_the_average(rolled)))
    if target is not None:
        chance = looked_up(odds.chance_of_at_least(int(target)), "the share of all rolls that reach ", target)
        out.number("chance", "Chance to reach it", chance, style="chance")
    possible, rows, left = list(odds.ways), [], odds.rolls
    step = round_step(len(possible), _ROWS)
    for totals in (possible[start : start + step] for start in range(0, len(possible), step)):
        label = str(totals[0]) if len(totals) == 1 else f"{totals[0]} to {totals[-1]}"
        ways = sum(odds.ways[total] for total in totals)
        exactly = out.table_cell(
            f"exactly.{label}", f"Rolling {label}", looked_up(Fraction(ways, odds.rolls), "of all rolls"), "chance"
        )
        at_least = out.table_cell(
            f"at_least.{totals[0]}",
            f"Rolling {totals[0]} or more",
            looked_up(Fraction(left, odds.rolls), "of all rolls"),
            "chance",
        )
        rows.append((ways, ChartRow(label, exactly, at_least)))
        left -= ways
    tallest = Fraction(max(ways for ways, _ in rows), odds.rolls)
    out.add(Chart(str(rolled), ("Total", "Chance", "Or more"), [row for _, row in rows], full_bar=tallest))


def _why_the_average(dice: Dice) -> str:
    if not dice.terms:
        return "a flat amount"
    if any(term.dropped for term in dice.terms):
        return f"the mean of every roll, from {dice.minimum} to {dice.maximum}"
    return f"halfway between {dice.minimum} and {dice.maximum}"

"""Ruled room for a pencil, and reminders that every vehicle shares."""

from collections.abc import Iterator

from sheets.core.blocks import Cell, Table, WriteIn
from sheets.rules.builder import Builder


def running_totals(title: str, labels: list[str], cells: int = 10) -> Table:
    blanks: list[Cell] = [WriteIn()] * cells
    return Table(title, [], [[label, *blanks] for label in labels], pencil_columns=range(cells + 1))


def blast_reminder(squares: str, out: Builder) -> tuple[str, str]:
    when = "after" if out.house_rule("area_damage") == "per_square" else "before"
    return "Blasts:", f"multiply by the squares covered{squares}, {when} DR. One save serves for all."


def round_step(amount: int, most_steps: int) -> int:
    """The smallest round number that covers the amount in so many steps."""
    steps: Iterator[int] = (base * 10**power // 10 for power in range(14) for base in (10, 20, 25, 50))
    return next(step for step in steps if step * most_steps >= amount)

"""Ruled room for a pencil, and plain lists, as every rule set uses them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from sheets.core.blocks import Cell, Table, WriteIn


def running_totals(title: str, labels: list[str], cells: int = 10) -> Table:
    blanks: list[Cell] = [WriteIn()] * cells
    return Table(title, [], [[label, *blanks] for label in labels], pencil_columns=range(cells + 1))


def noted_list(title: str, entries: Sequence[Mapping[str, Any]], spare_rows: int = 2) -> Table:
    rows = [[entry["name"], entry["notes"]] for entry in entries]
    return Table(title, ["Name", "Notes"], rows, text_columns=(0, 1), least_rows=len(rows) + spare_rows)


def with_notes(entry: Mapping[str, Any]) -> str:
    return " – ".join(filter(None, [entry["name"], entry["notes"]]))


def round_step(amount: int, most_steps: int) -> int:
    """The smallest round number that covers the amount in so many steps."""
    steps: Iterator[int] = (base * 10**power // 10 for power in range(14) for base in (10, 20, 25, 50))
    return next(step for step in steps if step * most_steps >= amount)

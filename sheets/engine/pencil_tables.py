"""Ruled room for a pencil, and plain lists, as every rule set uses them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from sheets.core.blocks import Cell, FieldText, Table, WriteIn


def running_totals(title: str, labels: Mapping[str, str], cells: int = 10) -> Table:
    """A row for each key, under its label."""
    rows: list[list[Cell]] = [[label, *[WriteIn(key)] * cells] for key, label in labels.items()]
    return Table(title, [], rows, pencil_columns=range(cells + 1))


def field_now(label: str, name: str) -> Table:
    """Room for a new figure in one of the record's own fields, such as money."""
    return Table("", [], [[label, WriteIn(name, is_field=True)]], text_columns=(1,), pencil_columns=(0, 1))


def noted_list(
    title: str, name: str, entries: Sequence[Mapping[str, Any]], spare_rows: int = 2, least_rows: int = 0
) -> Table:
    rows = [[field_text(entry, f"{name}.{at}", key) for key in ("name", "notes")] for at, entry in enumerate(entries)]
    return Table(
        title, ["Name", "Notes"], rows, text_columns=(0, 1), least_rows=max(len(rows) + spare_rows, least_rows)
    )


def field_text(entry: Mapping[str, Any], path: str, key: str = "name") -> FieldText:
    return FieldText(entry[key], f"{path}.{key}")


def with_notes(entry: Mapping[str, Any], path: str) -> FieldText:
    return FieldText(" – ".join(filter(None, [entry["name"], entry["notes"]])), f"{path}.name")


def round_step(amount: int, most_steps: int) -> int:
    """The smallest round number that covers the amount in so many steps."""
    steps: Iterator[int] = (base * 10**power // 10 for power in range(14) for base in (10, 20, 25, 50))
    return next(step for step in steps if step * most_steps >= amount)

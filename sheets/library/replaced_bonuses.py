"""Tells a user which typed bonuses were turned off or lowered when a record was read from format 1."""

from sheets.core.paths import Record, value_at
from sheets.library.records import clean_record
from sheets.systems.kinds import KINDS

REPLACED_HEADING = "The sheet now works out some rules that format 1 left to you. So that nothing counts twice:"


def replaced_bonuses(stored: Record, upgraded: Record) -> list[str]:
    """A line for each bonus that differs between the record as format 1 stored it and its upgrade."""
    old = clean_record(stored, upgrade=False)
    lines = []
    for path, field, _ in KINDS[old["kind"]].schema.walk(old):
        if field.name != "to" or "bonuses" not in path:
            continue
        before, after = value_at(old, path[:-1]), value_at(upgraded, path[:-1])
        if before != after:
            holder = value_at(old, path[:-3])
            owner = old["name"] if holder is old else f"{old['name']}, {holder['name']}"
            change = "is turned off" if after.get("off") else f"is lowered to {after['amount']:+}"
            lines.append(f"{owner}: {_described(before)} {change}.")
    return lines


def _described(bonus: Record) -> str:
    stat = bonus["to"].rpartition(".")[2].replace("_", " ")
    reason = bonus["source"] or bonus["type"]
    return f"{bonus['amount']:+} to {stat}" + (f" ({reason})" if reason else "")

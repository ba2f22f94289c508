"""Lays the values of a row over a record, and leaves the fields that have no column as they are."""

from collections.abc import Collection
from typing import Any

from sheets.core.fields import Field
from sheets.core.paths import Path, Record


def with_columns_from(left_as: Any, last_taken: Any, columns: Collection[Path]) -> Record:
    """A field whose column was deleted since the table was last imported stays as that import had it."""
    record = dict(last_taken)
    for name in {path[0] for path in columns}:
        value, taken = left_as.get(name), last_taken.get(name)
        inner = [path[1:] for path in columns if path[0] == name]
        is_group = isinstance(value, dict) and isinstance(taken, dict) and all(inner)
        record[name] = with_columns_from(value, taken, inner) if is_group else value
    return {name: value for name, value in record.items() if value is not None}


def laid_over(field: Field, old: Any, changes: dict[Path, Any]) -> Any:
    """A list entry is removed once all of its cells are empty."""
    if () in changes:
        old = _with_details(field, old, changes[()])
    steps: dict[Any, dict[Path, Any]] = {}
    for path, value in changes.items():
        if path:
            steps.setdefault(path[0], {})[path[1:]] = value
    if not steps:
        return old
    if field.type == "array":
        entries = dict(enumerate(old or ()))
        entries |= {at: laid_over(field.item, entries.get(at), inner) for at, inner in steps.items()}
        return [entries[at] for at in sorted(entries) if entries[at] is not None]
    group = {field.shorthand: old} if isinstance(old, str) else dict(old or {})
    group |= {name: laid_over(field.children[name], group.get(name), inner) for name, inner in steps.items()}
    group = {name: value for name, value in group.items() if value is not None}
    in_cells = (value for name, value in group.items() if name in field.shown_children)
    return group if any(value not in ("", [], {}) for value in in_cells) else None


def _with_details(field: Field, old: Any, new: Any) -> Any:
    """An entry that is named again in a cell keeps the rest of what it had, such as a gun's bonuses."""
    if not (old and new and field.type == "array" and (key := field.item.shorthand)):
        return new
    left, entries = list(old), []
    for name in new:
        at = next((at for at, each in enumerate(left) if each.get(key) == name), None)
        entries.append(name if at is None else left.pop(at))
    return entries

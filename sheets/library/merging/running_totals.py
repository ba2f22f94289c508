"""Money, XP and quantities, to which both sides of a merge may have added."""

from collections.abc import Iterator
from typing import Any

from sheets.core.fields import Field
from sheets.core.paths import Path
from sheets.library.merging.entry_pairs import paired
from sheets.library.merging.three_way import Conflict


def has_totals(field: Field) -> bool:
    """Whether the field is a running total, or a list whose entries have one."""
    return field.adds_up or (field.type == "array" and any(each.adds_up for each in field.item.children.values()))


def added_up(schema: Field, conflict: Conflict) -> Any:
    """The value with both changes, or None if the two must be chosen between. The merge must have a base."""
    field = schema.at(conflict.path)
    if field.adds_up:
        total = conflict.with_both_changes
        return total if total is not None and field.schema["minimum"] <= total <= field.schema["maximum"] else None
    is_new_on_both_sides = conflict.base is None and isinstance(conflict.path[-1], int)
    return _added_by_both(schema, conflict) if is_new_on_both_sides and field.children else None


def _added_by_both(schema: Field, conflict: Conflict) -> Any:
    """Two new entries that differ only in their quantities are one entry, to which each side added from nothing."""
    mine, theirs = conflict.mine, conflict.theirs
    totals = {
        name: added_up(schema, Conflict((*conflict.path, name), mine.get(name), theirs.get(name), base=0))
        for name in mine | theirs
        if name != "id" and mine.get(name) != theirs.get(name)
    }
    return None if None in totals.values() else mine | totals


def equal_changes(
    field: Field, base: Any, mine: Any, theirs: Any, path: Path = (), entry: Any = None
) -> Iterator[Conflict]:
    """The totals that both sides changed by the same amount, which a merge takes for one event noted twice."""
    if base in (mine, theirs) or None in (base, mine, theirs) or field.is_opaque:
        return
    if field.adds_up and mine == theirs:
        yield Conflict(path, mine, theirs, entry, base)
    elif field.type == "object":
        for name, child in field.children.items():
            yield from equal_changes(child, base.get(name), mine.get(name), theirs.get(name), (*path, name), entry)
    elif field.type == "array":
        their_entries = dict(zip(paired(base, theirs), theirs, strict=True))
        for at, old in enumerate(paired(base, mine)):
            if old is not None:
                yield from equal_changes(field.item, base[old], mine[at], their_entries.get(old), (*path, at), mine[at])

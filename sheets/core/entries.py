"""The identity of a list's entries. An entry keeps its id through renames and moves, and its state goes by that id.

An entry that has none is given its usual id: what it is called at that moment, with a number if that is taken. So a
hand-written file needs no ids, and two copies of a library give one entry the same id.
"""

import os
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any

from sheets.core.fields import ENTRY_ID, Field
from sheets.core.paths import Record

_FRESH = "#"
_KNOWN_BY = ("firearm", "npc", "weapon", "design", "name", "ref", "role")


def fresh_id() -> str:
    """For a new entry whose usual id would not tell it from an earlier one."""
    return f"{_FRESH}{os.urandom(4).hex()}"


def has_fresh_id(entry: Any) -> bool:
    return isinstance(entry, dict) and str(entry.get(ENTRY_ID, "")).startswith(_FRESH)


def numbered(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """The names made distinct, as "pistol" and "pistol 2"."""
    used, numbers, found = set(taken), dict[str, "count[int]"](), []
    for name in names:
        candidates = (name if number == 1 else f"{name} {number}" for number in numbers.setdefault(name, count(1)))
        found.append(next(each for each in candidates if each not in used))
        used.add(found[-1])
    return found


def usual_ids(entries: Sequence[Record], taken: Iterable[str] = ()) -> list[str]:
    return numbered(map(_called, entries), taken)


def _called(entry: Record) -> str:
    return next((str(entry[key]) for key in _KNOWN_BY if entry.get(key)), "entry")


def with_ids(entries: list[Record]) -> list[Record]:
    """Of two that were copied with one id, the first keeps it."""
    owners = {each[ENTRY_ID]: at for at, each in reversed(list(enumerate(entries))) if ENTRY_ID in each}
    lacking = [at for at, each in enumerate(entries) if owners.get(each.get(ENTRY_ID)) != at]
    given = dict(zip(lacking, usual_ids([entries[at] for at in lacking], owners), strict=True))
    return [each | {ENTRY_ID: given[at]} if at in given else each for at, each in enumerate(entries)]


def without_id(entry: Any) -> Any:
    return {name: value for name, value in entry.items() if name != ENTRY_ID} if isinstance(entry, dict) else entry


def without_usual_ids(item: Field, entries: list[Record]) -> list[Record]:
    """`with_ids` gives the same list back."""
    if not item.has_identity:
        return entries
    is_usual = [each.get(ENTRY_ID) == usual for each, usual in zip(entries, usual_ids(entries), strict=True)]
    return [without_id(each) if usual else each for each, usual in zip(entries, is_usual, strict=True)]

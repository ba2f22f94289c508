"""Joins two sets of edits to one record."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

from sheets.core.fields import ENTRY_ID
from sheets.core.numbers import as_exact, as_stored
from sheets.core.paths import Path
from sheets.library.merging.entry_pairs import identity_of, paired

_Key = TypeVar("_Key", int, str)


@dataclass(frozen=True)
class Conflict:
    """Both sides changed one value. None stands for a value that is absent, or an entry that was removed."""

    path: Path
    mine: Any
    theirs: Any
    entry: Any = None
    """The innermost list entry that the path runs through."""
    base: Any = None
    """The value that both sides started from, if that is known."""

    @property
    def with_both_changes(self) -> int | float | None:
        """The total, if the value is a number that each side added to or took from."""
        if not all(type(each) in (int, float) for each in (self.mine, self.theirs, self.base)):
            return None
        return as_stored(as_exact(self.mine) + as_exact(self.theirs) - as_exact(self.base))


Settle: TypeAlias = Callable[[Conflict], Any]
"""Gives the value that stands."""

UNKNOWN: Any = object()
"""This stands in for a base that is lost. Every difference is then a conflict."""


def merge(base: Any, mine: Any, theirs: Any, settle: Settle, path: Path = (), entry: Any = None) -> Any:
    if mine == base:
        return theirs
    if theirs in (base, mine):
        return mine
    if path[:1] == ("state",) and path[-1] == "conditions" and base is not UNKNOWN:
        return _merged_conditions(base or [], mine or [], theirs or [], settle, path) or None
    if path[:1] == ("state",) and any(isinstance(each, dict) for each in (mine, theirs)) and base is not UNKNOWN:
        base, mine, theirs = base or {}, mine or {}, theirs or {}  # With nothing in it, a state is left out.
    if isinstance(mine, dict) and isinstance(theirs, dict) and (base is UNKNOWN or isinstance(base, dict)):
        bases = dict.fromkeys(theirs | mine, UNKNOWN) if base is UNKNOWN else base
        merged = (
            (key, merge(bases.get(key), mine.get(key), theirs.get(key), settle, (*path, key), entry))
            for key in theirs | mine
        )
        return {key: value for key, value in merged if value is not None}
    is_list = all(isinstance(side, list) for side in (base, mine, theirs))
    # Numbers and rows of a table mean something only in their places.
    has_entries = is_list and all(isinstance(each, dict | str) for each in (*base, *mine, *theirs))
    if has_entries and (joined := _merged_lists(base, mine, theirs, settle, path)) is not None:
        return joined
    return settle(Conflict(path, mine, theirs, entry, None if base is UNKNOWN else base))


def _merged_conditions(base: list[Any], mine: list[Any], theirs: list[Any], settle: Settle, path: Path) -> list[Any]:
    """Each condition is kept or dropped whole. In a conflict, a side is a tuple of its entries with that id."""
    merged: list[Any] = []
    for key in _woven(*([*dict.fromkeys(each["id"] for each in side)] for side in (theirs, mine))):
        old, my_own, their_own = (tuple(e for e in side if e["id"] == key) or None for side in (base, mine, theirs))
        merged += merge(old, my_own, their_own, settle, (*path, key)) or ()
    return merged


def _merged_lists(base: list[Any], mine: list[Any], theirs: list[Any], settle: Settle, path: Path) -> list[Any] | None:
    """Merges entry by entry. It gives None if the two sides put the entries in different new orders."""
    my_keys, their_keys = _keys(base, mine, theirs)
    on_both = set(my_keys) & set(their_keys) & set(range(len(base)))
    my_order, their_order = ([key for key in keys if key in on_both] for keys in (my_keys, their_keys))
    if my_order == sorted(on_both):
        order = _woven(their_keys, my_keys)
    elif their_order in (sorted(on_both), my_order):
        order = _woven(my_keys, their_keys)
    else:
        return None
    base_entries = dict(enumerate(base))
    my_entries, their_entries = dict(zip(my_keys, mine, strict=True)), dict(zip(their_keys, theirs, strict=True))
    places = {key: at for at, key in enumerate(my_keys)}
    merged = []
    for key in order:
        old, my_entry, their_entry = base_entries.get(key), my_entries.get(key), their_entries.get(key)
        if key in base_entries and not isinstance(old, dict) and None in (my_entry, their_entry):
            # A word that one side replaced is a new word, even if the other side removed the old one.
            old = None if old not in (my_entry, their_entry) else old
        old, their_entry = (_with_id_of(my_entry, each) for each in (old, their_entry))
        at = (*path, places.get(key, len(mine)))
        merged.append(merge(old, my_entry, their_entry, settle, at, my_entry or their_entry))
    return [each for each in merged if each is not None]


def _with_id_of(mine: Any, other: Any) -> Any:
    """Two entries that were paired by their contents are one, which keeps the id that this library's state uses."""
    is_identified = isinstance(mine, dict) and ENTRY_ID in mine and isinstance(other, dict)
    return other | {ENTRY_ID: mine[ENTRY_ID]} if is_identified else other


def _keys(base: list[Any], mine: list[Any], theirs: list[Any]) -> tuple[list[int], list[int]]:
    """An entry's key is its place in the base, or a higher number if it is new. Both sides may add the same entry."""
    my_olds, their_olds = paired(base, mine), paired(base, theirs)
    my_olds, their_olds = (
        _unless_added(base, mine, my_olds, _added(theirs, their_olds)),
        _unless_added(base, theirs, their_olds, _added(mine, my_olds)),
    )
    my_keys = [len(base) + at if old is None else old for at, old in enumerate(my_olds)]
    my_new = {key: entry for key, entry in zip(my_keys, mine, strict=True) if key >= len(base)}
    their_keys = [len(base) + len(mine) + at if old is None else old for at, old in enumerate(their_olds)]
    their_new = [at for at, old in enumerate(their_olds) if old is None]
    for is_same in (lambda one, other: one == other, lambda one, other: identity_of(one) == identity_of(other) != ""):
        for at in list(their_new):
            if (key := next((key for key, entry in my_new.items() if is_same(entry, theirs[at])), None)) is not None:
                their_keys[at] = key
                their_new.remove(at)
                del my_new[key]
    return my_keys, their_keys


def _added(side: list[Any], olds: list[int | None]) -> list[Any]:
    return [entry for entry, old in zip(side, olds, strict=True) if old is None]


def _unless_added(base: list[Any], side: list[Any], olds: list[int | None], added: list[Any]) -> list[int | None]:
    """A changed entry counts as added if the other side added an equal one, so that it does not come twice."""
    is_new = (old is not None and base[old] != entry and entry in added for entry, old in zip(side, olds, strict=True))
    return [None if new else old for new, old in zip(is_new, olds, strict=True)]


def _woven(leading: list[_Key], other: list[_Key]) -> list[_Key]:
    """The leading order, with each key that only the other has placed after its neighbour."""
    order, known, others, at = list(leading), set(leading), set(other), 0
    for key in other:
        if key in known:
            at = order.index(key) + 1
            continue
        while at < len(order) and order[at] not in others:
            at += 1
        order.insert(at, key)
        at += 1
    return order

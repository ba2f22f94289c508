"""Joins two sets of edits to one record."""

from typing import Any

from sheets.core.paths import Path


def merge(base: Any, mine: Any, theirs: Any, conflicts: list[Path], path: Path = ()) -> Any:
    """Where both sides changed one value, mine is taken and its path is added to `conflicts`."""
    if mine == base:
        return theirs
    if theirs in (base, mine):
        return mine
    sides = (base, mine, theirs)
    if all(isinstance(side, dict) for side in sides):
        merged = (
            (key, merge(base.get(key), mine.get(key), theirs.get(key), conflicts, (*path, key)))
            for key in {**theirs, **mine}
        )
        return {key: value for key, value in merged if value is not None}
    if all(isinstance(side, list) for side in sides):
        size = len(base)
        if mine[:size] == base:
            return theirs + mine[size:]
        if theirs[:size] == base:
            return mine + theirs[size:]
        if len(mine) == len(theirs) == size and not (_reordered(base, mine) or _reordered(base, theirs)):
            return [merge(base[at], mine[at], theirs[at], conflicts, (*path, at)) for at in range(size)]
    conflicts.append(path)
    return mine


def _reordered(base: list[Any], edited: list[Any]) -> bool:
    return any(new != old and new in base for old, new in zip(base, edited, strict=True))

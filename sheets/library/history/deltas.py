"""The steps that turn one version of a record into the next, which take far less room than the version."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import Any, TypeAlias

from sheets.core.paths import Path, value_at, with_value

Step: TypeAlias = Sequence[Any]
"""A path and its new value. For a part of a text or a list, also where the old part starts and ends."""


def steps_between(old: Any, new: Any, path: Path = ()) -> Iterator[Step]:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for name in old | new:
            yield from steps_between(old.get(name), new.get(name), (*path, name))
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for at, pair in enumerate(zip(old, new, strict=True)):
            yield from steps_between(pair[0], pair[1], (*path, at))
    elif isinstance(old, list | str) and type(old) is type(new):
        start, end = shared_ends(old, new)
        yield path, new[start : len(new) - end], start, len(old) - end
    else:
        yield path, new


def after_steps(value: Any, steps: Iterable[Step]) -> Any:
    for path, new, *part in steps:
        old = value_at(value, path)
        value = with_value(value, tuple(path), old[: part[0]] + new + old[part[1] :] if part else new)
    return value


def shared_ends(one: Sequence[Any], other: Sequence[Any]) -> tuple[int, int]:
    """How many items the two share at their start, and how many more at their end."""
    start = _shared_start(one, other)
    return start, _shared_start(one[start:][::-1], other[start:][::-1])


def _shared_start(one: Sequence[Any], other: Sequence[Any]) -> int:
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False)))

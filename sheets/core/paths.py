"""Reads and changes nested records by path, never in place."""

from typing import Any, TypeAlias

Record: TypeAlias = dict[str, Any]
Path: TypeAlias = tuple[str | int, ...]


def dotted(path: Path) -> str:
    return ".".join(map(str, path))


def undotted(text: str) -> Path:
    return tuple(int(step) if step.isdecimal() else step for step in text.split("."))


def value_at(data: Any, path: Path) -> Any:
    """None when there is nothing there."""
    for step in path:
        try:
            data = data[step]
        except (KeyError, IndexError, TypeError):
            return None
    return data


def with_value(data: Any, path: Path, value: Any) -> Any:
    """A changed copy. None takes the value out, and the index one past a list's end adds to the list."""
    if not path:
        return value
    step = path[0]
    changed = with_value(value_at(data, (step,)), path[1:], value)
    if isinstance(step, int):
        entries = data or []
        return [*entries[:step], *([] if changed is None else [changed]), *entries[step + 1 :]]
    return {name: each for name, each in {**(data or {}), step: changed}.items() if each is not None}


def entries_along(path: Path) -> list[Path]:
    """The list entries that a path runs through, outermost first."""
    return [path[:end] for end, step in enumerate(path, 1) if isinstance(step, int)]

"""Turns frozen dataclasses into JSON data and back. Their annotations are their only schema."""

from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin

from sheets.core.errors import Fault, Malformed
from sheets.core.paths import Path, dotted
from sheets.core.words import listed

Typed = TypeVar("Typed")
_SCALARS = {str: "text", int: "a whole number", bool: "true or false"}


def as_data(value: Any) -> Any:
    """A field that is at its default is left out."""
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, tuple):
        return [as_data(each) for each in value]
    if isinstance(value, dict):
        return {key: as_data(each) for key, each in value.items()}
    if is_dataclass(value):
        held = ((name, getattr(value, name), default) for name, (_, default) in _fields_of(value.__class__).items())
        return {name: as_data(each) for name, each, default in held if each != default}
    return value


def from_data(shape: type[Typed], data: object, path: Path = ()) -> Typed:
    """Refuses an unknown field, a missing one and a value of the wrong type. The path is for the message."""
    value: Typed = _read(shape, data, path)
    return value


@cache
def _fields_of(shape: Any) -> dict[str, tuple[Any, Any]]:
    """The type and the default of each, by name."""
    return {
        each.name: (each.type, each.default if each.default_factory is MISSING else each.default_factory())
        for each in fields(shape)
    }


def _read(shape: Any, data: Any, path: Path) -> Any:
    if shape in _SCALARS:
        _require(type(data) is shape, _SCALARS[shape], path)
        return data
    if is_dataclass(shape):
        return _read_fields(shape, data, path)
    origin, parts = get_origin(shape), get_args(shape)
    if origin in (Union, UnionType):
        [inner] = (each for each in parts if each is not NoneType)
        return None if data is None else _read(inner, data, path)
    if origin is tuple:
        _require(isinstance(data, list), "a list", path)
        return tuple(_read(parts[0], each, (*path, at)) for at, each in enumerate(data))
    if origin is Mapping:
        _require(isinstance(data, dict), "a group of fields in braces", path)
        return {key: _read(parts[1], each, (*path, key)) for key, each in data.items()}
    choices = {each: each for each in parts} if origin is Literal else {each.value: each for each in shape}
    _require(isinstance(data, str) and data in choices, listed(choices, "or"), path)
    return choices[data]


def _read_fields(shape: Any, data: Any, path: Path) -> Any:
    _require(isinstance(data, dict), "a group of fields in braces", path)
    known = _fields_of(shape)
    for name in data:
        if name not in known:
            reason = f"There is no such field. The fields are {', '.join(known)}."
            raise Malformed([Fault(dotted((*path, name[:60])), reason)], "")
    for name, (_, default) in known.items():
        if default is MISSING and name not in data:
            raise Malformed([Fault(dotted((*path, name)), "This field is needed.")], "")
    return shape(**{name: _read(known[name][0], each, (*path, name)) for name, each in data.items()})


def _require(is_allowed: bool, allowed: str, path: Path) -> None:
    if not is_allowed:
        raise Malformed([Fault(dotted(path), f"That is not allowed. Use {allowed}.")], "")

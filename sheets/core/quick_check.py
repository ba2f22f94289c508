"""Tells quickly that a value fits its schema. jsonschema is slow to import and to run, so it sees only the rest."""

import math
import re
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

Check: TypeAlias = Callable[[Any], bool]

_REMARKS = {"$schema", "title", "description", "default", "examples", "readOnly", "format"}
_KEYWORDS = {
    *("type", "enum", "minimum", "maximum", "minLength", "maxLength", "pattern"),
    *("items", "maxItems", "uniqueItems", "properties", "additionalProperties", "required", "maxProperties"),
}
_ANY_TYPE = ("string", "number", "boolean", "array", "object")


def quick_check(schema: Mapping[str, Any] | bool) -> Check:
    """Its yes is sure. Its no may only be a doubt, as it is for a keyword that is not known here."""
    if isinstance(schema, bool):
        return _yes if schema else _no
    if not all(each.startswith("x-") for each in schema.keys() - _KEYWORDS - _REMARKS):
        return _no
    names = schema.get("type", _ANY_TYPE)
    checks: dict[type, Check] = {}
    for name in [names] if isinstance(names, str) else names:
        types, make = _BY_TYPE.get(name, ((), _flag))
        checks |= dict.fromkeys(types, make(schema))
    if "enum" in schema:
        checks = {each: _among(schema["enum"], each, checks[each]) for each in (str, int) if each in checks}
    return lambda value: checks.get(type(value), _no)(value)


def _among(choices: list[Any], wanted: type, check: Check) -> Check:
    """Python takes True for 1, and JSON does not."""
    of_that_type = {each for each in choices if type(each) is wanted}
    return lambda value: value in of_that_type and check(value)


def _yes(_: object) -> bool:
    return True


def _no(_: object) -> bool:
    return False


def _flag(_: Mapping[str, Any]) -> Check:
    return _yes


def _number(schema: Mapping[str, Any]) -> Check:
    least, most = schema.get("minimum", -math.inf), schema.get("maximum", math.inf)
    return lambda value: least <= value <= most


def _text(schema: Mapping[str, Any]) -> Check:
    least, most, pattern = schema.get("minLength", 0), schema.get("maxLength", math.inf), schema.get("pattern")
    return lambda value: least <= len(value) <= most and (not pattern or bool(re.search(pattern, value)))


def _list(schema: Mapping[str, Any]) -> Check:
    entry, most = quick_check(schema.get("items", True)), schema.get("maxItems", math.inf)
    has_no_twins = _are_distinct if schema.get("uniqueItems") else _yes
    return lambda value: len(value) <= most and all(map(entry, value)) and has_no_twins(value)


def _are_distinct(entries: list[Any]) -> bool:
    return all(type(each) in (str, int) for each in entries) and len(set(entries)) == len(entries)


def _group(schema: Mapping[str, Any]) -> Check:
    fields = {name: quick_check(each) for name, each in schema.get("properties", {}).items()}
    other = quick_check(schema.get("additionalProperties", True))
    required, most = set(schema.get("required", ())), schema.get("maxProperties", math.inf)

    def fits(group: dict[str, Any]) -> bool:
        for name, value in group.items():
            if not fields.get(name, other)(value):
                return False
        return len(group) <= most and group.keys() >= required

    return fits


_BY_TYPE: dict[str, tuple[tuple[type, ...], Callable[[Mapping[str, Any]], Check]]] = {
    "string": ((str,), _text),
    "integer": ((int,), _number),
    "number": ((int, float), _number),
    "boolean": ((bool,), _flag),
    "array": ((list,), _list),
    "object": ((dict,), _group),
}

"""Loads the schema files, with their references inlined."""

import json
from functools import cache
from typing import Any

from sheets.core.fields import Field
from sheets.core.resources import SCHEMAS


@cache
def schema_of(kind: str) -> Field:
    name = f"{kind}.schema.json"
    return Field(_inlined(_read(name), name), kind)


@cache
def _read(name: str) -> Any:
    return json.loads((SCHEMAS / name).read_bytes())


@cache
def _kinds_in(family: str) -> list[str]:
    names = sorted(path.name for path in SCHEMAS.glob("*.schema.json"))
    return [name.removesuffix(".schema.json") for name in names if _read(name).get("x-family") == family]


def _inlined(node: Any, file_name: str) -> Any:
    """Keywords beside a $ref override the target's, so one definition can carry several titles."""
    if not isinstance(node, dict):
        return node
    own = {key: _inlined(value, file_name) for key, value in node.items() if key not in ("$ref", "$defs")}
    if families := own.get("x-refers-to-families"):
        own["x-refers"] = [*own.get("x-refers", ()), *(kind for each in families for kind in _kinds_in(each))]
    if "$ref" not in node:
        return own
    target_file, _, definition = node["$ref"].partition("#/$defs/")
    target_file = target_file or file_name
    return _inlined(_read(target_file)["$defs"][definition], target_file) | own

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


def _inlined(node: Any, file_name: str) -> Any:
    """Keywords beside a $ref override the target's, so one definition can carry several titles."""
    if not isinstance(node, dict):
        return node
    own = {key: _inlined(value, file_name) for key, value in node.items() if key not in ("$ref", "$defs")}
    if "$ref" not in node:
        return own
    target_file, _, definition = node["$ref"].partition("#/$defs/")
    target_file = target_file or file_name
    return _inlined(_read(target_file)["$defs"][definition], target_file) | own

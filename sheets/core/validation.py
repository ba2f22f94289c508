"""Checks a value against its schema, with jsonschema.

An editor checks a whole record on every key, with nearly all of it unchanged, so the parts that passed are remembered.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from jsonschema import Draft202012Validator, ValidationError, validators

from sheets.core.fields import Field
from sheets.core.sized_memory import SizedMemory

_passed: SizedMemory[object] = SizedMemory(megabytes=8)
"""By a schema's id and a value's text. It holds the schema too, so that no other can be given that id."""


def errors_in(field: Field, value: Any) -> Iterator[ValidationError]:
    errors: Iterator[ValidationError] = _validator_of(field).iter_errors(value)
    return errors


def _errors_in_part(validator: Any, part: Any, schema: Any, step: str | int) -> list[ValidationError]:
    key = id(schema), repr(part)
    if _passed.recall(key) is not None:
        return []
    errors = list(validator.descend(part, schema, path=step))
    if not errors:
        _passed.keep(key, schema, len(key[1]))
    return errors


def _items(validator: Any, entry_schema: Any, entries: Any, _schema: Any) -> Iterator[ValidationError]:
    if isinstance(entries, list):
        for index, entry in enumerate(entries):
            yield from _errors_in_part(validator, entry, entry_schema, index)


def _properties(validator: Any, schemas: Mapping[str, Any], group: Any, _schema: Any) -> Iterator[ValidationError]:
    if isinstance(group, dict):
        for name, schema in schemas.items():
            if name in group:
                yield from _errors_in_part(validator, group[name], schema, name)


_Validator = validators.extend(Draft202012Validator, {"items": _items, "properties": _properties})  # type: ignore[no-untyped-call]


@lru_cache(maxsize=64)
def _validator_of(field: Field) -> Any:
    return _Validator(field.schema)

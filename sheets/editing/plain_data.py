"""Sheets, workings and forms as JSON, for a front end that is not written in Python or runs elsewhere."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import fields, is_dataclass
from fractions import Fraction
from typing import Any

from sheets.core.blocks import FieldText
from sheets.core.paths import Record, dotted, undotted, value_at
from sheets.core.sheet import Sheet
from sheets.core.stat import Stat
from sheets.core.value import Value, show
from sheets.editing.form_parts import Part


def sheet_data(sheet: Sheet, record: Record) -> dict[str, Any]:
    """A cell that shows a field of the record has its `path`."""
    names = ("id", "kind", "name", "caption", "headline", "problems", "bands")
    return {name: _plain(getattr(sheet, name), record) for name in names}


def form_data(parts: Sequence[Part], record: Record) -> list[Any]:
    return [_plain(part, record) for part in parts]


def working_data(value: Value) -> dict[str, Any]:
    """Its formula, and the working of each named value in that."""
    record_id, key = value.entered_at or (None, None)
    return {
        "label": value.label,
        "figure": show(value.amount),
        "formula": value.formula,
        "rulings": [vars(each) for each in value.rulings],
        "entered_at": record_id and {"record": record_id, "path": key},
        "sources": [working_data(each) for each in value.sources],
    }


def _plain(thing: Any, record: Record) -> Any:
    if isinstance(thing, Stat):
        is_field = isinstance(value_at(record, undotted(thing.key)), str | int | float)
        shown = {
            "figure": thing.figure,
            "now": thing.now,
            "unit": thing.shown_unit,
            "path": thing.key if is_field else None,
        }
        return {"type": "stat", "key": thing.key, "label": thing.label, "title": thing.title, **shown}
    if isinstance(thing, FieldText):
        return {"type": "field_text", "text": str(thing), "path": thing.path}
    if is_dataclass(thing):
        parts = {each.name: getattr(thing, each.name) for each in fields(thing)}
        parts |= {"path": dotted(parts["path"])} if isinstance(parts.get("path"), tuple) else {}
        return {"type": re.sub(r"(?<=.)([A-Z])", r"_\1", type(thing).__name__).lower(), **_plain(parts, record)}
    if isinstance(thing, Mapping):
        return {str(key): _plain(each, record) for key, each in thing.items()}
    if isinstance(thing, list | tuple | range):
        return [_plain(each, record) for each in thing]
    return float(thing) if isinstance(thing, Fraction) else thing

"""Sheets that outlive their campaign. The app and the server show the same few again and again."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, NamedTuple

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.core.sheet import Sheet
from sheets.engine.state import is_edited

_MOST_SHEETS = 400


class Derived(NamedTuple):
    sheet: Sheet
    record: Mapping[str, Any]
    house_rules: Record | None
    read: Mapping[str, Record | None]
    """By id, every other record that went into it."""


class SheetMemory:
    def __init__(self) -> None:
        self._known: dict[Hashable, Derived] = {}

    def recall(
        self, key: Hashable, record: Mapping[str, Any], house_rules: Record | None, find: Callable[[str], Record | None]
    ) -> Sheet | None:
        """Only if all that went into it is as it was."""
        known = self._known.get(key)
        if not known or known.house_rules != house_rules or is_edited(known.record, record):
            return None
        try:
            return known.sheet if all(find(record_id) == each for record_id, each in known.read.items()) else None
        except Refusal:
            return None

    def keep(self, key: Hashable, derived: Derived) -> None:
        if len(self._known) >= _MOST_SHEETS:
            self._known.clear()
        self._known[key] = derived

"""Sheets that outlive their campaign. The app and the server show the same few again and again."""

from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.core.sheet import Sheet
from sheets.engine.state import is_edited

_MOST_SHEETS = 400
_MOST_VERSIONS = 4


class Derived(NamedTuple):
    sheet: Sheet
    record: Mapping[str, Any]
    house_rules: Record | None
    read: Mapping[str, Record | None]
    """By id, every other record that went into it."""


class SheetMemory:
    def __init__(self) -> None:
        self._known: dict[Hashable, list[Derived]] = {}
        """The latest version comes first. Undo leads back to the others, and a player sees less of a record."""
        self._count = 0

    def recall(
        self, key: Hashable, record: Mapping[str, Any], house_rules: Record | None, find: Callable[[str], Record | None]
    ) -> Sheet | None:
        """Only if all that went into it is as it was."""
        for known in self._known.get(key, ()):
            if known.house_rules == house_rules and not is_edited(known.record, record):
                with suppress(Refusal):
                    if all(find(record_id) == each for record_id, each in known.read.items()):
                        return known.sheet
        return None

    def keep(self, key: Hashable, derived: Derived) -> None:
        if self._count >= _MOST_SHEETS:
            self._known, self._count = {}, 0
        earlier = self._known.get(key, [])
        self._known[key] = [derived, *earlier][:_MOST_VERSIONS]
        self._count += len(self._known[key]) - len(earlier)

"""Sheets that outlive their campaign. The app and the server show the same few again and again."""

from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.core.sheet import Sheet
from sheets.core.sized_memory import SizedMemory
from sheets.engine.state import is_edited

_BYTES_A_SHEET = 250_000
"""As measured for a character or a capital ship, with all its workings. Others take less."""
_MOST_VERSIONS = 4


class Derived(NamedTuple):
    sheet: Sheet
    record: Mapping[str, Any]
    house_rules: Record | None
    read: Mapping[str, Record | None]
    """By id, every other record that went into it."""


class SheetMemory:
    def __init__(self) -> None:
        self._known: SizedMemory[list[Derived]] = SizedMemory(megabytes=36)
        """The latest version comes first. Undo leads back to the others, and a player sees less of a record."""

    def recall(
        self, key: Hashable, record: Mapping[str, Any], house_rules: Record | None, find: Callable[[str], Record | None]
    ) -> Sheet | None:
        """Gives None unless all that went into the sheet is as it was."""
        for known in self._known.recall(key) or ():
            if known.house_rules == house_rules and not is_edited(known.record, record):
                with suppress(Refusal):
                    if all(find(record_id) == each for record_id, each in known.read.items()):
                        return known.sheet
        return None

    def keep(self, key: Hashable, derived: Derived) -> None:
        versions = [derived, *(self._known.recall(key) or ())][:_MOST_VERSIONS]
        self._known.keep(key, versions, len(versions) * _BYTES_A_SHEET)

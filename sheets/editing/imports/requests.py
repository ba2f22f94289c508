"""What the user can ask for in the preview. Each is the value of an option, and means the same after a new reading."""

from dataclasses import dataclass
from enum import Enum, auto

from sheets.editing.imports.entries import EntryKey


class PreviewTool(Enum):
    IMPORT = auto()
    NEXT_PAGE = auto()
    PREVIOUS_PAGE = auto()
    NARROW_OR_WIDEN = auto()
    CHANGE_THE_TEXT = auto()
    READ_AGAIN = auto()


@dataclass(frozen=True)
class ChangeKind:
    table: int


@dataclass(frozen=True)
class ChangeColumn:
    table: int
    column: int | None = None
    """Its index in the file. With None, the user is asked which."""


@dataclass(frozen=True)
class OpenEntry:
    key: EntryKey


@dataclass(frozen=True)
class MendCell:
    key: EntryKey
    column: int
    is_for_the_column: bool = False

"""A form as plain data. Every part has the record path that it edits."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from sheets.core.paths import Path
from sheets.core.sheet import Problem
from sheets.core.stat import Stat

CellAction: TypeAlias = Literal["type", "pick", "tick"]
CellContents: TypeAlias = Literal["number", "dice", "text", "choice"]


@dataclass(frozen=True)
class Stepper:
    """The range of a small number that is counted up and down by ones."""

    least: int
    most: int
    may_be_empty: bool
    """A step down from the least empties it."""


@dataclass(frozen=True)
class Cell:
    path: Path
    title: str
    short_title: str
    action: CellAction
    text: str
    """The value as it reads. A tick that is set reads "yes"."""
    holds: CellContents
    unit: str = ""
    about: str = ""
    problem: Problem | None = None
    gives: Stat | None = None
    """In a grid, the stat that follows from it, such as a score's modifier."""
    applies: bool = True
    is_inherited: bool = False
    """The field is empty, and the text is what a pick fills in."""
    drawback: str = ""
    becomes: str = ""
    """In a grid, the figure that effects make of what is typed, if it differs."""
    can_open: bool = False
    """It refers to a record that can be edited from here."""
    is_never_signed: bool = False
    """A keypad of digits is enough to type it."""
    is_running_total: bool = False
    steps: Stepper | None = None


@dataclass(frozen=True)
class Choice:
    value: object
    label: str
    is_chosen: bool
    is_default: bool = False
    explanation: str = ""


@dataclass(frozen=True)
class ChoiceList:
    """Choices that are all in view at once."""

    path: Path
    title: str
    choices: Sequence[Choice]
    takes_several: bool


@dataclass(frozen=True)
class Notes:
    path: Path
    title: str
    text: str


@dataclass(frozen=True)
class FieldGroup:
    path: Path
    title: str
    parts: Sequence["Part"]
    has_more: bool = False
    """It has fields that are seldom wanted."""
    more: Sequence["Part"] | None = None
    """Those fields. While they are folded away it is None, and any that are filled in are among the parts."""
    is_more_in_use: bool = False


@dataclass(frozen=True)
class NumberGrid:
    """Many small numbers."""

    path: Path
    title: str
    short_title: str
    cells: Sequence[Cell]
    problem: Problem | None = None
    left: Stat | None = None
    """What is left to spend on them."""


@dataclass(frozen=True)
class ToolButton:
    number: int
    title: str


@dataclass(frozen=True)
class EntryRow:
    path: Path
    cells: Sequence[Cell]
    beneath: Sequence["Part"]
    """What shows under the row even while the entry is closed, such as a gun's attachments."""
    has_more: bool
    more: Sequence["Part"] | None
    """None while the entry is closed."""


@dataclass(frozen=True)
class EntryList:
    path: Path
    title: str
    add_label: str
    entries: Sequence[EntryRow]
    tools: Sequence[ToolButton]
    problem: Problem | None = None
    left: Stat | None = None
    """What is left to spend on them."""


@dataclass(frozen=True)
class HullColumn:
    path: Path
    title: str
    short_title: str
    cells: Sequence[Cell]
    mounted: int
    is_copy: bool
    """It follows its mirror image."""
    takes_mounts: bool
    problem: Problem | None


@dataclass(frozen=True)
class HullGrid:
    path: Path
    is_mirrored: bool
    columns: Sequence[HullColumn]
    mounts_title: str
    tools: Sequence[ToolButton]
    lists: Sequence[EntryList]


Part: TypeAlias = Cell | ChoiceList | Notes | FieldGroup | NumberGrid | EntryList | HullGrid

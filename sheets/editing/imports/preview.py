"""The preview of an import, as a front end draws it. This loads none of the code that reads files."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from sheets.engine.questions import Option, Pick


class ShownCell(NamedTuple):
    text: str
    mend: Option | None = None
    """None for a figure that has no cell in the file."""
    is_bad: bool = False
    is_mended: bool = False


class ShownRow(NamedTuple):
    """A row of a table, or a stat block."""

    option: Option
    """Its label is the record's name."""
    cells: Sequence[ShownCell]
    faults: Sequence[str]
    warnings: Sequence[str]
    is_skipped: bool
    is_in_the_library: bool


class ShownColumn(NamedTuple):
    option: Option
    is_a_field: bool


class ShownTable(NamedTuple):
    title: str
    headings: Sequence[str]
    rows: Sequence[ShownRow]
    """Only the rows on this page."""
    kind: Option | None = None
    columns: Sequence[ShownColumn] = ()
    """It leaves out the columns whose heading is simply the name of their field."""
    all_columns: Option | None = None
    """It leads to a list of all the columns."""


@dataclass(frozen=True, kw_only=True)
class ImportPreview(Pick):
    """Its options are those of all its parts. The first is `main`, if there is anything to import."""

    main: Option | None
    status: str
    fault: str
    """What is wrong with the file as a whole, or with the last thing that was tried."""
    remarks: Sequence[str]
    problems: Sequence[Option]
    """Each stands for one bad word in one column, however many rows have it."""
    tables: Sequence[ShownTable]
    tools: Sequence[Option]

    def place_of(self, option: Option) -> int:
        return self._places[id(option)]

    @cached_property
    def _places(self) -> dict[int, int]:
        return {id(each): at for at, each in enumerate(self.options)}

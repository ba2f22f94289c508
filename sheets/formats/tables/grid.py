"""The cells of one sheet, whatever sort of file they were in, and the limits on them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from sheets.core.errors import Refusal
from sheets.core.words import quoted
from sheets.library.sharing.bundle import MOST_RECORDS

LARGEST_MB = 16
LARGEST_UNPACKED_MB = 64
MOST_COLUMNS = 2_000
MOST_CELLS = 1_000_000
MOST_WITH_BLANKS = 5_000_000
MOST_CHARACTERS = 64_000_000
LAST_ROW = 1_048_576
MOST_ROWS_ABOVE = 50
"""How many rows of titles and the like may come before the headings."""


@dataclass(frozen=True)
class Spoilt:
    """A cell that no longer holds what was typed in it."""

    shown: str
    reason: str


Cell: TypeAlias = str | int | float | Spoilt


@dataclass(frozen=True)
class RowFault:
    """Why a row fits no table, so that it can only be left out or mended in the file."""

    reason: str
    index: int | None = None
    """The place of the cell that is to blame, if one is."""


@dataclass(frozen=True)
class Row:
    number: int
    """The number that the spreadsheet gives the row."""
    cells: Sequence[Cell]
    group: str = ""
    """What the nearest row above that spans a page's table says, such as "Handguns"."""
    section: str = ""
    """What the headings above it start with, if they were repeated with another first cell: "Martial weapons"."""
    has_a_footnote: bool = False
    """One of the row's cells had a footnote mark on the page that it came from."""
    fault: RowFault | None = None

    @property
    def filled_count(self) -> int:
        return sum(not is_blank(cell) for cell in self.cells)

    def at(self, index: int) -> Cell:
        return self.cells[index] if index < len(self.cells) else ""


@dataclass(frozen=True)
class Grid:
    name: str
    """The name is empty in a file that has no sheets."""
    rows: Sequence[Row]
    """Blank rows are left out."""
    is_hidden: bool = False
    delimiter: str = ""
    remarks: Sequence[str] = ()
    titles: Sequence[str] = ()
    """What a page says above the table, the nearest first: its caption, and then the headings that it is under."""
    is_on_a_page: bool = False
    """The grid is from Markdown or HTML. Its first row is its headings, and other grids there may be off topic."""
    noun: str = "sheet"
    """What a message calls the grid: a "sheet", or a "table" if its page or sheet has several."""


def text_of(cell: Cell) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"  # As many digits as a spreadsheet shows, so that 0.1+0.2 is 0.3.
    return cell.shown if isinstance(cell, Spoilt) else str(cell).strip()


def date_cell(shown: str) -> Spoilt:
    return Spoilt(
        shown, f"The spreadsheet has made a date of this: {quoted(shown)}. Format the column as Text and type it again."
    )


def error_cell(shown: str) -> Spoilt:
    return Spoilt(shown, f"Its formula gives the error {shown}. Mend it, or type a value.")


def letter_of(index: int) -> str:
    return (letter_of(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def check_bytes(size: int) -> None:
    if size > LARGEST_MB * 2**20:
        raise Refusal(f"The table is over the limit of {LARGEST_MB} MB. Split it up.")


def check_extent(rows: int, columns: int, cells: int) -> None:
    if rows > MOST_RECORDS + MOST_ROWS_ABOVE:
        raise Refusal(f"The table is over the limit of {MOST_RECORDS:,} rows. Split it up.")
    if columns > MOST_COLUMNS:
        raise Refusal(f"The table is over the limit of {MOST_COLUMNS:,} columns.")
    if cells > MOST_CELLS:
        raise Refusal(f"The table is over the limit of {MOST_CELLS:,} cells. Split it up.")


def check_characters(characters: int) -> None:
    """A text that is written once may stand in any number of cells."""
    if characters > MOST_CHARACTERS:
        raise Refusal(f"The table is over the limit of {MOST_CHARACTERS:,} characters. Split it up.")


def _check_with_blanks(rows: int, cells: int) -> None:
    if rows > LAST_ROW or cells > MOST_WITH_BLANKS:
        limit = f"{LAST_ROW:,} rows or {MOST_WITH_BLANKS:,} cells"
        raise Refusal(f"With its blank ones, the table is over the limit of {limit}. Delete those that are not used.")


class CellCounter:
    """Counts through all the sheets of one file, so that reading stops as soon as it passes a limit."""

    def __init__(self) -> None:
        self._rows = self._cells = self._with_blanks = self._characters = 0

    def rows(self, lines: Iterable[Sequence[Cell]]) -> list[Row]:
        rows = []
        for number, cells in enumerate(lines, 1):
            self._with_blanks += len(cells)
            _check_with_blanks(number, self._with_blanks)
            if width := next((at for at in range(len(cells), 0, -1) if not is_blank(cells[at - 1])), 0):
                self._rows, self._cells = self._rows + 1, self._cells + width
                check_extent(self._rows, width, self._cells)
                self._characters += sum(len(cell) for cell in cells if isinstance(cell, str))
                check_characters(self._characters)
                rows.append(Row(number, cells))
        return rows


def is_blank(cell: Cell) -> bool:
    return isinstance(cell, str) and not cell.strip()

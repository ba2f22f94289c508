"""How a file's columns were matched, and the user's corrections. It is plain data, for any front end to draw."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from sheets.core.words import quoted
from sheets.formats.tables.grid import Row, text_of

NOTES = "notes"
IGNORE = "ignore"
UNSETTLED = ""


@dataclass(frozen=True)
class Column:
    index: int
    letter: str
    heading: str
    target: str
    """A field's dotted path, or IGNORE, or UNSETTLED, or the VERSION of an export."""
    question: str = ""
    """Why the column is unsettled."""
    candidates: Sequence[str] = ()
    is_extra: bool = False
    """The column is no field, so each of its cells becomes a line in the notes."""

    @property
    def label(self) -> str:
        return f"column {self.letter} ({self.heading[:40]})" if self.heading else f"column {self.letter}"


@dataclass(frozen=True)
class FoundTable:
    """The rows of one kind on one sheet."""

    sheet: str
    kind: str
    """It is empty while unknown, and IGNORE if the sheet is left out. Either way the table has no columns."""
    columns: Sequence[Column]
    rows: Sequence[Row]
    has_kind_column: bool = False
    delimiter: str = ""
    titles: Sequence[str] = ()
    """What the file says above the table, the nearest first."""
    is_on_a_page: bool = False
    noun: str = "sheet"

    def column_for(self, target: str) -> Column | None:
        return next((each for each in self.columns if each.target == target and not each.is_extra), None)

    def samples(self, column: Column, most: int = 3) -> list[str]:
        return [" ".join(text_of(row.at(column.index))[:80].split()) for row in self.rows[:most]]

    def place(self, row: Row | None = None, column: Column | None = None) -> str:
        return place_of(self.noun, self.sheet, f"row {row.number}" if row else "", column.label if column else "")


@dataclass(frozen=True)
class FoundTables:
    tables: Sequence[FoundTable]
    remarks: Sequence[str]
    is_all_taken: bool
    """It is false if the file has titles, sheets or rows that are left out."""

    @property
    def unsettled(self) -> list[tuple[FoundTable, Column]]:
        return [(table, column) for table in self.tables for column in table.columns if column.target == UNSETTLED]


@dataclass(frozen=True)
class ImportChoices:
    kind: str = ""
    """The kind of the rows that do not say their own."""
    headings: Mapping[str, str] = field(default_factory=dict)
    """From a heading or a column's letter, on any sheet, to a field as the user spells it, or NOTES or IGNORE."""
    only_sheets: Sequence[str] = ()
    matches_names: bool = False
    """A row with no id stands for the library's one record of that kind and name."""
    sheet_kinds: Mapping[str, str] = field(default_factory=dict)
    targets: Mapping[tuple[str, str, int], str] = field(default_factory=dict)
    """The field that the user picked for a column, by the column's sheet, kind and index."""
    skips_bad: bool = False
    """A bad row, stat block or record is left out, where it would otherwise refuse the file."""

    def with_kind(self, table: FoundTable, kind: str) -> "ImportChoices":
        return replace(self, sheet_kinds={**self.sheet_kinds, table.sheet: kind})

    def with_target(self, table: FoundTable, column: Column, target: str) -> "ImportChoices":
        """The column that had this field until now goes into the notes."""
        rivals = [each for each in table.columns if each.target == target and target not in (NOTES, IGNORE)]
        moved = {(table.sheet, table.kind, each.index): NOTES for each in rivals}
        return replace(self, targets={**self.targets, **moved, (table.sheet, table.kind, column.index): target})


def place_of(noun: str, sheet: str, *parts: str) -> str:
    return ", ".join(filter(None, [sheet and f"{noun} {quoted(sheet)}", *parts]))


def at_place(place: str, message: str) -> str:
    return f"{place}: {message}" if place else message

"""A file's rows and stat blocks as they read with the user's corrections."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.core.progress import Progress
from sheets.core.words import quoted
from sheets.engine.kinds import BadBlock, ReadBlock
from sheets.formats.file_format import Contents
from sheets.formats.namesakes import Namesakes
from sheets.formats.tables.found_tables import IGNORE, Column, FoundTable, FoundTables, ImportChoices
from sheets.formats.tables.grid import Row, text_of
from sheets.formats.tables.row_reader import ReadRow
from sheets.formats.tables.rows import read_rows
from sheets.formats.tables.table_finder import find_tables
from sheets.library.ancestry import digest
from sheets.library.library import Library


class EntryKey(NamedTuple):
    """It goes by no row number, so a correction still fits once rows have been added to the file."""

    sheet: str | None
    """None for a stat block."""
    first_cell: str
    earlier_alike: int


@dataclass(frozen=True)
class Corrections:
    choices: ImportChoices = field(default_factory=ImportChoices)
    cells: Mapping[tuple[EntryKey, int, str], str] = field(default_factory=dict)
    """The new text for a cell, by its row, its column and what the file has there."""
    words: Mapping[tuple[str, int, str], str] = field(default_factory=dict)
    """By sheet, column and a word in small letters, what it means wherever it stands in that column."""
    skipped: frozenset[EntryKey] = frozenset()

    def mended(self, key: EntryKey, row: Row) -> Row:
        cells = list(row.cells)
        cells += [""] * (max((at for _, at, _ in (*self.cells, *self.words)), default=0) + 1 - len(cells))
        for at, text in enumerate(map(text_of, cells)):
            cells[at] = self.cells.get(
                (key, at, text), self.words.get((key.sheet or "", at, text.casefold()), cells[at])
            )
        return replace(row, cells=cells)


@dataclass(frozen=True)
class ImportEntry:
    """One row or one stat block."""

    key: EntryKey
    outcome: ReadRow | ReadBlock | BadBlock
    as_written: Row | None = None
    namesakes: Sequence[str] = ()

    @property
    def record(self) -> Record | None:
        return None if isinstance(self.outcome, BadBlock) else self.outcome.record

    @property
    def name(self) -> str:
        if isinstance(self.outcome, ReadRow):
            return self.outcome.name or f"Row {self.outcome.row.number}"
        return self.key.first_cell

    @property
    def faults(self) -> list[str]:
        if isinstance(self.outcome, ReadRow):
            cells = self.outcome.bad_cells
            return [f"{column.heading or column.label}: {why}" if column else why for column, why in cells]
        return [self.outcome.reason] if isinstance(self.outcome, BadBlock) else []

    @property
    def warnings(self) -> list[str]:
        if isinstance(self.outcome, ReadRow):
            doubts = (_as_a_sentence(each) for each in self.outcome.told if each not in self.outcome.plain)
            return [*doubts, *(each.removeprefix(f"{self.name}: ") for each in self.outcome.words_read)]
        return [] if isinstance(self.outcome, BadBlock) else list(self.outcome.doubts)

    @property
    def plain_readings(self) -> Sequence[str]:
        return list(map(_as_a_sentence, self.outcome.plain)) if isinstance(self.outcome, ReadRow) else ()

    @property
    def why_left_out(self) -> str:
        if isinstance(self.outcome, ReadRow) and self.faults:
            return self.outcome.why_left_out
        return f"{quoted(self.name)}: {' '.join(self.faults)}"

    @property
    def can_be_mended(self) -> bool:
        """Whether it can be mended cell by cell. Any other entry is mended in its text."""
        return bool(self.as_written and not self.as_written.fault)

    def written_in(self, column: Column) -> str:
        return text_of(self.as_written.at(column.index)) if self.as_written else ""


@dataclass(frozen=True)
class ImportContents:
    found: FoundTables
    """Its rows have been mended."""
    entries: Sequence[ImportEntry]
    fault: str = ""
    """Why the tables give no rows at all."""

    def rows_of(self, table: FoundTable) -> list[ImportEntry]:
        return [each for each in self.entries if isinstance(each.outcome, ReadRow) and each.outcome.table is table]

    @property
    def blocks(self) -> list[ImportEntry]:
        return [each for each in self.entries if not isinstance(each.outcome, ReadRow)]


def read_with_corrections(
    library: Library, contents: Contents, corrections: Corrections, progress: Progress
) -> ImportContents:
    namesakes = Namesakes(library)

    def entry(key: EntryKey, outcome: ReadRow | ReadBlock | BadBlock, row: Row | None = None) -> ImportEntry:
        record = None if isinstance(outcome, BadBlock) else outcome.record
        return ImportEntry(key, outcome, row, namesakes.of(record) if record else ())

    names = [each.name if isinstance(each, BadBlock) else each.record["name"] for each in contents.blocks]
    blocks = list(map(entry, _keys([(None, name) for name in names]), contents.blocks))
    found = find_tables(contents.grids, corrections.choices) if contents.grids else FoundTables([], [], True)
    written = [(table, row) for table in found.tables if table.kind != IGNORE for row in table.rows]
    if blocks and not written:
        return ImportContents(found, blocks)
    keys = list(_keys([(table.sheet, next(filter(None, map(text_of, row.cells)), "")) for table, row in written]))
    if corrections.cells or corrections.words:
        in_turn = iter(keys)
        tables = [
            table
            if table.kind == IGNORE
            else replace(table, rows=[corrections.mended(next(in_turn), e) for e in table.rows])
            for table in found.tables
        ]
        found = replace(found, tables=tables)
    try:
        outcomes = list(read_rows(found, corrections.choices, library, progress))
    except Refusal as refusal:
        return ImportContents(found, blocks, str(refusal))
    return ImportContents(found, [*blocks, *map(entry, keys, outcomes, (row for _, row in written))])


def repeats_among(entries: Sequence[ImportEntry]) -> set[EntryKey]:
    """The keys of the entries that give the very same record as an earlier one. Such a record comes in only once."""
    records = {each.key: each.record for each in entries if each.record}
    times_named = Counter(record["name"] for record in records.values())
    rivals = [key for key, record in records.items() if times_named[record["name"]] > 1]
    firsts = {digest(records[key]): key for key in reversed(rivals)}
    return set(rivals) - set(firsts.values())


def _as_a_sentence(text: str) -> str:
    return f"{text.removesuffix('.')}."


def _keys(starts: Sequence[tuple[str | None, str]]) -> Iterator[EntryKey]:
    met: Counter[tuple[str | None, str]] = Counter()
    for start in starts:
        yield EntryKey(*start, met[start])
        met[start] += 1

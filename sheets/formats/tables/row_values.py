"""Reads one row's cells as values, by its kind's notation, and says what was converted, assumed or left out."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, NamedTuple

from sheets.core.clean_values import clean
from sheets.core.errors import Malformed, Refusal
from sheets.core.paths import Path, Record
from sheets.core.words import counted, listed, quoted
from sheets.engine.notation import CellReading, Gap, WrittenCell
from sheets.formats.tables.cells import (
    converted,
    has_a_decimal_comma,
    is_placeholder,
    is_spoilt,
    is_unchanged,
    value_of,
)
from sheets.formats.tables.found_tables import NOTES, Column, FoundTable
from sheets.formats.tables.grid import Cell, Row, text_of
from sheets.formats.tables.headings import VERSION, aside_of
from sheets.formats.tables.notations import notation_of, written_row
from sheets.systems.kinds import KINDS
from sheets.systems.measures import measure_called

_CELLS_REMEMBERED = 4096
_MOST_TOLD = 200
_MOST_NAMED = 30
_LONGEST_NOTATION = 120


@dataclass
class RowValues:
    changes: dict[Path, Any] = field(default_factory=dict)
    """A value of None leaves its field to the default."""
    columns: dict[Path, Column] = field(default_factory=dict)
    """Where each value was read. One cell may fill several fields, and a value that was assumed has no cell."""
    faults: dict[int, tuple[Column, str]] = field(default_factory=dict)
    """Each bad cell's column and what is allowed there, by the column's index."""
    kept: list[Column] = field(default_factory=list)
    """The columns whose cells also go into the notes."""
    told: list[str] = field(default_factory=list)
    plain: list[str] = field(default_factory=list)
    """The sentences of `told` that leave the user nothing to check."""
    conversions: list[str] = field(default_factory=list)
    """The sentences of `plain` that are about units and coins."""
    gaps: list[Gap] = field(default_factory=list)

    def tell(self, sentence: str, is_plain: bool) -> None:
        if sentence:
            self.told.append(sentence)
        if sentence and is_plain:
            self.plain.append(sentence)


class _Value(NamedTuple):
    value: Any
    conversions: Sequence[str] = ()
    doubt: str = ""


class ValueReader:
    def __init__(self, table: FoundTable, fields: Mapping[Path, Column]) -> None:
        self._table, self._fields = table, fields
        self._schema, self._notation = KINDS[table.kind].schema, notation_of(table.kind)
        self._version = table.column_for(VERSION)
        self._units = {path: aside_of(column.heading) for path, column in fields.items()}
        self._in_other_units = {
            path for path, unit in self._units.items() if measure_called(self._schema.at(path), unit)
        }
        numbers = [each.index for path, each in fields.items() if self._schema.at(path).type == "number"]
        self._commas_may_be_decimal = table.delimiter == ";" or any(
            has_a_decimal_comma(row.at(index)) for row in table.rows for index in numbers
        )
        # A long table repeats most of its cells.
        self._by_notation = lru_cache(typed=True, maxsize=_CELLS_REMEMBERED)(self._read_by_notation)
        self._value = lru_cache(typed=True, maxsize=_CELLS_REMEMBERED)(self._read_value)

    def values_in(self, row: Row, written: Mapping[Path, Cell]) -> RowValues:
        """`written` has the cells of the record that the row updates, and only those that differ from them are read."""
        values = RowValues()
        for path, column in self._fields.items():
            if path in self._in_other_units or not is_unchanged(row.at(column.index), written.get(path, "")):
                try:
                    self._read(row, path, values)
                except Refusal as refusal:
                    values.faults[column.index] = (column, str(refusal))
        if not written and not values.faults and not self._is_exported(row):
            self._assume(row, values)
        if row.has_a_footnote:
            values.tell("Its footnote is not read, so look there for a bonus or a special rule", is_plain=False)
        return values

    def unused(self, row: Row, values: RowValues, record: Record) -> Iterator[str]:
        """Names the cells that were read into fields which the sheet does not show, such as the damage of gear."""
        if self._is_exported(row):
            return
        for path, column in values.columns.items():
            child = self._schema.children[str(path[0])]
            is_filled = values.changes[path] is not None and record.get(child.name) != child.schema.get("default")
            if is_filled and not child.applies_among(record):
                yield f"{column.heading or child.title} does not apply, so the sheet does not show it"

    def _is_exported(self, row: Row) -> bool:
        return bool(self._version and text_of(row.at(self._version.index)))

    def _read(self, row: Row, path: Path, values: RowValues) -> None:
        column = self._fields[path]
        cell = row.at(column.index)
        reading = self._by_notation(path, cell)
        found = {(name,): value for name, value in reading.values.items()} if reading else {path: cell}
        is_kept = bool(reading and reading.is_kept)
        if reading:
            values.tell(reading.told, reading.is_plain)
        for target, value in found.items():
            own = self._fields.get(target)
            if own and own is not column and not is_placeholder(row.at(own.index)):
                is_kept = True  # A field's own column comes first.
                continue
            read = _Value(value) if isinstance(value, list) else self._value(target, value, self._units[path])
            value = read.value
            values.tell(read.doubt, is_plain=False)
            for sentence in read.conversions:
                values.tell(sentence, is_plain=True)
                values.conversions.append(sentence)
            if value is not None or target not in values.changes:
                values.changes[target], values.columns[target] = value, column
        if is_kept:
            values.kept.append(replace(column, target=NOTES))

    def _read_by_notation(self, path: Path, cell: Cell) -> CellReading | None:
        column = self._fields[path]
        read = self._notation.cell_readers.get(column.target) if self._notation else None
        if not read or is_placeholder(cell) or is_spoilt(cell) or len(text_of(cell)) > _LONGEST_NOTATION:
            return None
        heading = column.heading or column.label
        return read(WrittenCell(text_of(cell), heading, is_under_own_name=heading == column.target))

    def _read_value(self, path: Path, cell: Cell, headings_unit: str) -> _Value:
        child = self._schema.at(path)
        if conversion := converted(child, cell, headings_unit, self._commas_may_be_decimal):
            return _Value(conversion.value, [each for each in conversion.told if each])
        value = value_of(child, cell, self._commas_may_be_decimal)
        if child.is_money and headings_unit and value is not None:
            return _Value(value, doubt=f"{child.title} is taken as written, whatever {quoted(headings_unit)} means")
        return _Value(value)

    def _assume(self, row: Row, values: RowValues) -> None:
        if self._notation and (read := self._tidied(values)):
            for assumption in self._notation.assumptions(written_row(self._table, row), read):
                if isinstance(assumption, Gap):
                    values.gaps.append(assumption)
                else:
                    values.changes |= {(name,): value for name, value in assumption.values.items()}
                    values.tell(assumption.told, assumption.is_plain)

    def _tidied(self, values: RowValues) -> Record | None:
        """The row's values, cleaned one by one. It gives None for a row that cleaning will refuse."""
        read = {}
        for (name, *inner), value in values.changes.items():
            child = self._schema.children[str(name)]
            if value is not None and not inner:
                try:
                    read[child.name] = clean(child, value, is_validated=True)
                except Malformed:
                    return None
                if child.is_number and isinstance(read[child.name], str):
                    return None
        return read if "name" in read else None


def remarks_on_readings(told_by_name: Iterable[tuple[str, Iterable[str]]]) -> list[str]:
    """Each thing that was converted or assumed is said once, with the records that it holds for."""
    names = defaultdict[str, list[str]](list)
    for name, sentences in told_by_name:
        for sentence in dict.fromkeys(sentences):
            names[sentence].append(quoted(name))
    lines = [f"{sentence}: {listed(dict.fromkeys(each), most=_MOST_NAMED)}." for sentence, each in names.items()]
    more = len(lines) - _MOST_TOLD
    return lines if more <= 0 else [*lines[:_MOST_TOLD], f"And {counted(more, 'more reading')} like these."]

"""Reads one row of a table as a record, or names its bad cells."""

import dataclasses
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from sheets.core.clean_values import clean
from sheets.core.errors import Malformed, Refusal
from sheets.core.fields import Field
from sheets.core.paths import Path, Record, undotted
from sheets.core.words import quoted
from sheets.formats.tables.cells import cells_of, is_placeholder
from sheets.formats.tables.found_tables import IGNORE, Column, FoundTable, at_place
from sheets.formats.tables.grid import Row, text_of
from sheets.formats.tables.headings import VERSION
from sheets.formats.tables.overlay import laid_over, with_columns_from
from sheets.formats.tables.row_values import RowValues, ValueReader
from sheets.formats.tables.versions import Bases, as_next_version, read_version
from sheets.library.read_words import told_of_words_read
from sheets.library.records import clean_record
from sheets.systems.kinds import KINDS


class BadCell(NamedTuple):
    column: Column | None
    """It is None if the fault is the whole row's."""
    reason: str


class _BadRow(Refusal):
    def __init__(self, cells: Sequence[BadCell], has_only_gaps: bool = False) -> None:
        self.cells, self.has_only_gaps = cells, has_only_gaps
        super().__init__("\n".join(each.reason for each in cells))


@dataclass(frozen=True)
class ReadRow:
    table: FoundTable
    row: Row
    record: Record | None = None
    bad_cells: Sequence[BadCell] = ()
    words_read: Sequence[str] = ()
    told: Sequence[str] = ()
    """What was converted, assumed or left out."""
    sources: Mapping[Path, Column] = dataclasses.field(default_factory=dict)
    """For each field that was read, the column that it came from."""
    file_mark: str = ""
    is_filled_in: bool = False
    """The row differs from the record that it was laid over."""
    alone: Callable[[], Record] | None = None
    plain: Sequence[str] = ()
    """The sentences of `told` that leave the user nothing to check."""
    conversions: Sequence[str] = ()
    has_only_gaps: bool = False
    """The bad cells are not slips, but say such things as "varies". The row is left out, and the file is taken."""

    @property
    def name(self) -> str:
        if self.record:
            return str(self.record["name"])
        column = self.table.column_for("name")
        return text_of(self.row.at(column.index)) if column else ""

    @property
    def faults(self) -> list[str]:
        return [at_place(self.table.place(self.row, each.column), each.reason) for each in self.bad_cells]

    @property
    def why_left_out(self) -> str:
        place = self.table.place(self.row) + (f" ({quoted(self.name)})" if self.name else "")
        return at_place(
            place, " ".join(at_place(column.label if column else "", why) for column, why in self.bad_cells)
        )


class RowReader:
    def __init__(self, table: FoundTable, bases: Bases, matches_names: bool, seen: dict[str, str]) -> None:
        self._table, self._bases, self._matches_names = table, bases, matches_names
        self._seen = seen
        """Where each id was met."""
        self._schema = KINDS[table.kind].schema
        self._own = {target: table.column_for(target) for target in ("id", "name", VERSION)}
        self._extras = [each for each in table.columns if each.is_extra]
        self._fields = {
            undotted(each.target): each
            for each in table.columns
            if each.target not in (IGNORE, VERSION, "kind", "id") and not each.is_extra
        }
        self._values = ValueReader(table, self._fields)
        self._names_by_id = defaultdict[str, set[str]](set)
        for row in table.rows:
            self._names_by_id[self._text(row, "id")].add(self._text(row, "name"))

    def outcome_of(self, row: Row) -> ReadRow:
        if row.fault:
            column = next((each for each in self._table.columns if each.index == row.fault.index), None)
            return ReadRow(self._table, row, bad_cells=[BadCell(column, row.fault.reason)])
        try:
            return self._over_its_base(row)
        except _BadRow as bad:
            return ReadRow(self._table, row, bad_cells=bad.cells, has_only_gaps=bad.has_only_gaps)
        except Refusal as refusal:
            return ReadRow(self._table, row, bad_cells=[BadCell(None, str(refusal))])

    def _over_its_base(self, row: Row) -> ReadRow:
        record_id = self._id_for(row)
        version = read_version(self._text(row, VERSION), record_id)
        base = self._bases.base_for(self._table.kind, record_id, version, self._fields)
        last_taken = self._bases.last_taken(base, version)
        start = with_columns_from(base, last_taken, [("ancestry",), *self._fields]) if last_taken else base
        written = cells_of(self._schema, self._bases.as_in_the_table(base, version)) if "name" in base else {}
        values = self._values.values_in(row, written)
        if version.is_of_format_2:
            values.changes = self._bases.with_homebrew_ids(self._schema, values.changes)
        raw, cleaned = self._raw_and_cleaned(start, values, row)
        if values.gaps:
            gaps = [BadCell(self._table.column_for(gap.field), gap.reason) for gap in values.gaps]
            raise _BadRow(gaps, has_only_gaps=True)
        record = as_next_version(cleaned, base)
        return ReadRow(
            self._table,
            row,
            record,
            words_read=told_of_words_read(KINDS[self._table.kind], raw),
            told=[*values.told, *self._values.unused(row, values, cleaned)],
            plain=values.plain,
            conversions=values.conversions,
            sources=values.columns,
            file_mark=version.file_mark,
            is_filled_in=record != base,
            alone=partial(self._alone, row, record["name"]),
        )

    def _alone(self, row: Row, name: str) -> Record:
        """The record that the row's own cells make. It is given the name, since a table may have only ids."""
        return self._raw_and_cleaned({"kind": self._table.kind, "name": name}, self._values.values_in(row, {}), row)[1]

    def _raw_and_cleaned(self, base: Record, values: RowValues, row: Row) -> tuple[Record, Record]:
        faults = {at: BadCell(*fault) for at, fault in values.faults.items()}
        try:
            raw = self._with_extras(laid_over(self._schema, base, values.changes), row, values.kept)
            cleaned = clean_record(raw)
        except Malformed as malformed:
            faults = (faults | self._faults_by_cell(values)) or self._faults_by_field(malformed)
        if faults:
            raise _BadRow([faults[at] for at in sorted(faults)])
        return raw, cleaned

    def _text(self, row: Row, target: str) -> str:
        return text_of(row.at(column.index)) if (column := self._own[target]) else ""

    def _id_for(self, row: Row) -> str:
        record_id = self._text(row, "id")
        if self._is_a_renamed_copy(row):
            return ""
        if record_id in self._seen:
            reason = f"This id is also in {self._seen[record_id]}. If the row is a new record, empty this cell."
            raise _BadRow([BadCell(self._own["id"], reason)])
        # In an export, a row with no id is one that was added.
        if not record_id and self._matches_names and not self._own[VERSION]:
            record_id = self._bases.id_named(self._table.kind, self._text(row, "name"))
            record_id = "" if record_id in self._seen else record_id
        if record_id:
            self._seen[record_id] = self._table.place(row)
        return record_id

    def _is_a_renamed_copy(self, row: Row) -> bool:
        """Whether the row has the id of another row of an export, and only that other has the record's name."""
        record_id = self._text(row, "id")
        names = self._names_by_id[record_id]
        if len(names) < 2 or not (version := read_version(self._text(row, VERSION), record_id)).stamp:
            return False
        own_name = self._bases.base_for(self._table.kind, record_id, version, self._fields).get("name")
        return own_name in names and own_name != self._text(row, "name")

    def _with_extras(self, record: Record, row: Row, kept: Sequence[Column]) -> Record:
        for column in [*kept, *self._extras]:
            if not is_placeholder(cell := row.at(column.index)) and text_of(cell):
                line = f"{column.heading}: {text_of(cell)}" if column.heading else text_of(cell)
                notes = record.get(column.target, "")
                if f"\n{line}\n" not in f"\n{notes}\n":
                    record = record | {column.target: f"{notes}\n{line}" if notes else line}
        return record

    def _faults_by_cell(self, values: RowValues) -> dict[int, BadCell]:
        """Cleaning each cell alone is slow, so it is done only for a row that is known to be bad."""
        faults = {}
        for path, column in values.columns.items():
            field = self._schema.at(path)
            try:
                if values.changes[path] is not None:
                    clean(field, values.changes[path])
            except Malformed as malformed:
                faults[column.index] = BadCell(column, _with_labels(malformed.faults[0].reason, field))
        return faults

    def _faults_by_field(self, malformed: Malformed) -> dict[int, BadCell]:
        columns = ((fault, self._table.column_for(fault.path)) for fault in malformed.faults)
        return dict(enumerate(BadCell(column, e.reason if column else str(e)) for e, column in columns))


def _with_labels(reason: str, field: Field) -> str:
    """A refusal lists the ids of a choice, which suits a script. Someone who keeps a table knows only its labels."""
    choice = field.item if field.type == "array" else field
    return reason.replace(choice.allowed, choice.allowed_by_label)

"""Turns the rows of matched tables into records. Each row has its own outcome: a record, or its bad cells."""

import dataclasses
import shlex
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from typing import Any, NamedTuple

from sheets.core.clean_values import clean
from sheets.core.errors import MOST_BAD_NAMED, MOST_FAULTS_SHOWN, BadEntries, Malformed, Refusal
from sheets.core.fields import Field
from sheets.core.paths import Path, Record, undotted
from sheets.core.progress import Progress, unwatched
from sheets.core.words import listed, quoted
from sheets.formats.tables.cells import cells_of, is_placeholder
from sheets.formats.tables.grid import Cell, Row, text_of
from sheets.formats.tables.headings import TABLE_KINDS, VERSION, key_of
from sheets.formats.tables.model import IGNORE, NOTES, Column, FoundTable, FoundTables, ImportChoices, at_place
from sheets.formats.tables.row_values import RowValues, ValueReader, remarks_on_readings
from sheets.formats.tables.versions import Bases, as_next_version, read_version
from sheets.library.library import Library
from sheets.library.read_words import remarks_on_words_read, told_of_words_read
from sheets.library.records import clean_record
from sheets.library.sharing.bundle import MOST_RECORDS, Bundle
from sheets.systems.kinds import KINDS


class BadCell(NamedTuple):
    column: Column | None
    """None if the fault is the whole row's."""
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
    """It differs from the record that it was laid over."""
    alone: Callable[[], Record] | None = None
    plain: Sequence[str] = ()
    """Those of `told` that leave nothing to check."""
    conversions: Sequence[str] = ()
    has_only_gaps: bool = False
    """Its bad cells are no slips, but say such things as "varies". It is left out without refusing the file."""

    @property
    def name(self) -> str:
        column = self.table.column_for("name")
        return self.record["name"] if self.record else text_of(self.row.at(column.index)) if column else ""

    @property
    def faults(self) -> list[str]:
        return [at_place(self.table.place(self.row, each.column), each.reason) for each in self.bad_cells]

    @property
    def why_left_out(self) -> str:
        place = self.table.place(self.row) + (f" ({quoted(self.name)})" if self.name else "")
        return at_place(
            place, " ".join(at_place(column.label if column else "", why) for column, why in self.bad_cells)
        )


def bundle_of(
    matching: FoundTables, choices: ImportChoices, library: Library | None, progress: Progress = unwatched
) -> Bundle:
    """It reads the library and does not change it. `import_bundles` does the rest."""
    rows, faults = [], list[str]()
    for each in read_rows(matching, choices, library, progress):
        rows.append(each)
        faults += [] if each.has_only_gaps else each.faults
        if not choices.skips_bad and len(faults) > MOST_BAD_NAMED:
            break
    if faults and not choices.skips_bad:
        raise BadEntries(faults, "cells")
    return replace(bundle_from(matching, rows), left_out=[each.why_left_out for each in rows if each.bad_cells])


def read_rows(
    matching: FoundTables, choices: ImportChoices, library: Library | None, progress: Progress = unwatched
) -> Iterator[ReadRow]:
    """It refuses only what is wrong with a table as a whole."""
    tables = [table for table in matching.tables if table.kind != IGNORE]
    if not (total := sum(len(table.rows) for table in tables)):
        raise Refusal(" ".join(["There are no rows of figures under the headings.", *matching.remarks]))
    if total > MOST_RECORDS:
        raise Refusal(f"The table is over the limit of {MOST_RECORDS:,} rows. Split it up.")
    if questions := [question for table in tables for question in _open_questions(table)]:
        raise Refusal("\n".join(questions[:MOST_FAULTS_SHOWN]))
    bases, seen = Bases(library), dict[str, str]()
    done = count()
    for table in tables:
        reader = _RowReader(table, bases, choices.matches_names, seen)
        for row in table.rows:
            progress(next(done), total)
            yield reader.outcome_of(row)


def bundle_from(matching: FoundTables, rows: Sequence[ReadRow]) -> Bundle:
    """Of those rows that gave a record."""
    extras = (_told_of_extras(table) for table in matching.tables if table.kind != IGNORE)
    words_read = [line for each in rows for line in each.words_read]
    readings = remarks_on_readings((each.name, each.told) for each in rows if each.record)
    by_id = {each.record["id"]: each for each in rows if each.record and "id" in each.record}
    return Bundle(
        [each.record for each in rows if each.record],
        remarks=[*matching.remarks, *filter(None, extras), *readings, *remarks_on_words_read(words_read)],
        file_marks={record_id: each.file_mark for record_id, each in by_id.items()},
        filled_in={record_id for record_id, each in by_id.items() if each.is_filled_in},
        alone={record_id: each.alone for record_id, each in by_id.items() if each.alone},
        is_a_table=True,
    )


def is_an_export(matching: FoundTables) -> bool:
    """Whether the records that it gives are all that the file holds."""
    return matching.is_all_taken and all(
        table.column_for(VERSION) and not any(each.is_extra for each in table.columns) for table in matching.tables
    )


def _open_questions(table: FoundTable) -> Iterator[str]:
    if not table.kind:
        advice = f"Add a column headed kind, or import it with --kind and one of {listed(TABLE_KINDS, 'or')}."
        yield at_place(table.place(), f"The table does not say what kind its rows are. {advice}")
        return
    headings = [key_of(each.heading) for each in table.columns]
    unsettled = [each for each in table.columns if each.question]
    for column in unsettled:
        name = column.heading if headings.count(key_of(column.heading)) == 1 else column.letter
        option = shlex.quote(f"{name}={column.candidates[0]}").replace("'", '"')
        others = listed([*column.candidates[1:8], NOTES, IGNORE], "or")
        advice = f"Rename it, or import with --column {option}. After the = may also come {others}."
        yield at_place(table.place(column=column), f"{column.question} {advice}")
    if not unsettled and not table.column_for("name") and not table.column_for("id"):
        advice = "Head one Name, or import with --column HEADING=name."
        yield at_place(table.place(), f"No column holds the names. {advice}")


def _told_of_extras(table: FoundTable) -> str:
    extras = [quoted(e.heading) if e.heading else e.label for e in table.columns if e.is_extra and e.target == NOTES]
    told = "is no field, so it goes" if len(extras) == 1 else "are no fields, so they go"
    return at_place(table.place(), f"{listed(extras, most=12)} {told} into the notes.") if extras else ""


class _RowReader:
    def __init__(self, table: FoundTable, bases: Bases, matches_names: bool, seen: dict[str, str]) -> None:
        self._table, self._bases, self._matches_names = table, bases, matches_names
        self._seen = seen
        """Where each id was met."""
        self.words_read: list[str] = []
        self.told: list[str] = []
        self._last_values = RowValues()
        self._sources: Mapping[Path, Column] = {}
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
        self.words_read = []
        try:
            record, base, file_mark = self.record_in(row)
        except _BadRow as bad:
            return ReadRow(self._table, row, bad_cells=bad.cells, has_only_gaps=bad.has_only_gaps)
        except Refusal as refusal:
            return ReadRow(self._table, row, bad_cells=[BadCell(None, str(refusal))])
        return ReadRow(
            self._table,
            row,
            record,
            words_read=tuple(self.words_read),
            told=self.told,
            plain=self._last_values.plain,
            conversions=self._last_values.conversions,
            sources=self._sources,
            file_mark=file_mark,
            is_filled_in=record != base,
            alone=partial(self.record_alone_in, row, record["name"]),
        )

    def record_in(self, row: Row) -> tuple[Record, Record, str]:
        """With the record that it was laid over, and the mark of the export that it is from, if any."""
        record_id = self._id_for(row)
        version = read_version(self._text(row, VERSION), record_id)
        base = self._bases.base_for(self._table.kind, record_id, version, self._fields)
        written = cells_of(self._schema, base) if "name" in base else {}
        last_taken = self._bases.last_taken(base, version)
        start = _with_columns_from(base, last_taken, [("ancestry",), *self._fields]) if last_taken else base
        return as_next_version(self._record_from(start, written, row), base), base, version.file_mark

    def record_alone_in(self, row: Row, name: str) -> Record:
        """The name is for a table that has only ids."""
        return self._record_from({"kind": self._table.kind, "name": name}, {}, row, is_to_compare=True)

    def _record_from(self, base: Record, written: dict[Path, Cell], row: Row, is_to_compare: bool = False) -> Record:
        """`written` has the cells as they left, and only those that differ from them are read."""
        values = self._last_values = self._values.values_in(row, written)
        self._sources = values.columns
        faults = {at: BadCell(*fault) for at, fault in values.faults.items()}
        try:
            raw = self._with_extras(_laid_over(self._schema, base, values.changes), row, values.kept)
            record = clean_record(raw)
            self.told = [*values.told, *self._values.unused(row, values, record)]
            self.words_read += told_of_words_read(KINDS[self._table.kind], raw)
        except Malformed as malformed:
            faults |= self._faults_by_cell(values) or ({} if faults else self._faults_by_field(malformed))
        if faults:
            raise _BadRow([faults[at] for at in sorted(faults)])
        # A row that updates a record is also read alone, to compare, and the record has what the row lacks.
        if values.gaps and not is_to_compare:
            gaps = [BadCell(self._table.column_for(gap.field), gap.reason) for gap in values.gaps]
            raise _BadRow(gaps, has_only_gaps=True)
        return record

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
        """Whether it has the id of another row of an export, and only that other row has the record's name."""
        record_id = self._text(row, "id")
        names = self._names_by_id[record_id]
        if len(names) < 2 or not (version := read_version(self._text(row, VERSION), record_id)).stamp:
            return False
        own_name = self._bases.base_for(self._table.kind, record_id, version, self._fields).get("name")
        return own_name in names and own_name != self._text(row, "name")

    def _with_extras(self, record: Record, row: Row, kept: Sequence[Column]) -> Record:
        for column in [*kept, *self._extras]:
            if not is_placeholder(cell := row.at(column.index)) and text_of(cell):
                line, notes = (
                    (f"{column.heading}: " if column.heading else "") + text_of(cell),
                    record.get(column.target, ""),
                )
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


def _with_columns_from(left_as: Any, last_taken: Any, columns: Collection[Path]) -> Record:
    """A column that was deleted since the last sending leaves its field as that sending had it."""
    record = dict(last_taken)
    for name in {path[0] for path in columns}:
        value, taken = left_as.get(name), last_taken.get(name)
        inner = [path[1:] for path in columns if path[0] == name]
        is_group = isinstance(value, dict) and isinstance(taken, dict) and all(inner)
        record[name] = _with_columns_from(value, taken, inner) if is_group else value
    return {name: value for name, value in record.items() if value is not None}


def _laid_over(field: Field, old: Any, changes: dict[Path, Any]) -> Any:
    """A list entry goes once all of its cells are empty."""
    if () in changes:
        old = _with_details(field, old, changes[()])
    steps: dict[Any, dict[Path, Any]] = {}
    for path, value in changes.items():
        if path:
            steps.setdefault(path[0], {})[path[1:]] = value
    if not steps:
        return old
    if field.type == "array":
        entries = dict(enumerate(old or ()))
        entries |= {at: _laid_over(field.item, entries.get(at), inner) for at, inner in steps.items()}
        return [entries[at] for at in sorted(entries) if entries[at] is not None]
    group = {field.shorthand: old} if isinstance(old, str) else dict(old or {})
    group |= {name: _laid_over(field.children[name], group.get(name), inner) for name, inner in steps.items()}
    group = {name: value for name, value in group.items() if value is not None}
    in_cells = (value for name, value in group.items() if name in field.shown_children)
    return group if any(value not in ("", [], {}) for value in in_cells) else None


def _with_details(field: Field, old: Any, new: Any) -> Any:
    """An entry that is named again in a cell keeps the rest of what it had, such as a gun's bonuses."""
    if not (old and new and field.type == "array" and (key := field.item.shorthand)):
        return new
    left, entries = list(old), []
    for name in new:
        at = next((at for at, each in enumerate(left) if each.get(key) == name), None)
        entries.append(name if at is None else left.pop(at))
    return entries

"""The questions that correct a kind, a column, a cell or a row. Each gives the corrections, or None if given up."""

from dataclasses import replace

from sheets.core.words import counted, quoted
from sheets.editing.imports.entries import Corrections, ImportContents, ImportEntry
from sheets.editing.imports.layout import column_option
from sheets.editing.imports.requests import ChangeColumn, MendCell
from sheets.engine.questions import Decide, Flow, Option, Pick, Write
from sheets.formats.tables.found_tables import IGNORE, Column, FoundTable
from sheets.formats.tables.grid import text_of
from sheets.formats.tables.headings import field_at
from sheets.formats.tables.offers import kind_options, shown_columns, target_options
from sheets.formats.tables.row_reader import ReadRow

_ANOTHER_FIELD = Option(None, "Another field…")
_SOMETHING_ELSE = Option(None, "Type something else…", always=True)


def choosing_a_kind(corrections: Corrections, table: FoundTable) -> Flow[Corrections | None]:
    picked = yield Pick(f"What does {table.place() or 'the table'} hold?", kind_options(table), table.kind)
    return replace(corrections, choices=corrections.choices.with_kind(table, picked.option.value)) if picked else None


def changing_a_column(
    corrections: Corrections, parsed: ImportContents, request: ChangeColumn
) -> Flow[Corrections | None]:
    table = parsed.found.tables[request.table]
    if request.column is None:
        options = [column_option(request.table, table, each) for each in shown_columns(table)]
        if not (picked := (yield Pick("Change which column?", options))):
            return None
        request = picked.option.value
    return (yield from choosing_a_field(corrections, table, _column_at(table, request.column)))


def choosing_a_field(corrections: Corrections, table: FoundTable, column: Column) -> Flow[Corrections | None]:
    title, options = f"What is in {table.place(column=column)}?", target_options(table, column)
    answer = _ANOTHER_FIELD
    if column.question:
        message = f"{column.question}\nIt starts with: {', '.join(table.samples(column))}"
        answer = yield Decide(title, message, [*options[: len(column.candidates) + 2], _ANOTHER_FIELD])
    if answer is _ANOTHER_FIELD:
        picked = yield Pick(title, options, column.target)
        answer = picked and picked.option
    if not answer:
        return None
    return replace(corrections, choices=corrections.choices.with_target(table, column, answer.value))


def cell_options(entry: ImportEntry) -> list[Option]:
    """An option to mend each cell of the row. The bad cells come first."""
    if not (isinstance(read := entry.outcome, ReadRow) and entry.can_be_mended):
        return []
    bad = {each.column.index for each in read.bad_cells if each.column}
    columns = [each for each in shown_columns(read.table) if each.target != IGNORE]
    return [
        Option(
            MendCell(entry.key, each.index),
            f"{each.heading or each.letter}: {' '.join(text_of(read.row.at(each.index))[:60].split())}",
            "needs mending" if each.index in bad else "",
        )
        for each in sorted(columns, key=lambda column: column.index not in bad)
    ]


def mending(
    corrections: Corrections, parsed: ImportContents, entry: ImportEntry, request: MendCell
) -> Flow[Corrections | None]:
    assert isinstance(entry.outcome, ReadRow)
    table = entry.outcome.table
    column = _column_at(table, request.column)
    written, heading = entry.written_in(column), column.heading or column.label
    word = written.casefold()
    alike = {each.key for each in parsed.rows_of(table) if word and each.written_in(column).casefold() == word}
    is_for_the_column = request.is_for_the_column
    title = f"What does {quoted(written)} mean under {heading}?" if is_for_the_column else f"{heading} of {entry.name}"
    if (text := (yield from _new_text(title, entry.outcome, column))) is None:
        return None
    if len(alike) > 1 and not is_for_the_column:
        options = [Option(False, "Only this row"), Option(True, f"All {len(alike):,} rows")]
        message = f"{counted(len(alike), 'row')} have {quoted(written)} under {heading}."
        if not (answer := (yield Decide("Change the others too?", message, options))):
            return None
        is_for_the_column = answer.value
    if not is_for_the_column:
        return replace(corrections, cells={**corrections.cells, (entry.key, column.index, written): text})
    cells = {cell: each for cell, each in corrections.cells.items() if cell[:2] != (entry.key, column.index)}
    return replace(corrections, cells=cells, words={**corrections.words, (table.sheet, column.index, word): text})


def _new_text(title: str, read: ReadRow, column: Column) -> Flow[str | None]:
    field = None if column.is_extra else field_at(read.table.kind, column.target)
    if field and field.type == "string" and field.choices:
        options = [*(Option(value, label) for value, label in field.choices.items()), Option("", "Leave it empty")]
        if not (picked := (yield Pick(title, [*options, _SOMETHING_ELSE]))):
            return None
        if picked.option is not _SOMETHING_ELSE:
            return str(picked.option.value)
    reasons = [each.reason for each in read.bad_cells if each.column == column]
    about = " ".join([*reasons, "An empty cell takes its usual value."])
    text: str | None = yield Write(title, str.strip, text_of(read.row.at(column.index)), about)
    return text


def _column_at(table: FoundTable, index: int | None) -> Column:
    return next(each for each in table.columns if each.index == index)

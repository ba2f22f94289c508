"""Turns the tables that were found into a bundle. Each row has its own outcome: a record, or its bad cells."""

import shlex
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from sheets.core.errors import MOST_BAD_NAMED, MOST_FAULTS_SHOWN, BadEntries, Refusal
from sheets.core.progress import Progress, unwatched
from sheets.core.words import listed, quoted
from sheets.formats.tables.found_tables import IGNORE, NOTES, FoundTable, FoundTables, ImportChoices, at_place
from sheets.formats.tables.headings import TABLE_KINDS, VERSION, key_of
from sheets.formats.tables.row_reader import ReadRow, RowReader
from sheets.formats.tables.row_values import remarks_on_readings
from sheets.formats.tables.versions import Bases
from sheets.library.library import Library
from sheets.library.sharing.bundle import MOST_RECORDS, Bundle


def bundle_of_tables(
    found: FoundTables, choices: ImportChoices, library: Library | None, progress: Progress = unwatched
) -> Bundle:
    """Reads the library and does not change it. `import_bundles` stores the bundle."""
    rows, faults = [], list[str]()
    for each in read_rows(found, choices, library, progress):
        rows.append(each)
        faults += [] if each.has_only_gaps else each.faults
        if not choices.skips_bad and len(faults) > MOST_BAD_NAMED:
            break
    if faults and not choices.skips_bad:
        raise BadEntries(faults, "cells")
    return replace(bundle_of_rows(found, rows), left_out=[each.why_left_out for each in rows if each.bad_cells])


def read_rows(
    found: FoundTables, choices: ImportChoices, library: Library | None, progress: Progress = unwatched
) -> Iterator[ReadRow]:
    """Refuses only what is wrong with a table as a whole. A bad row is an outcome like any other."""
    tables = [table for table in found.tables if table.kind != IGNORE]
    if not (total := sum(len(table.rows) for table in tables)):
        raise Refusal(" ".join(["There are no rows of figures under the headings.", *found.remarks]))
    if total > MOST_RECORDS:
        raise Refusal(f"The table is over the limit of {MOST_RECORDS:,} rows. Split it up.")
    if questions := [question for table in tables for question in _open_questions(table)]:
        raise Refusal("\n".join(questions[:MOST_FAULTS_SHOWN]))
    bases, seen = Bases(library), dict[str, str]()
    done = count()
    for table in tables:
        reader = RowReader(table, bases, choices.matches_names, seen)
        for row in table.rows:
            progress(next(done), total)
            yield reader.outcome_of(row)


def bundle_of_rows(found: FoundTables, rows: Sequence[ReadRow]) -> Bundle:
    """Only the rows that gave a record are in the bundle."""
    extras = (_told_of_extras(table) for table in found.tables if table.kind != IGNORE)
    good = [each for each in rows if each.record]
    readings = remarks_on_readings((each.name, each.told) for each in good)
    by_id = {each.record["id"]: each for each in rows if each.record and "id" in each.record}
    return Bundle(
        [each.record for each in rows if each.record],
        remarks=[*found.remarks, *filter(None, extras), *readings],
        words_read={at: list(each.words_read) for at, each in enumerate(good)},
        file_marks={record_id: each.file_mark for record_id, each in by_id.items()},
        filled_in={record_id for record_id, each in by_id.items() if each.is_filled_in},
        alone={record_id: each.alone for record_id, each in by_id.items() if each.alone},
        is_a_table=True,
    )


def is_an_export(found: FoundTables) -> bool:
    """Whether the records that the tables give are all that the file holds."""
    return found.is_all_taken and all(
        table.column_for(VERSION) and not any(each.is_extra for each in table.columns) for table in found.tables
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

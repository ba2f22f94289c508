"""Shows how a table's columns were matched, and takes corrections before anything is added."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from sheets.core.errors import Refusal
from sheets.core.progress import Progress
from sheets.core.words import counted, listed
from sheets.editing.column_options import ColumnOption
from sheets.engine.questions import Decide, Flow, MainOption, Option, Pick, Work
from sheets.formats.tables.files import naming
from sheets.formats.tables.grid import Grid
from sheets.formats.tables.matching import match
from sheets.formats.tables.model import IGNORE, Choices, Column, Matching, Table
from sheets.formats.tables.offers import kind_options, sheet_title, shown_columns, target_options, target_title
from sheets.formats.tables.rows import bundle_of
from sheets.library.library import Library
from sheets.library.sharing.bundle import Bundle

_ANOTHER_FIELD = Option(None, "Another field…")


class _Part(NamedTuple):
    """A sheet, or one of its columns."""

    table: Table
    column: Column | None = None


def reviewing_columns(
    library: Library, path: Path, grids: Sequence[Grid], read_again: Callable[[], Sequence[Grid]] | None = None
) -> Flow[Bundle | None]:
    """`read_again` is for a file that the user can mend meanwhile, which an upload is not."""
    choices, place, title = Choices(matches_names=True), 0, f"Import {path.name}: pick a column to change it"
    while read := (yield Work("Reading the table", partial(_read, library, path, grids, choices))):
        matching, outcome = read
        if doubts := [
            *(_Part(each) for each in matching.tables if not each.kind),
            *map(_Part._make, matching.unsettled),
        ]:
            if not (settled := (yield from _corrected(choices, doubts[0]))):
                return None
            choices = settled
            continue
        options, corrected = [_first_option(outcome, bool(read_again)), *_parts(matching)], None
        while not corrected:
            current = options[min(place, len(options) - 1)].value
            if not (picked := (yield Pick(title, options, current, lists_columns=True))):
                return None
            place = next(at for at, each in enumerate(options) if each is picked.option)
            if isinstance(picked.option.value, _Part):
                corrected = yield from _corrected(choices, picked.option.value)
            elif isinstance(outcome, Bundle):
                return outcome
            elif read_again:
                grids, corrected = (yield Work("Reading", lambda _: read_again())) or grids, choices
        choices = corrected
    return None


def _read(
    library: Library, path: Path, grids: Sequence[Grid], choices: Choices, progress: Progress
) -> tuple[Matching, Bundle | Refusal]:
    with naming(path):
        matching = match(grids, choices)
    try:
        return matching, bundle_of(matching, choices, library, progress).read_from(path)
    except Refusal as refusal:
        return matching, refusal


def _first_option(outcome: Bundle | Refusal, can_read_again: bool) -> Option:
    if isinstance(outcome, Bundle):
        return MainOption(None, f"Import {counted(len(outcome.records), 'row')}", "\n".join(outcome.remarks))
    label = (
        "Read the file again, once you have mended and saved it" if can_read_again else "Nothing can be imported yet"
    )
    return Option(None, label, str(outcome), is_out_of_reach=True)


def _parts(matching: Matching) -> Iterator[Option]:
    for table in matching.tables:
        yield Option(_Part(table), sheet_title(table))
        for column in shown_columns(table):
            target, samples = target_title(table, column), tuple(table.samples(column))
            yield ColumnOption(
                _Part(table, column),
                f"{column.heading} → {target}",
                listed(samples),
                heading=f"{column.letter} {column.heading}",
                target=target,
                samples=samples,
                is_extra=column.is_extra,
                is_left_out=column.target == IGNORE,
            )


def _corrected(choices: Choices, part: _Part) -> Flow[Choices | None]:
    table, column = part
    if column is None:
        picked = yield Pick(f"What does {table.place() or 'the table'} hold?", kind_options(table), table.kind)
        return choices.with_kind(table, picked.option.value) if picked else None
    title, options = f"What is in {table.place(column=column)}?", target_options(table, column)
    if column.question:
        message = f"{column.question}\nIt starts with: {', '.join(table.samples(column))}"
        answer = yield Decide(title, message, [*options[: len(column.candidates) + 2], _ANOTHER_FIELD])
        if answer is not _ANOTHER_FIELD:
            return choices.with_target(table, column, answer.value) if answer else None
    picked = yield Pick(title, options, column.target)
    return choices.with_target(table, column, picked.option.value) if picked else None

"""Lays out one page of an import's preview. Only the records on that page are worked out."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from sheets.core.errors import Refusal
from sheets.core.paths import dotted
from sheets.core.words import capitalised, counted, listed, quoted
from sheets.editing.imports.entries import Corrections, ImportContents, ImportEntry, repeats_among
from sheets.editing.imports.preview import ImportPreview, ShownCell, ShownColumn, ShownRow, ShownTable
from sheets.editing.imports.requests import ChangeColumn, ChangeKind, MendCell, OpenEntry, PreviewTool
from sheets.editing.imports.source import ImportSource
from sheets.engine.campaign import Campaign
from sheets.engine.questions import MainOption, Option
from sheets.formats.tables.found_tables import IGNORE, NOTES, Column, FoundTable
from sheets.formats.tables.grid import text_of
from sheets.formats.tables.offers import sheet_title, shown_columns, target_title
from sheets.formats.tables.row_reader import ReadRow
from sheets.library.finding.figures import Figures, figures_of
from sheets.library.finding.query import name_of
from sheets.systems.kinds import KINDS

ROWS_A_PAGE = 50
_MOST_FIGURES, _MOST_PROBLEMS, _LONGEST_CELL = 9, 5, 40
_NO_FIGURES = (IGNORE, NOTES, "secret_notes", "name", "id")


@dataclass
class PreviewPosition:
    """Where the user is in the preview."""

    page: int = 0
    shows_only_doubtful: bool = False
    request: object = None
    """The last request that was made. The cursor goes back to its option."""
    fault: str = ""


class _Figure(NamedTuple):
    key: str
    heading: str
    column: Column | None = None
    is_main: bool = True


def preview_of(
    source: ImportSource, parsed: ImportContents, corrections: Corrections, place: PreviewPosition, campaign: Campaign
) -> ImportPreview:
    kept = [each for each in parsed.entries if each.key not in corrections.skipped]
    repeats = repeats_among(kept)
    good = [each for each in kept if each.record and each.key not in repeats]
    bad_count = len(kept) - len(good) - len(repeats)
    # A row that the user has dealt with stays in the narrow list, so that nothing moves from under a finger.
    touched = corrections.skipped | {key for key, _, _ in corrections.cells}
    shared = _shared_warnings(parsed)
    doubtful = [e for e in parsed.entries if e.faults or e.key in touched or set(e.warnings).difference(shared)]
    entries = doubtful if place.shows_only_doubtful and doubtful else parsed.entries
    page_count = max(ceil(len(entries) / ROWS_A_PAGE), 1)
    page = place.page % page_count
    on_the_page = ImportContents(parsed.found, entries[page * ROWS_A_PAGE :][:ROWS_A_PAGE])
    tables = [_without_idle_figures(each) for each in _tables(on_the_page, corrections, shared, campaign)]
    tools = _page_turns(page, page_count)
    if len(parsed.entries) > 10 and 0 < len(doubtful) < len(parsed.entries):
        label = "Show all" if place.shows_only_doubtful else f"Show only the {len(doubtful):,} to check"
        tools.append(Option(PreviewTool.NARROW_OR_WIDEN, label))
    tools += text_tools(source)
    main = _main_option(parsed, len(good), bad_count) if good and not parsed.fault else None
    problems, status = _problems(kept), _status(parsed, kept, good, len(repeats))
    options = [main, *problems, *tools, *(option for table in tables for option in _options_in(table))]
    return ImportPreview(
        f"Import {source.title}",
        [each for each in options if each],
        place.request,
        main=main,
        status=status + (f" Page {page + 1} of {page_count}." if page_count > 1 else ""),
        fault=place.fault or parsed.fault,
        remarks=[
            *_conversions(good),
            *map(capitalised, parsed.found.remarks),
            *(f"{counted(count, 'record')}: {text}" for text, count in shared.items()),
        ],
        problems=problems,
        tables=tables,
        tools=tools,
    )


def text_tools(source: ImportSource) -> list[Option]:
    if source.content is None:
        return [Option(PreviewTool.READ_AGAIN, "Read the file again")]
    return [Option(PreviewTool.CHANGE_THE_TEXT, "Change the text")] if source.editable_text else []


def column_option(at: int, table: FoundTable, column: Column) -> Option:
    label = f"{column.heading or column.letter} → {target_title(table, column)}"
    return Option(ChangeColumn(at, column.index), label, listed(filter(None, table.samples(column))))


def _shared_warnings(parsed: ImportContents) -> dict[str, int]:
    """The warnings that very many records have, and how many. Said once, they do not bury the rarer ones."""
    counts = Counter(warning for each in parsed.entries for warning in set(each.warnings))
    return {warning: count for warning, count in sorted(counts.items()) if count > max(10, len(parsed.entries) / 2)}


def _conversions(entries: Sequence[ImportEntry]) -> list[str]:
    rows = (each.outcome for each in entries if isinstance(each.outcome, ReadRow))
    return list(dict.fromkeys(f"{sentence}." for row in rows for sentence in row.conversions))


def _page_turns(page: int, page_count: int) -> list[Option]:
    earlier = [Option(PreviewTool.PREVIOUS_PAGE, "Previous page")] if page else []
    return [*earlier, Option(PreviewTool.NEXT_PAGE, "Next page")] if page + 1 < page_count else earlier


def _main_option(parsed: ImportContents, good: int, bad: int) -> Option:
    noun = "record" if parsed.blocks else "row"
    return MainOption(PreviewTool.IMPORT, f"Import {counted(good, f'good {noun}' if bad else noun)}")


def _status(parsed: ImportContents, kept: Sequence[ImportEntry], good: Sequence[ImportEntry], repeats: int) -> str:
    counts = {
        "bad": sum(not each.record for each in kept),
        "repeated": repeats,
        "skipped": len(parsed.entries) - len(kept),
        "with warnings": sum(bool(each.warnings) for each in good),
        "already in the library": sum(bool(each.namesakes) for each in good),
    }
    return ", ".join([f"{len(good):,} ready", *(f"{count:,} {what}" for what, count in counts.items() if count)]) + "."


def _problems(entries: Sequence[ImportEntry]) -> list[Option]:
    """An option to mend each bad word in a column. The commonest come first."""
    alike: dict[tuple[str | None, int, str], list[tuple[ImportEntry, Column, str]]] = {}
    for entry in entries:
        for column, reason in entry.outcome.bad_cells if isinstance(entry.outcome, ReadRow) else ():
            if column and entry.can_be_mended:
                # Empty cells have no word in common, so each is a problem of its own.
                word = entry.written_in(column).casefold() or str(entry.key)
                alike.setdefault((entry.key.sheet, column.index, word), []).append((entry, column, reason))
    options = []
    for cells in sorted(alike.values(), key=len, reverse=True)[:_MOST_PROBLEMS]:
        entry, column, reason = cells[0]
        where = f"in {counted(len(cells), 'row')}" if cells[1:] else f"for {entry.name}"
        word = quoted(entry.written_in(column)) if entry.written_in(column) else "nothing"
        label = f"{column.heading or capitalised(column.label)}: {word} {where}"
        options.append(Option(MendCell(entry.key, column.index, is_for_the_column=bool(cells[1:])), label, reason))
    return options


def _tables(
    page: ImportContents, corrections: Corrections, shared: Container[str], campaign: Campaign
) -> Iterator[ShownTable]:
    def rows(entries: Sequence[ImportEntry], figures: Sequence[_Figure]) -> list[ShownRow]:
        return [_row(each, figures, each.key in corrections.skipped, shared, campaign) for each in entries]

    if page.blocks:
        kinds = dict.fromkeys(each.record["kind"] for each in page.blocks if each.record)
        figures = [_Figure(*each) for kind in kinds for each in KINDS[kind].main_figures.items()]
        yield ShownTable("Stat blocks", [each.heading for each in figures], rows(page.blocks, figures))
    for at, table in enumerate(page.found.tables):
        entries = page.rows_of(table)
        if not entries and page.entries and table.kind != IGNORE:
            continue
        figures = _figures_for(table, entries) if entries else []
        columns = [
            ShownColumn(column_option(at, table, each), not (each.is_extra or each.target == IGNORE))
            for each in shown_columns(table)
            if each.heading.casefold() != target_title(table, each).casefold()
        ]
        no_fields_first = sorted(columns, key=lambda column: column.is_a_field)
        summary = ", ".join(each.option.label for each in no_fields_first) or "each is the field of its name"
        yield ShownTable(
            sheet_title(table),
            [each.heading for each in figures],
            rows(entries, figures),
            Option(ChangeKind(at), sheet_title(table)),
            columns,
            Option(ChangeColumn(at), "Columns", summary) if table.columns else None,
        )


def _without_idle_figures(table: ShownTable) -> ShownTable:
    """A figure that the file has no column for, and that is blank or 0 in every row, only takes up room."""
    kept = [
        at
        for at in range(len(table.headings))
        if any(row.cells[at].mend or row.cells[at].text not in ("", "0") for row in table.rows)
    ]
    rows = [row._replace(cells=[row.cells[at] for at in kept]) for row in table.rows]
    return table._replace(headings=[table.headings[at] for at in kept], rows=rows)


def _figures_for(table: FoundTable, entries: Sequence[ImportEntry]) -> list[_Figure]:
    """The kind's main figures, and then the table's other fields. A column with a bad cell is always among them."""
    figures = [_Figure(key, heading, table.column_for(key)) for key, heading in KINDS[table.kind].main_figures.items()]
    rows = (each.outcome for each in entries if isinstance(each.outcome, ReadRow))
    bad = {cell.column.index for row in rows for cell in row.bad_cells if cell.column}
    for column in shown_columns(table):
        is_wanted = len(figures) < _MOST_FIGURES and not column.is_extra and column.target not in _NO_FIGURES
        if (is_wanted or column.index in bad) and all(each.column != column for each in figures):
            figures.append(_Figure(column.target, column.heading or column.letter, column, is_main=False))
    return figures


def _row(
    entry: ImportEntry, figures: Sequence[_Figure], is_skipped: bool, shared: Container[str], campaign: Campaign
) -> ShownRow:
    worked_out: Figures = {}
    if entry.record:
        with suppress(Refusal):  # Its sheet will say what is wrong. Until then the row shows its cells as written.
            worked_out = figures_of(entry.record, campaign.derive({"id": ""} | entry.record))
    cells = [_cell(entry, each, worked_out) for each in figures]
    option = Option(OpenEntry(entry.key), entry.name)
    warnings = [each for each in entry.warnings if each not in shared]
    return ShownRow(option, cells, entry.faults, warnings, is_skipped, bool(entry.namesakes))


def _cell(entry: ImportEntry, figure: _Figure, worked_out: Figures) -> ShownCell:
    found = worked_out.get(name_of(figure.key), ())
    text = ", ".join(dict.fromkeys(each.text for each in (found if figure.column else found[:1])))
    if not (figure.column and isinstance(entry.outcome, ReadRow)):
        return ShownCell(_short(text))
    written = text_of(entry.outcome.row.at(figure.column.index))
    # A cell such as 19-20/x3 fills several fields, and one of them alone would misrepresent it.
    fills_others = any(
        each == figure.column and dotted(path) != figure.key for path, each in entry.outcome.sources.items()
    )
    # Where the number is unchanged, its sign or unit tells what it is: x4 is plainer than 4.
    reads_better = fills_others or re.findall(r"[\d.]+", written) == [text]
    return ShownCell(
        _short(written if not text or (reads_better and not figure.is_main) else text),
        Option(MendCell(entry.key, figure.column.index), f"{figure.heading} of {entry.name}")
        if entry.can_be_mended
        else None,
        is_bad=any(each.column == figure.column for each in entry.outcome.bad_cells),
        is_mended=written != entry.written_in(figure.column),
    )


def _short(text: str) -> str:
    line = " ".join(text[: 2 * _LONGEST_CELL].split())
    return line if len(line) <= _LONGEST_CELL else f"{line[: _LONGEST_CELL - 1]}…"


def _options_in(table: ShownTable) -> Iterator[Option | None]:
    yield from (table.kind, table.all_columns, *(each.option for each in table.columns))
    for row in table.rows:
        yield from (row.option, *(each.mend for each in row.cells))

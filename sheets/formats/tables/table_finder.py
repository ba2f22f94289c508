"""Finds the tables in a file's grids: their headings, their kinds and which rows are records."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from sheets.core.errors import Refusal
from sheets.core.words import listed, quoted, suggestion
from sheets.formats.tables.columns import matched_columns, names_column
from sheets.formats.tables.found_tables import IGNORE, FoundTable, FoundTables, ImportChoices, at_place, place_of
from sheets.formats.tables.grid import MOST_ROWS_ABOVE, Grid, Row, RowFault, is_blank, text_of
from sheets.formats.tables.headings import TABLE_KINDS, key_of, kind_called, meaning_of
from sheets.formats.tables.known_headings import HEADINGS_TRIED
from sheets.formats.tables.shown_kinds import can_hold_its_kind, kind_shown_by, split_by_kind
from sheets.formats.tables.stacked_tables import split_into_tables
from sheets.systems.kinds import KINDS

_SUMS = re.compile(r"(?:sub|grand)?totals?|sum")
_DICE = re.compile(r"\d*d\d", re.I)


def find_tables(grids: Sequence[Grid], choices: ImportChoices) -> FoundTables:
    """What cannot be told is left open in the result: a table with no kind, or an unsettled column."""
    grids = [part for grid in grids if grid.rows for part in split_into_tables(grid)]
    if not grids:
        raise Refusal("The file is empty.")
    for name in choices.only_sheets:
        if key_of(name) not in (key_of(grid.name) for grid in grids):
            known = listed(quoted(grid.name) for grid in grids if grid.name) or "none"
            raise Refusal(f"There is no {grids[0].noun} {quoted(name)} with anything on it. It has {known}.")
    headers = [_header_of(grid, _kind_of_sheet(grid, choices)) for grid in grids]
    enough = min(max(score for _, score in headers), 2)
    off_topic = _off_topic(grids, [header for header, _ in headers], choices)
    tables: list[FoundTable] = []
    remarks = [remark for grid in grids for remark in grid.remarks]
    for grid, (header, score) in zip(grids, headers, strict=True):
        if reason := _why_left_out(grid, choices, score >= enough, off_topic.get(grid.name, "")):
            tables.append(FoundTable(grid.name, IGNORE, [], grid.rows, noun=grid.noun))
            remarks.append(f"{grid.noun.capitalize()} {quoted(grid.name)} is left out, {reason}.")
        else:
            tables += _tables_in(grid, header, choices, remarks)
    _check_headings_exist(tables, choices)
    taken = sum(len(table.rows) for table in tables if table.kind != IGNORE)
    is_all_taken = taken == sum(len(grid.rows) - 1 for grid in grids) and all(t.kind != IGNORE for t in tables)
    return FoundTables(tables, remarks, is_all_taken)


def _kind_of_sheet(grid: Grid, choices: ImportChoices) -> str:
    by_name = kind_called(grid.name) if kind_called(grid.name) in TABLE_KINDS else ""
    if grid.name in choices.sheet_kinds or not (by_name and choices.kind):
        return choices.sheet_kinds.get(grid.name) or choices.kind or by_name
    # A sheet called Ships may well hold capital ships, so its name wins only if the headings bear it out.
    return max(choices.kind, by_name, key=lambda kind: _header_of(grid, kind)[1])


def _off_topic(grids: Sequence[Grid], headers: Sequence[Row], choices: ImportChoices) -> dict[str, str]:
    """A page has tables of all sorts. If some hold records, this gives why each of the others is left out."""
    reasons, of_other_things = {}, []
    on_a_page = [(grid, header) for grid, header in zip(grids, headers, strict=True) if grid.is_on_a_page]
    for grid, header in on_a_page:
        table = _table_under(grid, header, _rows_below(grid, header), choices)
        if any(key_of(text_of(cell)) == "kind" for cell in header.cells):
            continue
        columns = matched_columns(table, header, choices) if table.kind else []
        fields = {field for each in columns for field in (each.target, *each.candidates)}
        if not table.kind:
            reasons[grid.name] = "since it does not show what kind its rows are"
        elif "name" not in fields:
            reasons[grid.name] = "since no column holds names"
        elif not can_hold_its_kind(replace(table, columns=columns), header):
            of_other_things.append(grid.name)
    if len(reasons) + len(of_other_things) < len(on_a_page):
        reasons |= dict.fromkeys(of_other_things, "since it lacks the columns of the kind that you chose")
    return reasons if len(reasons) < len(on_a_page) else {}


def _rows_below(grid: Grid, header: Row) -> list[Row]:
    return [row for row in grid.rows if row.number > header.number and row.filled_count > 1]


def _table_under(grid: Grid, header: Row, rows: Sequence[Row], choices: ImportChoices) -> FoundTable:
    """The table has its kind, if that is chosen or shown, but no columns yet."""
    kind = _kind_of_sheet(grid, choices)
    titles = grid.titles or [*_titles_above(grid, header), grid.name]
    table = FoundTable(
        grid.name,
        kind if kind in KINDS else "",
        [],
        rows,
        delimiter=grid.delimiter,
        titles=titles,
        is_on_a_page=grid.is_on_a_page,
        noun=grid.noun,
    )
    return table if table.kind else replace(table, kind=kind_shown_by(table, header))


def _titles_above(grid: Grid, header: Row) -> list[str]:
    above = (
        row for row in reversed(grid.rows[:MOST_ROWS_ABOVE]) if row.number < header.number and row.filled_count == 1
    )
    return [text_of(cell) for row in above for cell in row.cells if not is_blank(cell)]


def _why_left_out(grid: Grid, choices: ImportChoices, has_headings: bool, why_off_topic: str) -> str:
    if grid.name in choices.sheet_kinds:
        return "as you chose" if choices.sheet_kinds[grid.name] == IGNORE else ""
    if choices.only_sheets:
        return "" if key_of(grid.name) in map(key_of, choices.only_sheets) else "as you chose"
    if grid.is_hidden:
        return "since it is hidden"
    return why_off_topic if has_headings else "since it has too few known headings"


def _header_of(grid: Grid, kind: str) -> tuple[Row, int]:
    """The row with the most known headings, and how many. With none anywhere, it is the first of the fullest rows."""
    kinds = [kind] if kind in KINDS else TABLE_KINDS

    def score(row: Row) -> int:
        texts = {text_of(cell) for cell in row.cells[:HEADINGS_TRIED] if isinstance(cell, str)}
        if {"kind", "name"} <= set(map(key_of, texts)):
            return HEADINGS_TRIED
        return max(sum(bool(meaning_of(each, text).fields) for text in texts) for each in kinds)

    top = grid.rows[: 1 if grid.is_on_a_page else MOST_ROWS_ABOVE]
    if score(top[0]) == HEADINGS_TRIED:
        return top[0], HEADINGS_TRIED
    scores = [score(row) for row in top]
    if max(scores) < 2:
        fullest = max(top, key=lambda row: row.filled_count)
        return fullest, score(fullest)
    return top[scores.index(max(scores))], max(scores)


def _tables_in(grid: Grid, header: Row, choices: ImportChoices, remarks: list[str]) -> list[FoundTable]:
    usual = _kind_of_sheet(grid, choices)
    rows = _record_rows(grid, header, remarks)
    at = next((at for at, cell in enumerate(header.cells) if key_of(text_of(cell)) == "kind"), None)
    if at is not None and not any(kind_called(text_of(row.at(at))) for row in rows):
        at = None  # It says "pistol" or the like.
    whole = _table_under(grid, header, rows, choices)
    by_kind: dict[str, list[Row]] = defaultdict(list)
    kindless: list[Row] = []
    for row in rows:
        try:
            by_kind[whole.kind if at is None else _kind_in(row, at, usual or _only_kind(by_kind))].append(row)
        except Refusal as refusal:
            kindless.append(replace(row, fault=RowFault(str(refusal), at)))
    if kindless:
        # They stand in the first table, as bad rows.
        first = next(iter(by_kind), usual or TABLE_KINDS[0])
        by_kind[first] = sorted([*by_kind[first], *kindless], key=lambda row: row.number)
    tables = [replace(whole, kind=kind, rows=some, has_kind_column=at is not None) for kind, some in by_kind.items()]
    matched = [replace(each, columns=matched_columns(each, header, choices)) if each.kind else each for each in tables]
    # Any weapon can be an item, so that choice stands. Only a gun can be a firearm.
    if not matched or not matched[0].kind or usual == "item":
        return matched
    split = [part for each in matched for part in split_by_kind(each, header, choices)]
    remarks += [_told_of_other_kind(each) for each in split if each.kind not in by_kind]
    return split


def _told_of_other_kind(table: FoundTable) -> str:
    column = table.column_for("name")
    names = (quoted(text_of(row.at(column.index))) if column else f"row {row.number}" for row in table.rows)
    kinds = KINDS[table.kind].plural_noun
    return at_place(table.place(), f"Unlike the rest, these come in as {kinds}: {listed(names, most=40)}.")


def _repeats(row: Row, header: Row, start: int = 0) -> bool:
    pairs = zip_longest(row.cells[start:], header.cells[start:], fillvalue="")
    return all(key_of(text_of(cell)) == key_of(text_of(heading)) for cell, heading in pairs)


def _only_kind(by_kind: dict[str, list[Row]]) -> str:
    """A row that is added below others of one kind need not repeat it."""
    return next(iter(by_kind)) if len(by_kind) == 1 else ""


def _kind_in(row: Row, at: int, usual: str) -> str:
    text = text_of(row.at(at))
    if (kind := kind_called(text) if text else usual) in TABLE_KINDS:
        return kind
    if kind:
        reason = f"A table cannot hold {KINDS[kind].plural_noun}."
    else:
        titles = [KINDS[each].noun for each in TABLE_KINDS]
        advice = suggestion(text, titles) or f" Use {listed(titles, 'or')}."
        reason = (f"{quoted(text)} is not a kind." if text else "The row needs a kind.") + advice
    raise Refusal(reason)


def _record_rows(grid: Grid, header: Row, remarks: list[str]) -> list[Row]:
    rows: list[Row] = []
    captions, totals, is_wide = list[str](), list[str](), header.filled_count > 2
    group = section = ""
    for row in (row for row in grid.rows if row.number > header.number and not _repeats(row, header)):
        first, *rest = (text_of(cell) for cell in row.cells if not is_blank(cell))
        is_an_average = key_of(first) == "average" and row is grid.rows[-1] and len(rows) > 1
        is_a_sum = (is_an_average or _SUMS.fullmatch(key_of(first))) and not any(map(_DICE.match, rest))
        if is_wide and _repeats(row, header, start=1):
            group, section = "", first
        elif is_a_sum or (is_wide and not rest):
            group = group if is_a_sum or grid.is_on_a_page else first
            (totals if is_a_sum else captions).append(f"row {row.number} ({quoted(first)})")
        elif grid.delimiter and not all(map(is_blank, row.cells[len(header.cells) :])):
            reason = f"It has more cells than there are headings. Put a cell with {quoted(grid.delimiter)} in quotes."
            rows.append(replace(row, cells=row.cells[: len(header.cells)], fault=RowFault(reason)))
        else:
            rows.append(replace(row, group=group, section=section) if group or section else row)
    above = [f"row {row.number}" for row in grid.rows if row.number < header.number and row.filled_count > 2]
    no_records = {
        "Left out, above the headings": above,
        "Read as a title or a caption, not as a record": captions,
        "Left out as totals": totals,
    }
    place = place_of(grid.noun, grid.name)
    remarks += [at_place(place, f"{why}: {listed(some, most=8)}.") for why, some in no_records.items() if some]
    return rows


def _check_headings_exist(tables: Sequence[FoundTable], choices: ImportChoices) -> None:
    columns = [column for table in tables for column in table.columns]
    keys = {key_of(column.heading) for column in columns}
    for name in choices.headings if columns else ():
        if not any(names_column(name, column, keys) for column in columns):
            known = listed(dict.fromkeys(column.heading or column.letter for column in columns), most=20)
            raise Refusal(f"No column is headed {quoted(name)}. The headings are {known}.")

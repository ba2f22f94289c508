"""The kind that a table shows by its columns and rows, where nobody has said it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from sheets.formats.tables.columns import matched_columns
from sheets.formats.tables.found_tables import IGNORE, NOTES, FoundTable, ImportChoices
from sheets.formats.tables.grid import Row, text_of
from sheets.formats.tables.headings import TABLE_KINDS, VERSION, meaning_of
from sheets.formats.tables.notations import notation_of, written_row

KINDS_WITH_A_NOTATION = ("firearm", "item")
"""The narrower kind comes first. Asking every kind for its notation would load all of the rules."""
_ROWS_TRIED = 200


def kind_shown_by(table: FoundTable, header: Row) -> str:
    """Gives no kind unless it is plain. A table of NPCs may have damage too, but more headings are an NPC's."""
    headings = [text_of(cell) for cell in header.cells]
    known = {kind: sum(bool(meaning_of(kind, each).fields) for each in headings) for kind in TABLE_KINDS}
    if not table.rows or max(known.values()) > max(known[kind] for kind in KINDS_WITH_A_NOTATION):
        return ""
    for kind in KINDS_WITH_A_NOTATION:
        tried = replace(table, kind=kind, rows=table.rows[:_ROWS_TRIED])
        tried = replace(tried, columns=matched_columns(tried, header, ImportChoices()))
        fields = {each.target for each in tried.columns if not each.is_extra}
        notation = notation_of(kind)
        if notation and notation.is_shown_by(fields, [written_row(tried, row) for row in tried.rows]):
            return kind
    return ""


def can_hold_its_kind(table: FoundTable, header: Row) -> bool:
    """A kind that is chosen for a page of guns is not meant for its table of ammunition prices."""
    notation = notation_of(table.kind)
    if not notation or notation.needed_fields <= {each.target for each in table.columns}:
        return True
    return bool(kind_shown_by(table, header))


def split_by_kind(table: FoundTable, header: Row, choices: ImportChoices) -> Iterator[FoundTable]:
    """A row that shows another kind than its table's, such as a bow among guns, goes into a table of its own."""
    notation = notation_of(table.kind)
    if not notation or table.has_kind_column or table.column_for(VERSION) or table.column_for("id"):
        yield table
        return
    by_kind = defaultdict[str, list[Row]](list, {table.kind: []})
    for row in table.rows:
        by_kind[notation.other_kind_of(written_row(table, row)) or table.kind].append(row)
    for kind, rows in by_kind.items():
        if kind == table.kind and (rows or not table.rows):
            yield replace(table, rows=rows)
        elif rows:
            other = replace(table, kind=kind, rows=rows)
            yield replace(other, columns=matched_columns(other, header, _carried_over(choices, table, kind)))


def _carried_over(choices: ImportChoices, table: FoundTable, kind: str) -> ImportChoices:
    """What was chosen for a column holds for the other kind too, as far as that has the field."""

    def target(field: str) -> str:
        is_known = field.casefold() in (IGNORE, "") or len(meaning_of(kind, field).fields) == 1
        return field if is_known else NOTES

    chosen = {
        (sheet, kind, index): target(field)
        for (sheet, of_kind, index), field in choices.targets.items()
        if (sheet, of_kind) == (table.sheet, table.kind)
    }
    headings = {heading: target(field) for heading, field in choices.headings.items()}
    return replace(choices, headings=headings, targets={**chosen, **choices.targets})

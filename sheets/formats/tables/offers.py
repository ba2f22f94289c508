"""The words and options with which a front end shows the tables that were found, and lets them be corrected."""

from sheets.core.words import counted, quoted
from sheets.engine.questions import Option
from sheets.formats.tables.found_tables import IGNORE, NOTES, UNSETTLED, Column, FoundTable
from sheets.formats.tables.headings import TABLE_KINDS, VERSION, is_derived, offered_fields, title_of
from sheets.systems.kinds import KINDS

_INTO_NOTES, _LEFT_OUT = "Into the notes", "Left out"


def sheet_title(table: FoundTable) -> str:
    holds = {IGNORE: _LEFT_OUT, "": "?"}.get(table.kind) or KINDS[table.kind].plural
    title = f"{holds}, {counted(len(table.rows), 'row')}"
    return f"{table.noun.capitalize()} {quoted(table.sheet)}: {title}" if table.sheet else title


def shown_columns(table: FoundTable) -> list[Column]:
    """Leaves out the columns that an export adds: the derived stats, the kind and the version."""
    return [each for each in table.columns if each.target not in (VERSION, "kind") and not is_derived(each.heading)]


def target_title(table: FoundTable, column: Column) -> str:
    if column.is_extra and column.target == NOTES:
        return _INTO_NOTES
    return {IGNORE: _LEFT_OUT, UNSETTLED: "?"}.get(column.target) or title_of(table.kind, column.target)


def kind_options(table: FoundTable) -> list[Option]:
    """A table with a kind column is offered no other kind."""
    kinds = [table.kind] if table.has_kind_column else TABLE_KINDS
    leaving = [Option(IGNORE, "Leave this sheet out")] if table.sheet else []
    return [*(Option(kind, KINDS[kind].plural) for kind in kinds), *leaving]


def target_options(table: FoundTable, column: Column) -> list[Option]:
    """The candidates come first, then the two ways to use no field, and then every other field."""
    others = (each for each in offered_fields(table.kind) if each not in (*column.candidates, NOTES))
    return [
        *(Option(each, title_of(table.kind, each)) for each in column.candidates),
        Option(NOTES, _INTO_NOTES),
        Option(IGNORE, "Leave it out"),
        *(Option(each, title_of(table.kind, each)) for each in others),
    ]

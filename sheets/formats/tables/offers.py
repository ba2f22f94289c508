"""The words and options with which a front end shows a matching and lets it be corrected."""

from sheets.core.words import counted, quoted
from sheets.engine.questions import Option
from sheets.formats.tables.headings import TABLE_KINDS, VERSION, is_derived, offered_fields, title_of
from sheets.formats.tables.model import IGNORE, NOTES, UNSETTLED, Column, FoundTable
from sheets.systems.kinds import KINDS

_INTO_NOTES, _LEFT_OUT = "Into the notes", "Left out"


def sheet_title(table: FoundTable) -> str:
    holds = _LEFT_OUT if table.kind == IGNORE else KINDS[table.kind].plural if table.kind else "?"
    return (
        f"{table.noun.capitalize()} {quoted(table.sheet)}: " if table.sheet else ""
    ) + f"{holds}, {counted(len(table.rows), 'row')}"


def shown_columns(table: FoundTable) -> list[Column]:
    """Without those that an export adds for the eye or for the program."""
    return [each for each in table.columns if each.target not in (VERSION, "kind") and not is_derived(each.heading)]


def target_title(table: FoundTable, column: Column) -> str:
    if column.is_extra and column.target == NOTES:
        return _INTO_NOTES
    return {IGNORE: _LEFT_OUT, UNSETTLED: "?"}.get(column.target) or title_of(table.kind, column.target)


def kind_options(table: FoundTable) -> list[Option]:
    """A kind column has already told the kinds."""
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

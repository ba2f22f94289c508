"""Gives each column of a table its field, and leaves a doubtful one to be asked about."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from sheets.core.errors import Refusal
from sheets.core.fields import Field
from sheets.core.words import listed, quoted, suggestion
from sheets.formats.tables.cells import is_unit_of
from sheets.formats.tables.found_tables import IGNORE, NOTES, UNSETTLED, Column, FoundTable, ImportChoices
from sheets.formats.tables.grid import Row, is_blank, letter_of, text_of
from sheets.formats.tables.headings import (
    VERSION,
    Meaning,
    field_at,
    is_derived,
    key_of,
    meaning_of,
    offered_fields,
    title_of,
)
from sheets.formats.tables.notations import meaning_by_cells
from sheets.systems.kinds import KINDS
from sheets.systems.measures import measure_called

_CHOSEN = -1
"""The distance of a column whose field the user chose, which is closer than that of any heading."""


def matched_columns(table: FoundTable, header: Row, choices: ImportChoices) -> list[Column]:
    filled = {at for row in table.rows for at, cell in enumerate(row.cells) if not is_blank(cell)}
    headings = {at: " ".join(text_of(cell).split()) for at, cell in enumerate(header.cells) if not is_blank(cell)}
    keys = set(map(key_of, headings.values()))
    columns, distances = [], {}
    for at in sorted(filled | headings.keys()):
        column = Column(at, letter_of(at), headings.get(at, ""), IGNORE)
        meaning = meaning_of(table.kind, column.heading)
        if meaning.fields == ["kind"] and not table.has_kind_column:
            meaning = meaning_of(table.kind, "type")
        if key_of(VERSION) not in keys:
            meaning = meaning_by_cells(table, column, meaning)
        if chosen := _chosen(table, column, keys, choices):
            is_extra = chosen == NOTES and meaning.fields != [NOTES]
            column, distances[at] = replace(column, target=chosen, is_extra=is_extra), _CHOSEN
        elif key_of(column.heading) == key_of(VERSION):
            column = replace(column, target=VERSION)
        elif is_derived(column.heading):
            pass  # The column stays ignored.
        elif at in filled or _may_clear(column, meaning, keys):
            column, distances[at] = _by_heading(table.kind, column, meaning), meaning.distance
        else:
            continue
        columns.append(column)
    return _without_rivals(table.kind, columns, distances)


def _may_clear(column: Column, meaning: Meaning, keys: set[str]) -> bool:
    """Whether an empty column counts. In an export of several kinds, it may be another kind's."""
    return meaning.fields == [column.heading] if key_of(VERSION) in keys else len(meaning.fields) == 1


def names_column(name: str, column: Column, keys: set[str]) -> bool:
    """A name is taken as a heading before a column's letter, since AC could be either."""
    return key_of(name) == key_of(column.heading if key_of(name) in keys else column.letter)


def _chosen(table: FoundTable, column: Column, keys: set[str], choices: ImportChoices) -> str:
    typed = (field for name, field in choices.headings.items() if names_column(name, column, keys))
    wanted = choices.targets.get((table.sheet, table.kind, column.index)) or next(typed, None)
    if wanted is None:
        return ""
    if wanted.casefold() in (IGNORE, ""):
        return IGNORE
    if len(fields := meaning_of(table.kind, wanted).fields) == 1:
        return fields[0]
    advice = f" Use {listed(fields, 'or')}." if fields else suggestion(wanted, offered_fields(table.kind))
    kinds = KINDS[table.kind].plural_noun
    raise Refusal(f"{quoted(wanted)} does not name one field of {kinds}.{advice} `sheets fields` lists them.")


def _by_heading(kind: str, column: Column, meaning: Meaning) -> Column:
    if not meaning.fields:
        return replace(column, target=NOTES, is_extra=True)
    titles = listed((title_of(kind, each) for each in meaning.fields), "or", most=8)
    field = field_at(kind, meaning.fields[0])
    if len(meaning.fields) > 1:
        question = f"{quoted(column.heading)} is ambiguous: it could mean {titles}."
    elif meaning.aside and field and field.unit and not _can_take(field, meaning.aside):
        unit = f"{field.unit}, and {quoted(meaning.aside)} cannot be converted"
        question = f"{quoted(column.heading)} could mean {titles}, but that is in {unit}."
    else:
        return replace(column, target=meaning.fields[0])
    return replace(column, target=UNSETTLED, question=question, candidates=meaning.fields)


def _can_take(field: Field, unit: str) -> bool:
    is_a_count = field.unit == "rounds"  # It has no other unit, so the brackets hold a remark.
    return is_a_count or is_unit_of(field, unit) or bool(measure_called(field, unit))


def _without_rivals(kind: str, columns: Sequence[Column], distances: dict[int, int]) -> list[Column]:
    """Of two columns for one field, the one with the closer heading wins and the other goes into the notes."""
    claims = defaultdict(list)
    for column in columns:
        if column.target not in (IGNORE, UNSETTLED, VERSION) and not column.is_extra:
            claims[column.target].append(column)
    settled = {column.index: column for column in columns}
    for target, rivals in claims.items():
        least = min(distances[each.index] for each in rivals)
        closest = [each for each in rivals if distances[each.index] == least]
        for each in rivals:
            if each not in closest or (target == NOTES and each != closest[0]):
                # Secrets must not fall into the notes, which are shared.
                is_secret = target == "secret_notes"
                settled[each.index] = replace(each, target=target if is_secret else NOTES, is_extra=True)
            elif len(closest) > 1 and target != NOTES:
                both = listed((other.label for other in closest), most=4)
                question = f"It is ambiguous which holds {title_of(kind, target)}: {both}."
                settled[each.index] = replace(each, target=UNSETTLED, question=question, candidates=[target])
    return list(settled.values())

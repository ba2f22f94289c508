"""The ids by which one record refers to others."""

from collections.abc import Iterator, Mapping

from sheets.core.paths import Path, Record, dotted, with_value
from sheets.core.schemas import schema_of


def references(record: Record) -> Iterator[tuple[Path, str]]:
    for path, field, value in schema_of(record["kind"]).links(record):
        if value not in field.choices:
            yield path, value


def people_in(record: Record) -> dict[Path, str]:
    """The id in each link to a person."""
    schema = schema_of(record["kind"])
    return {path: used for path, used in references(record) if "x-freezes" in schema.at(path).schema}


def people_by_place(record: Record) -> dict[str, str]:
    """The same by dotted path, such as driver."""
    return {dotted(path): used for path, used in people_in(record).items()}


def companions_in(record: Record) -> dict[Path, str]:
    """The id in each link to a record that goes wherever this one does."""
    schema = schema_of(record["kind"])
    return {path: used for path, used in references(record) if "x-companion" in schema.at(path).schema}


def with_references_renamed(record: Record, new_ids: Mapping[str, str]) -> Record:
    for path, field, old in schema_of(record["kind"]).walk(record) if new_ids else ():
        is_an_id = (field.refers and old not in field.choices) or "x-follows-renaming" in field.schema
        if is_an_id and old in new_ids:
            record = with_value(record, path, new_ids[old])
    return record

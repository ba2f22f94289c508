"""The ids by which one record refers to others."""

from collections.abc import Iterator, Mapping

from sheets.core.paths import Path, Record, with_value
from sheets.core.schemas import schema_of


def references(record: Record) -> Iterator[tuple[Path, str]]:
    for path, field, value in schema_of(record["kind"]).walk(record):
        if field.refers and value not in field.choices:
            yield path, value


def with_references_renamed(record: Record, new_ids: Mapping[str, str]) -> Record:
    for path, old in references(record) if new_ids else ():
        if old in new_ids:
            record = with_value(record, path, new_ids[old])
    return record

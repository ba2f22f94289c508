"""Fills in fields from a record's own words, if it was written without them. An earlier format had only the words."""

from sheets.core.clean_values import clean
from sheets.core.paths import Record
from sheets.core.words import squash
from sheets.engine.kinds import Kind, ReadFromWords

READ_HEADING = "These were only words, and now count in play:"
_MOST_TOLD = 200


def _lacks_the_fields(kind: Kind, raw: Record) -> bool:
    if kind.schema.schema.get("x-read-from-words"):  # The fields are in list entries, so the rules look at each.
        return True
    field = kind.schema.schema.get("x-read-from-words-unless")
    return bool(field) and field not in raw and squash(field) not in map(squash, raw)


def _read(kind: Kind, cleaned: Record) -> ReadFromWords:
    assert kind.rules.read_words
    return kind.rules.read_words(cleaned)


def with_words_read(kind: Kind, raw: Record, cleaned: Record) -> Record:
    fields = _read(kind, cleaned).fields if _lacks_the_fields(kind, raw) else {}
    return clean(kind.schema, cleaned | fields, is_validated=True) if fields else cleaned


def told_of_words_read(kind: Kind, raw: Record) -> list[str]:
    """One line, or none. `raw` is a record that is known to be valid, as it was written."""
    if not _lacks_the_fields(kind, raw):
        return []
    cleaned = clean(kind.schema, {key: each for key, each in raw.items() if "$" not in key}, is_validated=True)
    told = _read(kind, cleaned).told
    return [f"{cleaned['name']}: {'; '.join(told)}."] if told else []


def remarks_on_words_read(lines: list[str]) -> list[str]:
    more = [f"{len(lines) - _MOST_TOLD:,} more records were read in the same way."] if len(lines) > _MOST_TOLD else []
    return [READ_HEADING, *lines[:_MOST_TOLD], *more] if lines else []

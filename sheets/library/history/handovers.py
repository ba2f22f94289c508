"""Keeps an undo from taking back money or a thing that has moved on since it changed hands."""

from collections.abc import Iterator

from sheets.core.fields import ENTRY_ID
from sheets.core.numbers import as_exact
from sheets.core.paths import Record
from sheets.core.schemas import schema_of
from sheets.core.words import in_sentence
from sheets.library.history.changes import Change, Irreversible


def is_between_records(change: Change) -> bool:
    return change.is_play and len({each.record["id"] for each in change.differences}) > 1


def require_that_it_is_still_there(before: Record, after: Record, now: Record) -> None:
    """Refuses if this record has used what it received, since the giver would get it back whole."""
    for name, field in schema_of(now["kind"]).children.items():
        if field.adds_up and after[name] > before[name]:
            left = as_exact(now[name]) - as_exact(after[name]) + as_exact(before[name])
            if left < min(0, before[name]):
                raise _moved_on(f"{now['name']} no longer has that much ({in_sentence(field.title)})")
    entry_ids = set(_entry_ids(now))
    received = set(_entry_ids(after)) - set(_entry_ids(before))
    if received - entry_ids:
        raise _moved_on(f"{now['name']} no longer has all that was received")
    had, came, has = map(_stored, (before, after, now))
    for key in came | has:
        owner = max((each for each in entry_ids if f" {each} " in f"{key} "), key=len, default=None)
        if owner in received and has.get(key) != (None if key in had else came.get(key)):
            raise _moved_on(f"{now['name']} has used or reloaded it since")


def _moved_on(reason: str) -> Irreversible:
    return Irreversible(f"{reason}, so that cannot be reversed. Undo the later change first.")


def _entry_ids(record: Record) -> Iterator[str]:
    for name, field in schema_of(record["kind"]).children.items():
        if field.type == "array" and field.item.has_identity:
            yield from (each[ENTRY_ID] for each in record.get(name, ()))


def _stored(record: Record) -> dict[str, int]:
    state = record.get("state", {})
    return {key: each for key, each in state.items() if isinstance(each, int)} | dict(state.get("spent", {}))

"""Takes one difference out of a record, and leaves everything that has happened to it since."""

from typing import Any

from sheets.core.errors import Malformed
from sheets.core.fields import Field
from sheets.core.numbers import as_exact, as_stored
from sheets.core.paths import Path, Record, with_value
from sheets.engine.campaign import Campaign
from sheets.library.history.changes import Irreversible
from sheets.library.history.reversed_states import reversed_state
from sheets.library.merging.alterations import conflict_title
from sheets.library.merging.entry_pairs import paired
from sheets.library.merging.three_way import Conflict
from sheets.library.records import clean_record
from sheets.systems.kinds import KINDS

_NOT_EDITED = {"state": None, "ancestry": None}


class _ChangedSince(Exception):
    def __init__(self, path: Path, entry: Any) -> None:
        self.conflict = Conflict(path, None, None, entry)


def reversed_record(before: Record, after: Record, now: Record, campaign: Campaign) -> Record:
    """Refuses unless all of the difference can be taken out."""
    if now == after:
        return before
    if not before["kind"] == after["kind"] == now["kind"]:
        raise Irreversible(f"{now['name']} has been replaced by another kind of record since.")
    fields = reversed_fields(before | _NOT_EDITED, after | _NOT_EDITED, now | _NOT_EDITED, campaign)
    try:
        record = clean_record(fields | {name: now[name] for name in _NOT_EDITED if name in now})
    except Malformed as error:
        fault = error.faults[0].in_words
        raise Irreversible(f"{now['name']} has changed too much since to reverse that exactly. {fault}") from None
    if before.get("state") != after.get("state"):
        state = reversed_state(before.get("state", {}), after.get("state", {}), record, campaign)
        record = with_value(record, ("state",), state or None)
    if now.get("individual") and not record["individual"] and record.get("state") != before.get("state"):
        raise Irreversible(f"{now['name']} has been played since, and as a design would lose what came of that.")
    return record


def reversed_fields(before: Record, after: Record, now: Record, campaign: Campaign) -> Record:
    try:
        return _reversed_group(KINDS[now["kind"]].schema, before, after, now, (), None)
    except _ChangedSince as changed:
        title = conflict_title(now["kind"], changed.conflict, campaign)
        raise Irreversible(f"{title} has been changed again since, so that cannot be reversed.") from None


def _reversed(field: Field, before: Any, after: Any, now: Any, path: Path, entry: Any) -> Any:
    if before == after:
        return now
    if now == after:
        return before
    if None not in (before, after, now) and not field.is_opaque:
        if field.is_running_total:
            return as_stored(as_exact(now) - as_exact(after) + as_exact(before))
        if field.type == "object":
            return _reversed_group(field, before, after, now, path, entry)
        if field.type == "array":
            return _reversed_list(field.item, before, after, now, path, entry)
    raise _ChangedSince(path, entry)


def _reversed_group(field: Field, before: Record, after: Record, now: Record, path: Path, entry: Any) -> Record:
    values = {
        name: _reversed(field.children[name], before.get(name), after.get(name), now.get(name), (*path, name), entry)
        for name in now | before | after
        if name in field.children
    }
    return {name: value for name, value in values.items() if value is not None}


def _reversed_list(
    item: Field, before: list[Any], after: list[Any], now: list[Any], path: Path, owner: Any
) -> list[Any]:
    """Each entry is keyed by its place in `after`. An entry that was not there has a key past the end."""
    earlier = _keyed(before, after, first_new_key=len(after))
    present = _keyed(now, after, first_new_key=len(after) + len(before))
    added_since = [entry for key, entry in present.items() if key >= len(after)]
    values = dict(present)
    for key, entry in enumerate(after):
        values[key] = _reversed(item, earlier.get(key), entry, present.get(key), (*path, key), entry)

    order, earlier_order = list(present), [key for key in earlier if key < len(after) and key in present]
    if earlier_order != sorted(earlier_order):
        places = [at for at, key in enumerate(order) if key in earlier]
        if [order[at] for at in places] != sorted(earlier_order):
            raise _ChangedSince(path, owner)
        for at, key in zip(places, earlier_order, strict=True):
            order[at] = key

    place = 0
    for key, entry in earlier.items():
        if key >= len(after):  # The change removed this entry, so it goes back behind its old neighbour.
            if entry in added_since:
                raise _ChangedSince((*path, key), entry)
            order.insert(place, key)
            values[key] = entry
        if key in order:
            place = order.index(key) + 1
    return [values[key] for key in order if values[key] is not None]


def _keyed(entries: list[Any], after: list[Any], first_new_key: int) -> dict[int, Any]:
    places = paired(after, entries)
    return {first_new_key + at if place is None else place: entries[at] for at, place in enumerate(places)}

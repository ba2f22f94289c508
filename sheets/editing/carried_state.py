"""Keeps an edit from reloading, repairing or restoring anything."""

from collections.abc import Collection
from typing import Any

from sheets.core.entries import fresh_id, usual_ids, without_id
from sheets.core.fields import ENTRY_ID, Field
from sheets.core.paths import Record
from sheets.core.schemas import schema_of
from sheets.engine.campaign import Campaign
from sheets.engine.state import stored_gauges
from sheets.library.clip_sizes import has_other_loads
from sheets.library.merging.entry_pairs import paired
from sheets.library.records import clean_record


def with_state_carried_over(before: Record, after: Record, campaign: Campaign) -> Record:
    """The edited record, clean. A new entry never takes over the id, and so the state, of an earlier one."""
    state_keys = stored_gauges(before.get("state", {}))
    told_apart: Record = _told_apart(schema_of(before["kind"]), before, clean_record(after), state_keys)
    if not has_other_loads(before, told_apart):
        return told_apart
    from sheets.systems.battle.carried_loads import with_loads_carried_over  # Few edits need the code of play.

    return with_loads_carried_over(before, told_apart, campaign)


def _told_apart(field: Field, old: Any, new: Any, state_keys: Collection[str]) -> Any:
    if old == new or type(old) is not type(new) or field.is_opaque:
        return new
    if field.type == "object":
        return {name: _told_apart(field.children[name], old.get(name), each, state_keys) for name, each in new.items()}
    if field.type != "array" or not field.item.has_identity:
        return new
    old_ids, new_ids = ({each[ENTRY_ID] for each in side} for side in (old, new))
    gone = [each for each in old if each[ENTRY_ID] not in new_ids]
    come = [each for each in new if each[ENTRY_ID] not in old_ids]
    unnamed = usual_ids([{name: each.schema.get("default") for name, each in field.item.children.items()}])[0]
    ids = {}
    for entry, place in zip(come, paired([*map(without_id, gone)], [*map(without_id, come)]), strict=True):
        if place is not None:
            ids[entry[ENTRY_ID]] = gone[place][ENTRY_ID]
        elif usual_ids([entry])[0] == unnamed or any(f" {entry[ENTRY_ID]} " in f"{key} " for key in state_keys):
            ids[entry[ENTRY_ID]] = fresh_id()
    return [each | {ENTRY_ID: ids.get(each[ENTRY_ID], each[ENTRY_ID])} for each in new]

"""Format 3 has built-in entries whose ids were free in format 2. Homebrew that had one gets another, as do its picks.

This comes before cleaning, which would take such a pick for the built-in entry.
"""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from sheets.core.built_ins import built_in
from sheets.core.fields import Field
from sheets.core.paths import Record
from sheets.core.words import squash

KINDS_WITH_TAKEN_IDS = ("item", "condition")
_NEW_GEAR = ("combat_stim", "frag_grenade", "healing_stim", "incendiary_grenade", "stun_grenade", "wake_up_stim")
_NEW_CONDITIONS = ("destructive_smite",)


@cache
def _taken(kind: str) -> frozenset[str]:
    if kind == "item":
        entries = [*built_in("magic_items").values(), *(built_in("gear")[each] for each in _NEW_GEAR)]
    else:
        entries = [built_in("conditions")[each] for each in _NEW_CONDITIONS]
    return frozenset(squash(each[key]) for each in entries for key in ("id", "name"))


def free_id(kind: str, old_id: Any) -> Any:
    """An id that is made from a name has no underscore, so no other record is likely to have the new one."""
    is_taken = kind in KINDS_WITH_TAKEN_IDS and isinstance(old_id, str) and squash(old_id) in _taken(kind)
    return f"{old_id}_homebrew" if is_taken else old_id


def with_free_ids(kind: str, schema: Field, raw: Record) -> Record:
    """Takes a record as format 2 wrote it. Whatever is malformed in it is left for cleaning to name."""
    record: Record = with_picks_renamed(schema, raw, free_id)
    if "id" in raw:
        record["id"] = free_id(kind, raw["id"])
    if isinstance(ancestry := raw.get("ancestry"), dict) and "of" in ancestry:
        record["ancestry"] = ancestry | {"of": free_id(kind, ancestry["of"])}
    return record


def with_free_pick(entry: Mapping[str, Any]) -> Mapping[str, Any]:
    """Takes an item that an old log says was gained or lost."""
    return {**entry, "ref": free_id("item", entry["ref"])} if "ref" in entry else entry


def with_picks_renamed(field: Field, raw: Any, new_id: Callable[[str, Any], Any]) -> Any:
    """`new_id` is given a kind that a pick may refer to, and the id that the pick has."""
    if field.referred_kinds.isdisjoint(KINDS_WITH_TAKEN_IDS):
        return dict(raw) if isinstance(raw, dict) else raw
    if isinstance(raw, list) and field.type == "array":
        return [with_picks_renamed(field.item, each, new_id) for each in raw]
    if isinstance(raw, dict):
        children = field.children
        return {
            key: with_picks_renamed(children[key], each, new_id) if key in children else each
            for key, each in raw.items()
        }
    if field.shorthand:
        return with_picks_renamed(field.children[field.shorthand], raw, new_id)
    for kind in field.refers:
        raw = new_id(kind, raw)
    return raw

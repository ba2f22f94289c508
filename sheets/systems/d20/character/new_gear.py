"""Where something that is bought or found goes in a character's gear."""

from collections.abc import Mapping
from typing import Any

from sheets.core.entries import numbered
from sheets.engine.gains import Gain
from sheets.systems.d20.records import Item

_CHOICES = ("ref", "name", "enhancement", "spell", "caster_level")


def gain_of(character: Mapping[str, Any], item: Item, choices: Mapping[str, Any], count: int) -> Gain:
    """The item joins an entry that is the same thing, unless it has charges or daily uses of its own."""
    wanted = {"ref": item["id"], **choices}
    alike = (each for each in character["gear"] if all(each.get(name) == wanted.get(name) for name in _CHOICES))
    if item.get("spent") in (None, "used_up") and (held := next(alike, None)):
        return Gain("gear", count, {"id": held["id"]})
    # What a discarded wand had spent may still be stored under its id, and must not pass to this one.
    spent = (name.partition("item ")[2] for name in character.get("state", {}).get("spent", ()))
    [unused_id] = numbered([item["id"]], [*(each["id"] for each in character["gear"]), *spent])
    return Gain("gear", count, wanted | {"id": unused_id})

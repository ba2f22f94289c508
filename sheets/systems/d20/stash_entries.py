"""Looks up the picks and designs in a party's stash, as a character's sheet does with that character's own."""

from collections.abc import Mapping
from typing import Any

from sheets.core.paths import Record
from sheets.engine.builder import Builder
from sheets.systems.d20.character import item_sizes
from sheets.systems.d20.character.build import with_pick
from sheets.systems.d20.compendium.entries import picked
from sheets.systems.d20.compendium.qualities import is_armor
from sheets.systems.d20.compendium.wares import ware_of

_SIZE = "medium"


def filled_in(party: Mapping[str, Any], out: Builder) -> Record:
    """Gives the party's d20 lists, each entry filled in from its pick or design. A missing one is a problem."""
    lists = {
        name: [with_pick(name, each, _pick_of(name, at, each, out)) for at, each in enumerate(party[name])]
        for name in ("melee_weapons", "armor", "gear")
    }
    guns = []
    for at, gun in enumerate(party["firearms"]):
        design = out.linked(gun["firearm"], f"firearms.{at}.firearm", "firearm")
        guns.append({"attachments": design["attachments"], **gun} if design else gun)
    return lists | {"firearms": guns}


def _pick_of(name: str, at: int, entry: Mapping[str, Any], out: Builder) -> Mapping[str, Any]:
    if not (item := picked("item", entry.get("ref"), f"{name}.{at}.ref", out)):
        return {}
    if name == "gear":
        return item_sizes.as_gear(item, _SIZE) | {"name": ware_of(item, entry, out.campaign).name}
    if name == "melee_weapons" and item["category"] == "weapon":
        return item_sizes.as_weapon(item, _SIZE)
    if name == "armor" and is_armor(item):
        return item_sizes.as_armor(item, _SIZE)
    out.error(f"{name}.{at}.ref", f"{item['name']} does not belong in this list. List it elsewhere.")
    return {}

"""Reads the name of what a character has found, such as "+1 longsword", and says where it goes."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from sheets.core.errors import Refusal
from sheets.core.words import counted, listed, squash
from sheets.engine.campaign import Campaign
from sheets.engine.gains import Gain
from sheets.systems.battle.rewards import Find, as_gear
from sheets.systems.d20.character.new_gear import gain_of
from sheets.systems.d20.compendium.entries import entry_of, is_magic_hidden, offered
from sheets.systems.d20.compendium.qualities import MOST_ENHANCEMENT, Quality, is_armor, read_quality
from sheets.systems.d20.compendium.wares import Ware, is_ammunition, prices_by_grade, ware_of
from sheets.systems.d20.records import Item

_HOLDER_OF_A_SPELL = re.compile(r"(.+?) of (.+?)(?:[ ,(]+(?:cl|caster level) *(\d{1,2})\w*\)?)?", re.IGNORECASE)
_CHARGES_LEFT = re.compile(r"[ ,;(]*(\d{1,3}) charges?(?: left| remaining)?[ ,;)]*", re.IGNORECASE)
_SIZE_OF_A_PACK = re.compile(r" \(\d+\)$")
_SHORT_NAMES = {"bolts_crossbow": ("bolts",), "bolts_repeating": ("repeating bolts",)}


def find_named(character: Mapping[str, Any], campaign: Campaign, text: str, quantity: int) -> Find:
    """One weapon or suit goes where it can be used, and anything else into the gear."""
    all_items = list(offered("item", campaign))
    # A plain homebrew "Potion" or "Ring of protection" must not stand in the way of one with a spell or a grade.
    items, graded = _by_name(all_items), _by_name(each for each in all_items if each["grades"])
    holders = _by_name(each for each in all_items if "holds" in each)
    designs = filter(None, map(campaign.find, campaign.list_ids(["firearm"])))
    guns = {name: gun for gun in designs for name in _names_of(gun)}
    # The whole text comes first, since "Masterwork manacles" is an item's own name.
    for name, quality in [(text, Quality()), read_quality(text)]:
        item = (graded.get(squash(name)) if quality.enhancement else None) or items.get(squash(name))
        gun = guns.get(squash(name))
        if item and item["category"] == "gear":
            if quality.is_ordinary or (item["grades"] and quality == Quality(quality.enhancement)):
                return _gear(character, campaign, item, _grade(item, quality.enhancement), quantity)
        elif (arm := item or gun) and not (quality.enhancement and is_magic_hidden(campaign)):
            return _arms(character, arm, quality, quantity)
    return _stored_spell(character, campaign, holders, text, quantity) or as_gear(text, quantity)


def weapon_named(text: str, campaign: Campaign) -> dict[str, Any] | None:
    """Gives the entry for a weapon of the compendium, with the quality that the text names."""
    weapons = _by_name(offered("item", campaign, lambda each: each.get("category") == "weapon"))
    for name, quality in [(text, Quality()), read_quality(text)]:
        if (weapon := weapons.get(squash(name))) and quality.enhancement <= MOST_ENHANCEMENT:
            return {"ref": weapon["id"], **quality.fields}
    return None


def gear_named(text: str, quantity: int, campaign: Campaign) -> dict[str, Any] | None:
    """Gives the entry for the item that a stat block's words name, such as "wand of sleep (12 charges)".

    It gives None where an entry of gear would be wrong, since gear has no field for the quality of a weapon or a suit.
    """
    if pack := _ammunition_named(text, campaign):  # A block counts arrows, where gear counts packs.
        packs = math.ceil(quantity / pack["rounds"])
        return {"ref": pack["id"], "quantity": packs, "used": packs * pack["rounds"] - quantity}
    charges = _CHARGES_LEFT.search(text)
    try:
        gain, _ = find_named({"gear": []}, campaign, _CHARGES_LEFT.sub(" ", text).strip(), 1)
    except Refusal:
        return None
    entry = {name: value for name, value in gain.entry.items() if name not in ("id", "worn")}
    item = entry_of("item", entry.get("ref"), campaign)
    if not item or is_ammunition(item) or (item["category"] != "gear" and set(entry) != {"ref"}):
        return None
    if not charges:
        return entry | {"quantity": quantity}
    is_a_count_of_its_charges = item.get("spent") == "charges" and quantity == 1 and int(charges[1]) <= item["uses"]
    return entry | {"used": item["uses"] - int(charges[1])} if is_a_count_of_its_charges else None


def _ammunition_named(text: str, campaign: Campaign) -> Item | None:
    """Such as "crossbow bolts", "bolts" or "arrow". The bare word "bullets" could mean those of any gun."""
    for item in filter(is_ammunition, offered("item", campaign, lambda each: bool(each.get("ammunition")))):
        names = [_SIZE_OF_A_PACK.sub("", item["name"]), *_SHORT_NAMES.get(item["id"], ())]
        if squash(text).removesuffix("s") in (squash(each).removesuffix("s") for each in names):
            pack: Item = item
            return pack
    return None


def consumable_named(text: str, campaign: Campaign) -> Ware | None:
    """Gives the item that the words name, if one use is the end of it."""
    entry = gear_named(text, 1, campaign) or {}
    item = entry_of("item", entry.get("ref"), campaign)
    if not item or item.get("spent") != "used_up":
        return None
    ware = ware_of(item, entry, campaign)
    return ware if ware.exists else None


def _names_of(entry: Mapping[str, Any]) -> Iterator[str]:
    """A name such as "Heal, Mass" is also said the other way round."""
    yield from map(squash, (entry["id"], entry["name"], " ".join(reversed(entry["name"].split(", ")))))


def _by_name(entries: Iterable[Any]) -> dict[str, Any]:
    """Of two entries with one name, the first counts."""
    return {name: each for each in reversed(list(entries)) for name in _names_of(each)}


def _grade(item: Item, enhancement: int) -> dict[str, int]:
    if not (grades := prices_by_grade(item)):
        return {}
    if enhancement and enhancement not in grades:
        known = listed((f"+{each}" for each in grades), "or")
        raise Refusal(f"There is no {item['name']} +{enhancement}. It comes as {known}.")
    return {"enhancement": enhancement or min(grades)}


def _times(quantity: int) -> str:
    return f" ×{quantity}" if quantity > 1 else ""


def _gear(character: Mapping[str, Any], campaign: Campaign, item: Item, choices: Mapping[str, Any], count: int) -> Find:
    is_in_packs = item["ammunition"] and item["rounds"] > 1
    amount = f", {counted(count, 'pack')} of {item['rounds']}," if is_in_packs else _times(count)
    return gain_of(character, item, choices, count), ware_of(item, choices, campaign).name + amount


def _arms(character: Mapping[str, Any], arm: Any, quality: Quality, quantity: int) -> Find:
    quality.check(arm)
    called = quality.naming(arm["name"])
    if arm["kind"] == "firearm":
        one = Gain("firearms", 1, {"firearm": arm["id"], **quality.fields}), called
        return one if quantity == 1 else as_gear(called, quantity)
    if quantity > 1:
        named = {} if quality.is_ordinary else {"name": called}
        return gain_of(character, arm, named, quantity), called + _times(quantity)
    entry = {"ref": arm["id"], **quality.fields}
    return Gain("armor", 1, entry | {"worn": False}) if is_armor(arm) else Gain("melee_weapons", 1, entry), called


def _stored_spell(
    character: Mapping[str, Any], campaign: Campaign, holders: Mapping[str, Item], text: str, quantity: int
) -> Find | None:
    parts = _HOLDER_OF_A_SPELL.fullmatch(text)
    item = parts and (holders.get(squash(parts[1])) or holders.get(squash(parts[1]).removesuffix("s")))
    if not (parts and item and (spell := _by_name(offered("spell", campaign)).get(squash(parts[2])))):
        return None
    choices = {"spell": spell["id"]} | ({"caster_level": int(parts[3])} if parts[3] else {})
    stored = ware_of(item, choices, campaign).stored
    assert stored
    if stored.is_too_high_for(item):
        raise Refusal(stored.why_too_high_for(item))
    if parts[3] and int(parts[3]) < stored.least_caster_level:
        raise Refusal(f"{spell['name']} needs caster level {stored.least_caster_level} or more.")
    return _gear(character, campaign, item, choices, quantity)

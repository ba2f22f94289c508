"""What a gun, a weapon, armor or gear is called and what it costs. Each entry is as a stash lists it."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from sheets.core.numbers import as_exact
from sheets.core.words import counted
from sheets.engine.campaign import Campaign
from sheets.systems.battle.shelves import Description, HolderRecord
from sheets.systems.d20.character import item_sizes
from sheets.systems.d20.compendium.entries import entry_of
from sheets.systems.d20.compendium.qualities import Quality, read_quality
from sheets.systems.d20.compendium.wares import is_ammunition, ware_of
from sheets.systems.d20.firearms.own_gun import own_guns
from sheets.systems.d20.powers.ability_facts import is_automated
from sheets.systems.d20.records import Item


def gun(entry: Mapping[str, Any], _holder: HolderRecord, campaign: Campaign) -> Description:
    quality = Quality.of(entry)
    if not (own := own_guns([entry], campaign).get(0)):
        return Description(quality.naming(entry.get("name", entry["firearm"])), "its design is missing")
    clip = int(own.sheet.number("clip"))
    rounds = f"{min(entry.get('rounds_left', clip), clip):,}/{clip:,} rounds"
    attachments = (each["name"] for each in map(campaign.find, own.record["attachments"]) if each)
    price = own.sheet.number("price").amount + quality.extra_price({}) if own.design["price"] else 0
    return Description(quality.naming(own.record["name"]), ", ".join([rounds, *attachments]), Fraction(price))


def weapon_or_armor(entry: Mapping[str, Any], holder: HolderRecord, campaign: Campaign) -> Description:
    item, quality = entry_of("item", entry.get("ref"), campaign), Quality.of(entry)
    name = quality.naming(entry.get("name") or (item["name"] if item else entry["ref"]))
    typed = entry.get("damage") or (f"AC {entry['bonus']:+}" if "bonus" in entry else "")
    return Description(name, typed, _price_of_arms(item, quality, holder, campaign) if item else Fraction(0))


def gear(entry: Mapping[str, Any], holder: HolderRecord, campaign: Campaign) -> Description:
    notes = entry["notes"][:40]
    if not (item := entry_of("item", entry.get("ref"), campaign)):
        return Description(entry.get("name") or entry["ref"], notes)
    ware = ware_of(item, entry, campaign)
    name, holds = entry.get("name") or ware.name, amount_in(item)
    if item["category"] != "gear":  # Several weapons that were found together say their quality in their name.
        return Description(name, notes, _price_of_arms(item, read_quality(name)[1], holder, campaign), is_plain=False)
    left, amount = max(entry["quantity"] * holds - entry["used"], 0), ""
    if has_uses_of_its_own(item):
        amount = f"{counted(left, 'use' if item['spent'] == 'daily' else 'charge')} left"
    elif holds > 1:
        amount = counted(left, "round")
    does_something = ware.stored or item["effects"] or item["traits"] or is_automated(item.get("ability"))
    return Description(
        name,
        ", ".join(filter(None, [amount, notes])),
        ware.price if ware.exists else Fraction(0),
        holds,
        stacks=not has_uses_of_its_own(item),
        keeps_its_price=item.get("spent") == "daily",
        is_plain=not (does_something or "spent" in item or "worn_on" in item or is_ammunition(item)),
    )


def has_uses_of_its_own(item: Item) -> bool:
    return item.get("spent") not in (None, "used_up")


def amount_in(item: Item | None) -> int:
    """Counts the rounds in a pack, or the charges or daily uses of an item. Anything else counts as one."""
    if item and is_ammunition(item):
        return item["rounds"]
    return item["uses"] if item and has_uses_of_its_own(item) else 1


def _price_of_arms(item: Item, quality: Quality, holder: HolderRecord, campaign: Campaign) -> Fraction:
    """As in the shop, the price goes by the holder's size."""
    species = entry_of("species", holder.get("species_ref"), campaign)
    size = holder.get("size") or (species["size"] if species else "medium")
    return as_exact(item_sizes.price_for(item, size)) + quality.extra_price(item)

"""What a character pays for a thing."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from sheets.core.numbers import as_exact
from sheets.engine.campaign import Campaign
from sheets.systems.d20.character import item_sizes
from sheets.systems.d20.character.build import build_of
from sheets.systems.d20.compendium.wares import ware_of
from sheets.systems.d20.records import Character


def price_of(character: Character, ware: Any, campaign: Campaign, choices: Mapping[str, Any]) -> Fraction:
    """An item is made for the character's size, and a gun comes with its design's attachments."""
    if ware["kind"] == "item" and ware["category"] == "gear":
        chosen = ware_of(ware, choices, campaign)
        return chosen.price if chosen.exists else Fraction(0)
    if ware["kind"] == "item":
        return as_exact(item_sizes.price_for(ware, build_of(character, campaign).size))
    parts = [ware, *filter(None, map(campaign.find, ware.get("attachments", ())))]
    return sum((as_exact(each.get("price", 0)) for each in parts), Fraction(0))

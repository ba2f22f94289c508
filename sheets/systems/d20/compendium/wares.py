"""An item with what its owner has chosen for it: a grade, or the spell that it holds."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from sheets.core.numbers import as_exact
from sheets.engine.campaign import Campaign
from sheets.systems.d20.compendium.entries import entry_of
from sheets.systems.d20.compendium.stored_spells import StoredSpell, stored_in
from sheets.systems.d20.records import Item


class Ware(NamedTuple):
    item: Item
    grade: int = 0
    """The grade is 0 for an item that has no grades."""
    stored: StoredSpell | None = None

    @property
    def name(self) -> str:
        if self.stored and "holds" in self.item:
            return f"{self.item['name']} of {self.stored.spell['name']}"
        return self.item["name"] + (f" +{self.grade}" if self.grade else "")

    @property
    def exists(self) -> bool:
        """Says whether such a thing can be made."""
        if "holds" in self.item:
            return self.stored is not None and not self.stored.is_too_high_for(self.item)
        return not self.item["grades"] or self.grade in prices_by_grade(self.item)

    @property
    def price(self) -> Fraction:
        if self.stored and "holds" in self.item:
            return self.stored.price_in(self.item)
        return as_exact(prices_by_grade(self.item).get(self.grade, self.item["price"]))


def is_ammunition(item: Item) -> bool:
    return item["category"] == "gear" and bool(item["ammunition"])


def prices_by_grade(item: Item) -> dict[int, float]:
    return dict(sorted((each["enhancement"], each["price"]) for each in item["grades"]))


def ware_of(item: Item, entry: Mapping[str, Any], campaign: Campaign) -> Ware:
    """`entry` is one of a character's gear. If it gives no grade, the ware is of the lowest."""
    grade = entry.get("enhancement") or min(prices_by_grade(item)) if item["grades"] else 0
    spell = entry_of("spell", entry.get("spell") if "holds" in item else item.get("spell"), campaign)
    caster_level = entry.get("caster_level", item.get("caster_level"))
    return Ware(item, grade, stored_in(item, spell, caster_level) if spell else None)

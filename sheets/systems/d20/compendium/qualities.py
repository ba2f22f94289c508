"""What makes a weapon, a gun or armor better than an ordinary one: its name for that, and its price."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from sheets.core.errors import Refusal
from sheets.core.schemas import schema_of
from sheets.core.words import squash
from sheets.systems.d20.attacks.weapon_properties import BANE, PROPERTIES, Properties, fault_in

MOST_ENHANCEMENT = 5
_WEAPON_PRICES, _ARMOR_PRICES = (300, 2000), (150, 1000)
"""Each pair has the price of masterwork, and the price that the square of the bonus multiplies."""
_PLUS = re.compile(r"\+ *(\d{1,3})(?!\d)")
_MASTERWORK = re.compile(r"\b(masterwork|mwk|mw)\b", re.IGNORECASE)
_LONGEST_FIRST = sorted((each.replace("_", "[ -]") for each in PROPERTIES), key=len, reverse=True)
_PROPERTY = re.compile(rf"(?:\bof )?\b({'|'.join(_LONGEST_FIRST)})\b", re.IGNORECASE)
_BANES = [
    re.compile(each, re.IGNORECASE)
    for each in (r"\bbane \(([^)]+)\)", r"\b(\w+ \w+)[ -]bane\b", r"\b(\w+?)[ -]?bane\b", r"\bbane of (\w+)")
]


def is_armor(item_or_gun: Mapping[str, Any]) -> bool:
    """A shield counts too."""
    return item_or_gun.get("category") in ("armor", "shield")


@dataclass(frozen=True)
class Quality:
    enhancement: int = 0
    is_masterwork: bool = False
    properties: Properties = field(default_factory=Properties)

    @classmethod
    def of(cls, entry: Mapping[str, Any]) -> "Quality":
        return cls(entry["enhancement"], entry["masterwork"], Properties.of(entry))

    @property
    def is_ordinary(self) -> bool:
        return self == Quality()

    @property
    def fields(self) -> dict[str, Any]:
        """These fields go in an entry of a character's weapons, guns or armor."""
        magic = {"properties": list(self.properties.keys), "bane_of": self.properties.bane_of}
        fields = {"masterwork": True, "enhancement": self.enhancement} | {k: v for k, v in magic.items() if v}
        return {} if self.is_ordinary else fields

    def naming(self, name: str) -> str:
        if self.enhancement:
            name += f" +{self.enhancement}"
        elif self.is_masterwork:
            name += ", masterwork"
        return ", ".join([name, *self.properties.names])

    def extra_price(self, arm: Mapping[str, Any]) -> int:
        """`arm` is an item or a gun. Each end of a double weapon is paid for."""
        masterwork, magic = _ARMOR_PRICES if is_armor(arm) else _WEAPON_PRICES
        ends = 2 if "other_end" in arm else 1
        return 0 if self.is_ordinary else ends * (masterwork + magic * (self.enhancement + self.properties.bonus) ** 2)

    def check(self, arm: Mapping[str, Any]) -> None:
        if self.enhancement > MOST_ENHANCEMENT:
            raise Refusal(f"There is no {arm['name']} +{self.enhancement}. The most is +{MOST_ENHANCEMENT}.")
        if self.properties.keys and is_armor(arm):
            raise Refusal(f"Only a weapon can be {self.properties.names[0]}.")
        if fault := fault_in(self.properties, self.enhancement, arm):
            raise Refusal(f"{arm['name']}: {fault}")


def read_quality(text: str) -> tuple[str, Quality]:
    """Gives the rest of the text, and the quality. A weapon with a property is +1 unless the text says more."""
    plus = _PLUS.search(text)
    rest, masterworks = _MASTERWORK.subn(" ", _PLUS.sub(" ", text, count=1))
    rest, foe = _without_the_foe(rest)
    keys = tuple(dict.fromkeys(re.sub("[ -]", "_", each.casefold()) for each in _PROPERTY.findall(rest)))
    enhancement = int(plus[1]) if plus else min(len(keys), 1)
    name = re.sub(r"^[\s,()]+|[\s,()]+$", "", _PROPERTY.sub(" ", rest))
    return name, Quality(enhancement, bool(masterworks), Properties(keys, foe))


def _without_the_foe(text: str) -> tuple[str, str]:
    """Cuts "undead bane", "dragonbane" or "bane (giants)" down to "bane", and gives the foe too."""
    foes = schema_of("character").children["melee_weapons"].item.children["bane_of"].spellings
    for found in filter(None, (each.search(text) for each in _BANES)):
        if foe := foes.get(squash(found[1])) or foes.get(squash(found[1]).removesuffix("s")):
            return text.replace(found[0], BANE), foe
    return text, ""

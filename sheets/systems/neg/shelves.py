"""Where a Neg character keeps what can change hands."""

from collections.abc import Mapping
from typing import Any

from sheets.core.paths import Record
from sheets.engine.campaign import Campaign
from sheets.systems.battle.shelves import Description, HolderRecord, OneSuit, PlainGear, Shelf, Sort


def describe_weapon(entry: Mapping[str, Any], _holder: HolderRecord, _campaign: Campaign) -> Description:
    return Description(entry["name"], entry["damage"])


def describe_armor(entry: Mapping[str, Any], _holder: HolderRecord, _campaign: Campaign) -> Description:
    return Description(entry["name"], f"physical {entry['armor']['physical']}, energy {entry['armor']['energy']}")


class _Weapons(Shelf):
    def entries(self, holder: HolderRecord, campaign: Campaign) -> list[Record]:
        """A psychic attack cannot be handed over, so it is left out."""
        return [self.sort.cleaned(each) for each in holder[self.field] if not each.get("psychic")]


SHELVES = (
    _Weapons(Sort.NEG_WEAPON, "weapons", describe_weapon),
    OneSuit(Sort.NEG_ARMOR, "armor_name", describe_armor, ("armor_defense", "armor")),
    PlainGear(Sort.GEAR, "gear"),
)

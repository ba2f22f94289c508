"""Where a Heresies character keeps what can change hands."""

from collections.abc import Mapping
from typing import Any

from sheets.core.fields import ENTRY_ID
from sheets.core.paths import Record
from sheets.engine.campaign import Campaign
from sheets.systems.battle.shelves import Description, HolderRecord, OneSuit, PlainGear, Shelf, Sort, with_value_stored
from sheets.systems.heresies.view import key_of_ammo

_EMPTY = "empty"


def describe_weapon(entry: Mapping[str, Any], _holder: HolderRecord, _campaign: Campaign) -> Description:
    ammo = f", ammo {entry.get('ammo_left', entry['ammo_die'])}" if "ammo_die" in entry else ""
    return Description(entry["name"], entry["damage"] + ammo)


def describe_armor(entry: Mapping[str, Any], _holder: HolderRecord, _campaign: Campaign) -> Description:
    return Description(entry["name"], f"AC {entry['armor_bonus']:+}")


class _Weapons(Shelf):
    def entries(self, holder: HolderRecord, campaign: Campaign) -> list[Record]:
        found = []
        for weapon in holder[self.field]:
            sides = holder.get("state", {}).get(key_of_ammo(weapon))
            found.append(self.sort.cleaned(weapon | {"ammo_left": _EMPTY if sides == 0 else sides and f"d{sides}"}))
        return found

    def without(self, holder: Record, entry_id: str, campaign: Campaign) -> Record:
        return with_value_stored(super().without(holder, entry_id, campaign), key_of_ammo({ENTRY_ID: entry_id}), None)

    def with_entry(self, holder: Record, entry: Record, campaign: Campaign) -> Record:
        die = entry.get("ammo_left")
        sides = 0 if die == _EMPTY else die and int(die[1:])
        return with_value_stored(super().with_entry(holder, entry, campaign), key_of_ammo(entry), sides)


SHELVES = (
    _Weapons(Sort.HERESIES_WEAPON, "weapons", describe_weapon),
    OneSuit(Sort.HERESIES_ARMOR, "armor_name", describe_armor, ("armor_bonus",)),
    PlainGear(Sort.GEAR, "gear"),
)

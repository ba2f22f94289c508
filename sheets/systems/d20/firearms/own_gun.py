"""The gun that an entry of `firearms` stands for: its design, with what its holder has changed."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, cast

from sheets.core.errors import Refusal
from sheets.core.sheet import Sheet
from sheets.engine.campaign import Campaign
from sheets.systems.d20.records import Firearm


class OwnGun(NamedTuple):
    entry: Mapping[str, Any]
    design: Firearm
    record: Firearm
    """The design, with this gun's name and attachments."""
    sheet: Sheet

    @property
    def is_pistol(self) -> bool:
        return self.design["type"] == "pistol"

    @property
    def grip(self) -> str:
        return str(self.entry.get("grip", "one_handed" if self.is_pistol else "two_handed"))

    @property
    def is_off_hand_pistol(self) -> bool:
        return self.is_pistol and self.grip == "off_hand"


def own_guns(entries: Sequence[Mapping[str, Any]], campaign: Campaign) -> dict[int, OwnGun]:
    """Gives each gun by its index in the list. A gun whose design is missing or cannot be read is left out."""
    guns = {}
    for at, entry in enumerate(entries):
        try:
            design = campaign.find(entry["firearm"])
        except Refusal:
            continue
        if design and design["kind"] == "firearm":
            changes = {name: entry[name] for name in ("name", "attachments") if name in entry}
            sheet = campaign.sheet_of_variant(design, changes)
            guns[at] = OwnGun(entry, cast(Firearm, design), cast(Firearm, design | changes), sheet)
    return guns

"""Two pistols fight as two weapons, unless their holder says otherwise."""

from typing import Any

from sheets.core.fields import ENTRY_ID
from sheets.core.paths import with_value
from sheets.engine.campaign import Campaign
from sheets.systems.d20.firearms.own_gun import OwnGun, own_guns


def with_pistols_paired(before: Any, after: Any, campaign: Campaign) -> Any:
    """A pistol that joins another goes in the off hand, and leaves that hand when its partner goes."""
    if before["firearms"] == after["firearms"]:
        return after
    earlier, pistols = (_pistols_of(each, campaign) for each in (before, after))
    earlier_ids = {each.entry[ENTRY_ID] for each in earlier.values()}
    in_one_hand = [at for at, each in pistols.items() if each.grip == "one_handed"]
    in_off_hand = [at for at, each in pistols.items() if each.is_off_hand_pistol]
    if len(in_one_hand) == 2 and not in_off_hand and not _has_a_weapon_in_the_off_hand(after):
        new = [at for at in in_one_hand if pistols[at].entry[ENTRY_ID] not in earlier_ids]
        if new and "grip" not in pistols[new[-1]].entry:
            return with_value(after, ("firearms", new[-1], "grip"), "off_hand")
    if len(earlier) > len(pistols) == len(in_off_hand) == 1:
        return with_value(after, ("firearms", in_off_hand[0], "grip"), None)
    return after


def unpaired_pistol(holder: Any, campaign: Campaign) -> int | None:
    """The place of a second pistol, if the off hand is free and nobody has said how that pistol is held."""
    pistols = _pistols_of(holder, campaign)
    if _has_a_weapon_in_the_off_hand(holder) or any(each.is_off_hand_pistol for each in pistols.values()):
        return None
    return next((at for at in list(pistols)[1:2] if "grip" not in pistols[at].entry), None)


def _pistols_of(holder: Any, campaign: Campaign) -> dict[int, OwnGun]:
    return {at: each for at, each in own_guns(holder["firearms"], campaign).items() if each.is_pistol}


def _has_a_weapon_in_the_off_hand(holder: Any) -> bool:
    return any(each.get("grip") == "off_hand" for each in holder.get("melee_weapons", ()))

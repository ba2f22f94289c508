"""Tells which of a record's numbers moved when it was upgraded from format 1, and why."""

from dataclasses import replace

from sheets.core.paths import Record
from sheets.core.words import listed
from sheets.engine.campaign import Campaign
from sheets.systems.d20.character.corrections import CORRECTIONS

_STACKING = "racial, synergy and circumstance bonuses now stack"
_STAND_IN = "a bonus typed in its place is turned off"
_HOLDERS_OF_BONUSES = ("bonuses", "custom_skills", "melee_weapons", "firearms")


def moved_numbers(old: Record, new: Record, campaign: Campaign) -> list[str]:
    """`old` is the record as format 1 stored it, with its defaults filled in."""

    def figures(record: Record, *corrections_left_out: str) -> dict[str, str]:
        then = campaign.around(campaign.find)
        then.corrections_left_out = frozenset(corrections_left_out)
        if _STACKING in corrections_left_out:
            then.catalog = replace(then.catalog, stacking=replace(then.catalog.stacking, types_that_add={"dodge"}))
        return {key: stat.figure for key, stat in then.derive(record).stats.items()}

    reasons, sheet = (*CORRECTIONS, _STACKING), campaign.derive(new)
    before = figures(old, *reasons)
    is_new = ("run_speed", "ac_against_melee", "ac_against_ranged", "two_weapons.main", "two_weapons.off")
    moved = [
        stat for key, stat in sheet.stats.items() if key not in is_new and before.get(key, stat.figure) != stat.figure
    ]
    if not moved:
        return []
    without = {reason: figures(new, reason) for reason in reasons}
    without[_STAND_IN] = figures(new | {name: old[name] for name in _HOLDERS_OF_BONUSES if name in old})
    return [
        f"{new['name']}: {stat.title} {before[stat.key]}→{stat.figure}, as {listed(why) or 'its rules were corrected'}."
        for stat in moved
        for why in [[reason for reason, other in without.items() if other.get(stat.key) != stat.figure]]
    ]

"""A remembering fleet's craft in play: how each stands, and what an action leaves on the fleet's record."""

from collections.abc import Iterable

from sheets.core.paths import Record
from sheets.core.words import in_sentence
from sheets.engine.campaign import Campaign
from sheets.engine.craft import Craft, EntryChange, with_entries
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.own_state import split_state
from sheets.systems.battle.units import craft_alone

_MOST_STORES_NAMED = 2


def is_lost(craft: Craft, campaign: Campaign) -> bool:
    return bool(craft.entry.get("lost")) or (bool(craft.state) and craft_alone(craft, campaign).is_out)


def standing_of(craft: Craft, campaign: Campaign) -> str:
    """A few words, such as "4/7, drive 14, missiles 2 of 4"."""
    if not craft.state:
        return "lost" if is_lost(craft, campaign) else "whole"
    unit = craft_alone(craft, campaign)
    if unit.is_out:
        return "lost" if unit.is_lost_though_whole else ", ".join(["lost", *unit.statuses])
    stores = [key for key in unit.changed_values if unit.gauges[key].sort == "stores"]
    spent = [f"{in_sentence(unit.gauges[key].title)} {unit.reading(key)}" for key in stores]
    spent = spent if len(spent) <= _MOST_STORES_NAMED else [f"{len(spent)} stores to refill"]
    conditions = [unit.described(each, is_in_a_sentence=True) for each in unit.conditions]
    return ", ".join([unit.vitals, *unit.statuses, *conditions, *spent])


def entry_of(unit: Combatant, craft: Craft) -> Record:
    """What the fleet should now store of this craft.

    A loss is noted, so that a sturdier design does not bring the craft back. Mending the wreck takes the note off.
    """
    now = EntryChange(entry={"state": split_state(unit)[0].as_data(), "lost": unit.is_out})
    entry = now.made_in(craft.entry)
    for change in (each for each in unit.gains if isinstance(each, EntryChange)):
        entry = change.made_in(entry)
    return entry


def changed_fleets(units: Iterable[Combatant], campaign: Campaign) -> list[Record]:
    """The record of each fleet that has something new to remember of these units."""
    changed: dict[str, dict[str, Record]] = {}
    for unit in units:
        if (craft := unit.craft) and (entry := entry_of(unit, craft)) != craft.entry:
            changed.setdefault(craft.fleet, {})[craft.key] = entry
    fleets = filter(None, map(campaign.find, changed))
    return [with_entries(each, campaign.craft_of(each["id"]).values(), changed[each["id"]]) for each in fleets]

"""Who can be given things from a table, without being at it."""

from collections.abc import Mapping
from functools import partial

from sheets.core.paths import Record
from sheets.engine.campaign import Campaign
from sheets.library.sharing.linked_people import companions_of
from sheets.library.stores import HolderStore
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.roster import Holder
from sheets.systems.battle.units import away_from_the_table
from sheets.systems.kinds import KINDS
from sheets.systems.party.members import member_kinds, parties_in


def holders_around_a_battle(campaign: Campaign) -> Mapping[str, Holder[Combatant]]:
    make = partial(away_from_the_table, campaign)
    return {each["id"]: Holder(each["name"], make, each["members"]) for each in parties_in(campaign)}


def holders_around_a_sheet(record: Record, store: HolderStore) -> Mapping[str, Holder[Combatant]]:
    """The parties, every person who is one of a kind, and the record's companions."""
    campaign = store.campaign()
    kinds = [each for each in member_kinds() if not KINDS[each].is_vehicle]
    names = {each["id"]: each["name"] for each in companions_of(record, campaign)}
    names |= {each.id: each.name for each in store.individuals(kinds)}
    people = {key: Holder(name, partial(away_from_the_table, campaign)) for key, name in names.items()}
    return {**holders_around_a_battle(campaign), **people}

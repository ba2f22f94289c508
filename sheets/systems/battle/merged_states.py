"""Makes one state of two that were merged gauge by gauge, since some gauges follow from others."""

from collections.abc import Collection, Mapping

from sheets.core.paths import Record
from sheets.engine.campaign import Campaign
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.units import alone


def agreed_remainders(base: Record, mine: Record, theirs: Record, campaign: Campaign) -> dict[str, int]:
    """For each pool that other gauges spend, what was spent besides. It is left out if the two sides conflict in that.

    So spell slots follow from the spells that either side has cast, and are not merged as a number of their own.
    """
    old, my_own, their_own = (_remainders(_unit_of(each, campaign)) for each in (base, mine, theirs))
    agreed = {}
    for key in my_own.keys() | their_own.keys():
        # A side that has no remainder for the pool, as after a drain, has not changed it.
        before = old.get(key, 0)
        here, there = my_own.get(key, before), their_own.get(key, before)
        if here == before:
            agreed[key] = there
        elif there in (before, here):
            agreed[key] = here
    return agreed


def with_state_settled(
    merged: Record, remainders: Mapping[str, int], disputed: Collection[str], campaign: Campaign
) -> Record:
    """`disputed` has the stored names of the gauges that were in conflict. Each counts as corrected by hand."""
    unit = _unit_of(merged, campaign)
    before = dict(unit.values)
    for key, spent in unit.spent_by_others().items():
        if key in remainders:
            unit.put(key, unit.gauges[key].start - spent - remainders[key])
    unit.settle([key for key, gauge in unit.gauges.items() if (gauge.stored_as or key) in disputed])
    if unit.values == before:
        return merged
    stateless = {name: value for name, value in merged.items() if name != "state"}
    return stateless | {"state": state} if (state := unit.state.as_data()) else stateless


def _remainders(unit: Combatant) -> dict[str, int]:
    """Leaves out a pool that is too small for what the other gauges have spent, since it cannot show a remainder."""
    pools = {key: spent for key, spent in unit.spent_by_others().items() if spent <= unit.gauges[key].start}
    return {key: unit.gauges[key].start - unit.values[key] - spent for key, spent in pools.items()}


def _unit_of(record: Record, campaign: Campaign) -> Combatant:
    return alone(record, campaign.at_rest())[record["id"]]

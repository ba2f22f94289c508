"""Carries what is loaded over an edit, such as a new clip, so that the edit adds no rounds and loses none."""

from dataclasses import replace

from sheets.core.paths import Record
from sheets.engine.campaign import Campaign
from sheets.systems.battle.units import alone


def with_loads_carried_over(before: Record, after: Record, campaign: Campaign) -> Record:
    """Takes two clean versions of a record."""
    unit_class = campaign.catalog.kinds[after["kind"]].rules.unit
    if not (unit_class and before["individual"] and after["individual"]):
        return after
    if all(before[name] == after[name] for name in unit_class.LOADED_FIELDS):
        return after
    old = alone(before, campaign.at_rest())[before["id"]]
    state = old.state
    values, spent = dict(state.values), dict(state.spent)
    for key in old.counted_loads():
        gauge = old.gauges[key]
        values[gauge.stored_as] = state.unclipped(key, gauge)
        values.pop(key, None)
        spent.pop(gauge.released_as, None)
    counted = replace(state, values=values, spent=spent)
    new = alone(after | {"state": counted.as_data()}, campaign.at_rest())[after["id"]]
    new.unload_what_does_not_fit()
    record = {name: value for name, value in after.items() if name != "state"}
    for gain in new.gains:
        record = gain.applied_to(record)
    return record | {"state": data} if (data := new.state.as_data()) else record

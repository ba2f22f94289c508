"""Carries what is loaded over an edit, such as a new clip, so that the edit adds no rounds and loses none."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from sheets.core.paths import Record
from sheets.engine.campaign import Campaign
from sheets.engine.gains import with_gains
from sheets.engine.unit_state import UnitState
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.units import alone


def with_loads_carried_over(before: Record, after: Record, campaign: Campaign) -> Record:
    """Takes two clean versions of an individual."""
    return _refitted(_unit_of(before, campaign), after, campaign)


def refitted_to_new_sizes(before: Record, old_campaign: Campaign, after: Record, campaign: Campaign) -> Record:
    """An individual once a change to that record, or to the designs around it, has perhaps resized a clip.

    A change that also alters the gear, or what is stored for that clip, has counted the rounds itself.
    """
    if before["kind"] != after["kind"] or before.get("gear") != after.get("gear"):
        return after
    old, new = _unit_of(before, old_campaign), _unit_of(after, campaign)
    resized = _resized(old, new)
    old_state, new_state = (UnitState.read(each.get("state", {}), new.TIES) for each in (before, after))
    if not resized or any(
        old_state.part_for(key, new.gauges[key]) != new_state.part_for(key, new.gauges[key]) for key in resized
    ):
        return after
    return _refitted(_unit_of(before | {"state": new_state.as_data()}, old_campaign), after, campaign)


def with_loads_sized_for(record: Record, fittings: Record, campaign: Campaign) -> Record:
    """The individual with the rounds and gear that these fields would leave it. The fields themselves stay its own."""
    old, fitted = _unit_of(record, campaign), record | fittings
    if not _resized(old, _unit_of(fitted, campaign)):
        return record
    return _refitted(old, fitted, campaign) | {name: record[name] for name in fittings}


def with_loads_written_out(record: Record, names: Collection[str], campaign: Campaign) -> Record:
    """Stores how much each of these clips holds, even if it is full."""
    unit = _unit_of(record, campaign)
    keys = [key for key in _capacities(unit) if unit.gauges[key].stored_as in names]
    return record | {"state": _written_out(unit, keys).as_data()} if keys else record


def with_state_following_ids(before: Record, after: Record, campaign: Campaign) -> Record:
    """Takes two versions of a record that differ only in their entries' ids."""
    if "state" not in before:
        return after
    old, new = (_unit_of(each, campaign) for each in (before, after))
    names = {gauge.stored_as: new.gauges[key].stored_as for key, gauge in old.gauges.items()}
    state = UnitState.read(before["state"], old.TIES)
    values, spent = ({names.get(key, key): each for key, each in part.items()} for part in (state.values, state.spent))
    return after | {"state": replace(state, values=values, spent=spent).as_data()}


class GaugeReading(NamedTuple):
    title: str
    figure: str
    """Such as "3 of 6"."""


def gauge_readings(record: Record, campaign: Campaign) -> dict[str, GaugeReading]:
    """How each gauge reads to a user, by the names that it may be stored under."""
    unit, readings = _unit_of(record, campaign), {}
    for key, gauge in unit.gauges.items():
        for name in filter(None, (gauge.stored_as or key, gauge.released_as)):
            readings[name] = GaugeReading(gauge.title, unit.reading(key))
    return readings


def _unit_of(record: Record, campaign: Campaign) -> Combatant:
    return alone(record, campaign.at_rest())[record["id"]]


def _capacities(unit: Combatant) -> dict[str, int]:
    return {key: gauge.most for key, gauge in unit.gauges.items() if gauge.keeps_what_is_left}


def _resized(old: Combatant, new: Combatant) -> list[str]:
    old_sizes = {old.gauges[key].stored_as: most for key, most in _capacities(old).items()}
    return [key for key, most in _capacities(new).items() if old_sizes.get(new.gauges[key].stored_as, most) != most]


def _written_out(unit: Combatant, keys: Collection[str]) -> UnitState:
    state = unit.state
    values, spent = dict(state.values), dict(state.spent)
    for key in keys:
        gauge = unit.gauges[key]
        values.pop(key, None)
        spent.pop(gauge.released_as or gauge.stored_as, None)
        values[gauge.stored_as] = state.unclipped(key, gauge)
    return replace(state, values=values, spent=spent)


def _unload_what_does_not_fit(unit: Combatant, before_edit: Combatant) -> None:
    state = unit.state
    excesses = {
        gauge.stored_as: excess
        for key, gauge in unit.gauges.items()
        if gauge.keeps_what_is_left and (excess := state.unclipped(key, gauge) - gauge.most) >= 0
    }
    unit.take_state(replace(state, values={name: each for name, each in state.values.items() if name not in excesses}))
    for stored_as, excess in excesses.items():
        unit.put_away(before_edit.loaded_with(stored_as), excess)


def _refitted(old: Combatant, after: Record, campaign: Campaign) -> Record:
    new = _unit_of(after | {"state": _written_out(old, old.counted_loads()).as_data()}, campaign)
    _unload_what_does_not_fit(new, old)
    record = with_gains({name: value for name, value in after.items() if name != "state"}, new.gains)
    return record | {"state": data} if (data := new.state.as_data()) else record

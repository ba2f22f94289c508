"""Takes one action's wounds, spending and conditions out of an individual who may have been played elsewhere since."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from sheets.core.paths import Record
from sheets.core.words import in_sentence
from sheets.engine.campaign import Campaign
from sheets.engine.craft import Craft, EntryChange, entries_in
from sheets.engine.state import Condition
from sheets.engine.unit_state import UnitState
from sheets.library.history.changes import Irreversible
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.fleet_craft import entry_of
from sheets.systems.battle.units import alone, craft_alone
from sheets.systems.kinds import KINDS

Stored = TypeVar("Stored")


def reversed_state(state_before: Record, state_after: Record, record: Record, campaign: Campaign) -> Record:
    """`record` has the state as it is now."""
    if record.get("state", {}) == state_after:
        return state_before
    record = record | {"individual": True}
    if roll_of := KINDS[record["kind"]].rules.craft:
        old, new, entries = state_before.get("craft", {}), state_after.get("craft", {}), entries_in(record)
        roll = roll_of(record, campaign)
        for key in old | new:
            before, after, now = (side.get(key, {}) for side in (old, new, entries))
            entries[key] = _reversed_entry(before, after, now, roll.get(key), campaign)
        return {"craft": left} if (left := {key: each for key, each in entries.items() if each}) else {}
    unit = alone(record, campaign.at_rest())[record["id"]]
    _take_out_of(unit, state_before, state_after, record.get("state", {}))
    return unit.state.as_data()


def _reversed_entry(before: Record, after: Record, now: Record, craft: Craft | None, campaign: Campaign) -> Record:
    """Reverses one craft of a fleet. A craft that has been played since keeps the id and name that it was given."""
    if now == after:
        return before
    if before == after:
        return now
    if craft is None:
        name = (now or after or before)["name"]
        raise Irreversible(f"That cannot be reversed exactly, because the fleet no longer has {name}.")
    given_before, given_after = before.get("given_name"), after.get("given_name")
    if given_before != given_after and now.get("given_name") != given_after:
        raise Irreversible(f"{craft.name} has been renamed since. Undo that first.")
    fields = _put_back(before, after, now)
    put_back = EntryChange(entry={name: fields.get(name) for name in ("given_name", "lost")})
    unit = craft_alone(craft, campaign)
    _take_out_of(unit, before.get("state", {}), after.get("state", {}), craft.state)
    return entry_of(unit, replace(craft, entry=put_back.made_in(craft.entry)))


def _take_out_of(unit: Combatant, *states: Record) -> None:
    """The states are those before the action, after it and now."""
    before, after, now = (UnitState.read(each, unit.TIES) for each in states)
    moved = {
        key: _reversed_value(unit, key, before.value_of(key, gauge), after.value_of(key, gauge))
        for key, gauge in unit.gauges.items()
        if before.value_of(key, gauge) != after.value_of(key, gauge)
    }
    held = [{each.id: each for each in state.conditions} for state in (before, after, now)]
    found = [_reversed_condition(unit, *(each.get(key) for each in held)) for key in held[2] | held[0] | held[1]]

    # This step also reaches what no gauge shows just now, such as the clip of a gun that has been put away.
    values = _put_back(before.values, after.values, now.values)
    spent = _put_back(before.spent, after.spent, now.spent)
    ties = unit.TIES.read(_put_back(before.ties.as_data(), after.ties.as_data(), now.ties.as_data()))
    unit.take_state(UnitState(values, spent, now.conditions, ties))
    for key, value in moved.items():
        unit.put(key, value)
    unit.take_state(replace(unit.state, conditions=tuple(filter(None, found))))
    unit.after_undo(moved)


def _put_back(
    before: Mapping[str, Stored], after: Mapping[str, Stored], now: Mapping[str, Stored]
) -> dict[str, Stored]:
    """Each key that has not been touched since goes back to how it was."""
    sources = {key: before if now.get(key) == after.get(key) else now for key in (*now, *before)}
    return {key: source[key] for key, source in sources.items() if key in source}


def _reversed_value(unit: Combatant, key: str, before: int, after: int) -> int:
    gauge, now = unit.gauges[key], unit.values[key]
    if gauge.is_flag or gauge.labels:
        value, is_exact = before, now in (before, after)
    else:
        value = now - after + before
        is_exact = value == gauge.within_range(value)
    if not is_exact:
        raise _changed_since(unit, gauge.title)
    return value


def _reversed_condition(
    unit: Combatant, before: Condition | None, after: Condition | None, now: Condition | None
) -> Condition | None:
    if before == after:
        return now
    if now == after:
        return before
    condition = now or before or after
    assert condition
    if unit.adds_up(condition.id):
        amount = _amount(now) - _amount(after) + _amount(before)
        if amount >= 0:
            return replace(condition, amount=amount) if amount else None
    elif now is None and before is None:
        return None
    elif passed := _rounds_passed(after, now):
        return replace(before, rounds=max(before.rounds - passed, 1)) if before and before.rounds else before
    raise _changed_since(unit, unit.title_of(condition))


def _amount(condition: Condition | None) -> int:
    return condition.amount if condition else 0


def _rounds_passed(then: Condition | None, now: Condition | None) -> int:
    """Gives 0 unless the only change to the condition is that it has counted down."""
    if then and now and then.rounds and now.rounds and replace(now, rounds=then.rounds) == then:
        return max(then.rounds - now.rounds, 0)
    return 0


def _changed_since(unit: Combatant, title: str) -> Irreversible:
    return Irreversible(
        f"That cannot be reversed exactly, because of a later change to {unit.name} ({in_sentence(title)}). "
        "Undo the later change first, or correct the value by hand."
    )

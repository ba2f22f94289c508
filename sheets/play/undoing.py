"""Steps back and forth along a log. Redoing rolls nothing: it puts back what undoing took away."""

from collections.abc import Mapping
from dataclasses import replace

from sheets.core.paths import Record
from sheets.engine.gains import Gain
from sheets.engine.state import Condition, UnitState
from sheets.engine.unit import Combatant
from sheets.play.fight import Fight, Played
from sheets.systems.battle.upkeep import TABLE_FIELDS


def undone(fight: Fight, action: Record) -> Played:
    """The battle before its last action. In place of an action, it has what redoing that one needs."""
    battle = fight.battle
    staying = battle["units"][: action["unit_count"]]
    designs = battle["designs"][: max((unit.get("design", 0) + 1 for unit in staying), default=0)]
    states = {unit["id"]: unit["state"] for unit in staying if unit["id"] in action["states"]}
    taken = {
        "action": action,
        "after": action | {name: battle[name] for name in TABLE_FIELDS} | {"steps": "", "states": states},
        "units": battle["units"][len(staying) :],
        "designs": battle["designs"][len(designs) :],
    }
    gains = [(each["unit"], Gain.read(each).reversed()) for each in reversed(action["gains"])]
    unlinked = dict.fromkeys(action["kept"], "")
    moved = _moved(fight, action["later_states"], action["states"], gains, action, unlinked)
    return Played(
        moved.battle | {"units": moved.battle["units"][: len(staying)], "designs": designs}, taken, moved.records
    )


def redone(fight: Fight, taken: Record) -> Played:
    action = taken["action"]
    gains = [(each["unit"], Gain.read(each)) for each in action["gains"]]
    moved = _moved(fight, action["states"], action["later_states"], gains, taken["after"], action["kept"])
    battle = moved.battle | {name: [*moved.battle[name], *taken[name]] for name in ("units", "designs")}
    return Played(battle, action, moved.records)


def _moved(
    fight: Fight, start: Record, end: Record, gains: list[tuple[str, Gain]], moment: Record, links: Mapping[str, str]
) -> Played:
    """A copy goes back to how it stood. An individual may have changed elsewhere, so she moves by the difference."""
    fight.units.begin(None)
    present = (fight.units.get(key) for key in start.keys() & end.keys() if key not in links)
    individuals = {unit.id: unit for unit in present if unit and unit.is_individual}
    for key, unit in individuals.items():
        _shift(unit, UnitState.read(start[key]), UnitState.read(end[key]))
        unit.gains += [gain for owner, gain in gains if owner == key]
    played = fight.logged("", ())
    units = [
        unit
        | ({} if unit["id"] in individuals else {"state": moment["states"].get(unit["id"], unit["state"])})
        | ({"individual": links[unit["id"]]} if unit["id"] in links else {})
        for unit in played.battle["units"]
    ]
    return played._replace(battle=played.battle | {name: moment[name] for name in TABLE_FIELDS} | {"units": units})


def _shift(unit: Combatant, start: UnitState, end: UnitState) -> None:
    now = unit.state
    if now == start:
        unit.take_state(end)
        return
    spent = {
        key: now.spent.get(key, 0) + end.spent.get(key, 0) - start.spent.get(key, 0) for key in {*now.spent, *end.spent}
    }
    values = dict(now.values)
    for key, gauge in unit.gauges.items():
        old, new = start.value_of(key, gauge), end.value_of(key, gauge)
        if old != new and not gauge.is_pool:
            values[gauge.stored_as or key] = new if gauge.is_flag or gauge.labels else unit.values[key] + new - old
    states = [{each.id: each for each in state.conditions} for state in (now, start, end)]
    conditions = (_shifted(unit.adds_up(key), *(each.get(key) for each in states)) for key in states[0] | states[2])
    unit.take_state(UnitState(values, spent, tuple(filter(None, conditions)), end.ties))
    unit.after_undo(
        [key for key, gauge in unit.gauges.items() if start.value_of(key, gauge) != end.value_of(key, gauge)]
    )


def _shifted(adds_up: bool, now: Condition | None, start: Condition | None, end: Condition | None) -> Condition | None:
    if start == end:
        return now
    if adds_up and now and now != start and not (start and end):
        amount = now.amount + (end.amount if end else 0) - (start.amount if start else 0)
        return replace(now, amount=amount) if amount > 0 else None
    if now is None or start is None or now == start:
        return end if now == start or end is None else now
    if end is None:
        return None
    rounds = now.rounds and max(now.rounds + (end.rounds or 0) - (start.rounds or 0), 1)
    return replace(now, rounds=rounds, amount=max(now.amount + end.amount - start.amount, 1))

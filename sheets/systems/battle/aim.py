"""Whom a unit can attack, whom it attacked last, and how far away they are."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace

from sheets.systems.battle.combatant import Combatant

_FEET_A_SQUARE = 5


def targets_for(unit: Combatant, *classes: type[Combatant]) -> dict[str, str]:
    """The names, by id, of the other units that are still in the fight. Foes who are on their feet come first."""
    others = (each for each in unit.table.values() if each is not unit and isinstance(each, classes))
    by_threat = sorted(
        others, key=lambda each: (each.side == unit.side, each.is_helpless, each.record["id"] == unit.record["id"])
    )
    return {each.id: each.name for each in by_threat if not each.is_out}


def usual_target(unit: Combatant, targets: Mapping[str, str]) -> str:
    last = unit.ties.target or ""
    return last if last in targets and not unit.table[last].is_helpless else next(iter(targets))


def usual_aim(unit: Combatant, targets: Mapping[str, str]) -> Callable[[Mapping[str, Any]], dict[str, Any]]:
    """For a dialog: the last target, and the last distance to whichever is chosen."""

    def usual(chosen: Mapping[str, Any]) -> dict[str, Any]:
        target = chosen.get("target", usual_target(unit, targets) if targets else None)
        known = (distance_to(unit, each) for each in (target, unit.ties.target) if each)
        distance = next((each for each in known if each is not None), None)
        return {"target": target} | ({} if distance is None else {"distance": distance})

    return usual


def gap_to(unit: Combatant, target: str) -> int | None:
    """In feet, if the two are in a chase, or aboard different vehicles that are."""
    ours = unit.vehicle or unit
    if ours.progress is None or not (other := unit.table.get(target)):
        return None
    theirs = other.vehicle or other
    if theirs is ours or theirs.progress is None:
        return None
    return abs(ours.progress - theirs.progress) * _FEET_A_SQUARE


def distance_to(unit: Combatant, target: str) -> int | None:
    """In a chase it is the gap. Otherwise it is as it was when either last attacked the other."""
    gap = gap_to(unit, target)
    return unit.ties.distances.get(target) if gap is None else gap


def note_attack(attacker: Combatant, target: Combatant, distance: int | None = None) -> None:
    if not attacker.table.notes_attacks:
        return
    attacker.ties = replace(attacker.ties, target=target.id)
    if distance is not None:
        for one, other in ((attacker, target), (target, attacker)):
            one.ties = replace(one.ties, distances={**one.ties.distances, other.id: distance})

"""The lines above a battle's list of units."""

from itertools import pairwise

from sheets.core.numbers import as_exact
from sheets.core.paths import Record
from sheets.core.value import show
from sheets.core.words import listed
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.initiative import yet_to_roll
from sheets.systems.battle.roster import Roster
from sheets.systems.battle.units import SURROUNDINGS

_USUAL = 1
"""Gravity and air go unsaid while they are this."""


def heading_of(battle: Record) -> str:
    if battle["ended"]:
        return f"Ended in round {battle['round']}"
    gravity, air = (show(as_exact(battle[key])) for key in SURROUNDINGS)
    parts = [f"Round {battle['round']}" + (f", second {battle['second']}" if battle["second"] > 1 else "")]
    if battle["gravity"] != _USUAL:
        parts.append(f"{gravity} G")
    if battle["air"] != _USUAL:
        parts.append(f"air {air}" if battle["air"] else "vacuum")
    return " · ".join(parts)


def outcome_line(units: Roster[Combatant]) -> str:
    """Empty until there were several sides, and only one is still standing.

    An empty vehicle stands for its side only until someone of that side has fallen.
    """
    standing: set[str] = set()
    for unit in units.values():
        if not (unit.is_defenseless or unit.stands_empty):
            standing.add(unit.side)
        if len(standing) > 1:  # The rest of a large battle need not be made.
            return ""
    sides = {each.side for each in units.values()}
    standing |= sides - {each.side for each in units.values() if each.is_defenseless}
    if len(sides) < 2 or len(standing) != 1:
        return ""
    side = standing.pop()
    return f"Only one side is left standing: {side}." if side else "Only those on no side are left standing."


def newcomers_line(units: Roster[Combatant]) -> str:
    """Once the turns have begun, it names those who have yet to roll initiative."""
    names = [each.name for each in yet_to_roll(units.values())] if units.turn else []
    return f"No initiative yet: {listed(names, most=4)}." if names else ""


def chase_line(units: Roster[Combatant]) -> str:
    """The order of those on the move, with each one's gap to the one ahead."""
    running = [(each.progress, each.name) for each in units.values() if each.progress is not None]
    if len(running) < 2:
        return ""
    running.sort(key=lambda each: -each[0])
    lead, leader = running[0]
    gaps = (f"{name} {ahead - squares:,} behind" for (ahead, _), (squares, name) in pairwise(running))
    return f"Chase: {leader} at {lead:,} squares, {', '.join(gaps)}."

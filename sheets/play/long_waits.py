"""The question before an action that takes hours, while someone may not last that long."""

from collections.abc import Callable, Container

from sheets.core.words import counted
from sheets.engine.action import Action
from sheets.engine.questions import CANCEL, Decide, Flow, Option
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.group import Group
from sheets.systems.battle.roster import Roster

_MOST_NAMED = 5


def confirming_the_wait(
    units: Roster[Combatant], find_action: Callable[[], Action], known_in_full: Container[str]
) -> Flow[bool]:
    """`units` are those that the asker may know of. What ails one is told only if it is among `known_in_full`."""
    reached = (each for unit in units.values() for each in (unit.members() if isinstance(unit, Group) else [unit]))
    in_peril = [(each, each.peril) for each in reached if each.peril]
    if not (in_peril and (action := find_action()).takes_hours):  # Finding an action is the slower test.
        return True
    lines = [
        f"{unit.name} is {peril.value}." if unit.id in known_in_full else f"{unit.name} is in danger."
        for unit, peril in in_peril[:_MOST_NAMED]
    ]
    if more := len(in_peril) - len(lines):
        lines.append(f"There is danger for {counted(more, 'other')} too.")
    message = " ".join([*lines, "This takes an hour or more, and they may not last that long."])
    answer = yield Decide(f"{action.title}?", message, [CANCEL, Option(True, "Let the time pass")])
    return bool(answer and answer.value)

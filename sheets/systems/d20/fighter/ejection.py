"""Getting out of a fighter by its ejection seats."""

from functools import partial

from sheets.core.errors import Refusal
from sheets.engine.action import Action, When, Who
from sheets.engine.events import Rolled
from sheets.engine.inputs import UnitRole, one_unit, whole
from sheets.engine.referee import Referee
from sheets.systems.battle.seats import is_passenger
from sheets.systems.d20.fighter.combat import FighterCraft

_EJECT_DC = 10
_REFLEX = whole(
    "Reflex bonus", -100, 100, about="The crew member's own. It is needed once the fighter is destroyed.", default=0
)


def eject_action(fighter: FighterCraft) -> Action:
    inputs = {"reflex": _REFLEX}
    if aboard := {each.id: each.name for each in fighter.people_aboard() if not each.is_helpless}:
        inputs = {"who": one_unit("Who", aboard, UnitRole.OTHER, "Her own Reflex is used.", default=next(iter(aboard)))}
    return Action("eject", "Eject", partial(_eject, fighter), inputs, when=When.IN_A_TURN, by=Who.PLAYER, rolls=True)


def _eject(fighter: FighterCraft, referee: Referee, reflex: int = 0, who: str | None = None) -> None:
    if fighter.fate == "disintegrated" or fighter.values["trapped"]:
        raise Refusal(f"Nobody escapes from {fighter.name}{' any more' if fighter.values['trapped'] else ''}.")
    is_crew = not who or not is_passenger(fighter, fighter.table[who])
    if is_crew and fighter.values["ejected"]:
        raise Refusal(f"The crew has already left {fighter.name}.")
    person = fighter.other(who) if who else None
    roller = person or fighter
    referee.announce(fighter, "{who} tries to eject from {unit}.", who=person or "One of the crew")
    if fighter.is_out:
        bonus = person.figure("reflex") if person else reflex
        face = referee.roll(20, "for the Reflex save", roller)
        is_clear = face > 1 and face + bonus >= _EJECT_DC
        save = Rolled(roller.id, "a Reflex save", referee.last_die(), bonus, _EJECT_DC, has_passed=is_clear)
        referee.tell(save)
        referee.announce(roller, "The way out is clear." if is_clear else "The seat is stuck.", joins=True)
        if not is_clear:
            return
    if is_crew and not ("ejections" in fighter.values and fighter.put("ejections", fighter.ejections + 1)):
        fighter.put("ejected", True)
    if person:
        person.alight()
    roll, needed = referee.roll(20, "for the parachute", roller), 4 if fighter.is_out else 2
    referee.note(roller, "The parachute needs {needed}+, and rolls {roll}.", needed=needed, roll=roll)
    referee.announce(roller, "The parachute opens." if roll >= needed else "The parachute fails.", joins=True)

"""Held and readied actions, which a Neg character keeps back until some later moment before the next turn."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import cast

from msgspec.structs import replace

from sheets.engine.action import Action, When, Who
from sheets.engine.inputs import several_units, text
from sheets.engine.referee import Referee
from sheets.systems.neg.body import NegBody
from sheets.systems.neg.open_rolls import roll_check
from sheets.systems.neg.ties import NegTies, SavedAction

_TOO_SLOW_BY = 10


def waiting_actions(unit: NegBody) -> Iterator[Action]:
    if not unit.table.is_battle:
        return
    deed = partial(Action, when=When.IN_A_TURN, by=Who.PLAYER, is_deed=True, is_quick=True)
    doing = {"doing": text("To do what", "Such as: shoot whoever opens the door.", default="act")}
    yield deed("hold", "Hold the action", partial(_hold, unit))
    yield deed("ready", "Ready an action", partial(_ready, unit), doing)
    if _is_ready(unit.ties) and (rivals := {each.id: each.name for each in _all_ready(unit) if each is not unit}):
        inputs = {"rivals": several_units("Against", rivals, "Leave empty for all who are ready.")}
        yield Action(
            "race",
            "Roll for which readied action is first",
            partial(_race, unit),
            inputs,
            when=When.IN_A_TURN,
            rolls=True,
        )


def _is_ready(ties: object) -> bool:
    return isinstance(ties, NegTies) and ties.saved is not None and ties.saved.is_readied and not ties.is_removed


def _all_ready(unit: NegBody) -> list[NegBody]:
    return [cast(NegBody, each) for each in unit.table.tied(_is_ready) if not each.is_out]


def _hold(unit: NegBody, referee: Referee) -> None:
    unit.ties = replace(unit.ties, saved=SavedAction())
    referee.announce(unit, "{unit} holds the action.")
    referee.note(unit, "It can be taken in any later second, until the next turn.")


def _ready(unit: NegBody, referee: Referee, doing: str) -> None:
    unit.ties = replace(unit.ties, saved=SavedAction(is_readied=True, doing=doing))
    referee.announce(unit, "{unit} readies an action.")
    referee.note(unit, "Ready to {doing}, at any moment until the next turn.", doing=doing.rstrip("."))


def _race(unit: NegBody, referee: Referee, rivals: Sequence[str]) -> None:
    racers = [unit, *(each for each in _all_ready(unit) if each is not unit and (each.id in rivals or not rivals))]
    referee.announce(unit, "{unit} is not the only one with an action ready.")
    totals = {each.id: roll_check(referee, each, "combat sense", each.figure("initiative")) for each in racers}
    earlier = None
    for each in sorted(racers, key=lambda each: -totals[each.id]):
        assert each.ties.saved
        each.ties = replace(each.ties, saved=replace(each.ties.saved, race_roll=totals[each.id]))
        if earlier is None:
            referee.announce(each, "{unit} goes first.")
        else:
            following = "{unit} goes at the same time." if totals[each.id] == earlier else "{unit} follows."
            referee.announce(each, following, joins=True)
        earlier = totals[each.id]


def take_saved_action(unit: NegBody, referee: Referee) -> bool:
    """Gives whether there was one to take."""
    if not (saved := unit.ties.saved):
        return False
    unit.ties = replace(unit.ties, saved=None, acted_on_race_roll=saved.race_roll)
    referee.announce(unit, "That was the readied action." if saved.is_readied else "That was the held action.")
    return True


def after_being_dropped(victim: NegBody, referee: Referee, attacker: NegBody) -> None:
    """A victim who was nearly as quick as the attacker still takes the readied action."""
    saved, attackers_roll = victim.ties.saved, attacker.ties.acted_on_race_roll
    if saved is None or saved.race_roll is None or attackers_roll is None:
        return
    if attackers_roll - saved.race_roll < _TOO_SLOW_BY:
        victim.ties = replace(victim.ties, saved=replace(saved, outlasts_its_owner=True))
        referee.announce(victim, "{unit} still takes the readied action, while going down.")
    else:
        victim.ties = replace(victim.ties, saved=None)
        referee.announce(victim, "{unit} was too slow, and the readied action is lost.")

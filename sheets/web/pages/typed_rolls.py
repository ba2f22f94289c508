"""An action for which a player types dice as they are called for. Once one has counted, there is no backing out."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from sheets.core.errors import Malformed, Refusal
from sheets.core.words import capitalised
from sheets.engine.inputs import typed_dice
from sheets.engine.questions import confirming
from sheets.play.battles import PlayTable
from sheets.play.fight import Fight, Played
from sheets.web.access.own_dice import DieWanted, PlayersReferee
from sheets.web.conversations import NextDie, WebFlow
from sheets.web.expectation import Expectation, confirmed, tried
from sheets.web.half_rolls import HalfRoll
from sheets.web.pages.action_replies import play_and_tell
from sheets.web.replies import Reply
from sheets.web.visit import Session, Visit

_LINES_SHOWN = 4
_GONE = "That roll has been finished or dropped already. Look at the log."


def new_roll(
    visit: Visit, table_id: str, unit_id: str | None, action: str, inputs: Mapping[str, Any], title: str
) -> HalfRoll:
    player, seed = visit.visitor.link.name, secrets.randbits(64)
    return HalfRoll(secrets.token_hex(8), player, table_id, unit_id, action, dict(inputs), seed, [], "", title)


class TypedRoll:
    """The action is run again from its seed as each die arrives, and is saved only when it needs no more."""

    def __init__(self, visit: Visit, roll: HalfRoll, expectation: Expectation) -> None:
        self._session, self._roll, self._expectation = visit.session, roll, expectation
        self._roller = visit.visitor.roller_of(roll)

    def begin(self, table: PlayTable, dice: Sequence[int]) -> Reply | DieWanted:
        return self._run(table, dice, rolls_rest=not dice)

    def going_on(self, dice: Sequence[int], rolls_rest: bool) -> WebFlow:
        attempt = partial(self._go_on, dice, rolls_rest)
        return (yield from self.asking_for_more((yield from confirmed(tried(attempt), attempt))))

    def asking_for_more(self, outcome: Reply | DieWanted | None) -> WebFlow:
        if not isinstance(outcome, DieWanted):
            return outcome
        so_far = f"Your dice so far: {', '.join(map(str, outcome.used))}." if outcome.used else ""
        told = "\n".join(filter(None, [*outcome.told[-_LINES_SHOWN:], so_far, outcome.fault]))
        dice = (yield NextDie(capitalised(outcome.die), _dice_in, about=told)) or []
        return (yield from self.going_on(dice, rolls_rest=not dice))

    def _go_on(self, dice: Sequence[int], rolls_rest: bool) -> Reply | DieWanted:
        roll, half_rolls = self._roll, self._session.half_rolls
        if not (stored := half_rolls.of(roll.player)) or stored.id != roll.id:
            return Reply([_GONE])
        if stored.dice != roll.dice:
            return Reply(["That roll has gone on meanwhile, on another screen."])
        try:
            return self._run(self._roller.table(roll.table_id), dice, rolls_rest)
        except Refusal:
            half_rolls.discard(roll.player)
            return Reply([f"The battle has changed meanwhile, so “{roll.title}” was not done."])

    def _run(self, table: PlayTable, dice: Sequence[int], rolls_rest: bool) -> Reply | DieWanted:
        roll, roller, half_rolls = self._roll, self._roller, self._session.half_rolls

        def move(fight: Fight) -> Played:
            self._expectation.check(
                fight, lambda: fight.action(fight.unit(roll.unit_id) if roll.unit_id else None, roll.action)
            )
            referee = PlayersReferee(fight, roller.viewer_of(fight), [*roll.dice, *dice], roll.seed, rolls_rest)
            inputs = roller.permitted(fight, roll.unit_id, roll.action, roll.inputs)
            return fight.do(roll.unit_id, roll.action, inputs, referee)

        with table.library.transaction():
            try:
                reply = play_and_tell(self._session, table, move)
            except DieWanted as wanted:
                self._roll = replace(roll, dice=list(wanted.used), turn=self._expectation.turn)
                half_rolls.keep(self._roll)
                self._session.receipts.expect(Reply([f"“{roll.title}” is waiting for your next die."]))
                return wanted
            half_rolls.discard(roll.player)
        return reply


def _dice_in(text: str) -> list[int]:
    try:
        return typed_dice(text) if text.strip() else []
    except Malformed as error:
        raise Refusal(error.faults[0].reason) from None


def refuse_if_half_rolled(session: Session) -> None:
    """Doing something else meanwhile would be a way to take back a die."""
    link = session.visitor.link
    if link.role == "player" and (roll := session.half_rolls.of(link.name)):
        raise Refusal(f"That was not done. First finish “{roll.title}”, at the top of the page.")


def _waiting(visit: Visit) -> HalfRoll:
    for roll in visit.visitor.half_rolls():
        if roll.id == visit.text("roll"):
            return roll
    raise Refusal(_GONE)


def go_on_rolling(visit: Visit) -> Reply:
    """The GM can only have the table roll the rest, and is not asked about the turn."""
    roll, is_the_players = _waiting(visit), visit.visitor.link.role == "player"
    typed_roll = TypedRoll(visit, roll, Expectation(visit.visitor, roll.turn if is_the_players else ""))
    return visit.start(typed_roll.going_on((), rolls_rest=not is_the_players))


def drop_roll(visit: Visit) -> Reply:
    def asking(roll: HalfRoll) -> WebFlow:
        message = f"“{roll.title}” will not happen, and {roll.player}'s dice are void."
        if not (yield from confirming(message, "Drop it")):
            return None
        visit.session.half_rolls.discard(_waiting(visit).player)
        return Reply([f"Dropped “{roll.title}”."])

    return visit.start(asking(_waiting(visit)))

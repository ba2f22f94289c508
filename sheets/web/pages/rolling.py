"""An action for which a player types her dice as they are called for. Once one has counted, she cannot back out."""

import secrets
from collections.abc import Callable, Sequence

from sheets.core.errors import Malformed, Refusal
from sheets.core.words import capitalised
from sheets.engine.inputs import typed_dice
from sheets.web.access.own_dice import DieWanted
from sheets.web.conversations import NextDie, WebFlow
from sheets.web.replies import Reply
from sheets.web.visit import Session

_LINES_SHOWN = 4


class Rolling:
    def __init__(self, session: Session, attempt: Callable[[Sequence[int], int, bool], Reply]) -> None:
        """`attempt` takes her dice, a seed for the table's, and whether the table rolls the rest of hers."""
        self._session, self._attempt, self._seed = session, attempt, secrets.randbits(64)
        self._used: Sequence[int] = ()

    def begin(self, dice: Sequence[int]) -> Reply | DieWanted:
        refuse_if_half_rolled(self._session)
        return self._go_on(dice, rolls_rest=not dice)

    def asking_for_more(self, outcome: Reply | DieWanted | None) -> WebFlow:
        while isinstance(outcome, DieWanted):
            so_far = f"Your dice so far: {', '.join(map(str, outcome.used))}." * bool(outcome.used)
            told = "\n".join(filter(None, [*outcome.told[-_LINES_SHOWN:], so_far, outcome.fault]))
            outcome = (yield NextDie(capitalised(outcome.die), self._add, about=told)) or self._add("")
        return outcome

    def _add(self, text: str) -> Reply | DieWanted:
        if self._session.finish_rolling != self._finish:
            return Reply(["The table has rolled the rest already. It is in the log."])
        try:
            dice = typed_dice(text) if text.strip() else []
        except Malformed as error:
            raise Refusal(error.faults[0].reason) from None
        try:
            return self._go_on(dice, rolls_rest=not dice)
        except Refusal:
            return Reply(["The battle has changed meanwhile, so that action was not done."])

    def _finish(self) -> Sequence[str]:
        reply = self._go_on((), rolls_rest=True)
        assert isinstance(reply, Reply)
        return reply.notice

    def _go_on(self, dice: Sequence[int], rolls_rest: bool) -> Reply | DieWanted:
        self._session.finish_rolling = None
        try:
            return self._attempt([*self._used, *dice], self._seed, rolls_rest)
        except DieWanted as wanted:
            self._used, self._session.finish_rolling = wanted.used, self._finish
            return wanted


def refuse_if_half_rolled(session: Session) -> None:
    """Or reloading the page would be a way to take back a roll."""
    if session.finish_rolling:
        told = session.finish_rolling()
        raise Refusal("\n".join(["That was not done. First the table rolled the rest of your last action.", *told]))

"""The turn that a tap was made in. A tap that arrives in another does nothing until its sender has been asked."""

from collections.abc import Callable, Generator
from typing import Any, TypeVar

from sheets.core.errors import Refusal
from sheets.engine.action import Action
from sheets.engine.questions import confirming
from sheets.play.fight import Fight
from sheets.web.access.visitor import Visitor

Outcome = TypeVar("Outcome")


class Doubt(Exception):
    """The action stops before it begins, and its sender is asked whether to do it anyway."""

    def __init__(self, message: str, settle: Callable[[], None]) -> None:
        self.message, self.settle = message, settle


class Expectation:
    def __init__(self, visitor: Visitor, turn: str) -> None:
        """An empty `turn` fits any. Play outside a battle has none."""
        self._visitor, self.turn = visitor, turn

    def check(self, fight: Fight, find_action: Callable[[], Action] | None = None) -> None:
        """Called under the lock. An action that is no deed, such as marking damage, may come late in its round."""
        if not self.turn or self.turn == (now := self._visitor.turn_in(fight)):
            return
        round_then, round_now = (each.partition(".")[0] for each in (self.turn, now))
        action = find_action() if find_action else None
        if action and action.passes_the_turn:
            raise Refusal("The turn has just passed. Look at the battle, and then try again.")
        if (action and action.is_deed) or round_then != round_now:
            chosen = f"“{action.title}”" if action else "this"
            message = f"The turn has passed since you chose {chosen}. It is now round {round_now}."
            raise Doubt(message, lambda: setattr(self, "turn", now))


def tried(attempt: Callable[[], Outcome]) -> Outcome | Doubt:
    try:
        return attempt()
    except Doubt as doubt:
        return doubt


def confirmed(outcome: Outcome | Doubt, attempt: Callable[[], Outcome]) -> Generator[Any, Any, Outcome | None]:
    """Asks about each doubt, and makes the attempt again. It gives None if the sender thinks better of it."""
    while isinstance(outcome, Doubt):
        if not (yield from confirming(outcome.message, "Do it anyway")):
            return None
        outcome.settle()
        outcome = tried(attempt)
    return outcome

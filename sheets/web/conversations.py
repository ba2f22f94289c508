"""Flows that are waiting for an answer. Each question can be answered once, so a second tap does nothing."""

import hmac
import secrets
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

from sheets.core.clean_values import clean
from sheets.core.errors import Refusal
from sheets.core.progress import unwatched
from sheets.core.stat import Stat
from sheets.editing.journey import Journey
from sheets.editing.record_model import RecordModel
from sheets.engine.questions import Enter, Fill, LongWork, Pick, Work, Write
from sheets.play.action_dialog import ActionInputs
from sheets.play.preview import Preview
from sheets.web.access.battle_view import OrderLine
from sheets.web.long_work import Underway
from sheets.web.recent import Recent
from sheets.web.replies import Reply

WebFlow: TypeAlias = Generator[Any, Any, Reply | None]
_MOST_WAITING = 12
_MOST_ACTION_DIALOGS = 3
"""Each holds a whole battle in memory, and a page that is reloaded leaves its dialog behind."""
_TOKEN_KEY = secrets.token_bytes(16)


class EnteredValues:
    """The values of an `Enter` question, while they are typed."""

    def __init__(self, question: Enter) -> None:
        self.title, self.form, self.values = question.title, question.form, clean(question.form, question.values)

    def change(self, values: dict[str, Any]) -> None:
        self.values = values


@dataclass
class DialogLayout:
    """What a dialog has settled about where things are, so that nothing moves from under a finger."""

    is_folded: dict[str, bool] = field(default_factory=dict)
    has_long_preview: bool | None = None


@dataclass(frozen=True)
class OpenActionDialog:
    """An action's inputs, or those of `Enter`. The answer is what `accept` gives, unless that refuses."""

    inputs: ActionInputs | EnteredValues
    preview: Callable[[], Preview]
    accept: Callable[[], object]
    verb: str
    stat: Stat | None = None
    """The number to be rolled, whose working is shown."""
    order: Sequence[OrderLine] = ()
    """In a battle, its units as the visitor sees them, so that each target can show its side."""
    mistakes: dict[str, tuple[str, str]] = field(default_factory=dict)
    """By input, what was typed and what is wrong with it."""
    texts: dict[str, tuple[str, object]] = field(default_factory=dict)
    """By input, what was typed and the value that it gave. Tidying the text would disturb the typing."""
    layout: DialogLayout = field(default_factory=DialogLayout)


class ActionMenu(Pick):
    """Each option's value is an action, or None for a correction by hand. They come group by group."""


class NextDie(Write):
    """Asks a player for one more die. If the player gives up, the table rolls the rest."""


@dataclass(frozen=True)
class OpenFormDialog:
    fill: Fill
    model: RecordModel


@dataclass(frozen=True)
class Working:
    stat: Stat


@dataclass(frozen=True)
class Notice:
    """Lines that are told along with the next question, and need no answer."""

    lines: Sequence[str]


@dataclass(frozen=True)
class Guided:
    """A guide's question, which is drawn with the guide's progress around it."""

    question: object
    journey: Journey
    told: Sequence[str]
    """What the last answer did."""


@dataclass
class WaitingFlow:
    flow: WebFlow
    question: Any
    within: str
    """The question to go back to afterwards."""
    looking_at: int | None = None
    """The option whose preview is showing."""
    keys_answered: frozenset[str] = frozenset()
    """The keys of earlier questions. A list that comes again is left with "Done", and a new one with "Skip"."""
    guided: Guided | None = None


class Conversations:
    def __init__(self) -> None:
        self._waiting: Recent[str, WaitingFlow] = Recent(_MOST_WAITING)

    def get(self, question_id: str) -> WaitingFlow | None:
        return self._waiting.get(question_id)

    def require(self, question_id: str) -> WaitingFlow:
        if waiting := self.get(question_id):
            return waiting
        raise Refusal("That did nothing. The question was answered already, or a restart or a long wait has closed it.")

    def question_of(self, flow: WebFlow | None) -> str:
        """The id of the question at which this flow waits, if it still does."""
        return next((question_id for question_id, each in self._waiting.items() if each.flow is flow), "")

    def start(self, flow: WebFlow, within: str = "") -> Reply:
        return self._go_on(WaitingFlow(flow, None, within), None)

    def answer(self, question_id: str, answer: object) -> Reply:
        waiting = self.require(question_id)
        del self._waiting[question_id]
        return self._go_on(waiting, answer)

    def close_guide(self, record_id: str, name: str) -> None:
        """A guide is open on one screen at a time, or two would write the same trail."""
        for question_id, waiting in list(self._waiting.items()):
            trail = waiting.guided.journey.trail if waiting.guided else None
            if trail and (trail.record_id, trail.guide) == (record_id, name):
                del self._waiting[question_id]

    def work_on(self, question_id: str, work: Underway) -> Reply:
        waiting = self.require(question_id)
        del self._waiting[question_id]  # Work that refuses is over.
        if work.go_on():
            return self._go_on(waiting, work.result)
        self._waiting[question_id] = waiting
        return Reply(question=question_id)

    def _go_on(self, waiting: WaitingFlow, answer: object) -> Reply:
        said: list[str] = []
        try:
            question = waiting.flow.send(answer)
            while isinstance(question, Notice | Work):
                if isinstance(question, Work):
                    question = _after(question, waiting.flow)
                else:
                    said += question.lines
                    question = next(waiting.flow)
        except StopIteration as end:
            reply: Reply = end.value or Reply()
            result = None if said else reply.result
            return replace(reply, notice=[*said, *reply.notice], question=waiting.within, result=result)
        question_id, keys = secrets.token_hex(8), waiting.keys_answered | {getattr(waiting.question, "key", "")}
        following = WaitingFlow(waiting.flow, _as_drawn(question), waiting.within, keys_answered=keys)
        self._waiting[question_id] = following
        if isinstance(question, Guided):
            following.guided, following.question = question, _as_drawn(question.question)
            following.looking_at = question.journey.earlier_choice
            following.keys_answered = frozenset(each.answer.key for each in question.journey.trail.moves)
        dialogs = [key for key, each in self._waiting.items() if isinstance(each.question, OpenActionDialog)]
        for oldest in dialogs[:-_MOST_ACTION_DIALOGS]:
            del self._waiting[oldest]
        return Reply(said, question=question_id)


def _after(work: Work, flow: WebFlow) -> object:
    """Does the work, and gives the flow's next question."""
    try:
        result = work.job(unwatched)
    except (Refusal, OSError) as error:
        return flow.throw(error)
    return flow.send(result)


def _as_drawn(question: object) -> object:
    if isinstance(question, LongWork):
        return Underway(question)
    if isinstance(question, Enter):
        typed, preview, accept = EnteredValues(question), question.preview or (lambda _: []), question.accept
        return OpenActionDialog(
            typed, lambda: Preview(preview(typed.values)), lambda: accept(typed.values), question.verb
        )
    return question


def token_for(choice: object, question_id: str) -> str:
    """A page gets this in place of a choice's id, which may tell what a unit was first called."""
    return hmac.new(_TOKEN_KEY, f"{question_id} {choice}".encode(), "sha256").hexdigest()[:12]

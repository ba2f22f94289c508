"""Runs a sequence of questions, and reports whatever is refused along the way."""

from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar, cast

from textual.dom import DOMNode
from textual.screen import Screen

from sheets.core.errors import Refusal, describe
from sheets.core.progress import Progress, finish
from sheets.editing.imports.preview import ImportPreview
from sheets.engine.questions import (
    Decide,
    Enter,
    Fill,
    Flow,
    LongWork,
    Pick,
    Picked,
    Work,
    Write,
    WriteText,
    confirming,
)
from sheets.terminal.lines import Span
from sheets.tui.dialogs import CountingPicker, DecisionDialog, Picker, Prompt
from sheets.tui.import_dialog import ImportDialog
from sheets.tui.long_question import LongQuestion
from sheets.tui.progress import ProgressDialog
from sheets.tui.text_box import TextBox

Answer = TypeVar("Answer")


@contextmanager
def reporting(node: DOMNode) -> Iterator[None]:
    try:
        yield
    except (Refusal, OSError) as error:
        node.app.notify(error.in_words if isinstance(error, Refusal) else describe(error), severity="error", timeout=12)


def start_flow(node: DOMNode, flow: Coroutine[Any, Any, object]) -> None:
    async def run() -> None:
        with reporting(node):
            await flow

    node.run_worker(run())


async def ask(node: DOMNode, screen: Screen[Answer]) -> Answer:
    node.app.clear_notifications()  # They would cover it on a small screen.
    return await node.app.push_screen_wait(screen)


async def with_progress(node: DOMNode, title: str, job: Callable[[Progress], Answer]) -> Answer | None:
    """Gives what the job does, or None if it is cancelled."""
    outcome = await ask(node, ProgressDialog(title, job))
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


async def answered(node: DOMNode, flow: Flow[Answer], form_for: Callable[[Any], Screen[Any]] | None = None) -> Answer:
    """Draws each question of the flow, and gives its result.

    Forms are built on this function, so a flow that asks for one comes with `form_for`, which makes its dialog.
    """
    answer: object = None
    failure: Exception | None = None
    while True:
        try:
            question = flow.throw(failure) if failure else flow.send(answer)
        except StopIteration as end:
            return cast(Answer, end.value)
        failure = None
        match question:
            case ImportPreview():
                answer = await ask(node, ImportDialog(question))
            case Pick() if question.takes_a_count:
                counting = CountingPicker(f"{question.title} A count may come first: 6 thug", question.options)
                option = await ask(node, counting)
                answer = option and Picked(option, counting.typed, counting.count)
            case Pick():
                picker = Picker(question.title, question.options, question.current, question.typed, question.preview)
                option = await ask(node, picker)
                answer = option and Picked(option, picker.typed)
            case Decide() if question.paragraphs:
                spans = [Span(text, role) for role, text in question.paragraphs]
                answer = await ask(node, LongQuestion(question.title, spans, question.options))
            case Decide():
                answer = await ask(node, DecisionDialog(question.title, question.message, question.options))
            case WriteText():
                answer = await ask(node, TextBox(question.title, question.text, question.about))
            case Write():
                answer = await ask(node, Prompt(question.title, question.accept, question.text, question.about))
            case Work():
                try:
                    answer = await with_progress(node, question.title, question.job)
                except (Refusal, OSError) as error:
                    failure = error
            case LongWork():
                answer = await with_progress(node, question.title, partial(finish, question.steps))
            case Enter() | Fill():
                assert form_for
                answer = await ask(node, form_for(question))


async def confirm(node: DOMNode, message: str, action: str) -> bool:
    return await answered(node, confirming(message, action))

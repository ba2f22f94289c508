"""A guide in the app's ordinary dialogs. The title tells the progress, and each list ends with the way back."""

from dataclasses import replace

from textual.dom import DOMNode

from sheets.editing.journey import Journey
from sheets.engine.questions import Flow, Option, Pick, Picked, Question
from sheets.tui.flows import answered
from sheets.tui.form.fill_dialog import FillDialog

_LINES_TOLD = 5
_BACK = Option(object(), "Go back a question", always=True, takes_back=True)


async def follow(node: DOMNode, journey: Journey) -> None:
    await answered(node, following(journey), lambda question: FillDialog(question, journey.model))
    if journey.bench.said:
        node.app.notify("\n".join(journey.bench.said[-_LINES_TOLD:]))


def following(journey: Journey) -> Flow[None]:
    journey.go_on()
    while not journey.is_over:
        answer = yield _with_progress_and_way_back(journey)
        if isinstance(answer, Picked) and answer.option is _BACK:
            journey.go_back()
        else:
            journey.answer(answer)


def _with_progress_and_way_back(journey: Journey) -> Question:
    question, stages, till = journey.question, journey.guide.stages, journey.bench.till
    progress = f"Step {journey.trail.stage + 1} of {len(stages)} · " if stages else ""
    money = f" · {journey.model.sheet.stats[till.money_stat].text} left" if till else ""
    question = replace(question, title=progress + question.title + money)
    if not (isinstance(question, Pick) and journey.can_go_back):
        return question
    own_preview = question.preview

    def preview(value: object) -> str:
        return own_preview(value) if own_preview and value is not _BACK.value else ""

    return replace(question, options=[*question.options, _BACK], preview=own_preview and preview)

"""Guides that build a character, run over her form."""

from collections.abc import Callable, Generator
from typing import Any

from sheets.core.paths import Record
from sheets.editing.creating import Created
from sheets.editing.guiding import Bench, choosing_guide, guide_named
from sheets.editing.record_model import RecordModel
from sheets.engine.questions import Fill, Flow, Picked
from sheets.web.conversations import FormDialog, Notice, WebFlow
from sheets.web.pages.editor import model_of, what_moved
from sheets.web.replies import Reply
from sheets.web.visit import Visit


def _guided(model: RecordModel, guide: Callable[[Bench], Flow[object]]) -> Generator[Any, Any, list[str]]:
    """Between two questions, a form in the dialog or another visitor may have edited the record."""
    bench, at_the_start = Bench(model), model.sheet
    flow = guide(bench)
    answer: object = None
    while True:
        before, told = model.sheet, len(bench.said)
        try:
            question = flow.send(answer)
        except StopIteration:
            return [*bench.said[-5:], *what_moved(at_the_start, model)]
        # The same list often comes again, and she must see that her pick from it was taken.
        moved = what_moved(before, model)
        taken = (
            [f"Took {answer.option.label}."] if moved and isinstance(answer, Picked) and not bench.said[told:] else []
        )
        yield Notice([*taken, *bench.said[told:], *moved])
        answer = yield FormDialog(question, model) if isinstance(question, Fill) else question
        model.catch_up()


def first_guide(visit: Visit, created: Created) -> Generator[Any, Any, list[str]]:
    return (yield from _guided(model_of(visit, created.record), created.guide.run)) if created.guide else []


def after_action(visit: Visit, acting: WebFlow, record_id: str, name: str) -> WebFlow:
    """Offers a guide once the action is done, to a visitor who may edit the record."""
    if not ((reply := (yield from acting)) and visit.library.may_change(record_id)):
        return reply
    yield Notice(reply.notice)
    record = visit.visitor.record_to_edit(record_id)
    return Reply((yield from _guided(model_of(visit, record), guide_named(record["kind"], name).run)))


def follow_guide(visit: Visit) -> Reply:
    def following(record: Record) -> WebFlow:
        guide = guide_named(record["kind"], name).run if (name := visit.text("name")) else choosing_guide
        return Reply((yield from _guided(model_of(visit, record), guide)))

    return visit.start(following(visit.visitor.record_to_edit(visit.text("id"))))

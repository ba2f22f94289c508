"""Guides in a dialog. Each is a journey whose trail is stored with every answer, so that it outlasts the server."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.editing.journey import Journey
from sheets.editing.trails import Trail
from sheets.editing.workbench import choosing_guide, guide_named
from sheets.engine.guides import Guide
from sheets.engine.questions import Fill, Picked
from sheets.library.history.changes import Irreversible
from sheets.web.conversations import Guided, Notice, OpenFormDialog, WebFlow
from sheets.web.pages.editor import model_of, what_moved
from sheets.web.replies import Reply, address
from sheets.web.visit import BadRequest, Visit


class _Way(Enum):
    """What a guide takes in place of an answer."""

    BACK = auto()
    OUT = auto()


class Unfinished(NamedTuple):
    record_id: str
    name: str
    guide: Guide
    stage: int


def following(visit: Visit, record: Record, guide: Guide, trail: Trail | None = None) -> WebFlow:
    """With a trail, it goes on from where that ends."""
    visit.session.conversations.close_guide(record["id"], guide.name)
    journey = Journey(model := model_of(visit, record), guide, trail, is_brief=True)
    _move(visit, journey, journey.go_on)
    told: Sequence[str] = ["This is where you left off."] if trail and trail.moves else []
    said: list[str] = []
    while not journey.is_over:
        question = journey.question
        answer = yield Guided(
            OpenFormDialog(question, model) if isinstance(question, Fill) else question, journey, told
        )
        if answer is _Way.OUT:
            return _left(visit, journey)
        if answer is _Way.BACK:
            told, said = _going_back(visit, journey), []
        else:
            told = _answering(visit, journey, answer)
            said += journey.bench.said
        journey.bench.said.clear()
    at_the_start = model.campaign.recalled(journey.trail.version(0))
    if not guide.stages:
        return Reply([*said[-5:], *journey.bench.said, *what_moved(at_the_start, model)])
    ready = f"{model.sheet.name} is ready: {model.sheet.caption}."
    gains = [] if guide.is_for_a_new_one else what_moved(at_the_start, model)
    return Reply([ready, *gains], go_to=address("sheet", id=record["id"]))


def _move(visit: Visit, journey: Journey, move: Callable[[], None]) -> None:
    """The trail is saved together with what the move changed. A guide that refuses is over."""
    trail, trails, refused = journey.trail, visit.session.trails, None
    with visit.library.transaction():
        try:
            move()
        except Irreversible:  # It is raised before anything changes, so the question stands.
            raise
        except Refusal as refusal:
            refused = refusal
        if refused or journey.is_over:
            trails.forget(trail.record_id, trail.guide)
        else:
            trails.keep(trail)
    if refused:
        raise refused


def _answering(visit: Visit, journey: Journey, answer: object) -> list[str]:
    """Gives what to tell beside the next question. The same list often comes again, so it names what was taken."""
    journey.model.catch_up()
    before = journey.model.sheet
    _move(visit, journey, partial(journey.answer, answer))
    moved, said = what_moved(before, journey.model), journey.bench.said
    if journey.bench.till and journey.bench.till.bought:  # The till names each purchase.
        return moved
    if moved and not said and isinstance(answer, Picked):
        return [f"Took {answer.option.label}.", *moved]
    return [*said, *moved]


def _going_back(visit: Visit, journey: Journey) -> list[str]:
    before = journey.model.sheet
    try:
        _move(visit, journey, journey.go_back)
    except Irreversible as refusal:
        return [refusal.in_words]
    return ["Taken back.", *moved] if (moved := what_moved(before, journey.model)) else []


def _left(visit: Visit, journey: Journey) -> Reply:
    """A guide that has not been begun leaves nothing to go on with, unless the record is still waiting to be built."""
    if journey.can_go_back or journey.guide.is_for_a_new_one:
        return Reply([f"Your place is kept. Continue from the sheet of {journey.model.sheet.name}."])
    visit.session.trails.forget(journey.trail.record_id, journey.trail.guide)
    return Reply()


def after_action(visit: Visit, acting: WebFlow, record_id: str, name: str) -> WebFlow:
    """Offers a guide once the action is done, to a visitor who may edit the record."""
    if not ((reply := (yield from acting)) and visit.library.may_change(record_id)):
        return reply
    yield Notice(reply.notice)
    record = visit.visitor.record_to_edit(record_id)
    return (yield from following(visit, record, guide_named(record["kind"], name)))


def follow_guide(visit: Visit) -> Reply:
    """A guide with stages is taken up where it was left, so that an unfinished level is not buried under the next."""

    def starting(record: Record) -> WebFlow:
        name = visit.text("name")
        guide: Guide | None
        if name:
            guide = guide_named(record["kind"], name)
        elif not (guide := (yield from choosing_guide(model_of(visit, record).sheet))):
            return None
        trail = visit.session.trails.find(record["id"], guide.name) if guide.stages else None
        return (yield from following(visit, visit.visitor.record_to_edit(record["id"]), guide, trail))

    return visit.start(starting(visit.visitor.record_to_edit(visit.text("id"))))


def resume_guide(visit: Visit) -> Reply:
    """It only closes the dialog if the guide has been finished on another screen."""
    record = visit.visitor.record_to_edit(visit.text("id"))
    if not (trail := visit.session.trails.find(record["id"], visit.text("name"))):
        return Reply(question="")
    return visit.start(following(visit, record, guide_named(record["kind"], trail.guide), trail))


def drop_guide(visit: Visit) -> Reply:
    record, name = visit.visitor.record_to_edit(visit.text("id")), visit.text("name")
    visit.session.conversations.close_guide(record["id"], name)
    visit.session.trails.forget(record["id"], name)
    return Reply(["The guide is closed. What you chose in it is kept."])


def go_back(visit: Visit) -> Reply:
    guided = visit.session.conversations.require(visit.text("question")).guided
    if not (guided and guided.journey.can_go_back):
        raise BadRequest
    return visit.session.conversations.answer(visit.text("question"), _Way.BACK)


def leave_guide(visit: Visit) -> Reply:
    waiting = visit.session.conversations.get(visit.text("question"))
    if not (waiting and waiting.guided):
        return Reply(question="")
    return visit.session.conversations.answer(visit.text("question"), _Way.OUT)


def unfinished_guides(visit: Visit, record_id: str | None = None) -> list[Unfinished]:
    """All the guides that the visitor has left, or those for one record."""
    found = []
    for trail in visit.session.trails.all():
        if record_id in (None, trail.record_id):
            with suppress(Refusal):  # The record is gone, or is no longer the visitor's.
                record = visit.visitor.record_to_edit(trail.record_id)
                found.append(
                    Unfinished(record["id"], record["name"], guide_named(record["kind"], trail.guide), trail.stage)
                )
    return found

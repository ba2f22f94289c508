"""Taps in a dialog."""

from sheets.core.clean_values import clean
from sheets.core.errors import Malformed, Refusal
from sheets.engine.questions import Decide, Pick, Picked, Write
from sheets.web.conversations import OpenActionDialog, token_for
from sheets.web.long_work import Underway
from sheets.web.replies import Reply
from sheets.web.visit import BadRequest, Visit


def answer(visit: Visit) -> Reply:
    question = visit.session.conversations.require(visit.text("question")).question
    given: object = None
    if isinstance(question, Pick | Decide):
        option = question.options[visit.place("at", len(question.options))]
        given = Picked(option, visit.text("value")) if isinstance(question, Pick) else option
    elif isinstance(question, Write):
        given = question.accept(visit.text("value"))
    elif isinstance(question, OpenActionDialog):
        if question.mistakes:
            raise Refusal("\n".join(reason for _, reason in question.mistakes.values()))
        given = question.accept()
    return visit.session.conversations.answer(visit.text("question"), given)


def work_on(visit: Visit) -> Reply:
    """The work may have been cancelled while this tap was on its way."""
    waiting = visit.session.conversations.get(visit.text("question"))
    if not (waiting and isinstance(waiting.question, Underway)):
        return Reply(question="")
    return visit.session.conversations.work_on(visit.text("question"), waiting.question)


def give_up(visit: Visit) -> Reply:
    if not visit.session.conversations.get(visit.text("question")):
        return Reply(question="")
    return visit.session.conversations.answer(visit.text("question"), None)


def look_at_option(visit: Visit) -> Reply:
    waiting = visit.session.conversations.require(visit.text("question"))
    if not isinstance(waiting.question, Pick):
        raise BadRequest
    waiting.looking_at = visit.place("at", len(waiting.question.options))
    return Reply(question=visit.text("question"))


def set_own_dice(visit: Visit) -> Reply:
    visit.session.conversations.require(visit.text("question"))
    visit.session.habits.set_rolls_own_dice(visit.given.get("value") is True)
    return Reply(question=visit.text("question"))


def set_input(visit: Visit) -> Reply:
    dialog, name = visit.session.conversations.require(visit.text("question")).question, visit.text("name")
    if not isinstance(dialog, OpenActionDialog):
        raise BadRequest
    inputs, value = dialog.inputs, visit.given.get("value")
    if name in inputs.form.children:
        field = inputs.form.children[name]
        offered = (field.item if field.type == "array" else field).choices
        meant = {token_for(each, visit.text("question")): each for each in offered}
        if "member" in visit.given:
            if field.type != "array":
                raise BadRequest
            member = meant.get(visit.text("member"), visit.text("member"))
            value = [each for each in inputs.values[name] if each != member] + ([member] if value is True else [])
        elif isinstance(value, str):
            value = meant.get(value, value)
        try:
            inputs.change(clean(inputs.form, inputs.values | {name: None if value == "" else value}))
            dialog.mistakes.pop(name, None)
            if isinstance(value, str):
                dialog.texts[name] = value, inputs.values.get(name)
        except Malformed as error:
            dialog.mistakes[name] = str(value), error.faults[0].in_words
    for gone in dialog.mistakes.keys() - inputs.form.children.keys():
        del dialog.mistakes[gone]
    return Reply(question=visit.text("question"))

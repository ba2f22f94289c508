"""Answers an edit's questions as a user would."""

from sheets.editing.draft import Draft
from sheets.editing.record_model import RecordModel
from sheets.engine.questions import Pick, Picked, Write


def model_of(library, id):
    return RecordModel(Draft(library, library.require(id)), lambda _: None)


def answered(flow, *answers):
    """Each answer is the start of an option's label, the text to write, or None to give up."""
    left, reply = list(answers), None
    while True:
        try:
            question = flow.send(reply)
        except StopIteration as end:
            assert not left, f"{left} were never asked for"
            return end.value
        assert left, f"no answer for {question.title}"
        if (answer := left.pop(0)) is None or isinstance(question, Write):
            reply = answer if answer is None else question.accept(answer)
        else:
            option = next((each for each in question.options if each.label.startswith(answer)), None)
            assert option, f"{question.title} does not offer {answer}"
            reply = Picked(option) if isinstance(question, Pick) else option

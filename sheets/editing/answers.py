"""Answers a flow's questions from a list that was given beforehand, as on a command line."""

from collections.abc import Sequence

from sheets.core.clean_values import clean
from sheets.core.errors import Refusal
from sheets.core.progress import finish, unwatched
from sheets.core.words import listed, quoted, squash, suggestion
from sheets.engine.questions import (
    Decide,
    Enter,
    Fill,
    Flow,
    LongWork,
    Option,
    Pick,
    Picked,
    Question,
    Result,
    Work,
    Write,
)

_IN_CASE = {(key, word) for key in ("debt", "anyway") for word in ("yes", "no")}
"""A script gives these without knowing whether they will be needed, as it may not know how much money is left."""


def answer_from(given: Sequence[tuple[str, str]], flow: Flow[Result]) -> Result:
    """A question with no answer takes its usual one, or is skipped. An answer that is never asked for is refused."""
    left = list(given)
    answer: object = None
    asked: set[str] = set()
    after_the_last = 0
    while True:
        try:
            question = flow.send(answer)
        except StopIteration as end:
            if left := [each for each in left if each not in _IN_CASE]:
                advice = f" The questions were {listed(sorted(asked))}." if asked else ""
                raise Refusal(f"Nothing called for {listed(f'{k}={text}' for k, text in left)}.{advice}") from None
            result: Result = end.value
            return result
        asked |= {question.key} - {""}
        if isinstance(question, Fill):
            asked |= question.setters.keys()
            for key, setter in question.setters.items():
                if pair := next((each for each in left if each[0] == key), None):
                    left.remove(pair)
                    setter(pair[1])
        # A question that follows up on another answer is answered only right after it.
        places = (after_the_last, 0) if question.follows else range(len(left))
        place = next((at for at in places if at < len(left) and left[at][0] == question.key), None)
        if place is not None:
            after_the_last = place
            left[place : place + 1] = [(question.key, each) for each in _parts(question, left[place][1])]
        answer = _answer(question, None if place is None else left.pop(place)[1])


def _parts(question: Question, text: str) -> list[str]:
    """Commas part several picks from one list, unless the whole text names an option, as "Heal, Mass" does."""
    return text.split(",") if isinstance(question, Pick) and not _option_named(question, text) else [text]


def _answer(question: Question, text: str | None) -> object:
    if isinstance(question, Write):
        if text is None:
            return question.accept(question.text) if question.text else None
        return question.accept(text)
    if isinstance(question, Fill):
        return None
    if isinstance(question, Work):
        return question.job(unwatched)
    if isinstance(question, LongWork):
        return finish(question.steps)
    if isinstance(question, Enter):
        return question.accept(clean(question.form, question.values))
    if text is None and isinstance(question, Decide) and question.script_must_answer:
        raise Refusal(f"{question.message} {question.script_must_answer}")
    if text is None:
        usual = question.usual
        option = None if usual is None else next((each for each in question.options if each.value == usual), None)
    else:
        option = _option_for(question, text)
    return option and (Picked(option) if isinstance(question, Pick) else option)


def _option_named(question: Pick | Decide, text: str) -> Option | None:
    wanted = squash(text)
    exact = (each for each in question.options if wanted in (squash(str(each.value)), squash(each.label), *each.also))
    return next(exact, None)


def _option_for(question: Pick | Decide, text: str) -> Option:
    if found := _option_named(question, text):
        return found
    values = [str(each.value) for each in question.options if isinstance(each.value, str | int)]
    advice = suggestion(text, values) or f" Use {listed(values, 'or', most=12)}."
    raise Refusal(f"{question.key}: {quoted(text)} is not on offer.{advice}")

"""A guide with a memory, so that the user can go back a question, or leave and come back.

A flow can be neither stored nor wound back. So each answer is noted, and the flow is brought to an earlier or a
stored place by giving it those answers again, over a draft that saves nothing.
"""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from sheets.core.errors import Refusal
from sheets.core.paths import Path, Record
from sheets.editing.draft import Draft
from sheets.editing.record_model import RecordModel
from sheets.editing.trails import Answer, Move, Trail
from sheets.editing.workbench import Bench
from sheets.engine.guides import Guide, StepsInOrder
from sheets.engine.questions import Decide, Fill, Flow, MainOption, Option, Pick, Picked, Question, Write
from sheets.library.history.reversed_records import reversed_record
from sheets.library.records import clean_record

_OFF_THE_TRAIL = "The guide cannot go on from there, since something that it offered is gone. What you chose is kept."


class Journey:
    def __init__(self, model: RecordModel, guide: Guide, trail: Trail | None = None, is_brief: bool = False) -> None:
        """If it `is_brief`, a question that is only a formality takes its usual answer without being asked."""
        self.model, self.guide, self._is_brief = model, guide, is_brief
        self.trail = trail or Trail(model.values["id"], guide.name, secrets.randbits(32))
        self.bench = Bench(model)
        # Each of a guide's steps starts from the record alone, so only the latest is ever gone through again.
        self._parts = list(guide.run.steps.values()) if isinstance(guide.run, StepsInOrder) else [guide.run]
        self._flow: Flow[object]
        self._asked: Question | None = None
        self._shown = self.trail.note(model.values)
        self._last_typed = ""

    @property
    def is_over(self) -> bool:
        return self._asked is None

    @property
    def can_go_back(self) -> bool:
        return bool(self.trail.moves)

    @property
    def question(self) -> Question:
        """After going back, it offers the answer that was given before."""
        asked = self._asked
        assert asked
        if isinstance(asked, Write):
            typed = self._earlier_answer and self._earlier_answer.text
            return replace(asked, accept=self._noting_text(asked.accept), text=typed or asked.text)
        if isinstance(asked, Pick) and (place := self.earlier_choice) is not None:
            return replace(asked, current=asked.options[place].value)
        return asked

    @property
    def earlier_choice(self) -> int | None:
        """The place in the open list of the option that was taken from it before going back."""
        asked, earlier = self._asked, self._earlier_answer
        if not (earlier and isinstance(asked, Pick)):
            return None
        option = _option_in(asked, earlier)
        return asked.options.index(option) if option and not isinstance(option, MainOption) else None

    @property
    def _earlier_answer(self) -> Answer | None:
        latest = next(reversed(self.trail.taken_back), None)
        return latest if latest and self._asked and latest.key == self._asked.key else None

    def go_on(self) -> None:
        """Comes to the first question, or to the one at which the trail ends."""
        part = max(len(self.trail.starts) - 1, 0)
        self.bench = Bench(self.model)
        if not any(each.part == part for each in self.trail.moves):
            self._begin(part)
        elif not self._retrace(part):
            self._begin(part + 1)
        self._arrive()

    def answer(self, given: object) -> None:
        trail, draft, noted = self.trail, self.model.draft, self._as_noted(given)
        self.model.catch_up()
        part, before, made_before = len(trail.starts) - 1, trail.note(self.model.values), len(draft.made)
        trail.taken_back = self._still_to_offer(noted)
        if not self._send(given, len(trail.moves)):
            self._begin(part + 1)
        after = trail.note(self.model.values)
        trail.moves.append(Move(part, noted, self._shown, before, after, draft.made[made_before:]))
        self._arrive()

    def go_back(self) -> None:
        """Takes back the last answer and all that came of it. Edits that were made elsewhere since then stay."""
        model, trail, move = self.model, self.trail, self.trail.moves[-1]
        model.catch_up()
        before, after, now = trail.version(move.before), trail.version(move.after), model.values
        if isinstance(self._asked, Fill):  # What has been typed into the open form goes too.
            now = clean_record(now | {name: after.get(name) for name in self._asked.names})
        model.draft.replace(now if now == before else reversed_record(before, after, now, model.campaign))
        for record_id in move.made:
            if record_id in model.library and not model.library.users_of(record_id):
                model.library.delete(record_id)
        model.saved()
        trail.taken_back.append(trail.moves.pop().answer)
        del trail.starts[move.part + 1 :]
        self.go_on()

    def _still_to_offer(self, given: Answer) -> list[Answer]:
        """After a different answer, a later figure may no longer fit. A pick is offered only if its list has it."""
        later = self.trail.taken_back[:-1] if self._earlier_answer else []
        return later if given == self._earlier_answer else [Answer(each.key, each.option) for each in later]

    def _begin(self, first: int) -> None:
        """Runs the parts from this one on, until one of them has a question."""
        for part in range(first, len(self._parts)):
            self.trail.starts[part:] = [self.trail.note(self.model.values)]
            if self._open(part):
                return

    def _open(self, part: int) -> bool:
        self.bench.start_step()
        self.bench.reach(part)
        self._flow = self._parts[part](self.bench)
        return self._send(None, -1)

    def _send(self, given: object, move_number: int) -> bool:
        """Gives whether the part has another question."""
        self._load_dice(move_number)
        try:
            asked = self._flow.send(given)
            while self._is_brief and isinstance(asked, Pick) and (asked.is_a_formality or not asked.options):
                asked = self._flow.send(next((Picked(e) for e in asked.options if e.value == asked.usual), None))
        except StopIteration:
            self._asked = None
            return False
        self._asked = asked
        return True

    def _arrive(self) -> None:
        self._shown, self.trail.stage = self.trail.note(self.model.values), self.bench.stage

    def _retrace(self, part: int) -> bool:
        """Gives the part its answers again. Its last question is worked out from the record as it now stands."""
        model, trail, draft = self.model, self.trail, self.model.draft
        moves = [(number, each) for number, each in enumerate(trail.moves) if each.part == part]
        shown_next = [*(trail.version(each.shown) for _, each in moves[1:]), model.values]
        model.draft = rehearsal = _Rehearsal(draft.library, trail.version(trail.starts[part]))
        try:
            model.derive()
            self._open(part)
            for (number, move), shown in zip(moves, shown_next, strict=True):
                rehearsal.expect(trail.version(move.before), trail.version(move.after), shown, move.made)
                model.derive()
                self._load_dice(number)
                self._send(self._as_given(move.answer), number)
        finally:
            model.draft = draft
            model.saved()
        self.bench.said.clear()
        return not self.is_over

    def _load_dice(self, move_number: int) -> None:
        """A move rolls the same whenever it is made, so going back is no way to a better roll."""
        self.bench.seed_dice(f"{self.trail.seed} {move_number}")

    def _noting_text(self, accept: Callable[[str], Any]) -> Callable[[str], Any]:
        def accepting(text: str) -> Any:
            self._last_typed = text
            self._load_dice(len(self.trail.moves))
            return accept(text)

        return accepting

    def _as_noted(self, given: object) -> Answer:
        assert self._asked
        key = self._asked.key
        if isinstance(given, Picked):
            return Answer(key, _identity_of(given.option), given.typed)
        if isinstance(given, Option):
            return Answer(key, _identity_of(given))
        return Answer(key, text=self._last_typed if isinstance(self._asked, Write) and given is not None else None)

    def _as_given(self, answer: Answer) -> object:
        asked = self._asked
        if asked is None or asked.key != answer.key:
            raise Refusal(_OFF_THE_TRAIL)
        if isinstance(asked, Write) and answer.text is not None:
            return asked.accept(answer.text)
        if isinstance(asked, Pick | Decide) and answer.option is not None:
            if not (option := _option_in(asked, answer)):
                raise Refusal(_OFF_THE_TRAIL)
            return Picked(option, answer.text or "") if isinstance(asked, Pick) else option
        return None


class _Rehearsal(Draft):
    """A draft that saves nothing, for answers that have had their effect already."""

    _outcome: Record | None = None

    def expect(self, before: Record, after: Record, shown_next: Record, made: Sequence[str]) -> None:
        """Once the move has had its effect, the record takes in what was changed elsewhere before the next question."""
        self._outcome, self._shown_next, self._to_make = after, shown_next, list(made)
        self._become(before)

    def apply(self, edits: Sequence[tuple[Record | None, Record]], path: Path = (), group: object = None) -> None:
        self._become(clean_record(edits[0][1]))

    def add(self, record: Record) -> str:
        if not self._to_make:
            raise Refusal(_OFF_THE_TRAIL)
        return self._to_make.pop(0)

    def _become(self, record: Record) -> None:
        self.record = self._shown_next if record == self._outcome else record


def _identity_of(option: Option) -> str:
    """A text that is the same in every run, since each option's value is plain data."""
    return repr(option.value)


def _option_in(question: Pick | Decide, answer: Answer) -> Option | None:
    return next((each for each in question.options if _identity_of(each) == answer.option), None)

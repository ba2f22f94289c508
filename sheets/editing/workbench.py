"""Runs a kind's guides on an open record."""

import random
from dataclasses import replace

from sheets.core.errors import Refusal
from sheets.core.paths import Path, Record
from sheets.core.sheet import Sheet
from sheets.core.words import quoted
from sheets.editing.edits import Edits
from sheets.editing.record_model import RecordModel
from sheets.engine.campaign import Campaign
from sheets.engine.guides import AskForExtras, Guide, Till, reworked
from sheets.engine.questions import Flow, Option, Pick, Question
from sheets.systems.kinds import KINDS


class Bench:
    """The workbench over a record model. What one step of a guide sets is undone together."""

    def __init__(self, model: RecordModel, seed: int | None = None) -> None:
        self._model, self._random = model, random.Random(seed)
        self._step = object()
        self.said: list[str] = []
        self.stage = 0
        self.till: Till | None = None

    @property
    def record(self) -> Record:
        return self._model.values

    @property
    def sheet(self) -> Sheet:
        return self._model.sheet

    @property
    def campaign(self) -> Campaign:
        return self._model.campaign

    def set(self, path: Path, value: object) -> None:
        self._model.set(path, value, self._step)

    def replace(self, record: Record) -> None:
        self._model.set((), record, self._step)

    def start_step(self) -> None:
        self._step = object()

    def reach(self, stage: int) -> None:
        self.stage, self.till = stage, None

    def options(self, path: Path) -> list[Option]:
        return self._model.options(path)

    def preview(self, path: Path, value: object) -> str:
        return self._model.preview(path, value)

    def changes_to(self, record: Record) -> str:
        return self._model.preview((), record)

    def add(self, path: Path, key: str, extras: AskForExtras | None = None) -> Flow[bool]:
        """Giving up on a question about the pick leads back to the list. Giving up on the list gives False."""
        edits, asked = Edits(self._model, self._step, picks_only=True, extras=extras), []

        def keyed(question: Question) -> Question:
            asked.append(question)
            return replace(question, key=question.key or key)

        while not (yield from reworked(edits.add(path), keyed)):
            if not asked[-1].follows:
                return False
        return True

    def seed_dice(self, seed: str) -> None:
        self._random.seed(seed)

    def roll(self, sides: int) -> int:
        return self._random.randint(1, sides)

    def say(self, message: str) -> None:
        self.said.append(message)


def guide_named(kind: str, name: str) -> Guide:
    guides = {each.name: each for each in KINDS[kind].guidance.guides}
    if name not in guides:
        advice = f" Use {', '.join(guides)}." if guides else ""
        raise Refusal(f"There is no guide {quoted(name)} for {KINDS[kind].plural_noun}.{advice}")
    return guides[name]


def choosing_guide(sheet: Sheet) -> Flow[Guide | None]:
    guides = KINDS[sheet.kind].guidance.guides
    picked = yield Pick("Guide", [Option(each, each.title) for each in guides if each.is_for(sheet)])
    return picked.option.value if picked else None

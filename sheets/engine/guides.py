"""A guide leads the user through an edit that the rules know, such as gaining a level, a question at a time."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, NamedTuple, Protocol, TypeAlias

from sheets.core.paths import Path, Record
from sheets.core.sheet import Sheet
from sheets.engine.campaign import Campaign
from sheets.engine.questions import Flow, Option, Question, Result


@dataclass(frozen=True)
class Extras:
    """What is ordered along with a new entry, such as a gun's quality."""

    fields: Mapping[str, object] = field(default_factory=dict)
    price: Fraction = Fraction(0)


AskForExtras: TypeAlias = Callable[[str], Flow[Extras | None]]
"""Takes the name of what was picked."""


class Bought(NamedTuple):
    name: str
    price: Fraction


@dataclass
class Till:
    """What a front end keeps in sight while the user shops."""

    money_stat: str
    bought: list[Bought] = field(default_factory=list)


class Workbench(Protocol):
    """The record that a guide works on. Every change is saved at once."""

    till: Till | None

    @property
    def record(self) -> Any: ...

    @property
    def sheet(self) -> Sheet: ...

    @property
    def campaign(self) -> Campaign: ...

    def set(self, path: Path, value: object) -> None: ...

    def replace(self, record: Record) -> None: ...

    def start_step(self) -> None:
        """What is set from here on is undone apart from what was set before."""

    def reach(self, stage: int) -> None:
        """Says which of the guide's stages the next questions belong to. It closes any till."""

    def options(self, path: Path) -> list[Option]: ...

    def preview(self, path: Path, value: object) -> str: ...

    def changes_to(self, record: Record) -> str:
        """The stats that would move, in words."""

    def add(self, path: Path, key: str, extras: AskForExtras | None = None) -> Flow[bool]:
        """Adds to a list as the editor does. `key` names its questions."""

    def roll(self, sides: int) -> int: ...

    def say(self, message: str) -> None: ...


@dataclass(frozen=True)
class Guide:
    name: str
    title: str
    run: Callable[[Workbench], Flow[object]]
    keys: str = ""
    """What its questions are called on the command line."""
    is_for: Callable[[Sheet], bool] = lambda _sheet: True
    """Whether it is offered for the record that has this sheet."""
    stages: Sequence[str] = ()
    """The titles of its stages, for a guide that is long enough to show its progress."""
    is_for_a_new_one: bool = False


@dataclass(frozen=True)
class FirstGuide:
    """It is offered for a new record, before that is stored."""

    about: str
    is_needed: Callable[[Record], bool]
    guide: Guide


@dataclass(frozen=True)
class StepsInOrder:
    """Runs these in order. Each needs nothing of the others but the record, and is undone by itself."""

    steps: Mapping[str, Callable[[Workbench], Flow[object]]]
    """By title."""

    def __call__(self, bench: Workbench) -> Flow[None]:
        for number, step in enumerate(self.steps.values()):
            bench.start_step()
            bench.reach(number)
            yield from step(bench)

    def as_guide(self, keys: str) -> Guide:
        return Guide("build", "Every step from the start", self, keys, stages=list(self.steps), is_for_a_new_one=True)


def altered(flow: Flow[Result], **changes: Callable[[Any], Any]) -> Flow[Result]:
    """The same flow, with these fields of each question passed through a function."""
    return reworked(
        flow, lambda asked: replace(asked, **{name: change(getattr(asked, name)) for name, change in changes.items()})
    )


def reworked(flow: Flow[Result], change: Callable[[Question], Question]) -> Flow[Result]:
    """The same flow, with each question passed through a function."""
    answer = None
    while True:
        try:
            question = flow.send(answer)
        except StopIteration as end:
            result: Result = end.value
            return result
        answer = yield change(question)

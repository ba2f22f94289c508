"""What an edit may need to ask the user. A front end draws each question, and sends back the answer."""

from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal, TypeAlias, TypeVar

from sheets.core.fields import Field
from sheets.core.progress import Progress, Stepping
from sheets.core.value import show

Paragraph: TypeAlias = tuple[Literal["title", "plain", "warning"], str]


@dataclass(frozen=True)
class Option:
    value: Any
    label: str
    note: str = ""
    also: Sequence[str] = ()
    """Other spellings and words that find it."""
    always: bool = False
    """Stays at the foot of the list when it does not match the search."""
    takes_back: bool = False
    """It undoes earlier answers, so a mistyped search never lands on it."""
    about: str = ""
    is_out_of_reach: bool = False
    """It can still be taken. The note says what is against it."""
    group: str = ""
    """The heading that it stands under in a long list."""
    asks_more: bool = False
    """It only leads to another question, so there is nothing to preview."""
    price: Fraction | None = None
    may_cost_more: bool = False
    """The price is the least, and later questions settle it."""
    is_too_dear: bool = False
    """It can still be bought, on credit."""

    @property
    def note_and_price(self) -> str:
        """For a front end that has no column for prices."""
        price = "" if self.price is None else f"costs {show(self.price)}{' or more' if self.may_cost_more else ''}"
        return ", ".join(filter(None, [self.note, price]))


class MainOption(Option):
    """The one that finishes, in a list whose others only add to it or correct it."""


CANCEL = Option(False, "Cancel", also=("no",))
"""A dialog that has a way out of its own does not show it."""


@dataclass(frozen=True, kw_only=True)
class _Asked:
    key: str = ""
    """What a script calls the question."""
    usual: object = None
    """The value that stands if a script gives no answer."""
    follows: bool = False
    """It is about the answer just before it."""


@dataclass(frozen=True)
class Pick(_Asked):
    """A list to search. The answer is a Picked."""

    title: str
    options: Sequence[Option]
    current: object = None
    typed: str = ""
    preview: Callable[[Any], str] | None = None
    """What taking an option's value would do."""
    takes_a_count: bool = False
    """A front end may let the user give a count along with the pick."""
    is_a_formality: bool = False
    """Only the usual answer is within reach, so a front end may give it without asking."""


@dataclass(frozen=True)
class Picked:
    option: Option
    typed: str = ""
    count: int | None = None
    """None if the front end has no way to give one."""

    @property
    def new_name(self) -> str:
        """The search text, if it was a new name and not a way to find this option."""
        return "" if self.typed.strip().casefold() in self.option.label.casefold() else self.typed.strip()


@dataclass(frozen=True)
class Decide(_Asked):
    """The answer is one of the options."""

    title: str
    message: str
    options: Sequence[Option]
    paragraphs: Sequence[Paragraph] = ()
    """For a long message, the same text with what each part of it is."""
    script_must_answer: str = ""
    """For a question that no usual answer may settle, what a script that gave none is told to do."""

    @classmethod
    def of_paragraphs(cls, title: str, paragraphs: Sequence[Paragraph], options: Sequence[Option]) -> "Decide":
        return cls(title, "\n".join(text for _, text in paragraphs), options, paragraphs)


class Account(Decide):
    """It tells what has been done. The first option only closes it, and so does giving up."""


@dataclass(frozen=True)
class Write(_Asked):
    """A line of text. The answer is what `accept` gives for it. If that refuses, the question stands."""

    title: str
    accept: Callable[[str], Any]
    text: str = ""
    about: str = ""
    ready_made: Sequence[Option] = ()
    """The value of each is a text that it takes, which a front end may offer as a button."""
    limits: tuple[int, int] | None = None
    """For a whole number, the least and the most that it takes."""


class WriteText(Write):
    """Several lines. `about` says what is wrong with them."""


@dataclass(frozen=True)
class Fill(_Asked):
    """Some fields of the record, to be edited in place. There is no answer."""

    title: str
    names: Sequence[str]
    status: Callable[[], str]
    setters: Mapping[str, Callable[[str], None]] = field(default_factory=dict)
    """For a script, which has no form: by key, what puts a text in one of the fields."""


@dataclass(frozen=True)
class Work(_Asked):
    """Something that may take long. The answer is what `job` gives, unless the user cancels it.

    If the job refuses, that is raised inside the flow, which may catch it and go on.
    """

    title: str
    job: Callable[[Progress], Any]


@dataclass(frozen=True)
class LongWork(_Asked):
    """Long work that can pause, so a server may do it between requests. The answer is its result, unless cancelled."""

    title: str
    steps: Stepping[Any]


@dataclass(frozen=True)
class Enter(_Asked):
    """A few values that belong to no record. The answer is what `accept` gives, unless that refuses."""

    title: str
    form: Field
    values: dict[str, Any]
    accept: Callable[[dict[str, Any]], Any]
    preview: Callable[[dict[str, Any]], list[str]] | None = None
    verb: str = "OK"


Question: TypeAlias = Pick | Decide | Write | Fill | Enter | Work | LongWork
Result = TypeVar("Result")
Flow: TypeAlias = Generator[Question, Any, Result]
"""Yields questions, and is sent each answer. None means that the user gave up."""


def confirming(message: str, action: str) -> Flow[bool]:
    answer = yield Decide(f"{action}?", message, [Option(True, action), CANCEL])
    return bool(answer and answer.value)

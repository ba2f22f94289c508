"""What a request gives back."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple
from urllib.parse import urlencode

from sheets.play.log.entries import Told


@dataclass(frozen=True)
class Page:
    template: str
    title: str
    values: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Download:
    name: str
    data: bytes


class NoticeButton(NamedTuple):
    """A button beside a notice, such as Undo."""

    label: str
    address: str


@dataclass(frozen=True)
class Reply:
    """The answer to a tap. The page then looks again, so this has only what is not on the page."""

    notice: Sequence[str] = ()
    go_to: str = ""
    focus: str = ""
    """The path of the field that takes the focus."""
    question: str | None = None
    """The id of the question to show. With None, any that was open stays."""
    result: Told | None = None
    """It pops up as a card, in place of the notice that says the same."""
    offer: NoticeButton | None = None
    effects: Sequence[str] = ()
    """What an edit moved. The editor has a line for it, where it covers no field."""


def abridged(steps: Sequence[str], most: int) -> Sequence[str]:
    """Leaves out the middle, since the outcome is at the end."""
    return [*steps[: most - 3], "…", *steps[-2:]] if len(steps) > most else steps


@lru_cache(maxsize=4096, typed=True)  # A page has dozens of buttons, and is drawn again after every tap.
def address(route: str, **values: Hashable) -> str:
    """The address is relative, so that the secret is never written into a page."""
    return f"{route}?{urlencode({name: each for name, each in values.items() if each not in (None, '')})}".rstrip("?")

"""One request, and what the server remembers of the visitor between requests."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from sheets.core.errors import Refusal
from sheets.core.sheet import Sheet
from sheets.editing.draft import Draft
from sheets.editing.trails import Trails
from sheets.library.finding.figure_finder import FigureFinder
from sheets.library.history.timeline import Timeline
from sheets.library.library import Library
from sheets.library.stores import RecordStore
from sheets.web.access.links import Links
from sheets.web.access.visitor import Visitor
from sheets.web.conversations import Conversations, WebFlow
from sheets.web.habits import Habits
from sheets.web.half_rolls import HalfRolls
from sheets.web.receipts import Receipts
from sheets.web.recent import Recent
from sheets.web.replies import Reply
from sheets.web.shortcuts import Shortcuts
from sheets.web.versions import ShownVersions


class BadRequest(Refusal):
    def __init__(self) -> None:
        super().__init__("That was not understood. Reload the page, and try again.")


@dataclass
class Session:
    visitor: Visitor
    receipts: Receipts
    half_rolls: HalfRolls
    habits: Habits
    trails: Trails
    conversations: Conversations = field(default_factory=Conversations)
    drafts: Recent[str, Draft] = field(default_factory=partial(Recent, 50))
    versions: ShownVersions = field(default_factory=ShownVersions)
    answered: Recent[str, Any] = field(default_factory=partial(Recent, 200))
    """The response to each tap, which a retry gets again."""
    before_steps: Recent[str, Sheet] = field(default_factory=partial(Recent, 2))
    """For each run of taps on a stepper, the sheet as it was before the first."""
    unmirrored: set[str] = field(default_factory=set)
    """The ids of the ships for which the visitor has turned mirroring off."""
    last_import: WebFlow | None = None
    news: list[str] = field(default_factory=list)
    """What the next page must tell of edits that replaced this visitor's."""
    finder: FigureFinder | None = None
    timeline: Timeline = field(default_factory=Timeline)
    shortcuts: Shortcuts = field(default_factory=Shortcuts)


@dataclass(frozen=True)
class Visit:
    session: Session
    links: Links
    given: Mapping[str, Any]
    upload: bytes = b""

    @property
    def visitor(self) -> Visitor:
        return self.session.visitor

    @property
    def library(self) -> RecordStore:
        return self.session.visitor.library

    @property
    def whole_library(self) -> Library:
        """It refuses anyone but the GM."""
        return self.session.visitor.whole_library()

    def text(self, name: str) -> str:
        if not isinstance(value := self.given.get(name, ""), str):
            raise BadRequest
        return value

    def place(self, name: str, count: int) -> int:
        """Reads a position in a list of `count` items."""
        if not (text := self.text(name)[:9]).isdecimal() or int(text) >= count:
            raise BadRequest
        return int(text)

    def start(self, flow: WebFlow) -> Reply:
        return self.session.conversations.start(flow, self.text("within"))

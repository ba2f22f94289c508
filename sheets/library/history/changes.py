"""A change to the library. `Library.reverse` is the one way back from it."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sheets.core.errors import Refusal
from sheets.core.paths import Record

UNNAMED_RUN = "unnamed"
"""Format 2 did not note which run of loot and XP an action was part of, so it may be any run from that time."""


class Irreversible(Refusal):
    """A change cannot be reversed exactly, because of what has happened since."""


class Difference(NamedTuple):
    """One record before and after. None means that it does not exist."""

    before: Record | None
    after: Record | None

    @property
    def record(self) -> Record:
        record = self.after or self.before
        assert record
        return record


def new_change_id() -> str:
    return os.urandom(6).hex()


@dataclass
class Change:
    actor: str = ""
    differences: list[Difference] = field(default_factory=list)
    id: str = field(default_factory=new_change_id)
    is_play: bool = False
    """Play keeps no version for each change. The log of play says which of its changes have been undone."""
    is_import: bool = False
    """The import's note can put back what it added, so reversing this change leaves nothing in the bin."""
    runs: dict[str, str] = field(default_factory=dict)
    """By record id, the history's id for the run of loot and XP that this change in play is part of."""
    includes: Sequence[str] = ()
    """The ids of smaller changes that this one sums up, and that go back with it."""
    reverses: Sequence[str] = ()
    """The ids of the changes that this one took back."""
    clashes: Sequence[str] = ()
    """The fields in which this change replaced a value that its actor had not seen."""

    def note(self, before: Record | None, after: Record | None) -> None:
        """A record that is saved twice in a row makes one difference."""
        if self.differences and before is not None and self.differences[-1].after == before:
            before = self.differences.pop().before
        if before != after:
            self.differences.append(Difference(before, after))


@dataclass
class Recorder:
    """Holds the change that is being made. Only the holder of the library's lock touches it."""

    change: Change | None = None

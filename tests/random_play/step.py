"""One thing that somebody did, with all that the promises need to know of it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from tests.random_play.snapshot import Snapshot

SIZING_UP = "size up the foes"
"""The activity in which one dialog is opened against each of several foes."""
TURNING_COAT = "change sides in secret"
"""The activity in which a player's page is opened before and after a secret change of sides."""


class Edit(NamedTuple):
    verb: str
    path: tuple


class Deed(NamedTuple):
    """An action in play."""

    name: str
    unit_id: str
    inputs: dict
    figure_shown: int | None = None
    """The bonus on the sheet, if the player pressed its button and changed nothing in the dialog."""
    rounds_shown: int | None = None
    """How long the button that was pressed says that its spell or feature lasts."""


class Merge(NamedTuple):
    """The running totals and the wounds of a sheet that has come back."""

    written: dict
    last_taken: dict
    """What the file held when it left, or when it last came."""
    own_then: dict
    """What the library held at that time."""


@dataclass
class Step:
    activity: str
    actor: str
    words: str
    subject: str = ""
    """The id of the record or the battle."""
    edit: Edit | None = None
    deed: Deed | None = None
    merge: Merge | None = None
    shots_on_paper: int = 0
    """How many rounds are ticked off in the sheet that is merged."""
    history: str = ""
    """Which undo takes it back: "edits", "play" or "import"."""
    way_back: str = ""
    """One of "undo", "redo", "take back" and "restore"."""
    version: str = ""
    """The row of the Changes page that was taken back."""
    records_asked_for: int = 0
    moments: list[Snapshot] = field(default_factory=list)
    """How things stood at the start, and after each tap."""
    answers: list[str] = field(default_factory=list)
    told: list[str] = field(default_factory=list)
    received: list[tuple[str, str]] = field(default_factory=list)
    """What reached a player or the TV, each with who received it."""
    refusals: list[tuple[str, Snapshot, Snapshot]] = field(default_factory=list)
    """Each message, with how things stood just before it and just after."""
    is_refused: bool = False
    crash: str = ""

    @property
    def before(self):
        return self.moments[0]

    @property
    def after(self):
        return self.moments[-1]

    @property
    def has_changed_anything(self):
        return self.before is not self.after

    def __str__(self):
        answers = f" › {' › '.join(self.answers)}" if self.answers else ""
        outcome = f"Refused: {self.refusals[-1][0]}" if self.is_refused else " ".join(self.told)
        return f"{self.actor} {self.words}{answers}" + (f"\n      {' '.join(outcome.split())[:300]}" if outcome else "")

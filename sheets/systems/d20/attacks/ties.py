"""What an armed unit remembers of its last attacks, so that a dialog can offer the same again."""

from typing import Literal

from sheets.engine.ties import Stored, Ties

FireMode = Literal["single", "burst", "auto", "chain"]


class Shot(Stored, frozen=True):
    weapon: str
    """The key of a weapon, or of a pair of them."""
    mode: FireMode
    distance: int | None = None
    bullets: int | None = None
    """Only auto fire has a number of bullets."""
    is_full_attack: bool = False


class Blow(Stored, frozen=True):
    weapon: str
    """The key of a weapon, or of a routine."""
    is_held_back: bool = False
    """It struck once, though a full attack would have given more."""


class ArmedTies(Ties, frozen=True):
    last_shot: Shot | None = None
    last_blow: Blow | None = None

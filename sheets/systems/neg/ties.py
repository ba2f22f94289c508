"""What a Neg character has done that changes Defense or an attack, or that waits for a later moment."""

from enum import Enum

from sheets.engine.ties import Stored, Ties


class Maneuver(Enum):
    """These are the maneuvers that cost Defense. The others leave nothing to remember."""

    HAYMAKER = "haymaker"
    SNAP_SHOT = "snap_shot"
    CHARGE = "charge"


class Stance(Enum):
    DODGE = "dodge"
    SPENT_DODGE = "spent_dodge"
    """The one blow that a dodge counts in full against has come."""
    PARRY = "parry"
    BLOCK = "block"


class SavedAction(Stored, frozen=True):
    """An action that is held or readied."""

    is_readied: bool = False
    doing: str = ""
    race_roll: int | None = None
    """The combat sense that was rolled against other readied actions."""
    outlasts_its_owner: bool = False
    """It may be taken though its owner has been dropped."""


class NegTies(Ties, frozen=True):
    maneuver: Maneuver | None = None
    feet_charged: int = 0
    stance: Stance | None = None
    parries_with: str | None = None
    """The key of the weapon."""
    block_stops: int = 0
    """The most damage that the thing in the way can take."""
    turns_braced: int = 0
    saved: SavedAction | None = None
    acted_on_race_roll: int | None = None
    """The `race_roll` of the readied action that the character has just taken."""

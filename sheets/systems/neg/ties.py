"""What a Neg character has done that changes Defense until the next turn."""

from dataclasses import dataclass
from enum import Enum

from sheets.engine.ties import Ties


class Maneuver(Enum):
    """Only those that cost Defense."""

    HAYMAKER = "haymaker"
    SNAP_SHOT = "snap_shot"
    CHARGE = "charge"


class Stance(Enum):
    DODGE = "dodge"
    SPENT_DODGE = "spent_dodge"
    """The one blow that a dodge counts in full against has come."""
    PARRY = "parry"


@dataclass(frozen=True)
class NegTies(Ties):
    maneuver: Maneuver | None = None
    feet_charged: int = 0
    stance: Stance | None = None
    parries_with: str | None = None
    """The key of the weapon."""

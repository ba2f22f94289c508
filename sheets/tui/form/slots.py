"""The places where a form's cursor can stop."""

from dataclasses import dataclass, field
from typing import Literal

from sheets.core.paths import Path

TOOL_KEYS = ("f5", "f6", "f7", "f8")

SlotAction = Literal["type", "pick", "tick", "member", "select", "notes", "add", "expand", "tool", "mirror", "mount"]


@dataclass(frozen=True)
class Slot:
    action: SlotAction
    path: Path
    choice: object = None
    """The member, value or tool number that the slot stands for."""
    turn: int | None = field(default=None, compare=False)
    """Enter moves through the slots in this order."""


@dataclass(frozen=True)
class Mistake:
    """Text that was typed but cannot be saved."""

    text: str
    reason: str

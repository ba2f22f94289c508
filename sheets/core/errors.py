"""Errors whose messages are written for the user."""

from collections.abc import Sequence
from dataclasses import dataclass

MOST_FAULTS_SHOWN = 10


class Refusal(Exception):
    """Something could not be done, and nothing was changed."""


@dataclass(frozen=True)
class Fault:
    path: str
    reason: str

    def __str__(self) -> str:
        return f"{self.path}: {self.reason}" if self.path else self.reason


class Malformed(Refusal):
    """Data breaks its schema."""

    def __init__(self, faults: Sequence[Fault], source: str = "") -> None:
        self.faults = faults
        lines = [f"{source}: {fault}" if source else str(fault) for fault in faults[:MOST_FAULTS_SHOWN]]
        if len(faults) > MOST_FAULTS_SHOWN:
            lines.append(f"...and {len(faults) - MOST_FAULTS_SHOWN} more.")
        super().__init__("\n".join(lines))


def describe(error: Refusal | OSError) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}."
    return str(error)

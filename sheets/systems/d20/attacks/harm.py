"""Damage as it reaches its target, before any defense."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Harm:
    amount: int
    type: str = ""
    """One of the schema's damage types. It is empty if nothing resists it."""
    is_magic: bool = False
    """It comes from a spell or another magical ability, which DR does not stop."""
    is_nonlethal: bool = False

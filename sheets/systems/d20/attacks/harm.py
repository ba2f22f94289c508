"""Damage as it reaches its target, before any defense."""

from dataclasses import dataclass

ENERGIES = ("acid", "cold", "electricity", "fire", "sonic")
PHYSICAL_TYPES = ("bludgeoning", "piercing", "slashing")
MATERIALS = ("silver", "cold_iron", "adamantine")
TOUCH_THE_INCORPOREAL = ("force", "positive", "negative")
NEVER_MEET_DR = frozenset((*ENERGIES, *TOUCH_THE_INCORPOREAL))
MAGIC, EPIC, GHOST_TOUCH = "magic", "epic", "ghost_touch"
ALIGNMENTS = frozenset(("good", "evil", "lawful", "chaotic"))


@dataclass(frozen=True)
class Harm:
    amount: int
    type: str = ""
    """The type is empty for a weapon, and for an ability that nothing resists."""
    is_magic: bool = False
    """It comes from a spell or another magical ability, which DR does not stop."""
    is_nonlethal: bool = False
    counts_as: frozenset[str] = frozenset()
    """DR judges a weapon by these qualities, such as magic, silver and slashing."""
    extras: tuple["Harm", ...] = ()
    """Energy that comes with the same hit. Each meets its own defenses."""
    fills_an_area: bool = False
    blast_radius: int = 0

    @property
    def total(self) -> int:
        return self.amount + sum(each.amount for each in self.extras) if self.extras else self.amount

    @property
    def meets_dr(self) -> bool:
        return not self.is_magic and self.type not in NEVER_MEET_DR

    @property
    def qualities(self) -> frozenset[str]:
        return self.counts_as | {self.type} if self.type else self.counts_as

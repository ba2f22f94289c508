"""The ties that only a creature has: its grapple, and the foe that it dodges."""

from collections.abc import Mapping

from msgspec import field

from sheets.engine.ties import Stored
from sheets.systems.d20.attacks.ties import ArmedTies


class Grapple(Stored, frozen=True):
    """One creature's part in a grapple."""

    defender: str
    """The grapple acts on this unit's initiative. All who are in one grapple have the same defender."""
    bid: int | None = None
    """What the creature has left of the grapple's initiative, once that is rolled."""
    repeats: Mapping[str, int] = field(default_factory=dict)
    """This counts how often the creature has done each thing since that roll."""
    is_with_a_tank: bool = False
    """The defender is then the tank, and there is no auction.

    Each holder acts alone, on the holder's own initiative.
    """


class CreatureTies(ArmedTies, frozen=True):
    grapple: Grapple | None = None
    dodged_foe: str | None = None
    """The id of the one unit that Dodge is against. With none, it counts against all."""
    mended_in_round: int | None = None
    """The last round in which its turn brought it fast healing or regeneration."""

    @property
    def holds_a_tank(self) -> bool:
        return self.grapple is not None and self.grapple.is_with_a_tank

    def is_grappling(self, defender: str) -> bool:
        return self.grapple is not None and self.grapple.defender == defender

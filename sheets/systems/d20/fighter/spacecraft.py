"""What fighters and capital ships share: a volley's hits are taken one by one, and their outcome is told once."""

from collections.abc import Iterable

from sheets.engine.craft import REPLACEMENT
from sheets.engine.inputs import KeptFor, choice, kept, rare
from sheets.engine.referee import Referee
from sheets.systems.d20.attacks.target import Target

SOURCE = kept(
    rare(choice("Source", ["capital", "fighter", "ground"], "What fired. It sets the DR and the scale.")),
    KeptFor.FOR_THE_TABLE,
)


class Spacecraft(Target):
    ENCLOSES = True
    FITS_A_CARD = False

    @property
    def stays_lost(self) -> bool:
        """Whether it is out of the fight whatever its figures say. That ends as soon as an action replaces it."""
        return self.is_lost_though_whole and REPLACEMENT not in self.gains

    @property
    def speed(self) -> int:
        """Its speed as a target, in hexes."""
        raise NotImplementedError

    def absorb(self, referee: Referee, damage: int, source: str, section: str) -> int:
        """Takes one hit, and gives what got past its DR."""
        raise NotImplementedError

    def after_hits(self, referee: Referee, damage: int) -> None:
        """Follows the last hit of an attack. The damage is what they all came to."""
        raise NotImplementedError

    def after_shots(self, referee: Referee, shots: Iterable[int | None]) -> None:
        """Each shot is the damage that got through, or None for a miss."""
        if hits := [each for each in shots if each is not None]:
            self.after_hits(referee, sum(hits))

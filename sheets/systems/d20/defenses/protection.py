"""A creature's defenses as play uses them, and what they leave of a hit."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from sheets.systems.d20.attacks.harm import ALIGNMENTS, EPIC, MAGIC, NEVER_MEET_DR, Harm
from sheets.systems.d20.defenses.creature_types import LIFELESS_TYPES, SWARM

_TOO_SMALL_FOR_WEAPONS = ("fine", "diminutive")
_POINTS_AND_EDGES = frozenset(("piercing", "slashing"))


@dataclass(frozen=True)
class Weakness:
    """What gets past a DR, or past regeneration. With no qualities, nothing does."""

    qualities: tuple[str, ...] = ()
    needs_all: bool = False
    """A weapon must then have every quality that a weapon can have. An energy is enough by itself."""

    def is_met_by(self, qualities: frozenset[str]) -> bool:
        met = qualities.intersection(self.qualities)
        if self.needs_all and met and met.isdisjoint(NEVER_MEET_DR):
            return met >= set(self.qualities) - NEVER_MEET_DR
        return bool(met)


class Reduction(NamedTuple):
    amount: int
    weakness: Weakness = Weakness()


class Wounds(NamedTuple):
    """What a hit comes to."""

    lethal: int
    nonlethal: int
    stopped: int
    stopped_by: str
    is_worsened: bool = False


@dataclass(frozen=True, eq=False)
class Defenses:
    creature_type: str = ""
    """The type is empty for a vehicle, and for a target that is not at the table."""
    subtypes: tuple[str, ...] = ()
    size: str = "medium"
    reductions: tuple[Reduction, ...] = ()
    resistances: Mapping[str, int] = field(default_factory=dict)
    immunities: tuple[str, ...] = ()
    vulnerabilities: tuple[str, ...] = ()
    miss_chance: int = 0
    is_incorporeal: bool = False
    is_blinking: bool = False
    fast_healing: int = 0
    regeneration: int = 0
    regeneration_weakness: Weakness = Weakness()
    turn_resistance: int = 0
    alignment: str = ""
    """An alignment is written as "chaotic_evil" is."""

    @cached_property
    def is_living(self) -> bool:
        return self.creature_type not in LIFELESS_TYPES

    @cached_property
    def is_swarm(self) -> bool:
        return SWARM in self.subtypes

    @cached_property
    def is_destroyed_at_zero(self) -> bool:
        return self.is_swarm or not self.is_living

    @cached_property
    def lets_weapons_through(self) -> bool:
        """Most creatures have nothing that stops a weapon, and a simulation then skips the rest of these sums."""
        return not (self.reductions or self.regeneration or self.is_destroyed_at_zero or self.is_blinking)

    @cached_property
    def enemy_types(self) -> frozenset[str]:
        """Gives the keys of the favored enemies and banes that the creature counts as."""
        return frozenset((self.creature_type, *(f"{self.creature_type}_{each}" for each in self.subtypes)))

    @cached_property
    def alignments(self) -> frozenset[str]:
        """Every weapon that the creature uses counts as having these alignments."""
        return ALIGNMENTS.intersection(self.subtypes)

    @cached_property
    def leanings(self) -> frozenset[str]:
        """A holy weapon and its kin go by these, which come from the creature's alignment or its subtypes."""
        return self.alignments | ALIGNMENTS.intersection(self.alignment.split("_"))

    def is_not(self, leaning: str) -> bool:
        """This is false for a creature whose alignment nobody has given."""
        return bool(self.alignment or self.alignments) and leaning not in self.leanings

    @cached_property
    def natural_weapons_count_as(self) -> frozenset[str]:
        beating = {quality for each in self.reductions for quality in each.weakness.qualities}
        return frozenset((EPIC, MAGIC) if EPIC in beating else beating & {MAGIC})

    def dr_against(self, qualities: frozenset[str]) -> int:
        return max((each.amount for each in self.reductions if not each.weakness.is_met_by(qualities)), default=0)

    def meet(self, harm: Harm, dr: int | None = None, further_dr: int = 0) -> Wounds:
        """`dr` takes the place of the creature's own.

        `further_dr` is that of cover, which stops a weapon of any sort.
        """
        lethal = nonlethal = stopped = 0
        stoppers: list[str] = []
        is_worsened = False
        for part in (harm, *harm.extras):
            is_halved = self.is_blinking and part.fills_an_area and part.type != "force"
            reaching = replace(part, amount=part.amount // 2) if is_halved else part
            left, stopper = self._left_of(reaching, dr, further_dr)
            stopped += part.amount - left
            if is_halved:
                stoppers.append("blinking")
            if left < reaching.amount:
                stoppers.append(stopper)
            if left and (part.type in self.vulnerabilities or (part.fills_an_area and self.is_swarm)):
                left, is_worsened = left + left // 2, True
            if part.is_nonlethal or self._regenerates(part):
                nonlethal += left
            else:
                lethal += left
        return Wounds(lethal, nonlethal, stopped, " with ".join(dict.fromkeys(stoppers)), is_worsened)

    def _left_of(self, harm: Harm, dr: int | None, further_dr: int) -> tuple[int, str]:
        """Gives the damage that is left, and the name of what stopped the rest."""
        if harm.type in self.immunities or (not self.is_living and (harm.is_nonlethal or harm.type == "negative")):
            return 0, "immunity"
        if not harm.meets_dr:
            return max(harm.amount - self.resistances.get(harm.type, 0), 0), "resistance"
        amount = harm.amount
        if self.is_swarm and harm.counts_as and not harm.fills_an_area:
            if self.size in _TOO_SMALL_FOR_WEAPONS:
                return 0, "immunity"
            if "bludgeoning" not in harm.counts_as and harm.counts_as & _POINTS_AND_EDGES:
                amount //= 2
        dr = (self.dr_against(harm.qualities) if dr is None else dr) + further_dr
        return max(amount - dr, 0), "DR" if dr else "being a swarm"

    def _regenerates(self, harm: Harm) -> bool:
        return bool(self.regeneration) and self.is_living and not self.regeneration_weakness.is_met_by(harm.qualities)


NO_DEFENSES = Defenses()

"""The properties of a magic weapon or gun, such as flaming and holy: their dice, and what they add to its price."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from sheets.core.dice import Dice
from sheets.core.schemas import schema_of
from sheets.core.typed_dice import TypedDice
from sheets.core.words import in_sentence
from sheets.systems.d20.attacks.harm import GHOST_TOUCH
from sheets.systems.d20.defenses.protection import Defenses

BANE, KEEN, SPEED = "bane", "keen", "speed"
MOST_BONUS = 10
_BANE_BONUS = 2
_ENERGY_DICE, _AGAINST_A_FOE = Dice.parse("1d6"), Dice.parse("2d6")


class _Property(NamedTuple):
    bonus: int
    """The property costs as much as this much enhancement."""
    energy: str = ""
    burst_die: int = 0
    """A critical adds one of these for each time that it multiplies past the first."""
    is_only_a_burst: bool = False
    counts_as: str = ""
    harms: str = ""
    """The weapon deals more damage to foes of this alignment."""


PROPERTIES = {
    "flaming": _Property(1, "fire"),
    "frost": _Property(1, "cold"),
    "shock": _Property(1, "electricity"),
    "flaming_burst": _Property(2, "fire", 10),
    "icy_burst": _Property(2, "cold", 10),
    "shocking_burst": _Property(2, "electricity", 10),
    "thundering": _Property(1, "sonic", 8, is_only_a_burst=True),
    "holy": _Property(2, counts_as="good", harms="evil"),
    "unholy": _Property(2, counts_as="evil", harms="good"),
    "axiomatic": _Property(2, counts_as="lawful", harms="chaotic"),
    "anarchic": _Property(2, counts_as="chaotic", harms="lawful"),
    BANE: _Property(1),
    KEEN: _Property(1),
    SPEED: _Property(3),
    "ghost_touch": _Property(1, counts_as=GHOST_TOUCH),
}


def foe_labels() -> Mapping[str, str]:
    return schema_of("character").children["melee_weapons"].item.children["bane_of"].choices


class Properties(NamedTuple):
    """The properties of one weapon."""

    keys: tuple[str, ...] = ()
    bane_of: str = ""

    @classmethod
    def of(cls, entry: Mapping[str, Any]) -> "Properties":
        keys = tuple(entry.get("properties", ()))
        return cls(keys, entry.get("bane_of", "") if BANE in keys else "")

    @property
    def _each(self) -> list[_Property]:
        return [PROPERTIES[key] for key in self.keys]

    @property
    def bonus(self) -> int:
        return sum(each.bonus for each in self._each)

    @property
    def counts_as(self) -> list[str]:
        return [each.counts_as for each in self._each if each.counts_as]

    @property
    def traits(self) -> set[str]:
        """Speed gives the attack that haste gives, and so the two do not add up."""
        return {"extra_attack"} if SPEED in self.keys else set()

    @property
    def names(self) -> list[str]:
        foe = f"{self._foe} " if self.bane_of else ""
        return [(foe if key == BANE else "") + key.replace("_", " ") for key in self.keys]

    @property
    def _foe(self) -> str:
        return in_sentence(foe_labels()[self.bane_of])

    @property
    def on_every_hit(self) -> tuple[TypedDice, ...]:
        """A burst weapon is a flaming one already, so each energy counts once."""
        energies = dict.fromkeys(each.energy for each in self._each if each.energy and not each.is_only_a_burst)
        return tuple(TypedDice(_ENERGY_DICE, each) for each in energies)

    def on_this_hit(self, foe: Defenses, times: int) -> Iterator[TypedDice]:
        """Gives the dice that only this hit adds. `times` is above 1 for a critical."""
        for each in self._each:
            if each.burst_die and times > 1:
                yield TypedDice(Dice.parse(f"{times - 1}d{each.burst_die}"), each.energy)
            if each.harms in foe.leanings:
                yield TypedDice(_AGAINST_A_FOE)
        if self.bane_bonus(foe):
            yield TypedDice(_AGAINST_A_FOE)

    def bane_bonus(self, foe: Defenses) -> int:
        return _BANE_BONUS if self.bane_of and self.bane_of in foe.enemy_types else 0

    @property
    def on_some_hits(self) -> Iterator[str]:
        """Words the dice that only some hits add, for the sheet."""
        for each in self._each:
            if each.burst_die:
                yield f"d{each.burst_die} {each.energy} on a critical"
            if each.harms:
                yield f"{_AGAINST_A_FOE} against the {each.harms}"
        if self.bane_of:
            yield f"{_AGAINST_A_FOE}{_BANE_BONUS:+} against {self._foe}"


def fault_in(properties: Properties, enhancement: int, weapon: Mapping[str, Any]) -> str:
    """Says why no such weapon can be made. The text is empty if one can."""
    if properties.keys and not enhancement:
        return "A weapon must be at least +1 to have a property."
    if enhancement + properties.bonus > MOST_BONUS:
        return f"Its bonus and its properties come to +{enhancement + properties.bonus}, and the most is +{MOST_BONUS}."
    if KEEN in properties.keys and weapon.get("damage_types") == ["bludgeoning"]:
        return "Only a weapon that pierces or slashes can be keen."
    if BANE in properties.keys and not properties.bane_of:
        return 'Say what it is the bane of, as in "undead bane".'
    return ""

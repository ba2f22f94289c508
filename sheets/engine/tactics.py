"""How a unit fights when nobody is playing it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from sheets.engine.referee import Referee

Deed: TypeAlias = Callable[[], object]


class Distance(NamedTuple):
    """How far apart the sides are, for weapons that go by either measure."""

    feet: int
    hexes: int


class Battery:
    """Weapons of one unit that share a target."""

    weapons = 1

    def worth(self, foe: Any) -> float:
        """About how much it would deal in a round, while both are fresh. 0 if it cannot hurt that foe."""
        raise NotImplementedError

    def is_spent(self) -> bool:
        return False

    def declare(self, referee: Referee, foe: Any, round_number: int) -> Deed | None:
        """The deed is done once all who act at this moment have declared theirs."""
        raise NotImplementedError


class BestWeapon(Battery):
    """A unit that uses one weapon at a time: against each design of foe, the one that deals the most."""

    def __init__(self, unit: Any) -> None:
        self.unit, self.weapons = unit, len(unit.weapons)
        self._best: dict[int, tuple[float, str]] = {}

    def mean(self, key: str, foe: Any) -> float:
        raise NotImplementedError

    def choice(self, foe: Any) -> tuple[float, str]:
        """Its mean damage, and its key."""
        if id(foe.record) not in self._best:
            self._best[id(foe.record)] = max((self.mean(key, foe), key) for key in self.unit.weapons)
        return self._best[id(foe.record)]

    def worth(self, foe: Any) -> float:
        return self.choice(foe)[0]


@dataclass(frozen=True)
class Tactics:
    batteries: Sequence[Battery]
    assumptions: Sequence[str] = ()
    left_out: Sequence[str] = ()
    """What is on its sheet, and is not used."""
    has_left: Callable[[], bool] = lambda: False
    """Whether it is out of the fight, though it could still act in a battle."""

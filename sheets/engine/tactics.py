"""How a unit fights when nobody is playing it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from sheets.engine.referee import Referee

Deed: TypeAlias = Callable[[], object]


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


@dataclass(frozen=True)
class Tactics:
    batteries: Sequence[Battery]
    assumptions: Sequence[str] = ()
    left_out: Sequence[str] = ()
    """What is on its sheet, and is not used."""
    has_left: Callable[[], bool] = bool
    """Whether it is out of the fight, though it could still act in a battle."""

"""A Neg character's gauges and weapons."""

from collections.abc import Mapping
from enum import IntEnum
from functools import cached_property
from typing import Any

from sheets.engine.state import Gauge
from sheets.systems.battle.combatant import BEFORE_WOUNDS, MOST_DAMAGE
from sheets.systems.battle.view import CombatantView
from sheets.systems.neg import rulings


class Position(IntEnum):
    STANDING = 0
    SIDE_ON = 1
    KNEELING = 2
    WAIST_COVER = 3
    FULL_COVER = 4
    PRONE = 5


POSITIONS = {each.value: each.name.lower().replace("_", " ") for each in Position}


class NegView(CombatantView):
    @cached_property
    def weapons(self) -> Mapping[str, Any]:
        return {f"weapons.{at}": each for at, each in enumerate(self.record["weapons"])}

    def first_initiative(self) -> int:
        return max(-1000, min(self.figure("initiative"), 1000))

    def make_gauges(self) -> dict[str, Gauge]:
        if self.sheet.stats["health"].applies:
            health = {"health": Gauge.pool("Health", self.figure("health"), "health")}
        else:
            health = {"health": Gauge("Health", MOST_DAMAGE, 0), BEFORE_WOUNDS: Gauge("Full health", MOST_DAMAGE, 0)}
        return health | {"position": Gauge.of_states("Position", POSITIONS, sort="battle", ruling=rulings.POSITION)}

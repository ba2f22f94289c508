"""A tank in battle."""

from collections.abc import Sequence

from sheets.core.errors import Refusal
from sheets.core.value import Amount
from sheets.engine.action import Action
from sheets.engine.referee import Referee
from sheets.engine.state import Gauge
from sheets.engine.unit import named
from sheets.systems.d20.ground.combat import VEHICLE_HIT, GroundUnit
from sheets.systems.d20.open_d20 import roll_open_d20

_COVER = 4


class Unit(GroundUnit):
    def make_gauges(self) -> dict[str, Gauge]:
        shells = {"shells": Gauge.pool("Shells", self.record["shells"], "shells")} if "shells" in self.record else {}
        return {
            "hp": Gauge.pool("Hit points", self.design("hp"), "hp"),
            "disabled": Gauge.flag("Disabled"),
            "crew": Gauge.pool("Crew", self.design("crew"), "crew"),
            **shells,
            **self.ammo_gauges(),
        }

    @property
    def is_out(self) -> bool:
        return not self.values["hp"]

    @property
    def _is_immobile(self) -> bool:
        return bool(self.values["disabled"]) or self.values["hp"] <= self.design("immobile_at")

    @property
    def vitals(self) -> str:
        return f"{self.values['hp']}/{self.design('hp')} HP"

    @property
    def statuses(self) -> list[str]:
        return ["destroyed"] if self.is_out else named((self._is_immobile, "immobile"))

    def derived(self) -> dict[str, Amount]:
        return {"immobile": self._is_immobile, "destroyed": self.is_out}

    def marks(self) -> dict[str, int]:
        return super().marks() | ({"speed": 0} if self._is_immobile else {})

    def actions(self) -> Sequence[Action]:
        return [
            Action("hit", "Take a hit", self.hit, VEHICLE_HIT, rolls=True),
            Action("fire", "Fire the turret", self.fire, is_deed=True),
            *self.gun_actions("gun"),
        ]

    def hit(self, referee: Referee, damage: int, squares: int, source: str) -> None:
        damage = self.after_dr(referee, damage, self.design("dr"), squares, source)
        could_move = not self._is_immobile
        self.lose("hp", damage)
        referee.say(f"Hit points: {self.reading('hp')}.")
        if damage >= self.design("penetrated_at") and self.values["crew"]:
            shots = [self._errant_shot(referee, seat) for seat in range(1, self.values["crew"] + 1)]
            referee.say(f"Pierced: an errant shot for {damage} at each of the crew hits {', '.join(shots)}.")
        if damage >= self.design("disabled_at"):
            self.put("disabled", True)
        if self.is_out:
            referee.say("It is destroyed.")
        elif could_move and self._is_immobile:
            referee.say("It cannot move any more, but the turret works.")

    def _errant_shot(self, referee: Referee, seat: int) -> str:
        roll = roll_open_d20(referee, f"for the errant shot at crew member {seat}")
        return "a miss" if roll == 1 else f"AC {roll - _COVER}"

    def fire(self, referee: Referee) -> None:
        if self.values.get("shells") == 0:
            raise Refusal(f"{self.name} is out of shells.")
        stats = self.sheet.stats
        referee.say(
            f"Attack at {stats['turret_attack'].figure}"
            + (f", for {stats['shell_damage'].figure}" if stats["shell_damage"].applies else "")
            + "."
        )
        if "shells" in self.values:
            self.lose("shells", 1)
            referee.say(f"Shells: down to {self.reading('shells')}.")

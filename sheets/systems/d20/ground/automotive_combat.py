"""An automotive in battle."""

from collections.abc import Collection, Sequence

from sheets.core.dice import Dice
from sheets.core.errors import Refusal
from sheets.core.value import Amount, Number, show
from sheets.engine.action import Action
from sheets.engine.inputs import choice, whole
from sheets.engine.referee import Referee
from sheets.engine.state import Gauge
from sheets.engine.unit import named
from sheets.systems.d20.ground import driving
from sheets.systems.d20.ground.automotive import bonuses_at_any_speed
from sheets.systems.d20.ground.combat import VEHICLE_HIT, GroundUnit
from sheets.systems.d20.open_d20 import roll_open_d20

_FASTEST_BICYCLE = 200


class Unit(GroundUnit):
    def make_gauges(self) -> dict[str, Gauge]:
        parts = ["chassis"] if self.record["bicycle"] else ["chassis", "engine"]
        pools = {
            f"{part}_hp": Gauge.pool(f"{part.capitalize()} HP", self.design(f"{part}_hp"), f"{part}_hp")
            for part in parts
        }
        top = max(self.design("top_speed"), _FASTEST_BICYCLE * self.record["bicycle"])
        return {
            **pools,
            "speed": Gauge("Speed", top, 0),
            "last_speed": Gauge("Speed last round", top, 0),
            **self.ammo_gauges(),
        }

    @property
    def is_out(self) -> bool:
        return not self.values["chassis_hp"]

    @property
    def _is_stopped(self) -> bool:
        return self.is_out or self.values.get("engine_hp") == 0

    @property
    def vitals(self) -> str:
        return f"{self.values['chassis_hp']}/{self.design('chassis_hp')} HP, {self.values['speed']} MPH"

    @property
    def statuses(self) -> list[str]:
        return ["wrecked"] if self.is_out else named((self._is_stopped, "engine dead"))

    def _at_speed(self) -> dict[str, int]:
        speed, (extra_ac, extra_squares) = Number(self.values["speed"]), bonuses_at_any_speed(self.sheet)
        return {
            "squares_per_round": max(int(driving.squares_per_round(speed)) + extra_squares, 0) if speed else 0,
            "crossing_ac": self.design("ac") + int(driving.tens(speed)) + (extra_ac if speed else 0),
        }

    def derived(self) -> dict[str, Amount]:
        return {"destroyed": self.is_out, "immobile": self._is_stopped, **self._at_speed()}

    def marks(self) -> dict[str, int]:
        return super().marks() | {"crossing_ac": self._at_speed()["crossing_ac"]}

    def actions(self) -> Sequence[Action]:
        part = choice(
            "Part struck", [key.removesuffix("_hp") for key in self.gauges if key.endswith("_hp")], default="chassis"
        )
        speed = whole("New speed", 0, self.gauges["speed"].most, "MPH", example=self.values["speed"])
        brake = {"divisor": whole("Divide by", 2, 25, about="It is also the Piloting DC.", example=2)}
        return [
            Action("hit", "Take a hit", self.hit, {**VEHICLE_HIT, "section": part}, rolls=True),
            Action("move", "Change speed", self.change_speed, {"speed": speed}, is_deed=True),
            Action("brake", "Brake hard", self.brake, brake, rolls=True, is_deed=True),
            Action("crash", "Crash", self.crash, rolls=True, is_deed=True),
            *self.gun_actions(),
        ]

    def hit(self, referee: Referee, damage: int, squares: int, source: str, section: str) -> None:
        dr = self.design("engine_dr") if section == "engine" else 0
        self._take(referee, section, self.after_dr(referee, damage, dr, squares, source))

    def _take(self, referee: Referee, part: str, damage: int) -> None:
        self.lose(f"{part}_hp", damage)
        referee.say(f"{part.capitalize()}: {self.reading(f'{part}_hp')}.")
        if self._is_stopped:
            self.settle()
            referee.say("It is a wreck." if self.is_out else "The engine is dead, and it stops.")

    def change_speed(self, referee: Referee, speed: int) -> None:
        if self._is_stopped:
            raise Refusal(f"{self.name} cannot move.")
        change = speed - self.values["last_speed"]
        if change < -driving.FREE_SPEED_CHANGE or (change > driving.FREE_SPEED_CHANGE and not self.record["bicycle"]):
            raise Refusal(f"It began the round at {self.values['last_speed']} MPH. Change by 20, or else brake.")
        self.put("speed", speed)
        now = self.derived()
        referee.say(f"{speed} MPH: {now['squares_per_round']} squares a round, and crossing AC {now['crossing_ac']}.")

    def brake(self, referee: Referee, divisor: int) -> None:
        check = self.design("piloting") + roll_open_d20(referee, "for Piloting")
        self.put("speed", self.values["speed"] // divisor)
        self.put("last_speed", self.values["speed"])
        referee.say(f"Down to {self.values['speed']} MPH. Piloting is {check}, against DC {divisor}.")
        if check < divisor:
            self._veer(referee)

    def _veer(self, referee: Referee) -> None:
        result = Number(referee.roll(20, "for the veer") - self.design("piloting"))
        feet, line = int(driving.veer_distance(result)), driving.veer_line(referee.roll(6, "for its direction"))
        if result <= driving.WORST_DRIFT:
            referee.say(f"It veers and drifts {feet} ft, {line}. If it meets anything, it crashes.")
            return
        referee.say(
            f"It veers and rolls over for {feet} ft, {line}. Occupants take {referee.roll(6, 'for the occupants')}."
        )
        self._take(referee, "chassis", self.values["chassis_hp"])

    def crash(self, referee: Referee) -> None:
        if self.values["speed"] < 10:
            raise Refusal(f"{self.name} is doing under 10 MPH, so a crash does no damage.")
        tens, tons = self.values["speed"] // 10, self.sheet.number("tons")
        damage = int(referee.total(Dice.of(tens, 6), "for the crash") * tons.amount)
        referee.say(
            f"At {self.values['speed']} MPH, {tens}d6 × {show(tons.amount)} tons deals {damage}, to what it hits too."
        )
        self.values |= {"speed": 0, "last_speed": 0}
        self._take(referee, "chassis", damage)
        hurt = referee.total(Dice.of(tens, 4), "for the occupants")
        referee.say(f"Occupants take {hurt}, or {hurt // 2} on Reflex DC 15. Reflex DC 20 gets out first.")
        referee.say(f"Climbing out is a Strength check, DC {min(damage, self.design('chassis_hp'))}.")

    def end_round(self, referee: Referee) -> None:
        self.put("last_speed", self.values["speed"])

    def settle(self, corrected: Collection[str] = ()) -> None:
        if self._is_stopped:
            self.put("speed", 0)
        if "speed" in corrected and "last_speed" not in corrected:
            self.put("last_speed", self.values["speed"])

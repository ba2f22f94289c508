"""An automotive in play."""

from collections.abc import Collection, Mapping

from sheets.core.value import Amount, Number
from sheets.engine.inputs import Schema, choice
from sheets.engine.referee import Referee
from sheets.systems.battle.combatant import labels_that_apply
from sheets.systems.battle.parts import Part, part_of
from sheets.systems.battle.seats import is_deserted
from sheets.systems.d20.attacks.armed import ENERGY_TYPE, VEHICLE_HIT
from sheets.systems.d20.attacks.harm import NEVER_MEET_DR
from sheets.systems.d20.attacks.target import Approach
from sheets.systems.d20.ground import motion
from sheets.systems.d20.ground.automotive import bonuses_at_any_speed
from sheets.systems.d20.ground.automotive_view import CarView
from sheets.systems.d20.ground.vehicle import GroundVehicle


class CarBody(GroundVehicle):
    """The subclass in `maneuvers.py` drives it."""

    VIEW = CarView
    view: CarView
    VITALS = ("chassis_hp", "engine_hp", "speed")
    USUAL_PART = "chassis"
    DEFENSES = ("ac", "engine_dr", "top_speed")

    @property
    def is_stopped(self) -> bool:
        return self.is_out or self.values.get("engine_hp") == 0

    @property
    def has_no_driver(self) -> bool:
        return is_deserted(self, "driver")

    @property
    def dr_against_guns(self) -> int:
        """Only the engine has DR, and a gun hits the chassis."""
        return 0

    @property
    def vitals(self) -> str:
        """A battle keeps the speed, so the record alone cannot tell that the car stands still."""
        speed = self.values["speed"]
        return f"{super().vitals}, {speed} MPH" if speed or self.table.is_battle else super().vitals

    @property
    def statuses(self) -> list[str]:
        if self.is_out:
            return ["wrecked"]
        return labels_that_apply((self.is_stopped, "engine dead"), (self.has_no_driver, "no driver"))

    @property
    def stands_empty(self) -> bool:
        """A car that no person with a sheet has been in has a nameless crew, once it has moved or fired."""
        if self.ties.manned:
            return all(each.is_helpless for each in self.occupants())
        return self.progress is None and not self.ties.last_attack

    @property
    def progress(self) -> int | None:
        return self.values["travelled"] if self.values["travelled"] or self.values["speed"] else None

    def at_speed(self) -> dict[str, int]:
        speed, (extra_ac, extra_squares) = Number(self.values["speed"]), bonuses_at_any_speed(self.sheet)
        return {
            "squares_per_round": max(int(motion.squares_per_round(speed)) + extra_squares, 0) if speed else 0,
            "crossing_ac": self.figure("ac") + int(motion.tens(speed)) + (extra_ac if speed else 0),
        }

    def derived(self) -> dict[str, Amount]:
        return {"destroyed": self.is_out, "immobile": self.is_stopped, **self.at_speed()}

    def marks(self) -> dict[str, int]:
        return super().marks() | {"crossing_ac": self.at_speed()["crossing_ac"]}

    @property
    def gives_cover(self) -> bool:
        return not self.record["bicycle"]

    @property
    def can_cross(self) -> bool:
        return self.values["speed"] > 0

    def armor_class(self, approach: Approach) -> int:
        return self.at_speed()["crossing_ac"] if approach.is_crossing else self.figure("ac")

    def hit_inputs(self) -> Mapping[str, Schema]:
        return {
            **VEHICLE_HIT,
            "section": choice("Part struck", list(self.view.parts), default="chassis"),
            "type": ENERGY_TYPE,
        }

    def repairable_parts(self) -> Mapping[str, Part]:
        return {part: part_of(self, key, part.capitalize()) for part, key in self.view.parts.items()}

    def hit(
        self,
        referee: Referee,
        damage: int,
        squares: int = 1,
        source: str = "ground",
        type: str | None = None,
        energy: int = 0,
        section: str = "chassis",
    ) -> int:
        dr = self.figure("engine_dr") if section == "engine" and type not in NEVER_MEET_DR else 0
        damage = self.after_dr(referee, damage, dr, squares, source, energy=energy)
        self.take_damage(referee, damage, section)
        return damage

    def take_damage(self, referee: Referee, damage: int, part: str = "chassis") -> None:
        self.lose(f"{part}_hp", damage)
        if self.is_stopped:
            self.settle()
        referee.damaged(self, damage, part=part)
        if part == "engine":  # The car's vitals give only the chassis.
            referee.note(self, "The engine has {left}.", joins=True, left=self.reading("engine_hp"))
        if self.is_stopped:
            referee.announce(self, "{unit} is a wreck." if self.is_out else "{unit} stops, with its engine dead.")

    def end_round(self, referee: Referee) -> None:
        if squares := self.at_speed()["squares_per_round"] + self.values["pushed"]:
            self.lose("travelled", -squares)
            referee.note(
                self, "{unit} goes {squares} squares on, to {place:,}.", squares=squares, place=self.values["travelled"]
            )
        self.values |= {"last_speed": self.values["speed"], "pushed": 0}

    def halt(self) -> None:
        self.values |= {"speed": 0, "last_speed": 0, "pushed": 0}

    def settle(self, corrected: Collection[str] = ()) -> None:
        if self.is_stopped:
            self.halt()
        if "speed" in corrected and "last_speed" not in corrected:
            self.put("last_speed", self.values["speed"])

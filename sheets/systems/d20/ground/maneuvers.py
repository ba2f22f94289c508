"""Driving an automotive: speed, braking, turns, veering, crashes and jumping out."""

from collections.abc import Iterator, Sequence
from functools import partial

from sheets.core.dice import Dice
from sheets.core.errors import Refusal
from sheets.core.panels import Panel
from sheets.core.value import Number, Value, show
from sheets.engine.action import Action, When, Who
from sheets.engine.controls import Control
from sheets.engine.events import Rolled
from sheets.engine.inputs import Schema, UnitRole, flag, one_unit, rare, whole
from sheets.engine.referee import Referee
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.seats import strangers_aboard
from sheets.systems.d20.attacks.armed import Armed
from sheets.systems.d20.attacks.target import REFLEX_HALF, Target
from sheets.systems.d20.ground import motion
from sheets.systems.d20.ground.automotive_combat import CarBody
from sheets.systems.d20.open_d20 import roll_open_d20

_GETTING_OUT_DC = 20
_HAZARDS = {
    "room": whole("Room to veer", 0, 100_000, "ft", "A veer that goes further crashes. Leave empty in the open."),
    "ahead": rare(
        whole("Reacting within", 0, 100_000, "squares", "If it is to avoid something sudden: how far off that is.")
    ),
    "bail": rare(flag("Jump before a crash", "Those aboard try Reflex DC 20 to get out.")),
}


class AutomotiveUnit(CarBody):
    def actions(self) -> Sequence[Action]:
        about = f"It may change by {motion.FREE_SPEED_CHANGE} in a round."
        if self.record["bicycle"]:
            about = f"Up to twice this round's Strength check. It may fall by {motion.FREE_SPEED_CHANGE} in a round."
        speed = whole("New speed", 0, self.gauges["speed"].most, "MPH", about, example=self.values["speed"])
        divisor = whole("Divide by", 2, 25, about="It is also the Piloting DC.", example=2)
        radius = whole("Radius", 1, 10_000, "squares", "That of the bend to be taken.", example=10)
        crash: dict[str, Schema] = {"bail": _HAZARDS["bail"]}
        if obstacles := self.in_sight(Armed):
            crash["target"] = one_unit(
                "Into", obstacles, UnitRole.TARGET, "It takes the same damage. Leave empty for the scenery."
            )
        veer = {name: _HAZARDS[name] for name in ("room", "bail")}
        maneuver = partial(Action, when=When.IN_A_TURN, by=Who.PLAYER, rolls=True, is_deed=True, is_quick=True)
        actions = [
            maneuver("move", "Change speed", self.change_speed, {"speed": speed}, rolls=False),
            maneuver("push", "Push past top speed", self.push, is_available=self._can_push),
            maneuver("brake", "Brake hard", self.brake, {"divisor": divisor, **_HAZARDS}, is_available=self._is_moving),
            maneuver("turn", "Turn sharply", self.turn, {"radius": radius, **_HAZARDS}, is_available=self._is_moving),
            maneuver(
                "react",
                "React",
                self.react,
                {"ahead": _HAZARDS["ahead"], "bail": veer["bail"]},
                is_available=self._is_moving,
            ),
            maneuver("veer", "Veer", self.veer, veer, is_available=self._is_moving),
            maneuver("crash", "Crash", self.crash, crash, is_available=self._is_moving),
        ]
        who = {}
        if aboard := {each.id: each.name for each in self.people_aboard() if not each.is_helpless}:
            who["who"] = one_unit("Who", aboard, UnitRole.OTHER, "Leave empty for someone without a sheet.")
        return [
            *actions,
            Action("jump", "Jump out", self.jump, who, when=When.IN_A_TURN, by=Who.PLAYER, rolls=True),
            *super().actions(),
        ]

    def controls(self) -> Iterator[Control]:
        yield from super().controls()
        labels = {"move": "Speed"}
        if self._can_push():
            labels["push"] = "Push"
        if self._is_moving():
            labels |= {"brake": "Brake", "turn": "Turn", "crash": "Crash"}
        for action, label in labels.items():
            yield Control(Panel.USES, label, action=action, asks=True)

    @property
    def _speed(self) -> Number:
        return Number(self.values["speed"])

    @property
    def _whose_figures(self) -> Combatant:
        """A note with the driver's Piloting in it is not for the car's owner, if the driver is a stranger."""
        driver = self.driver
        return driver if driver and driver in strangers_aboard(self) else self

    def _check_can_drive(self, must_be_moving: bool = True) -> None:
        if self.is_stopped:
            raise Refusal(f"{self.name} cannot move.")
        if self.has_no_driver:
            raise Refusal(f"Nobody who can act is at the wheel of {self.name}.")
        if must_be_moving and not self.values["speed"]:
            raise Refusal(f"{self.name} is standing still.")

    def change_speed(self, referee: Referee, speed: int) -> None:
        self._check_can_drive(must_be_moving=False)
        last = self.values["last_speed"]
        change = speed - last
        if change < -motion.FREE_SPEED_CHANGE or (change > motion.FREE_SPEED_CHANGE and not self.record["bicycle"]):
            limit = last + motion.FREE_SPEED_CHANGE if change > 0 else last - motion.FREE_SPEED_CHANGE
            refusal = f"From {last} MPH, it can only reach {limit} this round."
            if change < 0:
                refusal += " To shed more, brake."
            elif not last:
                refusal += " To start a chase, correct its speed."
            raise Refusal(refusal)
        if speed < self.values["speed"]:
            self.put("pushed", 0)
        self.put("speed", speed)
        now = self.at_speed()
        referee.announce(self, "{unit} is now doing {speed} MPH.", speed=speed)
        figures = "That is {squares} squares a round, and crossing AC {ac}."
        referee.note(self, figures, joins=True, squares=now["squares_per_round"], ac=now["crossing_ac"])

    def _piloting_check(self, referee: Referee, dc: int | None = None) -> int:
        first, bonus = len(referee.faces), self.figure("piloting")
        throw = referee.thrown_since(first, roll_open_d20(referee, "for Piloting", self))
        has_passed = None if dc is None else throw.total + bonus >= dc
        referee.tell(Rolled(self.id, "Piloting", throw, bonus, dc, has_passed=has_passed, is_in_plain_sight=True))
        return throw.total + bonus

    def _is_moving(self) -> bool:
        return self.values["speed"] > 0

    def _can_push(self) -> bool:
        return self.values["speed"] >= self.figure("top_speed") and not self.values["pushed"]

    def push(self, referee: Referee) -> None:
        self._check_can_drive()
        if self.values["speed"] < self.figure("top_speed"):
            raise Refusal(f"It must be at its top speed of {self.figure('top_speed')} MPH first.")
        if self.values["pushed"]:
            raise Refusal("It has been pushed this round already.")
        referee.announce(self, "{unit} pushes past its top speed.")
        self.put("pushed", self._piloting_check(referee))
        referee.note(
            self._whose_figures,
            "That gives {squares} more squares this round.",
            joins=True,
            squares=self.values["pushed"],
        )

    def react(self, referee: Referee, ahead: int | None, bail: bool) -> bool:
        """Gives whether the driver reacts in time."""
        self._check_can_drive()
        driver = self.driver
        roll, bonus = referee.roll(20, "to react", self), driver.initiative_bonus if driver else 0
        squares = motion.reaction_distance(Number(roll), Number(bonus), self._speed).amount
        delay = "The driver reacts after {squares} squares."
        referee.note(self._whose_figures, delay, squares=show(squares))
        working = "The die shows {roll}, less initiative {bonus:+}."
        referee.note(driver or self, working, joins=True, roll=roll, bonus=bonus)
        if ahead is None or squares <= ahead:
            return True
        referee.announce(self, "{unit} reacts too late.")
        if motion.tens(self._speed):
            self.crash(referee, bail)
        else:
            self.halt()
            referee.announce(self, "It bumps to a stop, too slowly for any damage.", joins=True)
        return False

    def brake(self, referee: Referee, divisor: int, room: int | None, ahead: int | None, bail: bool) -> None:
        self._check_can_drive(must_be_moving=False)
        if ahead is not None and not self.react(referee, ahead, bail):
            return
        speed = self.values["speed"] // divisor
        self.values |= {"speed": speed, "last_speed": speed, "pushed": 0}
        referee.announce(self, "{unit} brakes hard, down to {speed} MPH.", speed=speed)
        if self._piloting_check(referee, divisor) < divisor:
            self.veer(referee, room, bail)

    def turn(self, referee: Referee, radius: int, room: int | None, ahead: int | None, bail: bool) -> None:
        self._check_can_drive()
        if ahead is not None and not self.react(referee, ahead, bail):
            return
        die = _dice(motion.driver_turn_die(Number(self.figure("piloting")), self.record.get("turn_die")))
        referee.announce(self, "{unit} turns sharply, into a bend of {radius} squares.", radius=radius)
        roll = referee.total(die, "for the hard turn", self)
        tightest = motion.tightest_radius(Number(roll), self._speed).amount
        working = "The {die} rolls {roll}: the tightest radius is {tightest} squares."
        referee.note(self._whose_figures, working, die=str(die), roll=roll, tightest=show(tightest))
        referee.announce(self, "It goes too wide." if tightest > radius else "It takes the bend.", joins=True)
        if tightest > radius:
            self.veer(referee, room, bail)

    def veer(self, referee: Referee, room: int | None, bail: bool) -> None:
        piloting = self.figure("piloting")
        result = Number((face := referee.roll(20, "for the veer", self)) - piloting)
        feet, line = int(motion.veer_distance(result)), motion.veer_line(referee.roll(6, "for its direction", self))
        line = f"{line} in squares" if line[0].isdecimal() else line
        is_rolling = result > motion.WORST_DRIFT
        if is_rolling:
            referee.announce(self, "{unit} veers and rolls over for {feet} ft, going {line}.", feet=feet, line=line)
        elif feet:
            referee.announce(self, "{unit} veers and drifts {feet} ft, going {line}.", feet=feet, line=line)
        else:
            referee.announce(self, "{unit} skids, but holds its line.")
        referee.note(
            self._whose_figures,
            "The veer is {face}, less Piloting {piloting:+}.",
            joins=True,
            face=face,
            piloting=piloting,
        )
        if is_rolling:
            hurt = referee.roll(6, "for the occupants", self)
            referee.note(self, "Occupants take {hurt}.", joins=True, hurt=hurt)
            for each in self.living_aboard():
                each.take_damage(referee, hurt)
        elif feet and room is None:
            referee.announce(self, "If it meets anything, it crashes.", joins=True)
        if room is not None and feet > room and self.values["speed"] >= 10:
            self.crash(referee, bail)
        if is_rolling and not self.is_out:
            self.take_damage(referee, self.values["chassis_hp"])

    def crash(self, referee: Referee, bail: bool, target: str | None = None) -> None:
        speed, tons = self.values["speed"], self.sheet.number("tons")
        if speed < 10:
            raise Refusal(f"{self.name} is doing under 10 MPH, so a crash does no damage.")
        if target:
            referee.announce(self, "{unit} crashes into {other} at {speed} MPH.", other=self.table[target], speed=speed)
        else:
            referee.announce(self, "{unit} crashes at {speed} MPH.", speed=speed)
        aboard = [each for each in self.living_aboard() if not (bail and self._gets_out(referee, each))]
        impact, to_occupants = _dice(motion.impact_damage(self._speed)), _dice(motion.occupant_damage(self._speed))
        damage = int(referee.total(impact, "for the crash", self) * tons.amount)
        working = "{impact} × {tons} tons deals {damage:,}, to what it hits too."
        referee.note(self, working, impact=str(impact), tons=show(tons.amount), damage=damage)
        self.halt()
        self.take_damage(referee, damage)
        hurt = referee.total(to_occupants, "for the occupants", self)
        referee.note(self, "Occupants take {hurt}, or {half} on Reflex DC 15.", hurt=hurt, half=hurt // 2)
        if not aboard:
            referee.note(self, "Reflex DC 20 gets out first.", joins=True)
        for each in aboard:
            each.take_impact(referee, hurt, REFLEX_HALF, 1)
        if target:
            self.table[target].take_impact(referee, damage, 0, 1)
        referee.note(self, "Climbing out is a Strength check, DC {dc}.", dc=min(damage, self.figure("chassis_hp")))

    def _gets_out(self, referee: Referee, person: Combatant) -> bool:
        if person.is_helpless or not isinstance(person, Target):
            return False
        has_escaped = person.save(referee, "reflex", _GETTING_OUT_DC)
        if has_escaped:
            self.jump(referee, person.id)
        return has_escaped

    def jump(self, referee: Referee, who: str | None = None) -> None:
        person, speed = self.other(who) if who else None, self.values["speed"]
        referee.announce(self, "{who} jumps out of {unit} at {speed} MPH.", who=person or "Someone", speed=speed)
        damage = referee.total(_dice(motion.impact_damage(self._speed)), "for the fall", self)
        fall = "The fall deals {damage}, or {quarter} on Reflex DC 15."
        referee.note(self, fall, damage=damage, quarter=damage // 4)
        if person:
            person.alight()
            if damage:
                person.take_damage(referee, damage // 4 if person.save(referee, "reflex", REFLEX_HALF) else damage)


def _dice(value: Value) -> Dice:
    assert isinstance(value.amount, Dice)
    return value.amount

"""A ship or submarine in battle."""

from collections.abc import Collection, Sequence

from sheets.core.errors import Refusal
from sheets.core.value import Amount
from sheets.core.words import squash
from sheets.engine.action import Action
from sheets.engine.inputs import labelled, whole
from sheets.engine.referee import Referee
from sheets.engine.state import Gauge
from sheets.engine.unit import named
from sheets.systems.d20.ground.combat import VEHICLE_HIT, GroundUnit
from sheets.systems.d20.naval.gunnery import DAMAGE_A_PIP, LISTING_PENALTY
from sheets.systems.d20.naval.stats import fastest_after, is_submarine, slowest_after

_MOST_HULL_DAMAGE = 10**12
_DEEPEST = 40_000


class Unit(GroundUnit):
    def make_gauges(self) -> dict[str, Gauge]:
        gauges = {
            "hull_damage": Gauge("Hull damage", _MOST_HULL_DAMAGE, 0),
            "fresh_damage": Gauge("Hull damage from this round", _MOST_HULL_DAMAGE, 0),
            "water": Gauge("Water", self.design("max_water"), 0),
            "speed": Gauge("Speed", self.design("speed"), 0),
            "last_speed": Gauge("Speed last round", self.design("speed"), 0),
            "depth": Gauge("Depth", _DEEPEST * is_submarine(self.record), 0),
            "last_depth": Gauge("Depth last round", _DEEPEST * is_submarine(self.record), 0),
        }
        self._parts = {f"components.{at}": each["name"] for at, each in enumerate(self.record["components"])}
        pools = {
            f"{path}.hp": Gauge.pool(name, self.design(f"{path}.hp"), f"{path}.hp")
            for path, name in self._parts.items()
        }
        return gauges | pools | self.ammo_gauges()

    @property
    def is_out(self) -> bool:
        return self.values["water"] >= self.design("max_water")

    @property
    def _is_listing(self) -> bool:
        return self.values["water"] >= self.design("listing_at")

    @property
    def vitals(self) -> str:
        flooded = 100 * self.values["water"] // self.design("max_water")
        return f"{flooded}% flooded, hull damage {self.values['hull_damage']:,}"

    @property
    def statuses(self) -> list[str]:
        return (
            ["sunk"] if self.is_out else named((self._is_listing, "listing"), (self._is_too_deep, "below crush depth"))
        )

    @property
    def _is_too_deep(self) -> bool:
        return is_submarine(self.record) and self.values["depth"] > self.design("crush_depth")

    @property
    def _speed_limits(self) -> tuple[int, int]:
        return slowest_after(self.values["last_speed"]), fastest_after(self.values["last_speed"], self.design("speed"))

    def derived(self) -> dict[str, Amount]:
        slowest, fastest = self._speed_limits
        return {"listing": self._is_listing, "sunk": self.is_out, "min_speed": slowest, "max_speed": fastest}

    def marks(self) -> dict[str, int]:
        return {key: value for key, value in super().marks().items() if key != "speed"}

    def actions(self) -> Sequence[Action]:
        part = labelled("Part struck", {"hull": "Hull", **self._parts}, default="hull")
        moving = {"speed": whole("Speed", 0, self.design("speed"), "points", example=self.values["speed"])}
        if is_submarine(self.record):
            moving["depth"] = whole("Depth", 0, _DEEPEST, "ft", default=self.values["depth"])
        actions = [
            Action("hit", "Take a hit", self.hit, {**VEHICLE_HIT, "section": part}, rolls=True),
            Action("move", "Move", self.move, moving, is_deed=True),
        ]
        guns = {path: name for path, name in self._parts.items() if f"{path}.reach" in self.sheet.stats}
        if guns and (targets := self.targets("ship")):
            parts = {squash(name): name for each in targets for name in self._other(each)._parts.values()}
            inputs = {
                "distance": whole("Distance", 0, 10_000, "hexes", example=4),
                "target": labelled("Target", targets, default=next(iter(targets))),
                "section": labelled("Aim at", parts | {"hull": "Hull"}, default="hull"),
                "weapon": labelled("Gun", guns, default=next(iter(guns))),
            }
            actions.append(Action("fire", "Fire a naval gun", self.fire, inputs, rolls=True, is_deed=True))
        return actions + self.gun_actions("gun")

    def _other(self, unit_id: str) -> "Unit":
        other = self.table[unit_id]
        assert isinstance(other, Unit)
        return other

    def hit(self, referee: Referee, damage: int, squares: int, source: str, section: str) -> None:
        damage = self.after_dr(referee, damage, self.design("hardness"), squares, source, "hardness")
        if section == "hull":
            self.lose("fresh_damage", self.lose("hull_damage", -damage))
            referee.say(f"Hull damage is {self.values['hull_damage']:,}. This hit leaks from next round.")
        else:
            self.lose(f"{section}.hp", damage)
            referee.say(
                f"{self._parts[section]}: {self.reading(f'{section}.hp')}."
                + (" It is destroyed." if not self.values[f"{section}.hp"] else "")
            )

    def fire(self, referee: Referee, distance: int, target: str, section: str, weapon: str) -> None:
        victim = self._other(target)
        aimed = [path for path, name in victim._parts.items() if squash(name) == section and section != "hull"][:1]
        if section != "hull" and not aimed:
            raise Refusal(f"{victim.name} has no such component.")
        if not self.values[f"{weapon}.hp"]:
            raise Refusal(f"{self._parts[weapon]} is destroyed.")
        accuracy, damage = (self.sheet.dice(f"{weapon}.{key}") for key in ("accuracy_die", "damage_die"))
        roll = referee.total(accuracy, "for accuracy") + LISTING_PENALTY * self._is_listing
        for part, key in [*((path, f"{path}.size_bonus") for path in aimed), ("hull", "size_bonus")]:
            if (total := roll + victim.design(key)) > distance:
                dealt = DAMAGE_A_PIP * referee.total(damage, "for damage")
                referee.say(
                    f"{total} beats {distance} hexes, and hits the {victim._parts.get(part, 'hull')} for {dealt}."
                )
                victim.hit(referee, dealt, 1, "ground", part)
                return
        referee.say(f"{total}{', with -4 for listing,' * self._is_listing} does not beat {distance} hexes. A miss.")

    def move(self, referee: Referee, speed: int, depth: int = 0) -> None:
        slowest, fastest = self._speed_limits
        if not slowest <= speed <= fastest:
            raise Refusal(
                f"After {self.values['last_speed']} last round, her speed must be from {slowest} to {fastest}."
            )
        if change := depth - self.values["last_depth"]:
            verb, most = ("dive", self.design("dive_speed")) if change > 0 else ("rise", self.design("rise_speed"))
            if abs(change) > most:
                raise Refusal(f"She can {verb} {most} ft a round.")
        self.put("speed", speed)
        self.put("depth", depth)
        referee.say(f"Speed {speed}" + (f", at {depth} ft" if depth else "") + ".")

    def settle(self, corrected: Collection[str] = ()) -> None:
        self.put("fresh_damage", min(self.values["fresh_damage"], self.values["hull_damage"]))
        if "depth" in corrected and "last_depth" not in corrected:
            self.put("last_depth", self.values["depth"])

    def end_round(self, referee: Referee) -> None:
        if self.is_out:
            return
        values, was_listing = self.values, self._is_listing
        if self._is_too_deep and values["hull_damage"]:
            self.put("hull_damage", 2 * values["hull_damage"])
            self.put("fresh_damage", 2 * values["fresh_damage"])
            referee.say(f"The depth doubles hull damage, to {values['hull_damage']:,}.")
        if leak := values["hull_damage"] - values["fresh_damage"]:
            self.put("water", values["water"] + leak)
            referee.say(f"{leak:,} gallons come in: {values['water']:,} of {self.design('max_water'):,}.")
        if self.is_out or (self._is_listing and not was_listing):
            referee.say("She sinks." if self.is_out else "She lists: -4 to attacks, Balance, Climb and Tumble.")
        self.put("fresh_damage", 0)
        self.put("last_speed", values["speed"])
        self.put("last_depth", values["depth"])

"""A ship or submarine in battle."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from sheets.core.errors import Refusal
from sheets.core.panels import Panel
from sheets.core.value import Amount
from sheets.core.words import counted
from sheets.engine.action import Action, When, Who, attack_action
from sheets.engine.controls import AttackFigures, Control
from sheets.engine.effects import Effect
from sheets.engine.events import Attacked, AttackRolled, DamageRolled, Outcome
from sheets.engine.inputs import (
    Schema,
    UnitRole,
    kept,
    labelled,
    one_unit,
    one_weapon,
    whole,
)
from sheets.engine.referee import Referee
from sheets.engine.state import Condition
from sheets.systems.battle.aim import note_attack, targets_for, usual_aim
from sheets.systems.battle.combatant import ROUNDS_AN_HOUR, Peril, labels_that_apply
from sheets.systems.battle.parts import Part, part_of
from sheets.systems.battle.units import FEET_A_HEX
from sheets.systems.d20.attacks.armed import VEHICLE_HIT, Armed
from sheets.systems.d20.attacks.fire_actions import fire_actions
from sheets.systems.d20.attacks.harm import Harm
from sheets.systems.d20.attacks.hexes import DISTANCE, distance_or_last
from sheets.systems.d20.attacks.target import Approach, DeclaredTarget
from sheets.systems.d20.naval.gunnery import DAMAGE_PER_PIP, LISTING_PENALTY
from sheets.systems.d20.naval.stats import fastest_after, is_submarine, slowest_after
from sheets.systems.d20.naval.view import DEEPEST, ShipView

_TOO_CLOSE_TO_MISS = 30
_USUAL_HEXES = 4
_SUBMERGED = "{unit} is submerged. The roll counts nothing for the water, so the GM says what gets through it."
_LISTING = Condition("listing", effects=(Effect("attack_rolls", LISTING_PENALTY, "Listing"),))


class NavalUnit(Armed):
    VIEW = ShipView
    view: ShipView
    FITS_A_CARD = False
    IS_ASKED_FOR_ITS_SQUARES = True
    RESISTS_ENERGY_TOO = True
    CAN_BE_RUN_OVER = False
    GUN_ACTION = "gun"
    VITALS = ("hull_damage", "water", "speed")
    USUAL_PART = "hull"
    DEFENSES = ("ac", "hardness", "listing_at", "max_water")

    def implied_conditions(self) -> Iterable[Condition]:
        return [_LISTING] if self._is_listing else []

    @property
    def sections(self) -> Mapping[str, str]:
        return {key: each.title for key, each in self.view.aims.items()} if self.view.parts else {}

    def _part_called(self, section: str | None) -> str:
        return self.view.aims[section].path if section and section in self.view.aims else "hull"

    def as_target(self, approach: Approach) -> DeclaredTarget:
        part = self._part_called(approach.section)
        ac = self.figure("ac" if part == "hull" else f"{part}.ac")
        return replace(super().as_target(approach), ac=ac, is_sure=approach.distance <= _TOO_CLOSE_TO_MISS)

    def remind_of_its_surroundings(self, referee: Referee) -> None:
        if self._is_submerged:
            referee.announce(self, _SUBMERGED)

    def take_attack(self, referee: Referee, harm: Harm, approach: Approach) -> int:
        squares = self.squares_reached_by(harm, approach.squares)
        return self.hit(referee, harm.total, squares, section=self._part_called(approach.section))

    @property
    def is_out(self) -> bool:
        return self.values["water"] >= self.figure("max_water")

    @property
    def peril(self) -> Peril | None:
        return Peril.SINKING if self.values["hull_damage"] and not self.is_out else None

    @property
    def _is_listing(self) -> bool:
        return self.values["water"] >= self.figure("listing_at")

    @property
    def strength_left(self) -> int:
        return -self.values["hull_damage"]

    @property
    def dr_against_guns(self) -> int:
        return self.figure("hardness")

    @property
    def vitals(self) -> str:
        flooded = 100 * self.values["water"] // self.figure("max_water")
        return f"{flooded}% flooded, hull damage {self.values['hull_damage']:,}"

    @property
    def statuses(self) -> list[str]:
        if self.is_out:
            return ["sunk"]
        return labels_that_apply(
            (self._is_listing, "listing"),
            (self._is_submerged and not self._is_too_deep, "submerged"),
            (self._is_too_deep, "below crush depth"),
        )

    @property
    def _is_submerged(self) -> bool:
        return is_submarine(self.record) and self.values["depth"] > 0

    @property
    def _is_too_deep(self) -> bool:
        return is_submarine(self.record) and self.values["depth"] > self.figure("crush_depth")

    @property
    def _speed_limits(self) -> tuple[int, int]:
        return slowest_after(self.values["last_speed"]), fastest_after(self.values["last_speed"], self.figure("speed"))

    def derived(self) -> dict[str, Amount]:
        slowest, fastest = self._speed_limits
        return {"listing": self._is_listing, "sunk": self.is_out, "min_speed": slowest, "max_speed": fastest}

    def marks(self) -> dict[str, int]:
        return {key: value for key, value in super().marks().items() if key != "speed"}

    def hit_inputs(self) -> Mapping[str, Schema]:
        return {
            **VEHICLE_HIT,
            "section": kept(labelled("Part struck", {"hull": "Hull", **self.view.parts}, default="hull")),
        }

    def actions(self) -> Sequence[Action]:
        moving = {"speed": whole("Speed", 0, self.figure("speed"), "points", example=self.values["speed"])}
        if is_submarine(self.record):
            moving["depth"] = whole("Depth", 0, DEEPEST, "ft", default=self.values["depth"])
        actions = [
            Action("move", "Move", self.move, moving, when=When.IN_A_TURN, by=Who.PLAYER, is_deed=True, is_quick=True),
        ]
        if (guns := self.view.guns) and (targets := targets_for(self, NavalUnit)):
            parts = {key: title for each in targets for key, title in self._other(each).sections.items()}
            inputs = {
                "distance": DISTANCE,
                "target": one_unit("Target", targets, UnitRole.TARGET, default=next(iter(targets))),
                "section": kept(labelled("Aim at", parts | {"hull": "Hull"}, default="hull")),
                "weapon": one_weapon("Gun", guns, default=next(iter(guns))),
            }

            def usual(chosen: Mapping[str, Any]) -> dict[str, Any]:
                aim = usual_aim(self, targets)(chosen)
                return aim | {"distance": aim["distance"] // FEET_A_HEX if "distance" in aim else _USUAL_HEXES}

            actions.append(
                attack_action("fire", "Fire a naval gun", self.fire, inputs, by=Who.PLAYER, is_quick=True, usual=usual)
            )
        return [*actions, *fire_actions(self, "gun", "Fire a gun")]

    def controls(self) -> Iterator[Control]:
        for path, name in self.view.guns.items():
            stat, damage = self.sheet.stats[f"{path}.accuracy_die"], self.sheet.dice(f"{path}.damage_die")
            has_a_target = bool(targets_for(self, NavalUnit))
            action, values = ("fire", {"weapon": path}) if has_a_target else ("roll", {"stat": stat.key})
            attack = AttackFigures(stat.figure, f"{damage}×{DAMAGE_PER_PIP}")
            figure = f"{attack.bonus}  {attack.damage}"
            yield Control(Panel.ATTACKS, name, figure, action, values, stat, True, attack=attack)
        yield from super().controls()

    def repairable_parts(self) -> Mapping[str, Part]:
        return {
            "hull": part_of(self, "hull_damage", "Hull", lacks="damage"),
            "water": part_of(self, "water", "Water", lacks="gallons"),
            **{path: part_of(self, f"{path}.hp") for path in self.view.parts},
        }

    def _other(self, unit_id: str) -> "NavalUnit":
        other = self.table[unit_id]
        assert isinstance(other, NavalUnit)
        return other

    def hit(
        self, referee: Referee, damage: int, squares: int = 1, source: str = "ground", section: str = "hull"
    ) -> int:
        damage = self.after_dr(referee, damage, self.figure("hardness"), squares, source, "hardness")
        if section == "hull":
            self.lose("fresh_damage", self.lose("hull_damage", -damage))
            referee.damaged(self, damage, part="hull")
            if damage:
                referee.note(self, "This hit leaks from next round.", joins=True)
        else:
            self.lose(f"{section}.hp", damage)
            referee.damaged(self, damage, part=self.view.parts[section])
            left = self.reading(f"{section}.hp")
            referee.note(self, "{part}: {left}.", joins=True, part=self.view.parts[section], left=left)
            if not self.values[f"{section}.hp"]:
                referee.announce(self, "{unit} loses her {part}.", part=self.view.parts[section])
        return damage

    def fire(self, referee: Referee, distance: int | None, target: str, section: str, weapon: str) -> None:
        victim = self._other(target)
        hexes = distance_or_last(self, victim, None) // FEET_A_HEX if distance is None else distance
        if section not in victim.view.aims:
            raise Refusal(f"{victim.name} has no such component.")
        if not self.values[f"{weapon}.hp"]:
            raise Refusal(f"{self.view.parts[weapon]} is destroyed.")
        accuracy, damage = (self.sheet.dice(f"{weapon}.{key}") for key in ("accuracy_die", "damage_die"))
        apart, first = counted(hexes, "hex", "hexes"), len(referee.faces)
        if referee.is_listening:
            referee.tell(Attacked(self.id, victim.id, self.view.parts[weapon], distance=apart))
            self.remind_of_its_surroundings(referee)
            victim.remind_of_its_surroundings(referee)
        roll = accuracy.roll(lambda sides: referee.roll(sides, "for accuracy", self))[0]
        note_attack(self, victim, None if distance is None else hexes * FEET_A_HEX)  # Mounted guns go by feet.
        aimed_at = victim.view.aims[section].path
        totals = {} if aimed_at == "hull" else {aimed_at: roll + victim.figure(f"{aimed_at}.size_bonus")}
        totals["hull"] = roll + victim.figure("size_bonus")
        part = next((path for path, total in totals.items() if total > hexes), None)
        if referee.is_listening:
            outcome = Outcome.HIT if part else Outcome.MISS
            referee.tell(AttackRolled(self.id, victim.id, outcome, referee.thrown_since(first, roll, accuracy)))
            if self._is_listing:
                referee.note(self, "That counts {penalty} for listing.", joins=True, penalty=LISTING_PENALTY)
            working = "With the target's size, {total} {verdict} {apart}."
            verdict = "beats" if part else "does not beat"
            referee.confide(self, working, joins=True, total=totals[part or "hull"], verdict=verdict, apart=apart)
        if part:
            throw = referee.throw(damage, "for damage", self)
            referee.tell(DamageRolled(self.id, DAMAGE_PER_PIP * throw.total, throw, DAMAGE_PER_PIP, joins=True))
            victim.hit(referee, DAMAGE_PER_PIP * throw.total, 1, "ground", part)

    def move(self, referee: Referee, speed: int, depth: int = 0) -> None:
        slowest, fastest = self._speed_limits
        if not slowest <= speed <= fastest:
            raise Refusal(
                f"After {self.values['last_speed']} last round, her speed must be from {slowest} to {fastest}."
            )
        if change := depth - self.values["last_depth"]:
            verb, most = ("dive", self.figure("dive_speed")) if change > 0 else ("rise", self.figure("rise_speed"))
            if abs(change) > most:
                raise Refusal(f"She can {verb} {most} ft a round.")
        self.put("speed", speed)
        self.put("depth", depth)
        referee.announce(self, "{unit} moves at speed {speed}.", speed=speed)
        if depth:
            referee.note(self, "She is {depth:,} ft down.", joins=True, depth=depth)

    def settle(self, corrected: Collection[str] = ()) -> None:
        self.put("fresh_damage", min(self.values["fresh_damage"], self.values["hull_damage"]))
        for key in ("speed", "depth"):
            if key in corrected and f"last_{key}" not in corrected:
                self.put(f"last_{key}", self.values[key])

    def pass_hours(self, referee: Referee, hours: int) -> None:
        super().pass_hours(referee, hours)
        if self.values["hull_damage"] and not self.is_out:
            rounds, unheard = ROUNDS_AN_HOUR * hours, Referee()
            while rounds and not self.is_out and (self._is_too_deep or self.values["fresh_damage"]):
                self.end_round(unheard)
                rounds -= 1
            self.put("water", self.values["water"] + rounds * self.values["hull_damage"])
            if self.is_out:
                self._tell_of_sinking(referee, "{unit} leaks until she sinks.")
            else:
                referee.note(self, "{unit} leaks, and is {vitals}.", vitals=self.vitals)

    def _tell_of_sinking(self, referee: Referee, template: str) -> None:
        referee.announce(self, template)
        for each in self.living_aboard():
            referee.announce(each, "{unit} is in the water. The GM calls for Swim checks.")

    def end_round(self, referee: Referee) -> None:
        if self.is_out:
            return
        values, was_listing = self.values, self._is_listing
        if self._is_too_deep and values["hull_damage"]:
            self.put("hull_damage", 2 * values["hull_damage"])
            self.put("fresh_damage", 2 * values["fresh_damage"])
            referee.note(self, "The depth doubles hull damage, to {damage:,}.", damage=values["hull_damage"])
        if leak := values["hull_damage"] - values["fresh_damage"]:
            self.put("water", values["water"] + leak)
            flooding = "{unit} takes in {leak:,} gallons: {water:,} of {most:,}."
            referee.note(self, flooding, leak=leak, water=values["water"], most=self.figure("max_water"))
        if self.is_out:
            self._tell_of_sinking(referee, "{unit} sinks.")
        elif self._is_listing and not was_listing:
            referee.announce(self, "{unit} lists: -4 to attacks, Balance, Climb and Tumble.")
        self.put("fresh_damage", 0)
        self.put("last_speed", values["speed"])
        self.put("last_depth", values["depth"])

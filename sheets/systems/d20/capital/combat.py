"""A capital ship in battle."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from operator import itemgetter
from typing import Any, cast

from sheets.core.blocks import Block, Hull, Text
from sheets.core.errors import Refusal
from sheets.core.sheet import Sheet
from sheets.core.value import Amount, given
from sheets.core.words import counted, listed
from sheets.engine.action import Action, Who, attack_action
from sheets.engine.builder import Builder
from sheets.engine.controls import Control
from sheets.engine.events import Attacked, AttackRolled, DamageRolled, Outcome, Spent
from sheets.engine.inputs import Kept, Role, Schema, choice, kept, labelled, one_unit, whole
from sheets.engine.referee import Referee
from sheets.engine.rolls import Roll, dice_rolls
from sheets.systems.battle.combatant import DAMAGE, ROUNDS_AN_HOUR, Combatant, Peril, labels_that_apply
from sheets.systems.d20.attacks.harm import Harm
from sheets.systems.d20.attacks.target import Approach
from sheets.systems.d20.capital import hull
from sheets.systems.d20.capital.damage import LOST, Gun, ShipInPlay
from sheets.systems.d20.capital.hull import SectionName
from sheets.systems.d20.capital.sheet import TO_HIT_TITLE, hull_flags, to_hit_blocks
from sheets.systems.d20.capital.view import CapitalView
from sheets.systems.d20.fighter.rulings import CANNON
from sheets.systems.d20.fighter.spacecraft import Spacecraft

SOURCE = kept(
    choice("Source", ["capital", "fighter", "ground"], "What fired. It sets the DR and the scale."), Kept.FOR_THE_TABLE
)
DISTANCE = whole("Distance", 0, 100_000, "hexes", "If it is left empty, as it last was between these two.")
# Ordnance is left out, or firing would read as damage.
_hull_of = itemgetter(*(f"{name}.{part}" for name in hull.SECTIONS for part in hull.COMPONENTS if part != "ordnance"))
_TARGET_IS_GONE = "the target is gone"
_SECTION = kept(choice("Section struck", hull.OUTER, default="front"))


def distance_or_last(unit: Combatant, target: Combatant | None, distance: int | None) -> int:
    if distance is None and (not target or (distance := unit.distance_to(target.id)) is None):
        raise Refusal("Give the distance, in hexes.")
    return distance


class Unit(Spacecraft):
    VIEW = CapitalView
    view: CapitalView
    VITALS = ("shields",)
    RULINGS = (CANNON,)
    DEFENSES = ("defensive_value", "dr")
    _ship: ShipInPlay | None = None

    @property
    def ship(self) -> ShipInPlay:
        """A simulation asks for it very often, so it is made anew only when the unit takes another state."""
        if self._ship is None or self._ship.values is not self.values:
            self._ship = ShipInPlay(self.view.design, self.values, self)
        return self._ship

    @property
    def speed(self) -> int:
        return self.values["moved"]

    @property
    def is_out(self) -> bool:
        return self.ship.is_hulk()

    @property
    def strength_left(self) -> int:
        return sum(_hull_of(self.values))

    @property
    def vitals(self) -> str:
        built = sum(_hull_of(self.view.design.fresh))
        return f"shields {self.values['shields']}, hull {100 * self.strength_left // max(built, 1)}%"

    def _tons_left(self, section: SectionName) -> int:
        guns = sum(gun.mass for gun in self.ship.intact_guns(section))
        return guns + sum(self.ship.amount(section, part) for part in hull.COMPONENTS)

    @property
    def peril(self) -> Peril | None:
        gasping = any(self.ship.amount(name, "crew") > self.ship.crew_capacity(name) for name in hull.SECTIONS)
        return Peril.SHORT_OF_AIR if gasping and not self.is_out else None

    @property
    def statuses(self) -> list[str]:
        ship = self.ship
        return (
            ["hulk"]
            if self.is_out
            else labels_that_apply((not ship.has_bridge(), "no bridge"), (self.peril, "short of air"))
        )

    def derived(self) -> dict[str, Amount]:
        ship = self.ship
        stats: dict[str, Any] = {"hulk": ship.is_hulk(), "bridge": ship.has_bridge(), "turn": ship.turn()}
        stats |= {"max_shields": ship.most_shields(), "shield_regeneration": 0 if self.is_out else ship.regeneration()}
        stats |= {f"thrust.{name}": ship.thrust(name) for name in hull.OUTER}
        for name in hull.SECTIONS:
            stats |= {f"{name}.usable_{part}": ship.usable(name, part) for part in hull.POWERED}
            stats |= {f"{name}.power_limit": ship.power(name), f"{name}.destroyed": ship.is_destroyed(name)}
            stats[f"{name}.weapons"] = tuple(gun.id for gun in ship.intact_guns(name) if gun.damage)
            stats[f"{name}.fighter_weapons"] = tuple(gun.id for gun in ship.intact_guns(name) if not gun.damage)
        return stats

    def marks(self) -> dict[str, int]:
        marks = super().marks()
        for key, value in self.derived().items():
            if isinstance(value, int):
                marks[f"sections.{key}" if key.partition(".")[0] in hull.SECTIONS else key] = value
        for name, guns in self.view.design.guns.items():
            marks |= {f"sections.{name}.lost.{at}": self.values[gun.key] == LOST for at, gun in enumerate(guns)}
            marks[f"sections.{name}.mass"] = self._tons_left(name)
            for gun in guns:
                if gun.ordnance:
                    shots = self.ship.amount(name, "ordnance") // gun.ordnance
                    marks[f"{gun.path}.shots"] = 0 if self.ship.why_it_can_never_fire(gun) else shots
        marks["crew"] = self.figure("crew") - sum(marks[f"spent.{name}.crew"] for name in hull.SECTIONS)
        return marks

    def redrawn(self, block: Block) -> Sequence[Block]:
        if isinstance(block, Text) and not block.title:
            return []  # Hints for the designer.
        if isinstance(block, Hull):
            flags, most = hull_flags(self.ship.has_bridge(), self.is_out), self.ship.most_shields()
            return [replace(block, flags=flags, tally=str(self.speed), most_shields=f"{most:,}")]
        if block.title != TO_HIT_TITLE:
            return [block]
        armed = {gun.section for gun in self.view.design.capital_guns if self.values[gun.key] != LOST}
        sensors = (given(self.ship.usable(name, "sensors"), "usable sensors") for name in armed)
        return list(to_hit_blocks(sensors, Builder(Sheet(self.id, "", "", ""), self.campaign)))

    def hit_inputs(self) -> Mapping[str, Schema]:
        return {
            "damage": DAMAGE,
            "section": _SECTION | {"x-say-which": True},
            "source": SOURCE | {"default": "capital"},
        }

    def actions(self) -> Sequence[Action]:
        actions = []
        if guns := {gun.key: self.gauges[gun.key].title for gun in self.armament}:
            targets = self.targets("capital_ship", "fighter")
            aim = one_unit(
                "Target", targets, Role.TARGET, "With a target, the shots are rolled and their damage dealt."
            )
            inputs = {
                "distance": DISTANCE,
                **({"target": aim} if targets else {}),
                "section": _SECTION,
                "weapon": labelled("Weapon", {"all": "All that can hit", **guns}, default="all"),
                "speed": whole("Target speed", 0, 10_000, about="Leave empty for the target's drive or last move."),
            }
            actions.append(
                attack_action(
                    "fire",
                    "Fire",
                    self.fire,
                    inputs,
                    by=Who.PLAYER,
                    usual=lambda chosen: {"distance": 8, **self.usual_aim(targets)(chosen)},
                )
            )
        moving = {"hexes": whole("Hexes", 0, 10_000, example=self.ship.thrust("rear"))}
        return [*actions, Action("move", "Move", self.move, moving, by=Who.PLAYER, is_deed=True, is_quick=True)]

    @property
    def armament(self) -> list[Gun]:
        """The weapons that can be rolled here."""
        return [*self.view.design.capital_guns, *self.view.design.turrets]

    @property
    def gun_places(self) -> Sequence[str]:
        return [gun.place for gun in self.view.design.turrets]

    def rolls(self) -> Mapping[str, Roll]:
        return dice_rolls(self.sheet)

    def controls(self) -> Iterator[Control]:
        for gun in self.armament:
            figure, note = str(gun.damage or (gun.cannon and gun.cannon.dice)), self.ship.why_it_cannot_fire(gun)
            label = self.gauges[gun.key].title
            yield Control("Attacks", label, figure, "fire", {"weapon": gun.key}, None, True, bool(note), note)
        yield Control("Uses", "Move", str(self.speed), "move", asks=True)

    @property
    def sections(self) -> Mapping[str, str]:
        return {name: hull.title(name) for name in hull.OUTER}

    def armor_class(self, approach: Approach) -> int:
        return self.figure("ground_ac")

    def take_attack(self, referee: Referee, harm: Harm, approach: Approach) -> int:
        squares = self.squares_in_a_blast(harm.blast_radius, approach.squares)
        self.hit(referee, harm.total * squares, cast(SectionName, approach.section or "front"), "ground")
        return 0

    def hit(self, referee: Referee, damage: int, section: SectionName, source: str) -> None:
        referee.damaged(self, self.absorb(referee, damage, source, section), part=hull.words(section))

    def absorb(self, referee: Referee, damage: int, source: str, section: str) -> int:
        if self.is_out:
            raise Refusal(f"{self.name} is a hulk.")
        return self.ship.take_hit(referee, damage, cast(SectionName, section), source)

    def fire(
        self,
        referee: Referee,
        distance: int | None,
        section: SectionName,
        weapon: str,
        speed: int | None,
        target: str | None = None,
    ) -> None:
        victim = cast(Spacecraft, self.table[target]) if target else None
        if speed is None and victim is None:
            raise Refusal("Give a target, or its speed.")
        hexes = distance_or_last(self, victim, distance)
        guns = [gun for gun in self.armament if weapon in ("all", gun.key) and (victim or not gun.cannon)]

        def target_speed() -> int:
            """A fighter slows as it is hit."""
            return victim.speed if victim and speed is None else speed or 0

        def why_not(gun: Gun) -> str:
            return _TARGET_IS_GONE if victim and victim.is_out else self.why_it_holds_fire(gun, hexes, target_speed())

        if all(map(why_not, guns)):
            reasons = (f"{self.gauges[gun.key].title} holds fire: {why_not(gun)}." for gun in guns)
            raise Refusal("\n".join(reasons) or "Give a target.")
        name = self.gauges[guns[0].key].title if len(guns) == 1 else "a broadside"
        referee.tell(Attacked(self.id, target or "", name, distance=counted(hexes, "hex", "hexes")))
        if victim and speed is None:
            still = "" if victim.speed else " A still target is always hit."
            referee.confide(victim, "{unit} is at speed {speed}.{still}", speed=victim.speed, still=still)
        shots, held = [], Counter[str]()
        for gun in guns:
            if reason := why_not(gun):
                held[reason] += 1
            else:
                to_beat = self.ship.fire(gun, hexes, target_speed())
                shots.append(self.shoot(referee, gun, hexes, to_beat, victim, section))
        if held:
            why = listed(f"{count} as {reason}" if len(held) > 1 else f"as {reason}" for reason, count in held.items())
            holding = "1 weapon holds" if held.total() == 1 else f"{held.total()} weapons hold"
            referee.note(self, "{holding} fire, {why}.", holding=holding, why=why)
        if victim:
            self.note_attack(victim, hexes)
            victim.after_shots(referee, shots)

    def why_it_holds_fire(self, gun: Gun, hexes: int, speed: int) -> str:
        ship = self.ship
        if gun.cannon and self.is_deserted(gun.place):
            return "nobody who can act is at it"
        if gun.cannon:
            return ship.why_it_cannot_fire(gun) or "it does not reach" * (hexes > gun.cannon.ranges[-1])
        return ship.why_it_cannot_fire(gun) or "no roll would hit" * (
            ship.to_beat(gun, hexes, speed) >= hull.HIGHEST_ROLL
        )

    def shoot(
        self, referee: Referee, gun: Gun, hexes: int, to_beat: int, victim: Spacecraft | None, section: SectionName
    ) -> int | None:
        """Rolls a shot that `ShipState.fire` has already paid for. Gives the damage that got through, if it hits."""
        if gun.cannon:
            assert victim
            adds_matches = self.campaign.house_rule("matching_dice") == "add"
            return gun.cannon.fire_at(referee, self, victim, hexes, section, adds_matches)
        assert gun.damage
        title = self.gauges[gun.key].title
        if victim is None:
            needs = "{gun} must beat {to_beat} on d%, for {damage} damage."
            referee.note(self, needs, gun=title, to_beat=to_beat, damage=str(gun.damage))
            self._tell_of_the_ordnance(referee, gun)
            return None
        if referee.is_listening:  # Only the GM is told, since the number follows from the speed of the target.
            referee.confide(self, "{to_beat} to beat on d%.", to_beat=to_beat)
        is_hit = referee.roll(100, f"for the {gun.name}", self) > to_beat
        if referee.is_listening:
            outcome = Outcome.HIT if is_hit else Outcome.MISS
            referee.tell(AttackRolled(self.id, victim.id, outcome, referee.last_die(), label=title, joins=True))
        throw = referee.throw(gun.damage, f"for {gun.damage} damage", self) if is_hit else None
        if referee.is_listening:
            if throw:
                referee.tell(DamageRolled(self.id, throw.total, throw, joins=True))
            self._tell_of_the_ordnance(referee, gun)
        return victim.absorb(referee, throw.total, "capital", section) if throw else None

    def _tell_of_the_ordnance(self, referee: Referee, gun: Gun) -> None:
        if gun.ordnance:
            referee.tell(
                Spent(self.id, "ordnance", gun.ordnance, self.ship.amount(gun.section, "ordnance"), joins=True)
            )

    @property
    def _furthest(self) -> int:
        return sum(self.ship.thrust(name) for name in hull.OUTER)

    def move(self, referee: Referee, hexes: int) -> None:
        if hexes and not self.ship.has_bridge():
            raise Refusal(f"{self.name} has no crewed bridge, so she cannot move.")
        if hexes > self._furthest:
            raise Refusal(f"With every engine, {self.name} can move {self._furthest} hexes at most.")
        self.put("moved", hexes)
        referee.announce(self, "{unit} moves {hexes}.", hexes=counted(hexes, "hex", "hexes"))
        referee.note(self, "That is her speed as a target. She may turn {turn}.", turn=self.ship.turn())

    def settle(self, corrected: Collection[str] = ()) -> None:
        self.ship.settle()

    def end_round(self, referee: Referee) -> None:
        if self.values["moved"]:
            self.put("moved", min(self.values["moved"], self._furthest))
        if not self.is_out:
            self.ship.end_round(referee)

    def pass_hours(self, referee: Referee, hours: int) -> None:
        super().pass_hours(referee, hours)
        at_first, unheard = dict(self.values), Referee()
        for _ in range(ROUNDS_AN_HOUR * hours):
            before = dict(self.values)
            self.end_round(unheard)
            if self.values == before:
                break
        for key in (key for key, gauge in self.gauges.items() if gauge.is_pool and self.values[key] != at_first[key]):
            referee.note(self, "{title}: {now}.", title=self.gauges[key].title, now=self.reading(key))

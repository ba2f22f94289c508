"""A capital ship in battle: how it stands, takes hits and moves."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from operator import itemgetter
from typing import Any, cast

from sheets.core.blocks import Block, Hull, Text
from sheets.core.errors import Refusal
from sheets.core.panels import Panel
from sheets.core.sheet import Sheet
from sheets.core.value import Amount, given
from sheets.core.words import counted
from sheets.engine.action import Action, When, Who
from sheets.engine.builder import Builder
from sheets.engine.controls import Control
from sheets.engine.inputs import Schema, choice, kept, whole
from sheets.engine.referee import Referee
from sheets.engine.rolls import Roll, dice_rolls
from sheets.systems.battle.combatant import DAMAGE, ROUNDS_AN_HOUR, Peril, labels_that_apply
from sheets.systems.battle.parts import Part
from sheets.systems.d20.attacks.harm import Harm
from sheets.systems.d20.attacks.target import Approach
from sheets.systems.d20.capital import hull, repairs
from sheets.systems.d20.capital.damage import ShipInPlay
from sheets.systems.d20.capital.guns import LOST
from sheets.systems.d20.capital.hull import SectionName
from sheets.systems.d20.capital.sheet import hull_flags, to_hit_blocks
from sheets.systems.d20.capital.view import CapitalView
from sheets.systems.d20.fighter.spacecraft import SOURCE, Spacecraft

# Ordnance is left out, or firing would read as damage.
_hull_of = itemgetter(*(f"{name}.{part}" for name in hull.SECTIONS for part in hull.COMPONENTS if part != "ordnance"))
SECTION = kept(choice("Section struck", hull.OUTER, default="front"))


class CapitalShipBody(Spacecraft):
    """The subclass in `attacks.py` fires its weapons."""

    VIEW = CapitalView
    view: CapitalView
    VITALS = ("shields",)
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
        return self.stays_lost or self.ship.is_hulk()

    @property
    def is_past_repair(self) -> bool:
        return self.stays_lost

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
        if self.is_out:
            return ["lost" if self.stays_lost else "hulk"]
        return labels_that_apply((not self.ship.has_bridge(), "no bridge"), (self.peril, "short of air"))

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
        if block.panel is not Panel.ATTACKS:
            return [block]
        armed = {gun.section for gun in self.view.design.capital_guns if self.values[gun.key] != LOST}
        sensors = (given(self.ship.usable(name, "sensors"), "usable sensors") for name in armed)
        return list(to_hit_blocks(sensors, Builder(Sheet(self.id, "", "", ""), self.campaign)))

    def hit_inputs(self) -> Mapping[str, Schema]:
        return {
            "damage": DAMAGE,
            "section": SECTION | {"x-say-which": True},
            "source": SOURCE | {"default": "capital"},
        }

    def actions(self) -> Sequence[Action]:
        moving = {"hexes": whole("Hexes", 0, 10_000, example=self.ship.thrust("rear"))}
        return [
            Action("move", "Move", self.move, moving, when=When.IN_A_TURN, by=Who.PLAYER, is_deed=True, is_quick=True)
        ]

    def rolls(self) -> Mapping[str, Roll]:
        return dice_rolls(self.sheet)

    def controls(self) -> Iterator[Control]:
        last_move = f"Last {counted(self.speed, 'hex', 'hexes')}"
        yield Control(Panel.USES, "Move", str(self.speed), "move", asks=True, note=last_move, is_foremost=True)

    @property
    def sections(self) -> Mapping[str, str]:
        return {name: hull.title(name) for name in hull.OUTER}

    def armor_class(self, approach: Approach) -> int:
        return self.figure("ground_ac")

    def take_attack(self, referee: Referee, harm: Harm, approach: Approach) -> int:
        squares = self.squares_reached_by(harm, approach.squares)
        self.hit(referee, harm.total, cast(SectionName, approach.section or "front"), "ground", squares)
        return 0

    def hit(self, referee: Referee, damage: int, section: SectionName, source: str, squares: int = 1) -> None:
        taken = self.absorb(referee, damage, source, section, squares)
        referee.damaged(self, taken, part=hull.words(section), losses=self.ship.take_losses())

    def after_hits(self, referee: Referee, damage: int) -> None:
        referee.damaged(self, damage, losses=self.ship.take_losses())

    def absorb(self, referee: Referee, damage: int, source: str, section: str, squares: int = 1) -> int:
        if self.is_out:
            raise Refusal(f"{self.name} is a hulk.")
        return self.ship.take_hit(referee, damage, cast(SectionName, section), source, squares)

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

    def repairable_parts(self) -> Mapping[str, Part]:
        return repairs.repairable_parts(self, self.ship)

    def stores(self) -> Mapping[str, Part]:
        return repairs.stores(self, self.ship)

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

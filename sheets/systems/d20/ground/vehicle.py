"""What every vehicle on land is in play: a pool of hit points, mounted guns and perhaps a driver."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from sheets.core.schemas import schema_of
from sheets.engine.action import Action
from sheets.engine.inputs import Schema
from sheets.engine.referee import Referee
from sheets.systems.battle.parts import Part, part_of
from sheets.systems.d20.attacks.armed import ENERGY_TYPE, VEHICLE_HIT, Armed
from sheets.systems.d20.attacks.fire_actions import fire_actions
from sheets.systems.d20.attacks.harm import NEVER_MEET_DR

FURTHEST = 10**9
"""The limit of a gauge that counts a distance."""


class GroundVehicle(Armed):
    """Its record has `firearms`, and its sheet has `ac`, `hp` and `dr` unless a subclass names other stats."""

    VITALS: ClassVar[Sequence[str]] = ("hp",)
    USUAL_PART = "hp"
    DEFENSES: ClassVar[Sequence[str]] = ("ac", "dr")

    @property
    def wheel(self) -> str | None:
        return "driver" if "driver" in schema_of(self.sheet.kind).children else None

    @property
    def is_out(self) -> bool:
        return not self.strength_left

    @property
    def dr_against_guns(self) -> int:
        return self.figure("dr")

    @property
    def vitals(self) -> str:
        return f"{self.strength_left}/{self.gauges[self.VITALS[0]].most} HP"

    def actions(self) -> Sequence[Action]:
        return fire_actions(self, self.GUN_ACTION, "Fire a gun")

    def repairable_parts(self) -> Mapping[str, Part]:
        return {"hp": part_of(self, "hp")}

    def hit_inputs(self) -> Mapping[str, Schema]:
        return {**VEHICLE_HIT, "type": ENERGY_TYPE}

    def hit(
        self,
        referee: Referee,
        damage: int,
        squares: int = 1,
        source: str = "ground",
        type: str | None = None,
        energy: int = 0,
    ) -> int:
        dr = 0 if type in NEVER_MEET_DR else self.dr_against_guns
        damage = self.after_dr(referee, damage, dr, squares, source, energy=energy)
        self.take_damage(referee, damage)
        return damage

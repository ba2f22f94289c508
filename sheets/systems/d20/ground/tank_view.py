"""A tank's gauges and its turret."""

from collections.abc import Iterator
from dataclasses import replace

from sheets.engine.state import Gauge
from sheets.systems.d20.attacks.view import ArmedView
from sheets.systems.d20.attacks.weapon import Weapon
from sheets.systems.d20.firearms.range_and_modes import RANGE_BANDS
from sheets.systems.d20.ground import rulings
from sheets.systems.d20.ground.vehicle import FURTHEST

TURRET = "turret_attack"


class TankView(ArmedView):
    def make_gauges(self) -> dict[str, Gauge]:
        shells = self.record.get("shells")
        rack = Gauge.pool("Shells", shells or 0, "shells", sort="stores", stored_as="shells", keeps_what_is_left=True)
        return {
            "hp": Gauge.pool("Hit points", self.figure("hp"), "hp", stays_ruined=True, ruling=rulings.TANK_THRESHOLDS),
            "disabled": Gauge.flag("Disabled", ruling=rulings.TANK_THRESHOLDS),
            "crew": Gauge.pool("Crew", self.figure("crew"), "crew", sort="stores"),
            "moved": Gauge("Feet moved this round", FURTHEST, 0, sort="battle", ruling=rulings.TANK_MOVES),
            "travelled": Gauge("Squares travelled", FURTHEST, 0, -FURTHEST, sort="battle", ruling=rulings.TANK_MOVES),
            **({} if shells is None else {"shells": rack}),
            **self.weapon_gauges(),
        }

    def make_weapons(self) -> Iterator[Weapon]:
        stats = self.sheet.stats
        damage = self.sheet.dice("shell_damage") if stats["shell_damage"].applies else None
        increment = self.figure("range_increment") if stats["range_increment"].applies else None
        reach = increment and RANGE_BANDS * increment
        attacks = (self.figure(TURRET),)
        turret = Weapon(TURRET, "Turret", attacks, damage, increment=increment, reach=reach, clip="shells")
        yield replace(turret, explodes=True, blast_radius=self.record["blast_radius"], place="gunner")
        yield from super().make_weapons()

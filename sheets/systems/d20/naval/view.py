"""The gauges of a ship's hull and components."""

from collections.abc import Mapping
from functools import cached_property

from sheets.engine.state import Gauge
from sheets.systems.d20.attacks.view import ArmedView
from sheets.systems.d20.naval.stats import is_submarine

MOST_HULL_DAMAGE = 10**12
DEEPEST = 40_000


class ShipView(ArmedView):
    @cached_property
    def parts(self) -> Mapping[str, str]:
        """The name of each component, by its path."""
        return {f"components.{at}": each["name"] for at, each in enumerate(self.record["components"])}

    def make_gauges(self) -> dict[str, Gauge]:
        gauges = {
            "hull_damage": Gauge("Hull damage", MOST_HULL_DAMAGE, 0),
            "fresh_damage": Gauge("Hull damage from this round", MOST_HULL_DAMAGE, 0),
            "water": Gauge("Water", self.figure("max_water"), 0),
            "speed": Gauge("Speed", self.figure("speed"), 0, sort="battle"),
            "last_speed": Gauge("Speed last round", self.figure("speed"), 0, sort="battle"),
            "depth": Gauge("Depth", DEEPEST if is_submarine(self.record) else 0, 0, sort="battle"),
            "last_depth": Gauge("Depth last round", DEEPEST if is_submarine(self.record) else 0, 0, sort="battle"),
        }
        kept = [f"component {each['id']}" for each in self.record["components"]]
        pools = {
            f"{path}.hp": Gauge.pool(name, self.figure(f"{path}.hp"), f"{path}.hp", stored_as=stored_as)
            for (path, name), stored_as in zip(self.parts.items(), kept, strict=True)
        }
        return gauges | pools | self.weapon_gauges()

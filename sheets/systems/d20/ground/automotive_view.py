"""The gauges of a car or a bicycle."""

from collections.abc import Mapping
from functools import cached_property

from sheets.engine.state import Gauge
from sheets.systems.d20.attacks.view import ArmedView
from sheets.systems.d20.ground import rulings
from sheets.systems.d20.ground.vehicle import FURTHEST

_FASTEST_BICYCLE = 200


class CarView(ArmedView):
    @cached_property
    def parts(self) -> Mapping[str, str]:
        """The key of each part's gauge, by the name of the part."""
        return {part: f"{part}_hp" for part in (["chassis"] if self.record["bicycle"] else ["chassis", "engine"])}

    def make_gauges(self) -> dict[str, Gauge]:
        pools = {
            key: Gauge.pool(f"{part.capitalize()} HP", self.figure(key), key, stays_ruined=True, ruling=rulings.POOLS)
            for part, key in self.parts.items()
        }
        top = max(self.figure("top_speed"), _FASTEST_BICYCLE if self.record["bicycle"] else 0)
        return {
            **pools,
            "speed": Gauge("Speed", top, 0, sort="battle", ruling=rulings.SPEEDS),
            "last_speed": Gauge("Speed last round", top, 0, sort="battle"),
            "pushed": Gauge("Extra squares this round", 1000, 0, sort="battle"),
            "travelled": Gauge("Squares travelled", FURTHEST, 0, -FURTHEST, sort="battle", ruling=rulings.CHASES),
            **self.weapon_gauges(),
        }

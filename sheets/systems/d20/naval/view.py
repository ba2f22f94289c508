"""The gauges of a ship's hull and components."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from sheets.core.entries import numbered
from sheets.core.words import squash
from sheets.engine.state import Gauge
from sheets.systems.d20.attacks.view import ArmedView
from sheets.systems.d20.naval.stats import is_submarine

MOST_HULL_DAMAGE = 10**12
DEEPEST = 40_000


class Aim(NamedTuple):
    """A part of a ship that can be aimed at."""

    path: str
    title: str


class ShipView(ArmedView):
    @cached_property
    def parts(self) -> Mapping[str, str]:
        """The name of each component, by its path."""
        return {f"components.{at}": each["name"] for at, each in enumerate(self.record["components"])}

    @cached_property
    def aims(self) -> Mapping[str, Aim]:
        """The hull and each component, by what a script calls it. Those that share a name are numbered."""
        paths, names = ["hull", *self.parts], ["Hull", *self.parts.values()]
        keys = numbered(squash(name) or "component" for name in names)
        return {key: Aim(path, title) for key, path, title in zip(keys, paths, numbered(names), strict=True)}

    @cached_property
    def guns(self) -> Mapping[str, str]:
        """The name of each component that is a naval gun, by its path."""
        return {path: name for path, name in self.parts.items() if f"{path}.reach" in self.sheet.stats}

    def make_gauges(self) -> dict[str, Gauge]:
        gauges = {
            "hull_damage": Gauge("Hull damage", MOST_HULL_DAMAGE, 0),
            "fresh_damage": Gauge("Hull damage from this round", MOST_HULL_DAMAGE, 0),
            "water": Gauge("Water", self.figure("max_water"), 0, stored_as="water", stays_ruined=True),
            "speed": Gauge("Speed", self.figure("speed"), 0, sort="battle"),
            "last_speed": Gauge("Speed last round", self.figure("speed"), 0, sort="battle"),
            "depth": Gauge("Depth", DEEPEST if is_submarine(self.record) else 0, 0, sort="battle"),
            "last_depth": Gauge("Depth last round", DEEPEST if is_submarine(self.record) else 0, 0, sort="battle"),
        }
        kept = [f"component {each['id']}" for each in self.record["components"]]
        pools = {
            f"{path}.hp": Gauge.pool(
                name, self.figure(f"{path}.hp"), f"{path}.hp", stored_as=stored_as, stays_ruined=True
            )
            for (path, name), stored_as in zip(self.parts.items(), kept, strict=True)
        }
        return gauges | pools | self.weapon_gauges()

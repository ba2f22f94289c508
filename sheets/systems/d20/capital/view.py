"""A capital ship's gauges: its shields, and each part of each section."""

from functools import cached_property

from sheets.core.entries import numbered
from sheets.engine.state import Gauge
from sheets.systems.battle import rulings
from sheets.systems.battle.view import CombatantView
from sheets.systems.d20.capital import hull
from sheets.systems.d20.capital.guns import FIRED, LOST, READY
from sheets.systems.d20.capital.ship_state import Design

_GUN_STATES = {READY: "ready", FIRED: "fired", LOST: "lost"}


class CapitalView(CombatantView):
    @cached_property
    def design(self) -> Design:
        return Design(self.record, self.sheet, self.campaign)

    def make_gauges(self) -> dict[str, Gauge]:
        design = self.design
        gauges = {
            "shields": Gauge.pool("Shields", design.fresh["shields"], "shields"),
            "moved": Gauge("Hexes last moved", 10_000, 0, sort="battle", ruling=rulings.SPEED_OF_SHIPS),
        }
        for name, keys in design.keys.items():
            title = hull.title(name)
            for part in (*hull.COMPONENTS, "crew"):
                gauges[keys[part]] = Gauge.pool(
                    f"{title} {hull.words(part)}",
                    design.fresh[keys[part]],
                    f"sections.{keys[part]}",
                    sort="stores" if part in ("ordnance", "crew") else "harm",
                    stays_ruined=part in hull.INTERNALS,
                    ruling=rulings.BRIDGES if part == "crew" else rulings.CAPITAL_HITS,
                )
            most = design.fresh[keys["ordnance"]]
            gauges[keys["fired"]] = Gauge(f"{title} ordnance fired this round", most, 0, sort="battle")
            kept = numbered(f"{name} {gun.entry_id}" for gun in design.guns[name])
            for gun, stored_as in zip(design.guns[name], kept, strict=True):
                gauges[gun.key] = Gauge.of_states(
                    f"{title} {gun.name}", _GUN_STATES, battle_only_value=FIRED, stored_as=stored_as
                )
        return gauges

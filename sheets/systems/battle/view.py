"""The view of a unit that has a place in the order of turns."""

from collections.abc import Mapping

from sheets.engine.state import Gauge
from sheets.engine.view import View, kept_with_the_sheet


class CombatantView(View):
    def first_initiative(self) -> int:
        return 0

    @kept_with_the_sheet
    def gauges(self) -> Mapping[str, Gauge]:
        initiative = Gauge("Initiative", 1000, self.first_initiative(), -1000, sort="battle")
        return {"initiative": initiative, **self.make_gauges()}

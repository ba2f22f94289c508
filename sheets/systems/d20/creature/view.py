"""The gauges of a creature's wounds."""

from sheets.engine.state import Gauge
from sheets.systems.battle import rulings
from sheets.systems.battle.combatant import MOST_DAMAGE
from sheets.systems.d20.attacks.view import ArmedView

DEAD_AT = -10
FIRST_AID_WAIT = 24


class CreatureView(ArmedView):
    def make_gauges(self) -> dict[str, Gauge]:
        most, wait = self.figure("hit_points"), "Hours until first aid works again"
        return {
            "hit_points": Gauge.pool("Hit points", most, "hit_points", DEAD_AT, ruling=rulings.INDIVIDUALS),
            "temporary": Gauge("Temporary hit points", MOST_DAMAGE, 0, ruling=rulings.TEMPORARY),
            "nonlethal": Gauge("Nonlethal damage", MOST_DAMAGE, 0, ruling=rulings.NONLETHAL),
            "overkill": Gauge("Damage past death", MOST_DAMAGE, 0),
            "stable": Gauge.flag("Stable", ruling=rulings.DYING),
            "dead": Gauge.flag("Dead", ruling=rulings.DYING),
            "first_aid_wait": Gauge(wait, FIRST_AID_WAIT, 0, ruling=rulings.FIRST_AID_WAIT),
            "suited": Gauge.flag("In a space suit", start=True),
            **self.weapon_gauges(),
        }

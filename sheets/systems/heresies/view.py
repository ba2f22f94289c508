"""A Heresies character's gauges."""

from collections.abc import Mapping
from typing import Any

from sheets.engine.state import Gauge
from sheets.systems.battle.combatant import BEFORE_WOUNDS, MOST_DAMAGE
from sheets.systems.battle.view import CombatantView
from sheets.systems.heresies import odds, rulings


def _dice_labels(largest: int, none: str) -> dict[int, str]:
    return {0: none} | {sides: f"d{sides}" for sides in odds.LADDER if sides <= largest}


def key_of_ammo(weapon: Mapping[str, Any]) -> str:
    return f"ammo {weapon['id']}"


class HeresiesView(CombatantView):
    def make_gauges(self) -> dict[str, Gauge]:
        gauges = {
            key: Gauge.pool(key.capitalize(), self.figure(key), key)
            if self.sheet.stats[key].applies
            else Gauge(key.capitalize(), MOST_DAMAGE, 0)
            for key in ("guts", "blood")
        }
        if not all(each.is_pool for each in gauges.values()):
            gauges[BEFORE_WOUNDS] = Gauge("Full Guts and Blood", 2 * MOST_DAMAGE, 0)
        gauges |= {
            "unconscious": Gauge.flag("Unconscious"),
            "burning": Gauge.of_states("Next burning die", _dice_labels(20, "none"), ruling=rulings.FLAME),
            "bleeding": Gauge.flag("Bleeding out", ruling=rulings.BLEEDING),
            "passes": Gauge("Death saves passed", odds.SAVES_TO_DECIDE, 0),
            "failures": Gauge("Death saves failed", odds.SAVES_TO_DECIDE, 0),
        }
        for at, weapon in enumerate(self.record["weapons"]):
            if full := int(weapon.get("ammo_die", "d0")[1:]):
                gauges[f"weapons.{at}.ammo_die"] = Gauge.of_states(
                    f"{weapon['name']} ammo",
                    _dice_labels(full, "empty"),
                    full,
                    sort="stores",
                    stored_as=key_of_ammo(weapon),
                    ruling=rulings.AMMO,
                )
        return gauges

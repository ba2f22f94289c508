"""A Neg character in battle."""

from collections.abc import Sequence

from sheets.core.errors import Refusal
from sheets.core.value import Number
from sheets.engine.action import Action
from sheets.engine.inputs import choice, flag, labelled, whole
from sheets.engine.referee import Referee
from sheets.engine.state import Gauge
from sheets.engine.unit import DAMAGE, MOST_DAMAGE, Combatant, named
from sheets.systems.neg.armor import DAMAGE_TYPES, health_lost, type_title
from sheets.systems.neg.tables import LOCATIONS

_HIT = {
    "damage": DAMAGE,
    "type": labelled(
        "Damage type", {each: type_title(each) for each in ("physical", "energy", *DAMAGE_TYPES)}, default="physical"
    ),
    "section": choice("Location", list(LOCATIONS), default="center"),
    "precision": whole("Precision damage", 0, MOST_DAMAGE, default=0),
    "armor_piercing": flag("Armor piercing"),
    "surprise": flag("Caught unaware"),
}


class Unit(Combatant):
    def first_initiative(self) -> int:
        return max(-1000, min(self.design("initiative"), 1000))

    def make_gauges(self) -> dict[str, Gauge]:
        health = self.design("health") if self.sheet.stats["health"].applies else None
        return {"health": Gauge("Health", MOST_DAMAGE, 0) if health is None else Gauge.pool("Health", health, "health")}

    @property
    def _has_health(self) -> bool:
        return self.sheet.stats["health"].applies or bool(self.values["health"])

    @property
    def is_out(self) -> bool:
        return self._has_health and not self.values["health"]

    @property
    def vitals(self) -> str:
        return f"{self.reading('health').replace(' of ', '/')} health"

    @property
    def statuses(self) -> list[str]:
        return named((self.is_out, "down"))

    def actions(self) -> Sequence[Action]:
        return [Action("hit", "Take a hit", self.hit, _HIT)]

    def hit(
        self,
        referee: Referee,
        damage: int,
        type: str,
        section: str,
        precision: int,
        armor_piercing: bool,
        surprise: bool,
    ) -> None:
        if not self._has_health:
            raise Refusal(f"{self.name} has no health typed in. Correct it by hand first.")
        armor = self.design(f"{'pierced_armor' if armor_piercing else 'armor'}.{type}")
        lost = int(health_lost(Number(damage), Number(precision), Number(armor), section, surprise))
        self.lose("health", lost)
        factors = (f", ×{LOCATIONS[section].times} for the {section}" if LOCATIONS[section].times != 1 else "") + (
            ", ×2 unaware" if surprise else ""
        )
        referee.say(f"{damage} less armor {armor}{factors}{f', and {precision} precision' * bool(precision)}: {lost}.")
        referee.say(
            f"Health: {self.reading('health')}."
            + (f" The hit {LOCATIONS[section].effect}." if LOCATIONS[section].effect else "")
        )

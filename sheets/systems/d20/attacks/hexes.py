"""The distance of a shot between ships or craft, which is counted in hexes."""

from sheets.core.errors import Refusal
from sheets.engine.inputs import whole
from sheets.systems.battle.aim import distance_to
from sheets.systems.battle.combatant import Combatant

DISTANCE = whole("Distance", 0, 100_000, "hexes", "If it is left empty, as it last was between these two.")


def distance_or_last(unit: Combatant, target: Combatant | None, distance: int | None) -> int:
    if distance is None and (not target or (distance := distance_to(unit, target.id)) is None):
        raise Refusal("Give the distance, in hexes.")
    return distance

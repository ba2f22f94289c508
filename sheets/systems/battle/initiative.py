"""A unit's count: whether it has one, how it gets one, and how it is shown."""

from collections.abc import Iterable

from msgspec.structs import replace

from sheets.engine.events import Rolled, Throw
from sheets.engine.referee import Referee
from sheets.systems.battle.combatant import Combatant

NO_COUNT = "–"
_DIE = 20


def shown_count(unit: Combatant) -> str:
    return str(unit.count) if unit.has_count or unit.count else NO_COUNT


def yet_to_roll(units: Iterable[Combatant]) -> list[Combatant]:
    return [each for each in units if each.ROLLS_INITIATIVE and not (each.has_count or each.is_out)]


def roll_initiative(unit: Combatant, referee: Referee, shared_face: int | None = None) -> int:
    """Gives the face of the die, which others in the unit's group may share."""
    face = shared_face or referee.roll(_DIE, "for initiative", unit)
    if referee.is_listening:
        referee.tell(Rolled(unit.id, "initiative", Throw(face, ((_DIE, face),)), unit.initiative_bonus))
    _take_count(unit, face + unit.initiative_bonus)
    return face


def keep_own_roll(unit: Combatant, referee: Referee, total: int) -> None:
    """What a unit rolls for itself is its count, unless it has one."""
    if not unit.table.is_battle:
        return
    if unit.has_count:
        referee.note(unit, "The count stays at {count}.", count=unit.values["initiative"])
    else:
        _take_count(unit, total)
        referee.note(unit, "That is the count.")


def _take_count(unit: Combatant, count: int) -> None:
    unit.put("initiative", count)
    is_off_guard = unit.ties.last_turn is None
    unit.ties = replace(unit.ties, ahead=0, is_delaying=False, has_count=True, is_off_guard=is_off_guard)
    follow_driver(unit)


def follow_driver(unit: Combatant) -> None:
    """If the unit is at the wheel, its vehicle takes its count."""
    if unit.ties.is_driving and (vehicle := unit.vehicle) and unit.has_count:
        vehicle.put("initiative", unit.values["initiative"])
        vehicle.ties = replace(vehicle.ties, has_count=True)


def come_on_guard(unit: Combatant) -> None:
    if unit.ties.is_off_guard:
        unit.ties = replace(unit.ties, is_off_guard=False)

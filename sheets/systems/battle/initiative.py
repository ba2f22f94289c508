"""A unit's initiative: whether it has one, how it gets one, and how it is shown."""

from collections.abc import Iterable

from msgspec.structs import replace

from sheets.engine.events import Rolled, Throw
from sheets.engine.referee import Referee
from sheets.systems.battle.combatant import Combatant

_NO_INITIATIVE = "–"
_DIE = 20


def shown_initiative(unit: Combatant) -> str:
    return str(unit.initiative) if unit.has_initiative or unit.initiative else _NO_INITIATIVE


def yet_to_roll(units: Iterable[Combatant]) -> list[Combatant]:
    return [each for each in units if each.ROLLS_INITIATIVE and not (each.has_initiative or each.is_out)]


def roll_initiative(unit: Combatant, referee: Referee, shared_face: int | None = None) -> int:
    """Gives the face of the die, which others in the unit's group may share."""
    face = shared_face or referee.roll(_DIE, "for initiative", unit)
    if referee.is_listening:
        referee.tell(Rolled(unit.id, "initiative", Throw(face, ((_DIE, face),)), unit.initiative_bonus))
    _take_initiative(unit, face + unit.initiative_bonus)
    return face


def keep_own_roll(unit: Combatant, referee: Referee, total: int) -> None:
    """What a unit rolls for itself is its initiative, unless it has one."""
    if not unit.table.is_battle:
        return
    if unit.has_initiative:
        referee.note(unit, "The count stays at {count}.", count=unit.values["initiative"])
    else:
        _take_initiative(unit, total)
        referee.note(unit, "That is the count.")


def _take_initiative(unit: Combatant, total: int) -> None:
    unit.put("initiative", total)
    is_off_guard = unit.ties.last_turn is None
    unit.ties = replace(unit.ties, ahead=0, is_delaying=False, has_initiative=True, is_off_guard=is_off_guard)
    follow_driver(unit)


def follow_driver(unit: Combatant) -> None:
    """If the unit is at the wheel, its vehicle takes its initiative."""
    if unit.ties.is_driving and (vehicle := unit.vehicle) and unit.has_initiative:
        vehicle.put("initiative", unit.values["initiative"])
        vehicle.ties = replace(vehicle.ties, has_initiative=True)


def come_on_guard(unit: Combatant) -> None:
    if unit.ties.is_off_guard:
        unit.ties = replace(unit.ties, is_off_guard=False)

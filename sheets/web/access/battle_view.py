"""The order of a battle. Players know no hidden unit, and of the others only a name, a side and how hurt each looks."""

from collections.abc import Callable, Container, Sequence
from typing import NamedTuple

from sheets.core.paths import Record
from sheets.engine.events import Looks
from sheets.engine.state import Pool
from sheets.play.fight import Fight
from sheets.play.log.sentences import outward_look
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.current_sheet import states_of
from sheets.systems.battle.initiative import shown_initiative
from sheets.systems.battle.sides import side_numbers, unnamed_sides
from sheets.systems.battle.turns import by_initiative, next_to_act
from sheets.systems.battle.units import is_hidden, is_removed


class OrderLine(NamedTuple):
    """A line of the order of battle."""

    id: str
    name: str
    side: str
    state: str
    looks: Looks
    is_down: bool
    side_number: int = 0
    has_turn: bool = False
    is_next: bool = False
    is_own: bool = False
    pool: Pool | None = None
    initiative: str = ""
    conditions: Sequence[str] = ()
    is_hidden: bool = False
    keeps_its_damage: bool = False


class Side(NamedTuple):
    name: str
    number: int
    units: Sequence[OrderLine]

    @property
    def still_up(self) -> int:
        return sum(not each.is_down for each in self.units)


def order_of(fight: Fight, line_for: Callable[[Combatant], OrderLine]) -> list[OrderLine]:
    battle = fight.battle
    numbers = side_numbers(battle["units"])
    turn = "" if battle["ended"] else battle["turn"]
    following = next_to_act(fight.units, battle["round"], battle["second"], turn) if turn else None
    lines = ((unit, line_for(unit)) for unit in by_initiative(fight.units))
    return [
        line._replace(side_number=numbers[line.side], has_turn=unit.id == turn, is_next=unit is following)
        for unit, line in lines
    ]


def with_public_sides(order: Sequence[OrderLine], whole_battle: Record) -> list[OrderLine]:
    """A side that has only its encounter's or its fleet's name goes by its number."""
    unnamed = unnamed_sides(whole_battle["units"])
    return [each._replace(side=f"Side {each.side_number + 1}") if each.side in unnamed else each for each in order]


def sides_of(order: Sequence[OrderLine]) -> list[Side]:
    names = {each.side_number: each.side for each in order}
    return [
        Side(names[number], number, [each for each in order if each.side_number == number]) for number in sorted(names)
    ]


def has_no_foe_left(fight: Fight, unit_id: str) -> bool:
    """Whether the unit has had foes, and all are out of the fight."""
    side, has_had_foes = fight.units[unit_id].side, False
    for stored in fight.battle["units"]:
        if stored["id"] == unit_id:
            continue
        other = fight.units.get(stored["id"])
        if not side or (other.side if other else stored["side"]) != side:
            if other and not other.is_out:
                return False
            has_had_foes = True
    return has_had_foes


def from_outside(unit: Combatant) -> OrderLine:
    standing = unit.standing
    return OrderLine(unit.id, unit.name, unit.side, outward_look(standing), standing.looks, unit.is_defenseless)


def as_own(line: OrderLine, unit: Combatant) -> OrderLine:
    """Adds what the unit's own player knows to its line. A unit that is out has no vitals worth showing."""
    standing = unit.standing
    state = line.state if unit.is_out else unit.vitals
    pool = Pool(0 if unit.is_out else standing.left or 0, standing.whole or 0)
    return line._replace(state=state, is_own=True, pool=pool)


def in_full(unit: Combatant) -> OrderLine:
    return as_own(from_outside(unit), unit)._replace(
        initiative=shown_initiative(unit),
        conditions=states_of(unit, tells_if_hidden=False),
        is_hidden=unit.ties.is_hidden,
        keeps_its_damage=unit.keeps_its_damage,
    )


def own_units(battle: Record, own_records: Container[str]) -> list[str]:
    units = (each for each in battle["units"] if not (is_removed(each) or is_hidden(each)))
    return [each["id"] for each in units if each["individual"] in own_records]

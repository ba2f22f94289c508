"""Where a battle's turns stand, for the bar on a sheet and on a player's battle page."""

from collections.abc import Sequence
from typing import NamedTuple

from sheets.play.fight import Fight
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.initiative import yet_to_roll
from sheets.web.access.battle_view import OrderLine
from sheets.web.access.visitor import Visitor


class TurnBanner(NamedTuple):
    battle_id: str
    this_turn: str
    has_begun: bool
    up: OrderLine | None
    coming: Sequence[OrderLine]
    yet_to_roll: Sequence[Combatant]
    is_own_turn: bool
    """The unit that is up is one that the page plays."""
    has_several_units: bool
    """The page plays more than one, so it must say which of them is up."""


def turns_for(visitor: Visitor, fight: Fight, order: Sequence[OrderLine], played: Sequence[Combatant]) -> TurnBanner:
    up = next((each for each in order if each.has_turn), None)
    return TurnBanner(
        fight.battle["id"],
        visitor.turn_in(fight),
        has_begun=bool(fight.battle["turn"]),
        up=up,
        coming=_still_to_come(order),
        yet_to_roll=yet_to_roll(played),
        is_own_turn=up is not None and any(each.id == up.id for each in played),
        has_several_units=len(played) > 1,
    )


def _still_to_come(order: Sequence[OrderLine]) -> list[OrderLine]:
    """The unit that is next, and then the others that are up, in the order in which they come round."""
    start = next((at for at, each in enumerate(order) if each.is_next), 0)
    in_turn = [*order[start:], *order[:start]]
    return [each for each in in_turn if each.is_next or not (each.is_down or each.has_turn)]

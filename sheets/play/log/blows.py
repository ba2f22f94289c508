"""What last happened to a player's units."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from sheets.engine.events import Attacked, AttackRolled, ConditionChanged, Damaged, Event, Healed, Manner, Outcome
from sheets.play.log.entries import Told


class ToldBlow(NamedTuple):
    told: Told
    change: int
    """Healing less damage."""
    is_a_miss: bool


def latest_that_befell(unit_ids: Container[str], newest_first: Sequence[Told]) -> ToldBlow | None:
    """The last entry in which one of the units was attacked, hurt, healed or put under a condition."""
    for told in newest_first:
        if events := [each for each in told.events if _befalls(each, unit_ids)]:
            healing = sum(each.amount or 0 for each in events if isinstance(each, Healed))
            damage = sum(each.amount or 0 for each in events if isinstance(each, Damaged))
            outcomes = {each.outcome for each in events if isinstance(each, AttackRolled)}
            return ToldBlow(told, healing - damage, outcomes == {Outcome.MISS})
    return None


def _befalls(event: Event, unit_ids: Container[str]) -> bool:
    match event:
        case Attacked() | AttackRolled():
            return event.target in unit_ids
        case Damaged() | Healed():
            return event.unit in unit_ids
        case ConditionChanged():
            return event.unit in unit_ids and event.manner is not Manner.TURNS_ON and not event.has_ended
    return False

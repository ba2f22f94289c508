"""What a player or the TV may know of events. Nothing else decides it."""

from collections.abc import Container, Iterable
from dataclasses import dataclass
from typing import assert_never

from msgspec.structs import replace

from sheets.engine.events import (
    Acted,
    Attacked,
    AttackRolled,
    Audience,
    ConditionChanged,
    Damaged,
    DamageRolled,
    Event,
    Healed,
    Note,
    Outcome,
    Rolled,
    RoundBegan,
    Spent,
    Standing,
    Stands,
    TurnBegan,
    units_in,
)


@dataclass(frozen=True)
class Viewer:
    """Someone other than the GM. Each field holds unit ids."""

    own: Container[str]
    hidden: frozenset[str] = frozenset()
    crewed: Container[str] = ()
    """Own vehicles with another's person in a seat, whose figures are in the working of their rolls."""


def known_to(viewer: Viewer, events: Iterable[Event]) -> list[Event]:
    """An event that tells of a hidden unit is left out whole. Damage names no attacker, so its victim still sees it."""
    known: list[Event] = []
    begins_a_line = False
    for event in (_without_hidden_others(viewer, each) for each in _as_they_seem(events)):
        seen = _as_seen(viewer, event) if viewer.hidden.isdisjoint(units_in(event)) else None
        if seen is None:
            begins_a_line = begins_a_line or not event.joins
        else:
            known.append(replace(seen, joins=False) if begins_a_line else seen)
            begins_a_line = False
    return known


def _as_they_seem(events: Iterable[Event]) -> list[Event]:
    """An action that tells only the GM of its outcome, as a change of sides does, seems not to have happened."""
    seeming: list[Event] = []
    for event in events:
        if isinstance(event, TurnBegan | RoundBegan) and event.seems is not None:
            seeming += event.seems
        else:
            seeming.append(event)
    outcome = [each for each in seeming if not (isinstance(each, Acted) and not each.is_in_plain_sight)]
    is_confided = all(isinstance(each, Note) and each.audience is Audience.GM for each in outcome)
    return [] if outcome and is_confided else seeming


def _without_hidden_others(viewer: Viewer, event: Event) -> Event:
    """A spell on several is still told if one of them is hidden. With none in sight, the note goes like any other."""
    if not (viewer.hidden and isinstance(event, Note) and event.others):
        return event
    seen = {key: tuple(each for each in ids if each not in viewer.hidden) for key, ids in event.others.items()}
    return replace(event, others=seen) if all(seen.values()) else event


def _as_seen(viewer: Viewer, event: Event) -> Event | None:
    if isinstance(event, RoundBegan):
        return event
    is_own = event.unit in viewer.own
    match event:
        case Acted():
            return event if is_own or event.is_in_plain_sight or not event.unit else None
        case TurnBegan():
            return event
        case Rolled():
            return _roll_as_seen(viewer, event)
        case Attacked():
            return _attack_as_seen(viewer, event)
        case AttackRolled():
            if _knows_the_bonus(viewer, event) and not event.is_stray:
                return event
            is_worth_telling = event.outcome is Outcome.HIT if event.confirms_a_critical else bool(event.target)
            return replace(event, throw=None, bonus=None, strangers=()) if is_worth_telling else None
        case DamageRolled() | ConditionChanged() | Spent():
            return event if is_own else None
        case Damaged():
            return event if is_own else Damaged(event.unit, None, _outwardly(event.standing), joins=event.joins)
        case Healed():
            return event if is_own else Healed(event.unit, None, _outwardly(event.standing), joins=event.joins)
        case Stands():
            return event if is_own else replace(event, standing=_outwardly(event.standing))
        case Note():
            is_heard = event.audience is Audience.EVERYONE or (is_own and event.audience is Audience.OWNER)
            return event if is_heard else None
        case _:
            assert_never(event)


def _knows_the_bonus(viewer: Viewer, event: Rolled | Attacked | AttackRolled) -> bool:
    return all(each in viewer.own for each in (event.unit, *event.strangers))


def _roll_as_seen(viewer: Viewer, roll: Rolled) -> Rolled | None:
    if not _knows_the_bonus(viewer, roll):
        is_seen = roll.is_in_plain_sight and roll.has_passed is not None
        return Rolled(roll.unit, roll.what, None, has_passed=roll.has_passed, joins=roll.joins) if is_seen else None
    if roll.against_unit and roll.against_unit not in viewer.own:
        roll = replace(roll, against=None)
    return replace(roll, working="") if roll.unit in viewer.crewed else roll


def _attack_as_seen(viewer: Viewer, attack: Attacked) -> Attacked:
    is_attacker, is_target = _knows_the_bonus(viewer, attack), attack.target in viewer.own
    if not is_attacker:
        attack = replace(attack, bonuses=(), modifiers=(), chances=(), strangers=())
    # With no target at the table, the defense is one that the attacker's player typed.
    knows_the_defense = is_attacker and (is_target or not attack.target)
    return attack if knows_the_defense else replace(attack, defense=None, defense_name="", cover=0, chances=())


def _outwardly(standing: Standing) -> Standing:
    return Standing(standing.looks, standing.is_vehicle)

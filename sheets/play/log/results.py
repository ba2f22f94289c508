"""An entry of the log as a card: its rolls, what they did to whom, and the rest in words.

It is made from the events that its viewer may know, so it can show nothing more than the entry's sentences do.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum
from typing import TypeAlias

from msgspec import structs

from sheets.core.words import capitalised
from sheets.engine.events import (
    Attacked,
    AttackRolled,
    Damaged,
    DamageRolled,
    Event,
    Healed,
    Note,
    Outcome,
    Rolled,
    Spent,
    Standing,
    Stands,
    Throw,
)
from sheets.play.log.entries import Told
from sheets.play.log.sentences import NameOf, heading_event, lines_of, standing_in_words

Faces: TypeAlias = Sequence[tuple[int, int]]
"""Each die's sides and face."""


class Verdict(Enum):
    HIT = "Hit"
    CRITICAL = "Critical"
    THREAT = "Threat"
    THROUGH_COVER = "Through cover"
    MISS = "Miss"
    PASS = "Pass"
    FAIL = "Fail"

    @property
    def is_a_success(self) -> bool:
        return self not in (Verdict.MISS, Verdict.FAIL)


_VERDICTS = {Outcome.HIT: Verdict.HIT, Outcome.THROUGH_COVER: Verdict.THROUGH_COVER, Outcome.MISS: Verdict.MISS}


@dataclass(frozen=True)
class RollRow:
    """A check, or one attack with its damage, or damage alone. A figure that the viewer may not know is None."""

    label: str = ""
    total: int | None = None
    faces: Faces = ()
    bonus: int | None = None
    against: str = ""
    verdict: Verdict | None = None
    damage: int | None = None
    damage_faces: Faces = ()

    @property
    def damage_added(self) -> int:
        """What the damage has beyond the dice that are shown, such as a bonus or a sneak attack."""
        return (self.damage or 0) - sum(face for _, face in self.damage_faces) if self.damage_faces else 0


@dataclass(frozen=True)
class UnitRow:
    """What the whole entry did to one unit."""

    name: str
    standing: Standing
    change: int | None = None
    """Healing less damage."""

    @property
    def state(self) -> str:
        return self.standing.vitals or standing_in_words(self.standing)


@dataclass(frozen=True)
class Result:
    heading: str
    rolls: Sequence[RollRow] = ()
    units: Sequence[UnitRow] = ()
    remarks: Sequence[str] = ()
    working: Sequence[str] = ()
    """The whole entry in sentences. It is empty if the rest says as much."""
    is_about_one_unit: bool = False
    """Its heading names the unit, and all that it has to show is what that unit lost or regained."""


def result_of(told: Told) -> Result:
    events, name_of = told.events, told.name_of
    lead = heading_event(events, name_of)
    rolls, units = _rolls(events, lead, name_of), _units(events, name_of)
    if not (rolls or units):
        return Result(told.heading, remarks=told.steps)
    worded = [_without_odds(each) for each in _worth_words(events) if each is not lead]
    remarks = [*_losses(events, name_of, names_units=len(units) > 1), *lines_of(worded, name_of)]
    heading = _short_heading(lead, name_of) or told.heading
    is_about_one_unit = isinstance(lead, Damaged | Healed) and len(units) == 1 and not rolls
    return Result(heading, rolls, units, remarks, [f"{told.heading}.", *told.steps], is_about_one_unit)


def _worth_words(events: Sequence[Event]) -> list[Event]:
    """Several costs, such as each gun's ordnance, mean nothing apart from their rolls, so they stay in the working."""
    costs = Counter((each.unit, each.what) for each in events if isinstance(each, Spent))

    def is_working(event: Event) -> bool:
        if isinstance(event, Spent):
            return costs[event.unit, event.what] > 1
        return isinstance(event, Note) and event.is_working

    return [each for each in events if not (_is_drawn(each) or is_working(each))]


def _losses(events: Sequence[Event], name_of: NameOf, names_units: bool) -> list[str]:
    """A line for each place in a vehicle that was struck, such as "Front: −20 armor, Railgun lost"."""
    places: dict[tuple[str, str], dict[str, int | None]] = {}
    for event in (each for each in events if isinstance(each, Damaged)):
        for loss in event.losses:
            lost = places.setdefault((event.unit, loss.place), {})
            lost[loss.what] = None if loss.amount is None else loss.amount + (lost.get(loss.what) or 0)
    lines = []
    for (unit, place), lost in places.items():
        where = ", ".join(filter(None, [name_of(unit) if names_units else "", place]))
        told = ", ".join(f"{what} lost" if amount is None else f"−{amount} {what}" for what, amount in lost.items())
        lines.append(f"{capitalised(where)}: {told}" if where else told)
    return lines


def _is_drawn(event: Event) -> bool:
    return isinstance(event, Rolled | AttackRolled | DamageRolled | Damaged | Healed | Stands)


def _without_odds(event: Event) -> Event:
    if isinstance(event, Attacked):
        return structs.replace(event, bonuses=(), modifiers=(), defense=None, chances=())
    return event


def _short_heading(lead: Event | None, name_of: NameOf) -> str:
    """For an entry whose own heading has the figures that the card draws."""
    match lead:
        case Rolled():
            return f"{name_of(lead.unit)} rolls {lead.what}"
        case Damaged():
            return f"{name_of(lead.unit)} takes {'a hit' if lead.amount != 0 else 'no damage'}"
        case Healed():
            return f"{name_of(lead.unit)} is {'repaired' if lead.standing.is_vehicle else 'healed'}"
    return ""


def _rolls(events: Sequence[Event], lead: Event | None, name_of: NameOf) -> list[RollRow]:
    rows: list[RollRow] = []
    checks = {each.what for each in events if isinstance(each, Rolled)}
    is_attack_last = False
    for event in events:
        match event:
            case Rolled():
                label = name_of(event.unit) if len(checks) == 1 and not lead else f"{name_of(event.unit)}, {event.what}"
                rows.append(_check(event, "" if event is lead else label))
                is_attack_last = False
            case AttackRolled(confirms_a_critical=True) if is_attack_last:
                confirmed = {Outcome.HIT: Verdict.CRITICAL, Outcome.OPEN: Verdict.THREAT}
                rows[-1] = replace(rows[-1], verdict=confirmed.get(event.outcome, rows[-1].verdict))
            case AttackRolled():
                label = f"{event.label} at {name_of(event.target)}" if event.is_stray else event.label
                rows.append(
                    replace(_thrown(event.throw, event.bonus), label=label, verdict=_VERDICTS.get(event.outcome))
                )
                is_attack_last = True
            case DamageRolled():
                faces = event.throw.faces if event.throw and not event.throw.has_more else ()
                if not (is_attack_last and rows[-1].damage is None):
                    rows.append(RollRow("Nonlethal damage" if event.is_nonlethal else "Damage"))
                rows[-1] = replace(rows[-1], damage=event.total, damage_faces=faces)
    return rows


def _thrown(throw: Throw | None, bonus: int | None) -> RollRow:
    """A great handful of dice shows none, since the first few would not add up."""
    if throw is None:
        return RollRow()
    total, faces = throw.total + (bonus or 0), () if throw.has_more else throw.faces
    if bonus is None and throw.dice and faces:  # Dice such as 1d8+4 have their bonus within the throw.
        bonus = total - sum(face for _, face in faces) or None
    return RollRow(total=total, faces=faces, bonus=bonus)


def _check(roll: Rolled, label: str) -> RollRow:
    verdict = {True: Verdict.PASS, False: Verdict.FAIL, None: None}[roll.has_passed]
    against = f"{roll.against} or less" if roll.is_under else f"{capitalised(roll.against_name)} {roll.against}"
    row = _thrown(roll.throw, roll.bonus)
    return replace(row, label=label, verdict=verdict, against="" if roll.against is None else against)


def _units(events: Sequence[Event], name_of: NameOf) -> list[UnitRow]:
    rows: dict[str, UnitRow] = {}
    for event in events:
        if isinstance(event, Damaged | Healed | Stands):
            change = rows[event.unit].change if event.unit in rows else None
            if not isinstance(event, Stands) and event.amount is not None:
                change = (change or 0) + (event.amount if isinstance(event, Healed) else -event.amount)
            rows[event.unit] = UnitRow(name_of(event.unit), event.standing, change)
    return list(rows.values())

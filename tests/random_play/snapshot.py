"""The library at one moment, as someone who opened every sheet would find it."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from sheets.engine.campaign import Campaign
from sheets.library.library import Library
from sheets.play.fight import Fight
from sheets.systems.battle.units import alone
from sheets.systems.kinds import CATALOG, KINDS
from sheets.web.access.battle_view import is_hidden

_HOUSE_RULES = "the house rules"


class Reading(NamedTuple):
    """One gauge, such as a clip or a turret's hit points."""

    key: str
    title: str
    value: int
    start: int
    limits: tuple[int, int]
    is_pool: bool
    sort: str

    @property
    def spent(self):
        return abs(self.start - self.value)

    def __str__(self):
        return f"{self.title} {self.value}" + (f"/{self.start}" if self.is_pool else "")


class Unit(NamedTuple):
    name: str
    record_id: str
    is_individual: bool
    gauges: dict[str, Reading]
    conditions: list[str]
    is_hidden: bool
    can_act: bool
    seconds: tuple[int, ...]
    is_turn_used: bool
    is_vehicle: bool
    is_aboard: bool
    knows_a_distance: bool
    ac: int | None


class Place(NamedTuple):
    """A battle, or an individual's own sheet."""

    units: dict[str, Unit]
    records_read: dict[str, dict | None]


@dataclass(frozen=True)
class Snapshot:
    records: dict[str, dict] = field(default_factory=dict)
    """A battle is here without its log."""
    places: dict[str, Place] = field(default_factory=dict)
    stamps: dict[tuple[str, str], str] = field(default_factory=dict)

    @cached_property
    def battles(self):
        return {key: each for key, each in self.records.items() if each["kind"] == "battle"}

    @cached_property
    def units(self):
        """By the id of the place and of the unit."""
        return {(where, key): unit for where, place in self.places.items() for key, unit in place.units.items()}


class Observer:
    """It opens the folder for itself, so that it sees only what was really saved."""

    def __init__(self, folder):
        self._library, self._latest = Library(folder), Snapshot()
        self._files = {}

    def look(self):
        """Only what has changed is read again. If nothing has, this is the same snapshot as before."""
        earlier, stamps = self._latest, self._library.stamps()
        if stamps == earlier.stamps:
            return earlier
        for kind, key in stamps:
            if kind in KINDS and earlier.stamps.get((kind, key)) != stamps[kind, key]:
                self._files[kind, key] = self._read(kind, key)
        records = {each["id"]: each for file, each in sorted(self._files.items()) if file in stamps}
        rules = next((each for each in records.values() if each["kind"] == "house_rules"), None)
        places = {}
        for key, record in records.items():
            if record["kind"] == "battle" or record.get("individual"):
                known = earlier.places.get(key)
                is_same = known and _is_up_to_date(known, records, rules)
                places[key] = known if is_same else self._place(record, records, rules)
        self._latest = Snapshot(records, places, stamps)
        return self._latest

    def _read(self, kind, key):
        return self._library.index.read(kind, key)[0]

    def _place(self, record, records, rules):
        read = {record["id"]: record, _HOUSE_RULES: rules}
        campaign = Campaign(
            CATALOG, lambda key: read.setdefault(key, records.get(key)), lambda: rules, memory=Library.sheet_memory
        )
        if record["kind"] == "battle":
            roster, hidden = Fight(record, campaign).units, {each["id"] for each in record["units"] if is_hidden(each)}
        else:
            roster, hidden = alone(record, campaign), set()
        return Place({key: _unit(roster[key], key in hidden) for key in list(roster)}, read)


def _is_up_to_date(place, records, rules):
    return all(each is (rules if key == _HOUSE_RULES else records.get(key)) for key, each in place.records_read.items())


def _knows_a_distance(unit):
    """To another unit, from its last shot, or as the gap in a chase."""
    shot = getattr(unit.ties, "last_shot", None)
    return bool(unit.ties.distances) or (shot is not None and shot.distance is not None) or unit.progress is not None


def _unit(unit, hidden):
    gauges = {
        key: Reading(key, each.title, unit.values[key], each.start, (each.least, each.most), each.is_pool, each.sort)
        for key, each in unit.gauges.items()
    }
    ac = unit.sheet.stats.get("ac")
    return Unit(
        unit.name,
        unit.record["id"],
        unit.is_individual,
        gauges,
        sorted(map(unit.described, unit.conditions)),
        hidden,
        not (unit.is_helpless or unit.is_out),
        tuple(unit.seconds),
        unit.ties.is_turn_used,
        unit.is_vehicle,
        unit.ties.aboard is not None,
        _knows_a_distance(unit),
        ac.value.amount if ac else None,
    )

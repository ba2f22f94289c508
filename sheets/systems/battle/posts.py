"""Getting into a vehicle and out of it: at deployment, or as an action."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from sheets.engine.action import Action, When, Who
from sheets.engine.campaign import Campaign
from sheets.engine.inputs import UnitRole, choice, one_unit
from sheets.engine.referee import Referee
from sheets.engine.references import people_by_place
from sheets.engine.ties import Aboard, Post, Seat
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.initiative import follow_driver
from sheets.systems.battle.roster import Roster
from sheets.systems.battle.seats import people_seated

_BOARDING = {
    Seat.PASSENGER: "{unit} gets into {vehicle}.",
    Seat.DRIVER: "{unit} takes the controls of {vehicle}.",
    Seat.GUNNER: "{unit} gets into {vehicle}, as a gunner.",
}


def boarding_actions(unit: Combatant) -> list[Action]:
    actions = []
    if vehicles := {} if unit.is_vehicle else unit.table.vehicles:
        inputs = {
            "vehicle": one_unit("Vehicle", vehicles, UnitRole.HELPER, default=next(iter(vehicles))),
            "seat": choice("Seat", [each.value for each in _BOARDING], default=Seat.PASSENGER.value),
        }
        board, is_taken = partial(_board, unit), partial(_is_wheel_taken, unit.table)
        actions.append(
            Action(
                "board",
                "Get into a vehicle",
                board,
                inputs,
                when=When.IN_A_TURN,
                by=Who.PLAYER,
                usual=lambda _: {"vehicle": _usual_vehicle(unit)},
                displaces_another=is_taken,
            )
        )
    if unit.ties.aboard:
        actions.append(Action("alight", "Get out", partial(_alight, unit), when=When.IN_A_TURN, by=Who.PLAYER))
    return actions


def _usual_vehicle(person: Combatant) -> str:
    """A vehicle of the person's own side, if one is still in the fight."""
    vehicles = (person.table[each] for each in person.table.vehicles)
    return min(vehicles, key=lambda each: (each.is_out, each.side != person.side)).id


def _is_wheel_taken(units: Roster[Combatant], values: Mapping[str, Any]) -> bool:
    driver = units[values["vehicle"]].driver if Seat(values["seat"]) is Seat.DRIVER else None
    return driver is not None and not driver.is_helpless


def _board(unit: Combatant, referee: Referee, vehicle: str, seat: str) -> None:
    seat_in(unit.table[vehicle], unit, [Post(Seat(seat))])
    follow_driver(unit)
    referee.announce(unit, _BOARDING[Seat(seat)], vehicle=unit.table[vehicle])


def _alight(unit: Combatant, referee: Referee) -> None:
    referee.announce(unit, "{unit} gets out of {vehicle}.", vehicle=unit.vehicle or "the vehicle")
    unit.alight()


def seat_in(vehicle: Combatant, person: Combatant, posts: Sequence[Post]) -> None:
    """Whoever had the wheel gives it up to a new driver, and stays aboard."""
    if any(map(vehicle.is_at_the_wheel, posts)) and (driver := vehicle.driver):
        kept = [each for each in vehicle.posts_of(driver) if not vehicle.is_at_the_wheel(each)]
        _give_posts(vehicle, driver, kept or [Post(Seat.PASSENGER)])
    _give_posts(vehicle, person, posts)


def _give_posts(vehicle: Combatant, person: Combatant, posts: Sequence[Post]) -> None:
    vehicle.ties = replace(vehicle.ties, manned=tuple(dict.fromkeys([*vehicle.ties.manned, *posts])))
    person.ties = replace(person.ties, aboard=Aboard(vehicle.id, posts[0], tuple(posts[1:])))


def crew_named_for(stored: Mapping[str, Any], battle: Mapping[str, Any], campaign: Campaign) -> dict[str, str]:
    """By place, the id of each person's record, for a battle's unit.

    An individual goes by its record as it is now. So does a copy from formats 1 and 2, which noted no crew.
    """
    if "crew" in stored and not stored["individual"]:
        return {each["place"]: each["person"] for each in stored["crew"]}
    record = campaign.find(stored["individual"] or battle["designs"][stored["design"]][0]["id"])
    return people_by_place(record) if record else {}


def seat_crews(battle: Mapping[str, Any], units: Roster[Combatant], arrivals: Collection[str]) -> None:
    """Puts each person who is on foot into the vehicle that names that person, if either has just arrived."""
    stored = {each["id"]: each for each in battle["units"] if each["id"] in units}
    on_foot: dict[str, list[str]] = {}
    for key, each in stored.items():
        if key not in units.vehicles and not units.ties_of(key).aboard:
            on_foot.setdefault(each["individual"] or battle["designs"][each["design"]][0]["id"], []).append(key)
    for vehicle in units.vehicles if on_foot else ():
        named = crew_named_for(stored[vehicle], battle, units.campaign)
        for record_id in dict.fromkeys(named.values()):
            waiting = on_foot.get(record_id, [])
            person = next((each for each in waiting if vehicle in arrivals or each in arrivals), None)
            held = people_seated(units[vehicle]) if person else {}
            places = [place for place, each in named.items() if each == record_id and place not in held]
            if person and places:
                waiting.remove(person)
                seat_in(units[vehicle], units[person], [Post.linked_at(place) for place in places])

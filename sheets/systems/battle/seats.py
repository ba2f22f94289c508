"""Who is in which place of a vehicle. Its sheet is derived from this, and its rolls read that sheet."""

from sheets.engine.crew import Crew, Occupant
from sheets.engine.ties import Post, Seat
from sheets.systems.battle.combatant import Combatant


def is_passenger(vehicle: Combatant, person: Combatant) -> bool:
    return Post(Seat.PASSENGER) in vehicle.posts_of(person)


def _place_of(vehicle: Combatant, post: Post) -> str | None:
    """None for a post that is at no one place, such as a passenger's."""
    if post.seat is Seat.DRIVER:
        return vehicle.wheel
    return post.link or None


def people_seated(vehicle: Combatant) -> dict[str, Combatant]:
    """By place. One who cannot act keeps the place, unless a gunner who has climbed in takes it over."""
    aboard = vehicle.occupants()
    if not aboard:
        return {}
    seated = {}
    for person in aboard:
        for post in vehicle.posts_of(person):
            if place := _place_of(vehicle, post):
                seated[place] = person
    gunners = [each for each in aboard if Post(Seat.GUNNER) in vehicle.posts_of(each) and not each.is_helpless]
    free = [place for place in vehicle.gun_places if place not in seated or seated[place].is_helpless]
    # A gun that has lost its gunner is taken before one that its nameless crew can fire.
    free.sort(key=lambda place: place not in seated and place not in places_once_held(vehicle))
    if vehicle.A_GUNNER_SERVES_EVERY_GUN:
        gunners += gunners[-1:] * len(free)
    return seated | dict(zip(free, gunners, strict=False))


def places_once_held(vehicle: Combatant) -> set[str]:
    return {place for post in vehicle.ties.manned if (place := _place_of(vehicle, post))}


def is_deserted(vehicle: Combatant, place: str) -> bool:
    """A place that never had anyone in particular in it is filled by the nameless crew."""
    if vehicle.table.is_battle and not vehicle.ties.manned:
        return False
    person = people_seated(vehicle).get(place)
    return person.is_helpless if person else place in places_once_held(vehicle)


def strangers_aboard(vehicle: Combatant) -> list[Combatant]:
    """Those in its places who are hidden, or seem not to be of its side. Its owner may not know their figures."""
    people = dict.fromkeys(people_seated(vehicle).values()) if vehicle.table.is_battle else ()
    return [each for each in people if each.ties.is_hidden or each.side_in_sight != vehicle.own_side_in_sight]


def refresh_crew(vehicle: Combatant) -> None:
    """Derives the vehicle's sheet again, if anyone in a seat has come, gone or changed."""
    may_have_crew = vehicle.crew or vehicle.ties.manned or not vehicle.table.is_battle
    if may_have_crew and (crew := _crew_now(vehicle)) != vehicle.crew:
        state, vehicle.crew = vehicle.state, crew
        vehicle.take_state(state)


def _crew_now(vehicle: Combatant) -> Crew:
    known = vehicle.table.known_people
    unknown = [] if known is None else [each for each in strangers_aboard(vehicle) if each.id not in known]
    crew = []
    for place, person in people_seated(vehicle).items():
        if person not in unknown and (figures := person.seat_figures()):
            has_climbed_in = Post.linked_at(place) not in vehicle.posts_of(person)
            crew.append((place, Occupant(person.name, tuple(figures.items()), has_climbed_in)))
    return tuple(crew)

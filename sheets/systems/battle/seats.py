"""Who is in which place of a vehicle. Its sheet is derived from this, and its rolls read that sheet."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from sheets.engine.crew import Crew, Occupant
from sheets.engine.references import people_by_place
from sheets.engine.ties import Post, Seat
from sheets.systems.battle.placement import AtATable

if TYPE_CHECKING:
    from sheets.systems.battle.combatant import Combatant


class WithSeats(AtATable):
    """A person has no places, and only gives `seat_figures`."""

    A_GUNNER_SERVES_EVERY_GUN: ClassVar[bool] = False
    """One who climbs in as a gunner is at every weapon that has nobody, and not only at one."""

    @property
    def wheel(self) -> str | None:
        """The place of whoever drives or flies it, if its sheet has figures of that person."""
        return None

    @property
    def gun_places(self) -> Sequence[str]:
        return ()

    def seat_figures(self) -> dict[str, int]:
        """What this person gives a vehicle just now. It is empty for one whose rules have no such figures."""
        return {}

    def occupants(self) -> list["Combatant"]:
        """Outside a battle, they are the individuals whom its record names."""
        if self.table.is_battle:
            return [each for each in self.table.aboard(self.id) if not each.ties.is_removed] if self.ties.manned else []
        named = dict.fromkeys(people_by_place(self.record).values())
        return [self.table[each] for each in named if each in self.table.companions]

    def posts_of(self, person: "Combatant") -> Sequence[Post]:
        """For one of its occupants."""
        if self.table.is_battle:
            return person.ties.aboard.posts if person.ties.aboard else ()
        return [Post.linked_at(place) for place, named in people_by_place(self.record).items() if named == person.id]

    def is_passenger(self, person: "Combatant") -> bool:
        return Post(Seat.PASSENGER) in self.posts_of(person)

    def place_of(self, post: Post) -> str | None:
        """None for a post that is at no one place."""
        return self.wheel if post.seat is Seat.DRIVER else post.link or None

    def is_at_the_wheel(self, post: Post) -> bool:
        return post.seat is Seat.DRIVER or post.link == self.wheel

    @property
    def driver(self) -> "Combatant | None":
        """None if nobody with a sheet here has the wheel."""
        return next((each for each in self.occupants() if any(map(self.is_at_the_wheel, self.posts_of(each)))), None)

    @property
    def side(self) -> str:
        driver = self.driver if self.ties.manned else None
        return driver.side if driver else self.own_side

    def holders(self) -> dict[str, "Combatant"]:
        """By place. One who cannot act keeps the place, unless a gunner who has climbed in takes it over."""
        aboard = self.occupants()
        if not aboard:
            return {}
        holders = {place: each for each in aboard for post in self.posts_of(each) if (place := self.place_of(post))}
        gunners = [each for each in aboard if Post(Seat.GUNNER) in self.posts_of(each) and not each.is_helpless]
        free = [place for place in self.gun_places if place not in holders or holders[place].is_helpless]
        # A gun that has lost its gunner is taken before one that its nameless crew can fire.
        free.sort(key=lambda place: place not in holders and place not in self.places_once_held)
        if self.A_GUNNER_SERVES_EVERY_GUN:
            gunners += gunners[-1:] * len(free)
        return holders | dict(zip(free, gunners, strict=False))

    @property
    def places_once_held(self) -> set[str]:
        return {place for post in self.ties.manned if (place := self.place_of(post))}

    def is_deserted(self, place: str) -> bool:
        """A place that never had anyone in particular in it is filled by the nameless crew."""
        if self.table.is_battle and not self.ties.manned:
            return False
        holder = self.holders().get(place)
        return holder.is_helpless if holder else place in self.places_once_held

    def strangers_aboard(self) -> list["Combatant"]:
        """Those in its places who are hidden, or are not of its own side. Its owner may not know their figures."""
        people = dict.fromkeys(self.holders().values()) if self.table.is_battle else ()
        return [each for each in people if each.ties.is_hidden or each.side != self.own_side]

    def take_its_crew(self) -> None:
        """Derives its sheet again, if anyone in a seat has come, gone or changed."""
        if (self.crew or self.ties.manned or not self.table.is_battle) and (crew := self._crew_now()) != self.crew:
            state, self.crew = self.state, crew
            self.take_state(state)

    def _crew_now(self) -> Crew:
        known = self.table.known_people
        unknown = [] if known is None else [each for each in self.strangers_aboard() if each.id not in known]
        crew = []
        for place, person in self.holders().items():
            if person not in unknown and (figures := person.seat_figures()):
                has_climbed_in = Post.linked_at(place) not in self.posts_of(person)
                crew.append((place, Occupant(person.name, tuple(figures.items()), has_climbed_in)))
        return tuple(crew)

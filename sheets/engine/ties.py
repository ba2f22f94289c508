"""A unit's place at one table. A rule set adds its own ties in a subclass, which its unit names as `TIES`."""

from collections.abc import Mapping
from enum import Enum
from typing import Any, Self

import msgspec
from msgspec import field

from sheets.core.errors import Fault, Malformed
from sheets.core.paths import Path, dotted


class Stored(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Ties and events, or a part of one. The annotations are their only schema.

    Change one with `msgspec.structs.replace`. mypy accepts `dataclasses.replace` too, but that fails when it runs.
    """

    @classmethod
    def read(cls, data: object, path: Path = ()) -> Self:
        """Refuses an unknown field, a missing one and a value of the wrong type. The path is for the message."""
        try:
            return msgspec.convert(data, cls)
        except msgspec.ValidationError as error:
            reason, _, place = str(error).partition(" - at `$")
            raise Malformed([Fault(dotted(path) + place.removesuffix("`"), f"{reason[:200]}.")], "") from None

    def as_data(self) -> dict[str, Any]:
        """A field that is at its default is left out."""
        data: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self))
        return data


class Seat(Enum):
    PASSENGER = "passenger"
    DRIVER = "driver"
    GUNNER = "gunner"
    """At whichever weapon has nobody."""
    CREW = "crew"
    """At the post for which the vehicle's record names this person."""


class Post(Stored, frozen=True):
    """One place in a vehicle."""

    seat: Seat
    link: str = ""
    """For one of the crew, the path of the field in the vehicle's record that links to that person."""

    @classmethod
    def linked_at(cls, link: str) -> "Post":
        return cls(Seat.DRIVER) if link == "driver" else cls(Seat.CREW, link)


class Aboard(Stored, frozen=True):
    vehicle: str
    """The id of its unit."""
    post: Post
    further_posts: tuple[Post, ...] = ()
    """For one whom the vehicle names in several places."""

    @property
    def posts(self) -> tuple[Post, ...]:
        return (self.post, *self.further_posts)


class Turn(Stored, frozen=True):
    """One unit's turn, with the initiative that the unit had when it began."""

    round: int
    second: int
    initiative: int = field(name="count")
    unit: str


class Moment(Stored, frozen=True):
    """Names one turn of a battle."""

    round: int
    second: int
    unit: str


class Ties(Stored, frozen=True):
    """A field with a default is all that a new tie needs."""

    side: str | None = None
    """None while it is on the side that it was deployed on."""
    seeming_side: str | None = None
    """After a secret change of sides, the one that the players still see it on."""
    is_hidden: bool = False
    """The players do not know of it."""
    side_revealed_as: int | None = None
    """The number that its side had, or was given, when it was revealed."""
    is_removed: bool = False

    aboard: Aboard | None = None
    manned: tuple[Post, ...] = ()
    """For a vehicle, each post that a unit has ever held."""

    target: str | None = None
    """The id of the unit that it last attacked."""
    distances: Mapping[str, int] = field(default_factory=dict)
    """To other units by id, as each was when either last attacked the other."""
    last_attack: str | None = None
    """The name of the action."""

    has_initiative: bool = field(default=False, name="has_count")
    """Its initiative has been rolled or typed."""
    ahead: int = 0
    """Among those with the same initiative, the highest goes first. Stepping in after a delay sets it."""
    is_off_guard: bool = False
    """It has rolled initiative, and has not acted yet."""
    is_delaying: bool = False
    has_acted: bool = False
    is_turn_used: bool = False
    """It acted in another unit's turn, in place of its own."""
    last_turn: Turn | None = None
    """The latest that it was given, which may be the one under way."""
    turn_begun: Moment | None = None
    """A turn that is still to be given, but is under way: it was interrupted, or shown early and played."""
    durations: Mapping[str, Turn] = field(default_factory=dict)
    """By condition, the turn in which it began. The round is the last one in which it began or counted down."""
    has_a_condition_of_this_fight: bool = field(default=False, name="is_marked_by_this_fight")
    """It took a condition at this table that lasts for the fight."""

    def seat_in(self, vehicle_id: str) -> Seat | None:
        return self.aboard.post.seat if self.aboard and self.aboard.vehicle == vehicle_id else None

    @property
    def is_driving(self) -> bool:
        return self.aboard is not None and Post(Seat.DRIVER) in self.aboard.posts

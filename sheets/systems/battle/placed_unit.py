"""A unit's place at a table: its side, the vehicle that it is in, and who is in it."""

from collections.abc import Mapping, Sequence
from typing import Any, Generic, TypeVar

from msgspec.structs import replace

from sheets.engine.campaign import Campaign
from sheets.engine.references import people_by_place
from sheets.engine.ties import Post, Seat
from sheets.systems.battle.durations import UnderConditions
from sheets.systems.battle.roster import Roster

_Other = TypeVar("_Other", bound="PlacedUnit[Any]")
"""The class of the other units at the table."""


class PlacedUnit(UnderConditions, Generic[_Other]):
    def __init__(self, unit: Mapping[str, Any], record: Any, campaign: Campaign, table: Roster[_Other]) -> None:
        self.table: Roster[_Other] = table
        self._first_side: str = unit["side"]
        self.group: str = unit.get("group", "")
        """What it and its fellow copies were deployed as, such as a wing of fighters."""
        super().__init__(unit, record, campaign)

    @property
    def own_side(self) -> str:
        """For a vehicle, the side that it is on while nobody drives it."""
        return self._first_side if self.ties.side is None else self.ties.side

    @property
    def side(self) -> str:
        driver = self.driver if self.ties.manned else None
        return driver.side if driver else self.own_side

    @property
    def own_side_in_sight(self) -> str:
        return self.own_side if self.ties.seeming_side is None else self.ties.seeming_side

    @property
    def side_in_sight(self) -> str:
        """The side that the players see it on. Whatever they are told or refused goes by this one."""
        driver = self.driver if self.ties.manned else None
        return driver.side_in_sight if driver and not driver.ties.is_hidden else self.own_side_in_sight

    @property
    def vehicle(self) -> _Other | None:
        aboard = self.ties.aboard
        return self.table.as_last_seated(aboard.vehicle) if aboard and aboard.vehicle in self.table else None

    def alight(self) -> None:
        self.ties = replace(self.ties, aboard=None)

    def occupants(self) -> list[_Other]:
        """Outside a battle, they are the individuals whom its record names."""
        if self.table.is_battle:
            return [each for each in self.table.aboard(self.id) if not each.ties.is_removed] if self.ties.manned else []
        named = dict.fromkeys(people_by_place(self.record).values())
        return [self.table[each] for each in named if each in self.table.companions]

    def posts_of(self, occupant: _Other) -> Sequence[Post]:
        if self.table.is_battle:
            return occupant.ties.aboard.posts if occupant.ties.aboard else ()
        return [Post.linked_at(place) for place, named in people_by_place(self.record).items() if named == occupant.id]

    def is_at_the_wheel(self, post: Post) -> bool:
        return post.seat is Seat.DRIVER or post.link == self.wheel

    @property
    def driver(self) -> _Other | None:
        """None if nobody with a sheet here has the wheel."""
        return next((each for each in self.occupants() if any(map(self.is_at_the_wheel, self.posts_of(each)))), None)

    @property
    def wheel(self) -> str | None:
        """The place of whoever drives or flies it, if its sheet has figures of that person."""
        return None

    @property
    def gun_places(self) -> Sequence[str]:
        return ()

"""The units at a table. Each is made when it is first asked for, so an action costs only what it touches."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from sheets.engine.campaign import Campaign
from sheets.engine.ties import Ties, Turn
from sheets.engine.unit import Unit
from sheets.engine.unit_state import UnitState

AnyUnit = TypeVar("AnyUnit", bound=Unit)


class Holder(NamedTuple, Generic[AnyUnit]):
    """A person or a party that is not at the table, and can be given things from it."""

    name: str
    make: Callable[[str, "Roster[AnyUnit]"], AnyUnit]
    members: Sequence[str] = ()
    """For a party, the ids of those who may take from its stash."""


class Roster(Mapping[str, AnyUnit]):
    """By id, in the order of deployment."""

    def __init__(
        self,
        stored: Mapping[str, Mapping[str, Any]],
        make: Callable[[str, "Roster[AnyUnit]"], AnyUnit],
        refresh_crew: Callable[[AnyUnit], None],
        campaign: Campaign,
        companions: Callable[[], Mapping[str, str]] | None = None,
    ) -> None:
        """Outside a battle, `companions` names by id the individuals who are within reach, though not at the table."""
        self._stored, self._make, self._companions = stored, make, companions
        self._refresh_crew = refresh_crew
        self.campaign = campaign
        self.is_battle = companions is None
        self.turn = ""
        self.as_stored: Sequence[Mapping[str, Any]] = ()
        """All of a battle's units before the action, with the removed and the absent."""
        self.notes_attacks = True
        """Targets, weapons and distances are kept for the dialogs to offer again, and a simulation has none."""
        self.known_people: Container[str] | None = None
        """On a player's screen, that player's units. A vehicle then takes no figures from other strangers in it."""
        self.find_holders: Callable[[], Mapping[str, Holder[AnyUnit]]] = dict
        self.holders_reached: set[str] = set()
        self._units: dict[str, AnyUnit] = {}
        self._stored_ties: dict[str, Ties] = {}
        self._before: dict[str, UnitState] = {}

    @cached_property
    def companions(self) -> Mapping[str, str]:
        return self._companions() if self._companions else {}

    @cached_property
    def holders(self) -> Mapping[str, Holder[AnyUnit]]:
        """By the id of the record."""
        return {key: each for key, each in self.find_holders().items() if key not in self._stored}

    def holder(self, unit_id: str) -> AnyUnit:
        """A unit, or a holder. A holder is made from its whole record, even if a player sees it as a companion."""
        if unit_id not in self._stored and unit_id not in self.holders_reached:
            self._units[unit_id] = self.holders[unit_id].make(unit_id, self)
            self.holders_reached.add(unit_id)
        return self[unit_id]

    def __getitem__(self, unit_id: str) -> AnyUnit:
        unit = self.as_last_seated(unit_id)
        if unit.is_vehicle:
            self._refresh_crew(unit)
        return unit

    def as_last_seated(self, unit_id: str) -> AnyUnit:
        """A person's own vehicle, without refreshing its crew. That would need the person, who may not be made yet."""
        if unit_id not in self._units:
            if unit_id not in self._stored and unit_id not in self.companions:
                raise KeyError(unit_id)
            self._units[unit_id] = self._make(unit_id, self)
        if unit_id not in self._before:
            self._before[unit_id] = self._units[unit_id].state
        return self._units[unit_id]

    def __contains__(self, unit_id: object) -> bool:
        return unit_id in self._stored

    def __iter__(self) -> Iterator[str]:
        return iter(self._stored)

    def __len__(self) -> int:
        return len(self._stored)

    @cached_property
    def names(self) -> dict[str, str]:
        return {unit_id: unit["name"] for unit_id, unit in self._stored.items()}

    @property
    def individuals(self) -> list[str]:
        return [unit_id for unit_id, unit in self._stored.items() if unit["individual"]]

    @cached_property
    def vehicles(self) -> dict[str, str]:
        kinds = self.campaign.catalog.kinds
        return {unit_id: unit["name"] for unit_id, unit in self._stored.items() if kinds[unit["kind"]].is_vehicle}

    @property
    def turn_under_way(self) -> Turn | None:
        """As it was when the action began."""
        return self.ties_of(self.turn).last_turn if self.turn in self else None

    def tied(self, is_wanted: Callable[[Ties], bool]) -> list[AnyUnit]:
        """Those whose ties pass the test. No other unit is made."""
        return [self[each] for each in self._stored if is_wanted(self.ties_of(each))]

    def aboard(self, vehicle_id: str) -> list[AnyUnit]:
        return self.tied(lambda ties: ties.seat_in(vehicle_id) is not None)

    def ties_of(self, unit_id: str) -> Ties:
        """This does not make the unit, so it is quick for a large battle."""
        if unit := self._units.get(unit_id):
            return unit.ties
        if unit_id not in self._stored_ties:
            stored = self._stored[unit_id]
            unit_class = self.campaign.catalog.unit_class(stored["kind"])
            assert unit_class and issubclass(unit_class, Unit)
            self._stored_ties[unit_id] = unit_class.TIES.read(stored["state"].get("ties", {}))
        return self._stored_ties[unit_id]

    def begin(self, actor: AnyUnit | None) -> None:
        """From here on, notes how each unit stood when it was first reached."""
        self._before = {actor.id: actor.state} if actor else {}

    def changed(self) -> dict[str, UnitState]:
        """The earlier state of each unit that has changed since `begin`."""
        return {
            unit_id: before
            for unit_id, before in self._before.items()
            if self._units[unit_id].gains or self._units[unit_id].state != before
        }

    def put_back(self) -> None:
        for unit_id, before in self.changed().items():
            self._units[unit_id].gains.clear()
            self._units[unit_id].take_state(before)
        for vehicle in [each for each in self._units.values() if each.is_vehicle]:
            self._refresh_crew(vehicle)

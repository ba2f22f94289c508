"""The units at a table. Each comes to life when it is first asked for, so an action costs only what it touches."""

from collections.abc import Callable, Collection, Iterator, Mapping

from sheets.engine.state import UnitState
from sheets.engine.unit import Combatant


class Roster(Mapping[str, Combatant]):
    """By id, in the order of deployment."""

    def __init__(self, ids: Collection[str], make: Callable[[str, "Roster"], Combatant]) -> None:
        self._ids, self._make = ids, make
        self._units: dict[str, Combatant] = {}
        self._before: dict[str, UnitState] = {}

    def __getitem__(self, unit_id: str) -> Combatant:
        if unit_id not in self._units:
            self._units[unit_id] = self._make(unit_id, self)
        if unit_id not in self._before:
            self._before[unit_id] = self._units[unit_id].state
        return self._units[unit_id]

    def __contains__(self, unit_id: object) -> bool:
        return unit_id in self._ids

    def __iter__(self) -> Iterator[str]:
        return iter(self._ids)

    def __len__(self) -> int:
        return len(self._ids)

    def begin(self, actor: Combatant | None) -> None:
        """From here on, notes how each unit stood when it was first reached."""
        self._before = {actor.id: actor.state} if actor else {}

    def changed(self) -> dict[str, UnitState]:
        """The present state of each unit that has changed since `begin`."""
        states = ((unit_id, self._units[unit_id].state) for unit_id in self._before)
        return {unit_id: state for unit_id, state in states if state != self._before[unit_id]}

    def put_back(self) -> None:
        for unit_id in self.changed():
            self._units[unit_id].take_state(self._before[unit_id])

"""A unit in play: a record, its state, and the view that follows from the two."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, ClassVar

from sheets.core.value import show
from sheets.engine.campaign import Campaign
from sheets.engine.crew import Crew
from sheets.engine.gains import Gain, NewValue
from sheets.engine.state import Condition
from sheets.engine.ties import Ties
from sheets.engine.unit_state import UnitState
from sheets.engine.view import View

if TYPE_CHECKING:
    from sheets.engine.craft import Craft


class Unit:
    """Its `values`, `conditions` and `ties` are its state, unpacked for the rules to change."""

    TIES: ClassVar[type[Ties]] = Ties
    """A subclass that names other ties also annotates `ties` with them."""
    VIEW: ClassVar[type[View]] = View
    """Likewise, it annotates `view` with this."""

    def __init__(self, unit: Mapping[str, Any], record: Any, campaign: Campaign) -> None:
        self.id: str = unit["id"]
        self.name: str = unit["name"]
        self.is_individual = bool(unit["individual"])
        self.craft: Craft | None = None
        """Which craft it is, if a fleet remembers its state. Its record is then only its design."""
        self.is_lost_though_whole = False
        """Whether its fleet has lost it though its figures show no wreck, as when its design has been made sturdier."""
        self.record, self.campaign = record, campaign
        self.is_vehicle = campaign.catalog.kinds[record["kind"]].is_vehicle
        self.gains: list[Gain | NewValue] = []
        """What the action under way adds to its record, or takes from it."""
        self.crew: Crew = ()
        """For a vehicle, those whose figures are in its sheet."""
        self._views: dict[tuple[tuple[Condition, ...], Crew], View] = {}
        self.take_state(UnitState.read(unit["state"], self.TIES))

    @property
    def rule_set(self) -> str:
        return self.campaign.catalog.kinds[self.record["kind"]].system

    @property
    def keeps_its_damage(self) -> bool:
        """Whether its damage outlasts the battle."""
        return self.is_individual or self.craft is not None

    def take_state(self, state: UnitState) -> None:
        """Its conditions shape the sheet, and the sheet sizes the gauges. These may imply further conditions."""
        self.conditions, self.ties, self._stored = state.conditions, state.ties, state
        self._take_view(state.conditions)
        self.implied = tuple(self.implied_conditions())
        if self.implied:
            self._take_view((*state.conditions, *self.implied))

    def _take_view(self, conditions: tuple[Condition, ...]) -> None:
        self.view = view = self.view_under(conditions)
        self.sheet, self.gauges, self.values = view.sheet, view.gauges, view.values_in(self._stored)

    def view_under(self, conditions: tuple[Condition, ...]) -> View:
        if (view := self._views.get((conditions, self.crew))) is None:
            view = self._views[conditions, self.crew] = self.VIEW(self.record, self.campaign, conditions, self.crew)
        return view

    @property
    def state(self) -> UnitState:
        """All that play has changed. Giving it to `take_state` puts the unit back to how it stands now."""
        return self.state_with(self.values)

    def state_with(self, values: Mapping[str, int]) -> UnitState:
        return UnitState(*self.view.as_stored(values, self._stored), self.conditions, self.ties)

    def figure(self, key: str) -> int:
        return self.view.figures[key]

    def refresh(self) -> None:
        """Takes up or drops implied conditions, after a change to its values or its ties."""
        if self.implied != tuple(self.implied_conditions()):
            self.take_state(self.state)

    @property
    def changed_values(self) -> dict[str, int]:
        return {key: int(value) for key, value in self.values.items() if value != self.gauges[key].start}

    def restore(self, is_restored: Callable[[str], bool]) -> None:
        """Puts these gauges back to their start, and forgets what was spent of any that an edit has taken away."""
        for key in filter(is_restored, self.gauges):
            self.values[key] = self.gauges[key].start
        values, spent = (
            {key: amount for key, amount in stored.items() if not is_restored(key)}
            for stored in (self._stored.values, self._stored.spent)
        )
        self._stored = replace(self._stored, values=values, spent=spent)

    def set_conditions(self, conditions: Iterable[Condition]) -> None:
        self.take_state(replace(self.state, conditions=tuple(conditions)))
        self.settle()

    def holds(self, condition_id: str) -> Condition | None:
        return next((each for each in self.conditions if each.id == condition_id), None)

    def put(self, key: str, value: int) -> int:
        """Keeps the value within its gauge, and gives the change."""
        before, self.values[key] = self.values[key], self.gauges[key].within_range(value)
        return self.values[key] - before

    def lose(self, key: str, amount: int) -> int:
        """Gives how much there was to lose."""
        return -self.put(key, self.values[key] - amount)

    def reading(self, key: str) -> str:
        gauge = self.gauges[key]
        out_of = f" of {show(gauge.most)}" if gauge.is_pool or gauge.reads_as_a_pool else ""
        return show(gauge.shown(self.values[key])) + out_of

    def marks(self) -> dict[str, int]:
        """By the key that a sheet's block gives it: a stat's current value, or how many boxes are crossed off."""
        current = {each.stat or key: self.values[key] for key, each in self.gauges.items()}
        return current | {f"spent.{key}": each.start - self.values[key] for key, each in self.gauges.items()}

    def with_implied_marks(self, changed: Mapping[str, int | None]) -> Mapping[str, int | None]:
        """Takes the marks that were changed by hand, and adds those that follow from them."""
        return changed

    def spent_by_others(self) -> dict[str, int]:
        """For each pool that is spent along with other gauges, how much of it those account for."""
        return {}

    def implied_conditions(self) -> Iterable[Condition]:
        """Those that follow from its wounds or its place, and are never stored."""
        return ()

    def settle(self, corrected: Collection[str] = ()) -> None:
        """Brings the other values into line with those that were corrected by hand."""

"""A unit in play: a record, the values that change, and what can be done to it."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, ClassVar

from sheets.core.blocks import Block
from sheets.core.errors import Refusal
from sheets.core.value import Amount, Ruling, show
from sheets.core.words import capitalised, counted
from sheets.engine.action import Action
from sheets.engine.campaign import Campaign
from sheets.engine.controls import Control
from sheets.engine.events import ConditionChanged, Looks, Manner, Standing
from sheets.engine.gains import Gain
from sheets.engine.inputs import Schema, amount_input
from sheets.engine.referee import Referee
from sheets.engine.rolls import Roll
from sheets.engine.state import Condition, UnitState
from sheets.engine.ties import Ties
from sheets.engine.view import View

if TYPE_CHECKING:
    from sheets.engine.roster import Roster

MOST_DAMAGE = 10_000_000
ROUNDS_AN_HOUR = 600
DAMAGE = amount_input("Damage", MOST_DAMAGE, "Before any DR. A number, or dice such as 2d6.", example="0")


class Combatant:
    """A kind that can fight subclasses this, and names the subclass in its rules."""

    TIES: ClassVar[type[Ties]] = Ties
    """A subclass that names other ties also annotates `ties` with them."""
    VIEW: ClassVar[type[View]] = View
    """Likewise, it annotates `view` with this."""
    FITS_A_CARD: ClassVar[bool] = True
    """One line of boxes is enough to track its damage on paper."""
    ROLLS_INITIATIVE: ClassVar[bool] = False
    VITALS: ClassVar[Sequence[str]] = ()
    """The gauges that lead its play screen."""
    DEFENSES: ClassVar[Sequence[str]] = ()
    """The stats beside them."""
    RULINGS: ClassVar[Sequence[Ruling]] = ()
    """Those that decide its actions."""
    LOADED_FIELDS: ClassVar[Sequence[str]] = ()
    """An edit to one of these may change the size of a gauge that keeps what is left."""

    def __init__(self, unit: Mapping[str, Any], record: Any, campaign: Campaign, table: "Roster") -> None:
        self.id: str = unit["id"]
        self.name: str = unit["name"]
        self.is_individual = bool(unit["individual"])
        self.record, self.campaign, self.table = record, campaign, table
        self.is_vehicle = campaign.catalog.kinds[record["kind"]].is_vehicle
        self.gains: list[Gain] = []
        self._views: dict[tuple[Condition, ...], View] = {}
        self._first_side: str = unit["side"]
        self.take_state(UnitState.read(unit["state"], self.TIES))

    def take_state(self, state: UnitState) -> None:
        """Its conditions shape the sheet, and the sheet sizes the gauges. These may imply further conditions."""
        self.conditions, self.ties, self._as_read = state.conditions, state.ties, state
        self._take_view(state.conditions)
        self.implied = tuple(self.implied_conditions())
        if self.implied:
            self._take_view((*state.conditions, *self.implied))

    def _take_view(self, conditions: tuple[Condition, ...]) -> None:
        self.view = view = self.view_under(conditions)
        self.sheet, self.gauges, self.values = view.sheet, view.gauges, view.values_in(self._as_read)

    def view_under(self, conditions: tuple[Condition, ...]) -> View:
        if (view := self._views.get(conditions)) is None:
            view = self._views[conditions] = self.VIEW(self.record, self.campaign, conditions)
        return view

    @property
    def state(self) -> UnitState:
        """All that play has changed. Giving it to `take_state` puts the unit back to how it stands now."""
        return self.state_with(self.values)

    def state_with(self, values: Mapping[str, int]) -> UnitState:
        return UnitState(*self.view.as_stored(values, self._as_read), self.conditions, self.ties)

    def figure(self, key: str) -> int:
        return self.view.figures[key]

    def refresh(self) -> None:
        """After a change that may imply other conditions."""
        if self.implied != tuple(self.implied_conditions()):
            self.take_state(self.state)

    @property
    def changed_values(self) -> dict[str, int]:
        return {key: int(value) for key, value in self.values.items() if value != self.gauges[key].start}

    def restore(self, is_restored: Callable[[str], bool]) -> None:
        """Puts these gauges back to their start, and forgets what was spent of any that an edit has taken away."""
        for key in filter(is_restored, self.gauges):
            self.values[key] = self.gauges[key].start
        spent = {key: amount for key, amount in self._as_read.spent.items() if not is_restored(key)}
        self._as_read = replace(self._as_read, spent=spent)

    def counted_loads(self) -> list[str]:
        """The keys of the gauges that keep what is left, and would not be filled for nothing."""
        return [key for key in self.changed_values if self.gauges[key].keeps_what_is_left]

    def unload_what_does_not_fit(self, before_edit: "Combatant") -> None:
        read = self._as_read
        values = dict(read.values)
        for key, gauge in self.gauges.items():
            if gauge.keeps_what_is_left and (excess := read.unclipped(key, gauge) - gauge.most) >= 0:
                values.pop(gauge.stored_as, None)
                self.put_away(before_edit.loaded_with(gauge.stored_as), excess)
        self._as_read = replace(read, values=values)

    def loaded_with(self, stored_as: str) -> str:
        """The sort of ammunition in this gauge. It is empty if there is no sort to tell."""
        return ""

    def put_away(self, sort: str, amount: int) -> None:
        """Takes ammunition that no longer fits in its gauge."""

    def split_state(self) -> tuple[UnitState, UnitState]:
        """What is its own, and what belongs to the battle."""
        local = {key: value for key, value in self.changed_values.items() if self.gauges[key].is_local_at(value)}
        own = replace(
            self.state_with({key: each for key, each in self.values.items() if key not in local}), ties=self.TIES()
        )
        values = {self.gauges[key].stored_as or key: value for key, value in local.items()}
        return own, UnitState(values, ties=self.ties)

    def join_battle(self, local: UnitState) -> None:
        own = self.split_state()[0]
        values = {
            gauge.stored_as or key: local.value_of(key, gauge)
            for key, gauge in self.gauges.items()
            if gauge.is_local_at(local.value_of(key, gauge))
        }
        self.take_state(replace(own, values=values | dict(own.values), ties=local.ties))

    def set_conditions(self, conditions: Iterable[Condition]) -> None:
        self.take_state(replace(self.state, conditions=tuple(conditions)))
        self.settle()

    def holds(self, condition_id: str) -> Condition | None:
        return next((each for each in self.conditions if each.id == condition_id), None)

    def adds_up(self, condition_id: str) -> bool:
        """Whether a second dose of the condition adds to the first."""
        return False

    def add_condition(self, referee: Referee, new: Condition) -> None:
        self.set_conditions([*(each for each in self.conditions if each.id != new.id), new])
        referee.tell(self._change_of(new, has_ended=False))

    def end_condition(self, referee: Referee, held: Condition) -> None:
        referee.tell(self._change_of(held, has_ended=True))
        self.set_conditions(each for each in self.conditions if each.id != held.id)

    def _change_of(self, held: Condition, has_ended: bool) -> ConditionChanged:
        title, manner = self.title_of(held), self.manner_of(held)
        return ConditionChanged(self.id, held.id, title, manner, has_ended, held.amount, held.rounds)

    def manner_of(self, condition: Condition) -> Manner:
        return Manner.IS_UNDER

    def pass_rounds(self, referee: Referee, rounds: int) -> None:
        if timed := [each for each in self.conditions if each.rounds]:
            self.set_conditions(
                replace(each, rounds=max(each.rounds - rounds, 1)) if each.rounds else each for each in self.conditions
            )
        for ended in (each for each in timed if (each.rounds or 0) <= rounds):
            self.end_condition(referee, ended)

    def finish_round(self, referee: Referee) -> None:
        """Durations count down before the rest of the upkeep."""
        if self.conditions:
            self.pass_rounds(referee, 1)
        self.end_round(referee)

    def title_of(self, condition: Condition) -> str:
        return condition.name or capitalised(condition.id.replace("_", " "))

    def described(self, condition: Condition) -> str:
        amount = f" {condition.amount}" if condition.amount != 1 else ""
        rounds = f" ({counted(condition.rounds, 'round')})" if condition.rounds else ""
        return f"{self.title_of(condition)}{amount}{rounds}"

    def put(self, key: str, value: int) -> int:
        """Keeps the value within its gauge, and gives the change."""
        before, self.values[key] = self.values[key], self.gauges[key].within_range(value)
        return self.values[key] - before

    def lose(self, key: str, amount: int) -> int:
        """Gives how much there was to lose."""
        return -self.put(key, self.values[key] - amount)

    def reading(self, key: str) -> str:
        gauge = self.gauges[key]
        return show(gauge.shown(self.values[key])) + (f" of {show(gauge.most)}" if gauge.is_pool else "")

    @property
    def side(self) -> str:
        return self._first_side if self.ties.side is None else self.ties.side

    @property
    def vehicle(self) -> "Combatant | None":
        return self.table.get(self.ties.aboard.vehicle) if self.ties.aboard else None

    def alight(self) -> None:
        self.ties = replace(self.ties, aboard=None)

    def targets(self, *kinds: str) -> dict[str, str]:
        """Other units that are still in the fight. Foes who are on their feet come first."""
        others = (each for each in self.table.values() if each is not self and each.sheet.kind in kinds)
        by_threat = sorted(
            others, key=lambda each: (each.side == self.side, each.is_helpless, each.record["id"] == self.record["id"])
        )
        return {each.id: each.name for each in by_threat if not each.is_out}

    def usual_target(self, targets: Mapping[str, str]) -> str:
        last = self.ties.target or ""
        return last if last in targets and not self.table[last].is_helpless else next(iter(targets))

    def usual_aim(self, targets: Mapping[str, str]) -> Callable[[Mapping[str, Any]], dict[str, Any]]:
        """For a dialog: the last target, and the last distance to whichever is chosen."""

        def usual(chosen: Mapping[str, Any]) -> dict[str, Any]:
            target = chosen.get("target", self.usual_target(targets) if targets else None)
            known = (self.distance_to(each) for each in (target, self.ties.target) if each)
            distance = next((each for each in known if each is not None), None)
            return {"target": target} | ({} if distance is None else {"distance": distance})

        return usual

    def distance_to(self, target: str) -> int | None:
        """As it was when either last attacked the other."""
        return self.ties.distances.get(target)

    def note_attack(self, target: "Combatant", distance: int | None = None) -> None:
        if not self.table.notes_attacks:
            return
        self.ties = replace(self.ties, target=target.id)
        if distance is not None:
            for one, other in ((self, target), (target, self)):
                one.ties = replace(one.ties, distances={**one.ties.distances, other.id: distance})

    def marks(self) -> dict[str, int]:
        """For the blocks of the design's sheet."""
        current = {each.stat or key: self.values[key] for key, each in self.gauges.items() if key != "initiative"}
        return current | {f"spent.{key}": each.start - self.values[key] for key, each in self.gauges.items()}

    @property
    def initiative_bonus(self) -> int:
        return 0

    @property
    def count(self) -> int:
        """The initiative that it acts on."""
        return self.values["initiative"]

    @property
    def seconds(self) -> Sequence[int]:
        """Those of the round in which it has a turn."""
        return (1,)

    @property
    def progress(self) -> int | None:
        """In a chase, how far it has come."""
        return None

    @property
    def strength_left(self) -> int:
        """It falls with each lasting hurt."""
        return self.values[self.VITALS[0]]

    def implied_conditions(self) -> Iterable[Condition]:
        """Those that follow from its wounds or its place, and are never stored."""
        return ()

    def hit_inputs(self) -> Mapping[str, Schema]:
        raise NotImplementedError

    def hit(self, referee: Referee, damage: int, *args: Any, **kwargs: Any) -> object:
        raise NotImplementedError

    def actions(self) -> Sequence[Action]:
        """Besides taking a hit."""
        raise NotImplementedError

    def rolls(self) -> Mapping[str, Roll]:
        """By the key of the stat."""
        return {}

    def controls(self) -> Iterable[Control]:
        """Its attacks, and whatever else of its own belongs on its play screen."""
        return ()

    def derived(self) -> dict[str, Amount]:
        """Current values that follow from the gauges."""
        return {}

    @property
    def vitals(self) -> str:
        """A few words for the initiative list."""
        raise NotImplementedError

    @property
    def standing(self) -> Standing:
        left, values = self.strength_left, self.values
        self.values = {key: gauge.start for key, gauge in self.gauges.items()}
        whole, self.values = self.strength_left, values
        if self.is_helpless:
            looks = Looks.OUT if self.is_out else Looks.DOWN
        else:
            looks = Looks.WHOLE if left >= whole else Looks.BADLY_HURT if 2 * left <= whole > 0 else Looks.HURT
        return Standing(looks, self.is_vehicle, left, whole, ", ".join([self.vitals, *self.statuses]))

    @property
    def statuses(self) -> list[str]:
        """Words for the screen. No rule reads them."""
        return []

    @property
    def is_out(self) -> bool:
        return False

    @property
    def is_helpless(self) -> bool:
        """Whether it cannot act."""
        return self.is_out

    def redrawn(self, block: Block) -> Sequence[Block]:
        """A block of the design's sheet as it should read now."""
        return [block]

    def settle(self, corrected: Collection[str] = ()) -> None:
        """Brings the other values into line with those that were corrected by hand."""

    def after_undo(self, keys: Collection[str]) -> None:
        """These values have been moved back or forth, though much else may have happened since."""
        self.settle()

    def leave_the_table(self) -> None:
        pass

    def take_blast(self, referee: Referee, damage: int, dc: int, squares: int) -> None:
        raise Refusal(f"No blast reaches {self.name}.")

    def begin_turn(self, referee: Referee) -> None:
        pass

    def end_round(self, referee: Referee) -> None:
        pass

    def pass_hours(self, referee: Referee, hours: int) -> None:
        self.pass_rounds(referee, ROUNDS_AN_HOUR * hours)

    def rest(self, referee: Referee) -> None:
        self.pass_hours(referee, 8)


def labels_that_apply(*conditions: tuple[object, str]) -> list[str]:
    return [name for holds, name in conditions if holds]

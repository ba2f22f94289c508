"""Conditions as they begin, count down and end."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any

from msgspec import structs

from sheets.core.words import capitalised, counted, in_sentence
from sheets.engine.events import ConditionChanged, Manner
from sheets.engine.inputs import whole
from sheets.engine.referee import Referee
from sheets.engine.state import Condition
from sheets.engine.ties import Turn
from sheets.engine.unit import Unit
from sheets.systems.battle.roster import Roster

ROUNDS = whole("Rounds", 1, 1_000_000, about="Leave empty to have it last until it is taken off.")


class UnderConditions(Unit):
    """A unit whose conditions are timed by the turns at its table."""

    table: Roster[Any]

    def adds_up(self, condition_id: str) -> bool:
        """Whether a second dose of the condition adds to the first."""
        return False

    def add_condition(self, referee: Referee, new: Condition, keeps_its_time: bool = False) -> None:
        """Its duration begins now, unless it only takes over the duration of the condition that it replaces."""
        self.set_conditions([*(each for each in self.conditions if each.id != new.id), new])
        if new.rounds and not keeps_its_time:
            self.begin_duration(new.id)
        if self.table.is_battle and self.ends_with_the_fight(new):
            self.ties = structs.replace(self.ties, has_a_condition_of_this_fight=True)
        referee.tell(self._change_of(new, has_ended=False))

    def ends_with_the_fight(self, condition: Condition) -> bool:
        return condition.lasts_for_the_fight

    def begin_duration(self, condition_id: str) -> None:
        self._note_duration(condition_id, self.table.turn_under_way)

    def _note_duration(self, condition_id: str, turn: Turn | None) -> None:
        if turn != self.ties.durations.get(condition_id):
            others = {key: each for key, each in self.ties.durations.items() if key != condition_id}
            self.ties = structs.replace(self.ties, durations=others | ({condition_id: turn} if turn else {}))

    def end_condition(self, referee: Referee, held: Condition) -> None:
        referee.tell(self._change_of(held, has_ended=True))
        self.set_conditions(each for each in self.conditions if each.id != held.id)
        self._note_duration(held.id, None)

    def _change_of(self, held: Condition, has_ended: bool) -> ConditionChanged:
        title, manner = self.title_of(held), self.manner_of(held)
        return ConditionChanged(self.id, held.id, title, manner, has_ended, held.amount, held.rounds)

    def manner_of(self, condition: Condition) -> Manner:
        return Manner.IS_UNDER

    def count_down_if_due(self, referee: Referee, round_number: int, has_come: Callable[[Turn], bool]) -> None:
        """Counts down each duration whose place in the order of turns has come, once in the round."""
        began = self.ties.durations
        due = [key for key, turn in began.items() if turn.round != round_number and has_come(turn)]
        for key in due:
            held = self.holds(key)  # An individual may have lost it elsewhere.
            self._note_duration(key, structs.replace(began[key], round=round_number) if held and held.rounds else None)
        self._count_down(referee, 1, due)

    def count_down_at_the_end(self, referee: Referee, round_number: int) -> None:
        """For durations that began in no turn of this battle, and those whose place no turn has reached."""
        begun_in_no_turn = [each.id for each in self.conditions if each.id not in self.ties.durations]
        self.count_down_if_due(referee, round_number, lambda _turn: True)
        self._count_down(referee, 1, begun_in_no_turn)

    def pass_rounds(self, referee: Referee, rounds: int) -> None:
        self._count_down(referee, rounds, [each.id for each in self.conditions])

    def _count_down(self, referee: Referee, rounds: int, condition_ids: Collection[str]) -> None:
        left = {each.id: each.rounds - rounds for each in self.conditions if each.rounds and each.id in condition_ids}
        ended = [each for each in self.conditions if left.get(each.id, 1) < 1]
        if left:
            self.set_conditions(
                replace(each, rounds=max(left[each.id], 1)) if each.id in left else each for each in self.conditions
            )
        for each in ended:
            self.end_condition(referee, each)

    def end_fight(self, referee: Referee) -> None:
        """Ends every condition that lasts for the fight."""
        for held in [each for each in self.conditions if each.lasts_for_the_fight]:
            self.end_condition(referee, held)
        if self.ties.has_a_condition_of_this_fight:
            self.ties = structs.replace(self.ties, has_a_condition_of_this_fight=False)

    def title_of(self, condition: Condition) -> str:
        return condition.name or capitalised(condition.id.replace("_", " "))

    def title_in_a_sentence(self, condition: Condition) -> str:
        """A spell or a buff has a name of its own, which keeps its capital."""
        return condition.name or in_sentence(self.title_of(condition))

    def described(self, condition: Condition, is_in_a_sentence: bool = False) -> str:
        title = self.title_in_a_sentence(condition) if is_in_a_sentence else self.title_of(condition)
        amount = f" {condition.amount}" if condition.amount != 1 else ""
        rounds = f" ({counted(condition.rounds, 'round')})" if condition.rounds else ""
        return f"{title}{amount}{rounds}"

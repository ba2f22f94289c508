"""Conditions as they begin, count down and end."""

from dataclasses import replace

from sheets.core.words import capitalised, counted
from sheets.engine.events import ConditionChanged, Manner
from sheets.engine.referee import Referee
from sheets.engine.state import Condition
from sheets.engine.unit import Unit


class UnderConditions(Unit):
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

    def title_of(self, condition: Condition) -> str:
        return condition.name or capitalised(condition.id.replace("_", " "))

    def described(self, condition: Condition) -> str:
        amount = f" {condition.amount}" if condition.amount != 1 else ""
        rounds = f" ({counted(condition.rounds, 'round')})" if condition.rounds else ""
        return f"{self.title_of(condition)}{amount}{rounds}"

"""The dice that a player types. They stand only for her own rolls, and each is final before she learns what it did."""

import random
import re
from collections.abc import Container, Mapping, Sequence
from typing import Any

from sheets.core.errors import Refusal
from sheets.core.words import counted
from sheets.engine.action import Action
from sheets.engine.referee import Referee
from sheets.engine.unit import Combatant
from sheets.play.fight import Fight

_INSIDE_THE_TARGET = ("for what the damage strikes", "to pick the weapon", "for the errant shot at crew member")
"""The rolls of a target that do not name it."""


class DieWanted(Exception):
    """The action stops short, and nothing is saved."""

    def __init__(self, die: str, used: Sequence[int], told: Sequence[str], fault: str = "") -> None:
        self.die, self.used, self.told, self.fault = die, used, told, fault


class PlayersReferee(Referee):
    def __init__(self, fight: Fight, own: Container[str], typed: Sequence[int], seed: int, rolls_rest: bool) -> None:
        """With the same seed and more dice typed, the action goes as it did and then further."""
        super().__init__()
        self._units, self._typed, self._rolls_rest = fight.units, typed, rolls_rest
        self._random, self._taken = random.Random(seed), 0
        self._others = [each for each in fight.units if each not in own]

    @property
    def has_used_own_dice(self) -> bool:
        return self._taken > 0

    def roll(self, sides: int, purpose: str, in_full: str = "") -> int:
        self.faces.append(self._random.randint(1, sides) if self._is_anothers(purpose) else self._hers(sides, purpose))
        return self.faces[-1]

    def _is_anothers(self, purpose: str) -> bool:
        reached = self._units.reached
        names = [re.escape(self._units[each].name) for each in self._others if each in reached]
        is_named = re.search(rf"\b(?:of|for|at) (?:{'|'.join(names)})(?!\w)", purpose)
        return bool(names and (is_named or purpose.startswith(_INSIDE_THE_TARGET)))

    def _hers(self, sides: int, purpose: str) -> int:
        face = self._typed[self._taken] if self._taken < len(self._typed) else None
        if face is not None and 1 <= face <= sides:
            self._taken += 1
            return face
        if self._rolls_rest:
            return self._random.randint(1, sides)
        die, fault = f"a d{sides} {purpose}", "" if face is None else f"A d{sides} cannot show {face}."
        if fault and not self.faces:  # Nothing is decided yet, so she may think again.
            raise Refusal(f"{fault} The first die is {die}.")
        raise DieWanted(die, self._typed[: self._taken], self.open_steps, fault)

    def check_all_used(self) -> None:
        """To refuse would tell her of a miss, and let her take it back."""
        if spare := len(self._typed) - self._taken:
            self.say_openly(f"Typed and not needed: {counted(spare, 'die', 'dice')}.")


class _StopsAtTheFirstDie(PlayersReferee):
    def roll(self, sides: int, purpose: str, in_full: str = "") -> int:
        raise DieWanted("" if self._is_anothers(purpose) else f"a d{sides} {purpose}", (), ())


def opening_of(
    fight: Fight, own: Container[str], unit: Combatant | None, action: Action, values: Mapping[str, Any]
) -> list[str]:
    """What is known before any die is rolled. Were her dice tried too, she could find a target's AC for nothing."""
    referee, wanted = _StopsAtTheFirstDie(fight, own, (), 0, False), []
    try:
        fight.rehearse(unit, action, values, referee)
    except DieWanted as first:
        wanted = [f"First: {first.die}. It is rolled, unless you type it under Dice."] * bool(first.die)
    is_alone = unit is not None and fight.units.reached == [unit.id]
    return [*(referee.steps if is_alone else referee.open_steps), *wanted]

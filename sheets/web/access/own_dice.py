"""The dice that a player types. They stand only for that player's rolls, and each is final once it is typed."""

import random
from collections.abc import Container, Mapping, Sequence
from typing import Any

from sheets.core.errors import Refusal
from sheets.core.words import counted
from sheets.engine.action import Action
from sheets.engine.events import Event, Note, RoundBegan
from sheets.engine.referee import Referee, RefereedUnit
from sheets.play.fight import Fight
from sheets.play.log.knowledge import Viewer, known_to
from sheets.play.log.sentences import lines_of
from sheets.play.preview import Preview, preview_of
from sheets.systems.battle.combatant import Combatant

_MOST_LOOKED_PAST = 50


class DieWanted(Exception):
    """The action stops short, and nothing is saved."""

    def __init__(self, die: str, used: Sequence[int], told: Sequence[str], fault: str = "") -> None:
        self.die, self.used, self.told, self.fault = die, used, told, fault


class PlayersReferee(Referee):
    def __init__(self, fight: Fight, viewer: Viewer, typed: Sequence[int], seed: int, rolls_rest: bool) -> None:
        """With the same seed and more dice typed, the action goes as it did and then further."""
        super().__init__()
        self._fight, self._viewer, self._typed, self._rolls_rest = fight, viewer, typed, rolls_rest
        self._random, self._taken = random.Random(seed), 0

    @property
    def has_used_own_dice(self) -> bool:
        return self._taken > 0

    def told_so_far(self) -> list[str]:
        return lines_of(known_to(self._viewer, self.events), self._fight.name_of)

    def is_the_players(self, by: RefereedUnit | None) -> bool:
        """Outside a battle there are no foes, so every unit's dice are the player's to roll."""
        return by is not None and (by.id in self._viewer.own or not self._fight.units.is_battle)

    def next_face(self, sides: int, purpose: str, by: RefereedUnit | None) -> int:
        if not self.is_the_players(by):
            return self._random.randint(1, sides)
        face = self._typed[self._taken] if self._taken < len(self._typed) else None
        if face is not None and 1 <= face <= sides:
            self._taken += 1
            return face
        if self._rolls_rest:
            return self._random.randint(1, sides)
        die, fault = self.described(sides, purpose, by), "" if face is None else f"A d{sides} cannot show {face}."
        if fault and not self.faces:  # Nothing is decided yet, so the player may think again.
            raise Refusal(f"{fault} The first die is {die}.")
        raise DieWanted(die, self._typed[: self._taken], self.told_so_far(), fault)

    def check_all_used(self) -> None:
        """Spare dice are only noted. A refusal would show that the attack missed, and would take it back."""
        if spare := len(self._typed) - self._taken:
            self.tell(Note(self.actor, "Typed and not needed: {dice}.", facts={"dice": counted(spare, "die", "dice")}))


class _StopsAtTheFirstDie(PlayersReferee):
    """It looks past the table's own dice, so that a foe's spell resistance makes no difference to a preview."""

    looks_at_what_foes_are = False
    _opening: list[Event] | None = None

    @property
    def opening(self) -> list[Event]:
        """What was told before any die."""
        return self.events if self._opening is None else self._opening

    def next_face(self, sides: int, purpose: str, by: RefereedUnit | None) -> int:
        self._opening = list(self.opening)
        if by is None and len(self.faces) < _MOST_LOOKED_PAST:
            return sides
        raise DieWanted(self.described(sides, purpose, by) if self.is_the_players(by) else "", (), ())


def opening_of(
    fight: Fight, viewer: Viewer, unit: Combatant | None, action: Action, values: Mapping[str, Any]
) -> Preview:
    """What the player may know before any die is rolled. Trying typed dice too would give away a target's AC."""
    referee, wanted = _StopsAtTheFirstDie(fight, viewer, (), 0, False), ""
    try:
        fight.rehearse(unit, action, values, referee)
    except DieWanted as first:
        wanted = first.die
    # What would become of another unit tells of its figures, and the player has not paid to learn that.
    own = [each for each in known_to(viewer, referee.opening) if _is_about(each, viewer.own)]
    return preview_of(own, fight.name_of, wanted)


def _is_about(event: Event, units: Container[str]) -> bool:
    return not isinstance(event, RoundBegan) and event.unit in units

"""Battles in the library. Every action is saved at once, under the lock."""

import random
from collections.abc import Callable, Sequence

from sheets.core.cleaning import clean
from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.core.schemas import schema_of
from sheets.engine.chosen import Chosen
from sheets.engine.referee import Referee
from sheets.library.library import Library
from sheets.library.records import clean_record
from sheets.play.deploying import deployed
from sheets.play.fight import Fight, Played
from sheets.play.undoing import redone, undone
from sheets.systems.battle.upkeep import usual_surroundings


def start_battle(library: Library, name: str, chosen: Sequence[Chosen], **surroundings: object) -> Record:
    battle = deployed(clean_record({"kind": "battle", "name": name}), chosen)
    usual = usual_surroundings(design[0]["kind"] for design in battle["designs"])
    battle = clean_record(battle | usual | {key: value for key, value in surroundings.items() if value is not None})
    with library.transaction():
        if library.named(battle["name"], ["battle"]):
            raise Refusal(f"There is already a battle called {battle['name']}. Pick another name, or delete that one.")
        return library.add(battle)


class Table:
    """One person's seat at a battle. The log names her as the actor of all that she does."""

    def __init__(self, library: Library, battle_id: str, actor: str) -> None:
        self.library, self.battle_id, self._actor = library, battle_id, actor

    def fight(self) -> Fight:
        return Fight(self.library.open_battle(self.battle_id)[0], self.library.campaign())

    def actions(self, most: int | None = None) -> list[Record]:
        """The latest in the log, oldest first."""
        return self.library.open_battle(self.battle_id)[1].latest(most=most)

    def play(self, move: Callable[[Fight], Played]) -> Record:
        """Gives the action as it is logged."""
        with self.library.transaction():
            battle, log = self.library.open_battle(self.battle_id)
            played, revision = move(Fight(battle, self.library.campaign())), battle["revision"] + 1
            action: Record = clean(
                schema_of("battle").at(("log", 0)), played.action | {"revision": revision, "actor": self._actor}
            )
            log.add(action)
            self.library.save_battle(clean_record(played.battle | {"revision": revision}, battle["name"]), log)
        return action

    def undo(self, seen: int | None = None) -> Record:
        """Gives the action. `seen` is the revision that the user last saw."""
        with self.library.transaction():
            battle, log = self.library.open_battle(self.battle_id)
            action = _last(log.latest("log", 1), "undo", battle, seen)
            earlier, taken = undone(battle, action)
            log.undo(taken, battle["revision"] + 1, self._actor)
            self.library.save_battle(earlier | {"revision": battle["revision"] + 1}, log)
        return action

    def redo(self, seen: int | None = None) -> Record:
        with self.library.transaction():
            battle, log = self.library.open_battle(self.battle_id)
            taken = _last(log.latest("undone", 1), "redo", battle, seen)
            action: Record = taken["action"]
            log.redo(action, battle["revision"] + 1, self._actor)
            self.library.save_battle(redone(battle, taken) | {"revision": battle["revision"] + 1}, log)
        return action


def _last(entries: list[Record], verb: str, battle: Record, seen: int | None) -> Record:
    if seen not in (None, battle["revision"]):
        raise Refusal("The battle was just changed outside this window. Look at the log, and then try again.")
    if not entries:
        raise Refusal(f"There is nothing to {verb}.")
    return entries[-1]


def referee_for(own_dice: Sequence[int], roll_rest: bool = False, seed: int | None = None) -> Referee:
    generator = random.Random(seed)
    return Referee(own_dice, (lambda sides: generator.randint(1, sides)) if roll_rest or not own_dice else None)

"""Battles in the library. Every action is saved at once, under the lock."""

import random
from collections.abc import Callable, Sequence

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.library.choosing import Chosen
from sheets.library.library import Library
from sheets.library.records import clean_record
from sheets.play.deploying import deployed
from sheets.play.fight import Fight
from sheets.play.undoing import redone, undone
from sheets.rules.referee import Referee


def start_battle(library: Library, name: str, chosen: Sequence[Chosen], **conditions: object) -> Record:
    """A battle of capital ships and fighters alone is in space, unless the conditions say so."""
    battle = deployed(clean_record({"kind": "battle", "name": name}), chosen)
    kinds = {design[0]["kind"] for design in battle["designs"]}
    in_space = {"gravity": 0, "air": 0} if kinds - {"fighter"} == {"capital_ship"} else {}
    battle = clean_record(battle | in_space | {key: value for key, value in conditions.items() if value is not None})
    with library.transaction():
        if library.named(battle["name"], ["battle"]):
            raise Refusal(f"There is already a battle called {battle['name']}. Pick another name, or delete that one.")
        return library.add(battle)


def play(library: Library, battle_id: str, move: Callable[[Fight], Record]) -> Record:
    return library.update(battle_id, lambda battle: move(Fight(battle, library.campaign())), keep_version=False)


def undo(library: Library, battle_id: str, seen: Record | None = None) -> str:
    """Gives the title of what was undone. `seen` is the battle as the user last saw it."""
    return str(_travel(library, battle_id, undone, seen)["undone"][-1]["action"]["title"])


def redo(library: Library, battle_id: str, seen: Record | None = None) -> str:
    return str(_travel(library, battle_id, redone, seen)["log"][-1]["title"])


def _travel(library: Library, battle_id: str, step: Callable[[Record], Record], seen: Record | None) -> Record:
    def change(battle: Record) -> Record:
        if seen and any(seen[name] != battle[name] for name in ("units", "log", "undone")):
            raise Refusal("The battle was just changed outside this window. Look at the log, and then try again.")
        return step(battle)

    return library.update(battle_id, change, keep_version=False)


def referee_for(own_dice: Sequence[int], roll_rest: bool = False, seed: int | None = None) -> Referee:
    generator = random.Random(seed)
    return Referee(own_dice, (lambda sides: generator.randint(1, sides)) if roll_rest or not own_dice else None)

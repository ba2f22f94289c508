"""Play in the library: at a battle, or on one record's own sheet. Every action is saved at once, under the lock."""

import random
from collections.abc import Callable, Sequence
from itertools import count

from sheets.core.clean_values import clean, new_record
from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.core.schemas import schema_of
from sheets.engine.chosen import Chosen
from sheets.engine.referee import Referee
from sheets.library.history.battle_log import BattleLog
from sheets.library.history.changes import Change
from sheets.library.library import Library
from sheets.library.records import clean_record
from sheets.library.sharing.linked_people import companions_of
from sheets.library.stores import PlayStore
from sheets.play.deployment import deployed
from sheets.play.fight import Fight, Played
from sheets.play.holders import holders_around_a_sheet
from sheets.play.undo import logged_differences, redone, undone
from sheets.systems.battle.posts import seat_crews
from sheets.systems.battle.units import alone, as_unit
from sheets.systems.battle.upkeep import usual_surroundings
from sheets.systems.kinds import KINDS, PEOPLE


class DoneElsewhere(Refusal):
    def __init__(self) -> None:
        super().__init__("Something was just done outside this window. Look at the log, and then try again.")


def start_battle(library: Library, name: str, chosen: Sequence[Chosen], **surroundings: object) -> Record:
    fight = Fight(deployed(clean_record({"kind": "battle", "name": name}), chosen), library.campaign())
    seat_crews(fight.battle, fight.units, fight.units)
    battle = fight.logged(()).battle
    usual = usual_surroundings(KINDS[design[0]["kind"]] for design in battle["designs"])
    plans = (each.record["secret_notes"] for each in chosen if KINDS[each.record["kind"]].is_a_whole_battle)
    battle |= {"secret_notes": next(filter(None, plans), "")}
    battle = clean_record(battle | usual | {key: value for key, value in surroundings.items() if value is not None})
    with library.transaction():
        _check_name_is_free(library, battle["name"])
        return library.add(battle)


def rename_battle(library: Library, battle_id: str, name: str) -> Record:
    with library.transaction():
        battle = library.require(battle_id)
        renamed = clean_record(battle | {"name": name})
        if renamed["name"].casefold() != battle["name"].casefold():
            _check_name_is_free(library, renamed["name"])
        return library.save(renamed)


def _check_name_is_free(library: Library, name: str) -> None:
    if library.named(name, ["battle"]):
        raise Refusal(f"There is already a battle called {name}. Pick another name, or delete that one.")


def free_battle_name(library: Library) -> str:
    names = (f"Battle {number}" for number in count(1))
    return next(each for each in names if not library.named(each, ["battle"]))


class PlayTable:
    """One person's seat at a battle. The log names that person as the actor of each move."""

    IS_BATTLE = True

    def __init__(self, library: PlayStore, record_id: str, actor: str) -> None:
        self.library, self.record_id, self.actor = library, record_id, actor

    def _open(self) -> tuple[Fight, BattleLog]:
        battle, log = self.library.open_battle(self.record_id)
        return Fight(battle, self.library.campaign()), log

    def _store(self, battle: Record, log: BattleLog) -> None:
        """The designs are most of a battle, and were clean when they were deployed. Saving checks them too."""
        cleaned = clean(schema_of("battle"), battle | {"designs": []}, battle["name"])
        log.note_the_time()
        self.library.save_battle(cleaned | {"designs": battle["designs"]}, log)

    def _save(self, played: Played, log: BattleLog) -> None:
        self._store(played.battle | {"revision": played.battle["revision"] + 1}, log)

    def fight(self) -> Fight:
        return self._open()[0]

    def actions(self, most: int | None = None) -> list[Record]:
        """The latest in the log, oldest first."""
        return self._open()[1].latest(most=most)

    def next_to_redo(self) -> list[Record]:
        return [each["action"] for each in self._open()[1].latest("undone", 1)]

    def play(self, move: Callable[[Fight], Played]) -> Record:
        """Gives the action as it is logged."""
        with self.library.transaction():
            fight, log = self._open()
            fight.check_is_open()
            played = move(fight)
            with self.library.recording(Change(self.actor, is_play=True)) as change:
                for record in played.records:
                    self.library.save_played(clean_record(record, record["name"]))
                for record in played.holders:
                    self.library.holders().save_played(clean_record(record, record["name"]))
            about = {"revision": fight.battle["revision"] + 1, "actor": self.actor}
            differences = logged_differences(change, fight.battle, played.battle)
            action = _as_logged(played.action | about | {"differences": differences})
            log.add(action)
            self._save(played, log)
        return action

    def undo(self, seen: int | None = None) -> Record:
        """Gives the action. `seen` is the revision that the user last saw."""
        with self.library.transaction():
            fight, log = self._open()
            action = _as_logged(_last(log.latest("log", 1), "undo", fight, seen))
            played = undone(self.library, fight, action)
            log.undo(played.action, fight.battle["revision"] + 1, self.actor)
            self._save(played, log)
        return action

    def redo(self, seen: int | None = None) -> Record:
        with self.library.transaction():
            fight, log = self._open()
            taken = clean(schema_of("battle").at(("undone", 0)), _last(log.latest("undone", 1), "redo", fight, seen))
            played = redone(self.library, fight, taken)
            log.redo(played.action, fight.battle["revision"] + 1, self.actor)
            self._save(played, log)
        return played.action


class OwnTable(PlayTable):
    """Play on one record's sheet, outside any battle."""

    IS_BATTLE = False

    def _open(self) -> tuple[Fight, BattleLog]:
        record, campaign = self.library.require(self.record_id), self.library.campaign()
        kind = KINDS[record["kind"]]
        if not kind.is_played:
            raise Refusal(f"{record['name']} has no actions: {kind.plural_noun} are not played.")
        campaign.find(self.record_id)  # The campaign then notices when the record changes.
        kept, log = self.library.open_play(self.record_id)
        battle = new_record("battle", name=record["name"]) | kept | {"units": [as_unit(record)]}
        units = alone(record, campaign, lambda: self._companions(record))
        units.find_holders = lambda: holders_around_a_sheet(record, self.library.holders())
        return Fight(battle, campaign, units), log

    def _companions(self, record: Record) -> dict[str, str]:
        people = {each.id: each.name for each in self.library.individuals(PEOPLE) if each.id != self.record_id}
        campaign = self.library.campaign()
        own = {each["id"]: each["name"] for each in companions_of(record, campaign) if each["individual"]}
        return people | own | dict(KINDS[record["kind"]].rules.within_reach(record, campaign))

    def _store(self, battle: Record, log: BattleLog) -> None:
        self.library.save_play(self.record_id, battle["revision"], log)


def _as_logged(action: Record) -> Record:
    logged: Record = clean(schema_of("battle").at(("log", 0)), action)
    return logged


def _last(entries: list[Record], verb: str, fight: Fight, seen: int | None) -> Record:
    if seen not in (None, fight.battle["revision"]):
        raise DoneElsewhere
    if not entries:
        raise Refusal(f"There is nothing to {verb}.")
    return entries[-1]


def referee_for(own_dice: Sequence[int], roll_rest: bool = False, seed: int | None = None) -> Referee:
    generator = random.Random(seed)
    return Referee(own_dice, (lambda sides: generator.randint(1, sides)) if roll_rest or not own_dice else None)

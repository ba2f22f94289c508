"""What the GM may see and do, which is everything."""

from collections.abc import Callable, Container, Mapping, Sequence
from typing import Any

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.engine.action import Action
from sheets.library.library import Library
from sheets.library.stores import PlayStore
from sheets.play.battles import PlayTable
from sheets.play.fight import Fight
from sheets.play.log.entries import Told
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.headings import chase_line
from sheets.systems.battle.roster import Roster
from sheets.systems.kinds import KINDS
from sheets.web.access import battle_view
from sheets.web.access.battle_view import OrderLine
from sheets.web.access.libraries import SignedLibrary
from sheets.web.access.links import Link
from sheets.web.access.player import Player
from sheets.web.access.visitor import Visitor
from sheets.web.half_rolls import HalfRoll, key_of
from sheets.web.watcher import BattleCard, ChangedFile, Watcher


class GameMaster(Visitor):
    IS_ASKED_FOR_EACH_DIE = False
    _BATTLE_TABLE = PlayTable

    def __init__(self, link: Link, watcher: Watcher) -> None:
        self._whole = SignedLibrary(watcher.library, link.name)
        super().__init__(link, watcher, self._whole)

    def whole_library(self) -> Library:
        return self._whole

    def takes_notice(self, changed: set[ChangedFile]) -> bool:
        return True

    def words_for(self, refusal: Refusal) -> str:
        return refusal.in_words

    def may_open(self, record_id: str) -> bool:
        return True

    def record_to_print(self, record_id: str) -> Record:
        return self.library.require(record_id)

    def tabs_of(self, kind: str) -> dict[str, list[str]]:
        tabs: dict[str, list[str]] = KINDS[kind].schema.schema["x-tabs"]
        return tabs

    def battles(self) -> list[BattleCard]:
        return self._watcher.battles()

    def half_rolls(self) -> list[HalfRoll]:
        return self._watcher.waiting_rolls

    def roller_of(self, roll: HalfRoll) -> Visitor:
        for link in self._watcher.links.players:
            if key_of(link.name) == key_of(roll.player):
                return Player(link, self._watcher)
        raise Refusal(f"{roll.player} is no longer invited, so that can only be dropped.")

    def _play_library(self, table_id: str, is_battle: bool) -> PlayStore:
        return self._whole

    def fight(self, table: PlayTable) -> Fight:
        if not table.IS_BATTLE:
            return table.fight()
        return Fight(self._watcher.fight(table.record_id).battle, self._as_watched(table))

    def actions(self, fight: Fight, unit: Combatant | None) -> Sequence[Action]:
        return fight.actions(unit)

    def may_type_dice(self, action: Action) -> bool:
        return action.rolls

    def permitted(self, fight: Fight, unit_id: str | None, name: str, values: Mapping[str, Any]) -> Mapping[str, Any]:
        return values

    def own_units(self, battle: Record) -> list[str]:
        return [each["id"] for each in battle["units"]]

    def check_may_take_back(self, entry: Record) -> None:
        pass

    def units_known(self, battle_id: str) -> tuple[Roster[Combatant], Container[str]]:
        units = self._watcher.fight(battle_id).units
        return units, units

    def order(self, battle_id: str) -> list[OrderLine]:
        return battle_view.order_of(self._watcher.fight(battle_id), battle_view.in_full)

    def chase(self, battle_id: str) -> str:
        return chase_line(self._watcher.fight(battle_id).units)

    def absences(self, battle_id: str) -> list[str]:
        return list(self._watcher.fight(battle_id).absences.values())

    def _teller(self, table: PlayTable) -> Callable[[Record], Told | None]:
        return self._whole_fight(table).told

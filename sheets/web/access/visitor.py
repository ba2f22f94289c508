"""One holder of a link, and all that the link lets its holder see and do."""

import hmac
from collections.abc import Callable, Container, Mapping, Sequence
from functools import cache, partial
from typing import Any

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.engine.action import Action
from sheets.engine.campaign import Campaign
from sheets.engine.chosen import Chosen
from sheets.formats.file_format import Document, WriteRequest
from sheets.formats.known_formats import pdf_of
from sheets.library.library import Library
from sheets.library.sharing.outgoing_copies import Departure
from sheets.library.stores import PlayStore, RecordStore
from sheets.play.battles import OwnTable, PlayTable
from sheets.play.fight import Fight
from sheets.play.log.entries import Told, without_idle_turns
from sheets.play.log.knowledge import Viewer
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.roster import Roster
from sheets.systems.battle.units import is_hidden
from sheets.web.access.battle_view import OrderLine
from sheets.web.access.libraries import NotHere
from sheets.web.access.links import Link
from sheets.web.access.retold_log import RetoldLog
from sheets.web.access.seen_battle import PlayersTable, without_hidden
from sheets.web.half_rolls import HalfRoll
from sheets.web.watcher import BattleCard, ChangedFile, Watcher

OUT_OF_ORDER = "The library cannot be used just now. Tell the GM."


class Visitor:
    """It grants nothing. `GameMaster` and `Player` each say what they may see and do."""

    IS_ASKED_FOR_EACH_DIE = True
    """The visitor types dice one at a time. The GM may try them all in the preview instead."""
    _BATTLE_TABLE: type[PlayTable] = PlayersTable

    def __init__(self, link: Link, watcher: Watcher, library: RecordStore) -> None:
        self.link, self._watcher, self.library = link, watcher, library
        self._retold_log = RetoldLog()

    def whole_library(self) -> Library:
        raise NotHere

    def takes_notice(self, changed: set[ChangedFile]) -> bool:
        """Whether the visitor's screens should look again."""
        return False

    def words_for(self, refusal: Refusal) -> str:
        return OUT_OF_ORDER

    def may_open(self, record_id: str) -> bool:
        return False

    def record(self, record_id: str) -> Record:
        if not self.may_open(record_id) or self.library.kind_of(record_id) in (None, "battle"):
            raise NotHere
        return self.library.require(record_id)

    def record_to_edit(self, record_id: str) -> Record:
        if not self.library.may_change(record_id):
            raise NotHere
        return self.record(record_id)

    def record_to_print(self, record_id: str) -> Record:
        return self.record(record_id)

    def pdf(self, record_id: str) -> Document:
        """It is made from the visitor's own records. The whole library only notes that they have left."""
        chosen, whole = Chosen(self.record_to_print(record_id), self.library.campaign()), self._watcher.library
        return pdf_of(Departure(whole), WriteRequest([chosen], paper=whole.settings.paper))

    def tabs_of(self, kind: str) -> dict[str, list[str]]:
        """The fields that the visitor may see and set."""
        return {}

    def battles(self) -> list[BattleCard]:
        return []

    def has_seen_the_end_of(self, battle_id: str) -> bool:
        """Whether the battle has left the visitor's screens because it has ended."""
        return False

    def battle_on_sheet(self, record_id: str) -> BattleCard | None:
        """The battle that the record's sheet plays in. With None, it plays by itself."""
        return None

    def turn_in(self, fight: Fight) -> str:
        """The round, and a token for the turn, by which a tap names it. It tells no id, and nothing of hidden units."""
        battle = (fight if self.link.role == "gm" else without_hidden(fight)).battle
        turn, key = f"{battle['second']} {battle['turn']}", self._watcher.links.gm.secret
        return f"{battle['round']}.{hmac.new(key.encode(), turn.encode(), 'sha256').hexdigest()[:8]}"

    def half_rolls(self) -> list[HalfRoll]:
        return []

    def roller_of(self, roll: HalfRoll) -> "Visitor":
        """The player whose half roll it is."""
        raise NotHere

    def table(self, record_id: str) -> PlayTable:
        """The table of a battle, or the one at which a record is played by itself."""
        if any(each.id == record_id for each in self.battles()):
            return self._BATTLE_TABLE(self._play_library(record_id, is_battle=True), record_id, self.library.author)
        if self.has_seen_the_end_of(record_id):
            raise Refusal("That battle has ended.")
        record_id = self.record_to_edit(record_id)["id"]
        return OwnTable(self._play_library(record_id, is_battle=False), record_id, self.library.author)

    def _play_library(self, table_id: str, is_battle: bool) -> PlayStore:
        raise NotHere

    def fight(self, table: PlayTable) -> Fight:
        """The fight as the visitor may see it. Pages and dialogs are made from it, and it is never played."""
        raise NotHere

    def revision(self, table: PlayTable) -> int:
        """A page carries it, so that Undo takes back only what the visitor has seen."""
        return int((self._watcher.fight(table.record_id) if table.IS_BATTLE else table.fight()).battle["revision"])

    def _as_watched(self, table: PlayTable) -> Campaign:
        """The table's campaign, with the records that the watcher has read already."""
        return table.library.campaign().around(self._watcher.campaign.find)

    def own_units(self, battle: Record) -> list[str]:
        return []

    def unit(self, fight: Fight, unit_id: str) -> Combatant:
        if unit_id not in fight.units or unit_id not in self.own_units(fight.battle):
            raise NotHere
        return fight.units[unit_id]

    def actions(self, fight: Fight, unit: Combatant | None) -> Sequence[Action]:
        return []

    def may_type_dice(self, action: Action) -> bool:
        return False

    def permitted(self, fight: Fight, unit_id: str | None, name: str, values: Mapping[str, Any]) -> Mapping[str, Any]:
        """Called under the lock, with the whole fight. Gives the inputs to use, or refuses."""
        raise NotHere

    def viewer_of(self, fight: Fight) -> Viewer:
        """What the visitor may know of the fight, which is given with its hidden units."""
        hidden = frozenset(each["id"] for each in fight.battle["units"] if is_hidden(each))
        return Viewer(own=(), hidden=hidden)

    def check_may_take_back(self, entry: Record) -> None:
        raise NotHere

    def units_known(self, battle_id: str) -> tuple[Roster[Combatant], Container[str]]:
        """The units that the visitor can see, and the ids of those whose whole state the visitor may know."""
        raise NotHere

    def order(self, battle_id: str) -> list[OrderLine]:
        return []

    def chase(self, battle_id: str) -> str:
        return ""

    def absences(self, battle_id: str) -> list[str]:
        return []

    def log(self, table: PlayTable, most: int) -> list[Told]:
        """It reads further back while too few of the entries are the visitor's to see."""
        for count in (most, 8 * most, 64 * most):
            entries = self._watcher.actions(table.record_id, count) if table.IS_BATTLE else table.actions(count)
            if len(found := without_idle_turns(self.told(table, entries))) >= most or len(entries) < count:
                break
        return found[:most]

    def told(self, table: PlayTable, entries: Sequence[Record]) -> list[Told]:
        """The entries as the visitor may know them, newest first."""
        if not entries:
            return []
        return [told for told in map(self._teller(table), reversed(entries)) if told]

    def _teller(self, table: PlayTable) -> Callable[[Record], Told | None]:
        """Gives as much of a log entry as the visitor may know."""
        fight = self._whole_fight(table)
        return partial(self._retold_log.told_to, self.viewer_of(fight), name_of=cache(fight.name_of))

    def _whole_fight(self, table: PlayTable) -> Fight:
        return self._watcher.fight(table.record_id) if table.IS_BATTLE else table.fight()

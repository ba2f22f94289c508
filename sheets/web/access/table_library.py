"""The library as a player has it while playing at one table."""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager

from sheets.core.paths import Record
from sheets.engine.campaign import Campaign
from sheets.library.history.battle_log import BattleLog
from sheets.library.history.changes import Change
from sheets.library.library import Library
from sheets.library.storage.index import Summary
from sheets.library.stores import HolderStore, Store
from sheets.systems.kinds import CATALOG
from sheets.web.access.libraries import NotHere, PlayerLibrary, SignedLibrary


class TableLibrary:
    """A `PlayStore` for the one table that a player has been let to: a battle, or that of an own record."""

    def __init__(self, whole: Library, reached: PlayerLibrary, table_id: str, is_battle: bool) -> None:
        self._whole, self._reached, self._table_id = SignedLibrary(whole, reached.author), reached, table_id
        self._is_battle = is_battle
        self._records: Store = self._whole if is_battle else reached
        """An attack is resolved against the enemy's real figures, and wounds the enemy's record."""

    def campaign(self) -> Campaign:
        """Even in a battle, the player picks only from what the link reaches."""
        if not self._is_battle:
            return self._reached.campaign()
        whole = self._whole
        return Campaign(CATALOG, whole.get, whole.house_rules, self._reached.list_ids, whole.sheet_memory)

    def individuals(self, kinds: Iterable[str]) -> list[Summary]:
        return self._reached.individuals(kinds)

    def get(self, record_id: str) -> Record | None:
        return self._reached.get(record_id)

    def require(self, record_id: str) -> Record:
        return self._reached.require(record_id)

    def last_deleted(self, record_id: str) -> Record | None:
        """The bin is the GM's."""
        raise NotHere

    def transaction(self) -> AbstractContextManager[None]:
        return self._records.transaction()

    def recording(self, change: Change) -> AbstractContextManager[Change]:
        return self._records.recording(change)

    def save_played(self, record: Record) -> None:
        self._records.save_played(record)

    def reverse(self, change: Change) -> Change:
        """The player's own dealings with a party go back on both sides."""
        reach, changed = self._reached.reach, {each.record["id"] for each in change.differences}
        if changed.isdisjoint(reach.parties) or not changed <= reach.own | reach.parties:
            return self._records.reverse(change)
        reversal = self._whole.reverse(change)
        self._reached.forget_reach()
        return reversal

    def holders(self) -> HolderStore:
        return _Fellowship(self._whole, self._reached)

    def open_battle(self, battle_id: str) -> tuple[Record, BattleLog]:
        self._check_table(battle_id)
        return self._whole.open_battle(battle_id)

    def save_battle(self, battle: Record, log: BattleLog) -> None:
        self._check_table(battle["id"])
        self._whole.save_battle(battle, log)

    def open_play(self, record_id: str) -> tuple[Record, BattleLog]:
        self._check_table(record_id)
        return self._whole.open_play(record_id)

    def save_play(self, record_id: str, revision: int, log: BattleLog) -> None:
        self._check_table(record_id)
        self._whole.save_play(record_id, revision, log)

    def _check_table(self, table_id: str) -> None:
        if table_id != self._table_id:
            raise NotHere


class _Fellowship:
    """Those with whom things may change hands: the player's own records, their parties and those parties' members.

    It reads and saves whole records, so only the actions that move things use it, and no page does.
    """

    def __init__(self, whole: Library, reached: PlayerLibrary) -> None:
        self._whole, self._reached = whole, reached
        self._granted = reached.reach.own | reached.reach.parties | reached.reach.fellows

    def campaign(self) -> Campaign:
        def list_ids(kinds: Sequence[str]) -> list[str]:
            return [each for each in self._whole.list_ids(kinds) if each in self._granted]

        return Campaign(CATALOG, self._whole.get, self._whole.house_rules, list_ids, self._whole.sheet_memory)

    def individuals(self, kinds: Iterable[str]) -> list[Summary]:
        return [each for each in self._whole.individuals(kinds) if each.id in self._granted]

    def save_played(self, record: Record) -> None:
        if record["id"] not in self._granted:
            raise NotHere
        self._whole.save_played(record)
        self._reached.forget_reach()

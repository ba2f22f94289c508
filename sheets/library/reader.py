"""The half of the library that only reads."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from tinydb import where

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.core.words import quoted
from sheets.engine.campaign import Campaign
from sheets.engine.sheet_memory import SheetMemory
from sheets.library.history.battle_log import PLACE, BattleLog
from sheets.library.history.bin import Bin
from sheets.library.history.changes import Change
from sheets.library.history.kept_versions import KeptVersion
from sheets.library.history.versions import History
from sheets.library.listings import Listings
from sheets.library.records import file_key, with_clean_designs
from sheets.library.sharing.exchanges import Exchanges
from sheets.library.storage.disk import Disk
from sheets.library.storage.index import Index, twin_fault
from sheets.library.storage.index_cache import cache_folder_of
from sheets.library.storage.record_files import RecordFiles
from sheets.library.storage.stamps import FileStamp, stamps_in, stamps_under
from sheets.library.storage.tables import Database
from sheets.systems.kinds import CATALOG, KINDS

OWN_PLAY = ".local/play"

_WAY_OUT = (
    "The file is left as it is. Once it is moved out of the library, a backup or `sheets history` can replace it."
)


class LibraryReader(Listings):
    """Code that works out what to store takes this, and `Library` stores the result."""

    sheet_memory = SheetMemory()
    """Libraries can share the memory, since it gives a sheet only if all that went into that sheet is the same."""

    def __init__(self, folder: Path) -> None:
        if folder.exists() and not folder.is_dir():
            raise Refusal(f"The library {folder} is a file. Give a folder.")
        self.folder = folder
        self._disk = Disk(folder)
        self._db = Database(self._disk)
        self._files = RecordFiles(self._disk, self._db)
        self.index = Index(self._files, cache_folder_of(folder))
        self.history = History(self._disk, self._db)
        self.bin = Bin(self._db)
        self.exchanges = Exchanges(self._db)

    def kind_of(self, record_id: str) -> str | None:
        return self._files.kind_of(file_key(record_id))

    def get(self, record_id: str) -> Record | None:
        """Refuses if the file is damaged."""
        kind = self.kind_of(record_id)
        try:
            return None if kind is None else self._read(kind, file_key(record_id))
        except Refusal as refusal:
            raise Refusal(f"{refusal}\n{_WAY_OUT}") from None

    def require(self, record_id: str) -> Record:
        record = self.get(record_id)
        if record is None:
            raise Refusal(f"{quoted(record_id)} is no longer in the library.")
        return record

    def records(self, kinds: Iterable[str] = KINDS, on_fault: Callable[[str], None] | None = None) -> Iterator[Record]:
        """Every record that opens."""
        seen = set()
        for kind in kinds:
            for key in self._db[kind].folder:
                try:
                    record = self._read(kind, key)
                    if key in seen:
                        raise Refusal(twin_fault(self._files.place(kind, key)))
                    seen.add(key)
                    yield record
                except Refusal as refusal:
                    if on_fault:
                        on_fault(str(refusal))

    def documents(self, kind: str) -> Iterator[Record]:
        """The files of a kind as they are written, which is quick. Some may not be valid."""
        for key in self._db[kind].folder:
            with suppress(Refusal):
                yield self._files.document(kind, key)

    def house_rules(self) -> Record | None:
        """Refuses if the house rules are damaged, so that nobody takes them for absent."""
        faults: list[str] = []
        found = next(self.records(["house_rules"], faults.append), None)
        if faults and not found:
            raise Refusal(faults[0])
        return found

    def campaign(self) -> Campaign:
        return Campaign(CATALOG, self.get, self.house_rules, self.list_ids, self.sheet_memory)

    @property
    def is_empty(self) -> bool:
        return not any(self._db[kind].folder for kind in KINDS)

    def may_change(self, record_id: str) -> bool:
        """The GM may change any record. A player's library grants less."""
        return True

    def has_used(self, record_id: str) -> bool:
        return any(record_id in each for each in (self, self.bin, self.history, self.exchanges))

    def linked_ids(self) -> set[str]:
        """Every id that a record or a battle's unit links to, whether or not the library has that record."""
        kinds = [name for name, kind in KINDS.items() if kind.schema.referred_kinds or name == "battle"]
        self.index.refresh(kinds)
        found = self.index.search(where("kind").one_of(kinds))
        return {used for each in found for used in (*each["references"], *each["units"])}

    def last_deleted(self, record_id: str) -> Record | None:
        return self.bin.last(record_id)

    def versions_of(self, record_id: str) -> list[KeptVersion]:
        """The record's earlier versions, newest first."""
        return self.history.of(record_id)

    def stands_as_left(self, change: Change) -> bool:
        """Whether nothing has touched the change's records since it was made."""
        with suppress(Refusal):
            return all(self.get(each.record["id"]) == each.after for each in change.differences)
        return False

    def fingerprint(self) -> int:
        """The number changes whenever a record's file does."""
        return hash(tuple(frozenset(stamps_in(self.folder / kind).items()) for kind in KINDS))

    def stamps(self) -> dict[tuple[str, str], FileStamp]:
        """The file stamps, by kind and file key. Those under "play" are of each record's own log."""
        stamps: dict[tuple[str, str], FileStamp] = {
            (kind, key): stamp for kind in KINDS for key, stamp in stamps_in(self._db[kind].folder.path).items()
        }
        own_play = stamps_under(self._db[OWN_PLAY].folder.path, f"{PLACE}.json")
        return stamps | {("play", key): stamp for key, stamp in own_play.items()}

    def open_battle(self, battle_id: str) -> tuple[Record, BattleLog]:
        """The battle with no log in it, and its log. Unlike `get`, this is quick however long the log is."""
        if self.kind_of(battle_id) != "battle":
            raise Refusal(f"{quoted(battle_id)} is no longer in the library.")
        battle, text = self.index.read("battle", file_key(battle_id))
        log = self._log_of(battle_id, _log_place_in(text))
        if battle["log"] or battle["undone"]:  # Format 1 kept the log in the battle's own file.
            log.take_fields(battle)
        return battle | {"log": [], "undone": []}, log

    def open_play(self, record_id: str) -> tuple[Record, BattleLog]:
        """The revision and log of a record's play outside any battle. They stay on this computer."""
        table, document = self._db[f"{OWN_PLAY}/{file_key(record_id)}"], {}
        with suppress(Refusal):
            document = table.fetch(PLACE) or {}
        revision = document.get("revision")
        return {"revision": revision if isinstance(revision, int) else 0}, BattleLog(table, document.get(PLACE))

    def _log_of(self, battle_id: str, document: Record | None = None) -> BattleLog:
        document = document or self._db["battle"].fetch(file_key(battle_id)) or {}
        return BattleLog(self._db[f".log/{file_key(battle_id)}"], document.get(PLACE))

    def _read(self, kind: str, key: str) -> Record:
        record, text = self.index.read(kind, key)
        if kind != "battle" or record["log"] or record["undone"]:
            return record
        whole = record | self._log_of(record["id"], _log_place_in(text)).as_fields()
        # A log's files are never rewritten, so the designs of undone arrivals may be of an earlier format.
        has_undone_arrivals = any(each.get("designs") for each in whole["undone"])
        return with_clean_designs(whole, record["name"], is_validated=True) if has_undone_arrivals else whole


@lru_cache(maxsize=4)
def _log_place_in(battle_text: str) -> Record:
    """This is cached, since each tap opens its battle more than once and the whole file must be parsed."""
    return {PLACE: json.loads(battle_text).get(PLACE)}

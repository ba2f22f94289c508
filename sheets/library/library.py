"""The user's records: one folder a kind, one file a record."""

import json
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path

from platformdirs import user_data_path
from tinydb import where

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.core.words import listed, quoted
from sheets.engine.campaign import Campaign
from sheets.engine.sheet_memory import SheetMemory
from sheets.engine.state import is_edited
from sheets.library.ancestry import ancestry_of, digest, with_new_origin
from sheets.library.clip_sizes import refitted_holders
from sheets.library.history.battle_log import PLACE, BattleLog
from sheets.library.history.bin import Bin
from sheets.library.history.changes import Change, Difference, Recorder
from sheets.library.history.edits import edits_since
from sheets.library.history.kept import KeptVersion
from sheets.library.history.versions import History, restorable
from sheets.library.listings import Listings
from sheets.library.party_members import members_made_individual
from sheets.library.records import NewIds, clean_record, file_key, for_file, identified
from sheets.library.settings import Settings
from sheets.library.sharing.exchanges import Exchanges
from sheets.library.storage.disk import Disk
from sheets.library.storage.index import Index, Summary, twin_fault
from sheets.library.storage.index_cache import cache_folder_of
from sheets.library.storage.local_notes import LocalNotes
from sheets.library.storage.migration import LIST_HEADINGS, Migration
from sheets.library.storage.record_files import RecordFiles
from sheets.library.storage.stamps import Stamp, stamps_in, stamps_under
from sheets.library.storage.tables import Database
from sheets.systems.kinds import CATALOG, KINDS

_OWN_PLAY = ".local/play"
_WAY_OUT = (
    "The file is left as it is. Once it is moved out of the library, a backup or `sheets history` can replace it."
)


def default_folder() -> Path:
    return user_data_path("sheets", appauthor=False)


class Library(Listings):
    author = ""
    """The history names her as the one who made each change."""
    sheet_memory = SheetMemory()
    """Libraries can share it, since it gives a sheet only if all that went into it is the same."""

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
        self._recorder = Recorder()
        self.exchanges = Exchanges(self._db)
        self.local_notes = LocalNotes(self._disk, self._db)
        self.settings = Settings(folder)
        self._migration = Migration(self._disk, self._db, self.records)
        self._saves = 0
        if self._migration.has_work:
            with suppress(Refusal, OSError):  # It still opens as it is. A save tries again, and says what is wrong.
                self._migration.run()

    @property
    def migration_notice(self) -> str:
        return self._migration.notice

    def take_unread_notice(self) -> str:
        """For the app, which tells of a migration once even if a script has caused it."""
        told = []
        for path, heading in LIST_HEADINGS.items():
            setting = path.stem.replace("-", "_")
            if (self.folder / path).is_file() and not self.settings.get(setting, ""):
                self.settings.remember(setting, "read")
                told += [heading, (self.folder / path).read_text("utf-8")]
        return "\n".join([*self.migration_notice.splitlines()[:1], *told]) if told else self.migration_notice

    @property
    def has_saved(self) -> bool:
        """Whether a change has been made through this object."""
        return self._saves > 0

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Every change made inside is written, or none."""
        if not self._disk.in_transaction and self._migration.has_work:
            self._migration.run()
        commits = self._disk.commits
        with self.index.kept_together(), self._disk.transaction():
            yield
        self._saves += self._disk.commits != commits

    @contextmanager
    def recording(self, change: Change) -> Iterator[Change]:
        """A transaction. Whatever is saved or deleted inside is added to the change, as it is stored.

        If the change resizes a clip, carrying the rounds over becomes part of it. So does making a party's new
        members one of a kind.
        """
        with self.transaction():
            outer, self._recorder.change = self._recorder.change, change
            try:
                yield change
                for member in members_made_individual(self, change):
                    self.save(member)
                for holder in refitted_holders(self, change):
                    self.save(holder)
            finally:
                self._recorder.change = outer

    def origins_of(self, record: Record) -> list[str]:
        """A record that was migrated, or dropped in by hand, has none of its own. The library's seal then gives it one.

        Were that written into each record, clones that had drifted apart would conflict in every file.
        """
        own = ancestry_of(record).origin
        return [own] if own else [digest([seal, record["kind"], record["id"]]) for seal in self._migration.seals()]

    def fingerprint(self) -> int:
        """Changes whenever a record's file does."""
        return hash(tuple(frozenset(stamps_in(self.folder / kind).items()) for kind in KINDS))

    def stamps(self) -> dict[tuple[str, str], Stamp]:
        """By kind and file key. One changes whenever its record does, or, under "play", that record's own log."""
        stamps: dict[tuple[str, str], Stamp] = {
            (kind, key): stamp for kind in KINDS for key, stamp in stamps_in(self._db[kind].folder.path).items()
        }
        own_play = stamps_under(self._db[_OWN_PLAY].folder.path, f"{PLACE}.json")
        return stamps | {("play", key): stamp for key, stamp in own_play.items()}

    def may_change(self, record_id: str) -> bool:
        """A player at the table may use some records that she may not change."""
        return True

    @property
    def is_empty(self) -> bool:
        return not any(self._db[kind].folder for kind in KINDS)

    def has_used(self, record_id: str) -> bool:
        return any(record_id in each for each in (self, self.bin, self.history, self.exchanges))

    def linked_ids(self) -> set[str]:
        """Every id that a record or a battle's unit links to, whether or not the library has that record."""
        self.index.refresh(kinds := [name for name, kind in KINDS.items() if kind.schema.referred_kinds])
        linked = {used for each in self.index.search(where("kind").one_of(kinds)) for used in each["references"]}
        for key in self._db["battle"].folder:
            with suppress(Refusal):
                units = self.index.read("battle", key)[0]["units"]
                linked.update(unit["individual"] for unit in units)
                linked.update(unit["craft"]["fleet"] for unit in units if "craft" in unit)
        return linked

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

    def house_rules(self) -> Record | None:
        """Refuses if they are damaged, so that nobody takes them for absent."""
        faults: list[str] = []
        found = next(self.records(["house_rules"], faults.append), None)
        if faults and not found:
            raise Refusal(faults[0])
        return found

    def campaign(self) -> Campaign:
        return Campaign(CATALOG, self.get, self.house_rules, self.list_ids, self.sheet_memory)

    def holders(self) -> "Library":
        """The GM may hand things to anyone."""
        return self

    def add(self, record: Record) -> Record:
        """Stores it as a record of its own, under a new id."""
        with self.transaction() if self._recorder.change else self.recording(Change(self.author)):
            return self.save(self.as_new(record))

    def as_new(self, record: Record, also_taken: Container[str] = ()) -> Record:
        """A deleted or missing record's id is not reused, or the new one would inherit its history and links."""
        linked = self.linked_ids()
        new_id = NewIds(lambda each: each in also_taken or each in linked or self.has_used(each)).take(record)
        return with_new_origin(identified(record, new_id))

    def save(self, record: Record, keep_version: bool = True) -> Record:
        """Stores a clean record under its id."""
        with self.transaction():
            old = self.get(record["id"])
            if old == record:
                return record
            if record["kind"] == "house_rules" and (rules := self.house_rules()) and rules["id"] != record["id"]:
                raise Refusal(f"A library has one set of house rules. Edit the one it has: {rules['id']}.")
            if not old:
                self._migration.run()  # Seals a library that is new.
            if old and keep_version:
                self.history.keep(old, self.author, self._recorder.change)
            if self._recorder.change:
                self._recorder.change.note(old, record)
            if old and old["kind"] != record["kind"]:
                self._db[old["kind"]].discard(file_key(old["id"]))
            if record["kind"] == "battle":
                log = self._log_of(record["id"])
                log.take_fields(record)
                if not old:
                    log.note_the_time()
                self.save_battle(record, log)
            else:
                self._write(record["kind"], file_key(record["id"]), for_file(record))
        return record

    def save_played(self, record: Record) -> None:
        """Wounds keep no version. Loot and XP keep one for each run of them, so as not to pass for an edit."""
        with self.transaction():
            old = self.get(record["id"])
            if old and is_edited(old | {"individual": True}, record | {"individual": True}):
                run = self.history.keep_for_play(old)
                if run and self._recorder.change:
                    self._recorder.change.runs[record["id"]] = run
            self.save(record, keep_version=False)

    def put_back(self, record: Record) -> None:
        """Stores a record that may have been deleted. An exact copy of it leaves the bin."""
        with self.transaction():
            self.bin.drop(record)
            self.save(record)

    def last_deleted(self, record_id: str) -> Record | None:
        return self.bin.last(record_id)

    def versions_of(self, record_id: str) -> list[KeptVersion]:
        """The earlier ones, newest first."""
        return self.history.of(record_id)

    def open_battle(self, battle_id: str) -> tuple[Record, BattleLog]:
        """The battle with no log in it, and its log. Unlike `get`, this is quick however long the log is."""
        if self.kind_of(battle_id) != "battle":
            raise Refusal(f"{quoted(battle_id)} is no longer in the library.")
        battle, text = self.index.read("battle", file_key(battle_id))
        log = self._log_of(battle_id, _log_place_in(text))
        if battle["log"] or battle["undone"]:  # Format 1 kept the log in the battle's own file.
            log.take_fields(battle)
        return battle | {"log": [], "undone": []}, log

    def save_battle(self, battle: Record, log: BattleLog) -> None:
        with self.transaction():
            log.write()
            document = for_file(battle | {"log": [], "undone": []}) | {PLACE: log.place}
            self._write("battle", file_key(battle["id"]), document)

    def open_play(self, record_id: str) -> tuple[Record, BattleLog]:
        """The revision and log of a record's play outside any battle. They are this computer's own."""
        table, document = self._db[f"{_OWN_PLAY}/{file_key(record_id)}"], {}
        with suppress(Refusal):
            document = table.fetch(PLACE) or {}
        revision = document.get("revision")
        return {"revision": revision if isinstance(revision, int) else 0}, BattleLog(table, document.get(PLACE))

    def save_play(self, record_id: str, revision: int, log: BattleLog) -> None:
        with self.transaction():
            self._disk.keep_out_of_git((self.folder / _OWN_PLAY).parent)
            log.write()
            self._db[f"{_OWN_PLAY}/{file_key(record_id)}"].put(PLACE, {"revision": revision, PLACE: log.place})

    def _log_of(self, battle_id: str, document: Record | None = None) -> BattleLog:
        document = document or self._db["battle"].fetch(file_key(battle_id)) or {}
        return BattleLog(self._db[f".log/{file_key(battle_id)}"], document.get(PLACE))

    def update(self, record_id: str, change: Callable[[Record], Record], keep_version: bool = True) -> Record:
        """Applies a change to the record as it is on disk now, so that no other writer's edit is lost."""
        with self.transaction():
            old = self.require(record_id)
            return self.save(clean_record(change(old), old["name"]), keep_version)

    def delete(self, record_id: str) -> None:
        """Moves the record to the bin."""
        with self.transaction():
            record = self.require(record_id)
            self.bin.add(record)
            if self.author and record["kind"] != "battle":  # So that the history tells who did it.
                self.history.keep(record, self.author)
            if record["kind"] == "battle":
                from sheets.library.ended_fights import recovered_from  # It loads the code of play.

                for individual in list(recovered_from(record, self.campaign())):
                    self.save_played(individual)
            self.remove(record)

    def remove(self, record: Record) -> None:
        """Unlike `delete`, this keeps no copy, so its id is free again."""
        with self.transaction():
            if self._recorder.change:
                self._recorder.change.note(record, None)
            if record["kind"] == "battle":
                self._log_of(record["id"]).erase()
            self._db[record["kind"]].discard(file_key(record["id"]))

    def reverse(self, change: Change) -> Change:
        from sheets.library.history.reversal import reverse_change  # It loads the code of play.

        return reverse_change(self, change)

    def stands_as_left(self, change: Change) -> bool:
        """Whether nothing has touched its records since."""
        with suppress(Refusal):
            return all(self.get(each.record["id"]) == each.after for each in change.differences)
        return False

    def restore(self, bin_key: str) -> Record:
        """Brings a record back from the bin, under a new id if its own has been taken."""
        with self.transaction():
            record = self.bin.take(bin_key)
            record = self.as_new(record) if record["id"] in self else record
            self.reverse(Change(differences=[Difference(record, None)]))
            return record

    def restore_version(self, version: KeptVersion) -> Record:
        """The version that it replaces is kept too. Wounds are no edit, so they stay as they are."""
        with self.transaction():
            record_id = restorable(version)["id"]
            self.reverse(edits_since(version, self.get(record_id), self.history.of(record_id)))
            return self.require(record_id)

    def documents(self, kind: str) -> Iterator[Record]:
        """The files of a kind as they are written, which is quick. Some may not be valid."""
        for key in self._db[kind].folder:
            with suppress(Refusal):
                yield self._files.document(kind, key)

    def kind_of(self, record_id: str) -> str | None:
        return self._files.kind_of(file_key(record_id))

    def _read(self, kind: str, key: str) -> Record:
        record, text = self.index.read(kind, key)
        has_log_apart = kind == "battle" and not (record["log"] or record["undone"])
        return record | self._log_of(record["id"], _log_place_in(text)).as_fields() if has_log_apart else record

    def _write(self, kind: str, key: str, document: Record) -> None:
        """Reading it back validates and indexes it, so a file that would not open is never written."""
        self._db[kind].put(key, document)
        self.index.read(kind, key)


@lru_cache(maxsize=4)
def _log_place_in(battle_text: str) -> Record:
    """Each tap opens its battle more than once, and all of the file must be parsed to find this."""
    return {PLACE: json.loads(battle_text).get(PLACE)}


def used_by(users: list[Summary]) -> str:
    return listed((user.name for user in users), most=6)

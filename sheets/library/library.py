"""The user's records: one folder a kind, one file a record."""

from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from platformdirs import user_data_path

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.engine.state import is_edited
from sheets.library.ancestry import ancestry_of, digest, with_new_origin
from sheets.library.clip_sizes import refitted_holders
from sheets.library.history.battle_log import PLACE, BattleLog
from sheets.library.history.changes import Change, Difference, Recorder
from sheets.library.history.edits import edits_since
from sheets.library.history.kept_versions import KeptVersion
from sheets.library.history.versions import restorable
from sheets.library.party_members import members_made_individual
from sheets.library.reader import OWN_PLAY, LibraryReader
from sheets.library.records import NewIds, clean_record, file_key, for_file, identified
from sheets.library.settings import Settings
from sheets.library.storage.local_notes import LocalNotes
from sheets.library.storage.migration import LIST_HEADINGS, Migration


def default_folder() -> Path:
    return user_data_path("sheets", appauthor=False)


class Library(LibraryReader):
    author = ""
    """The name that the history gives as the maker of each change."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self._recorder = Recorder()
        self.local_notes = LocalNotes(self._disk, self._db)
        self.settings = Settings(folder)
        self._migration = Migration(self._disk, self._db, self.records)
        self.has_saved = False
        """Whether a change has been made through this object."""
        if self._migration.has_work:
            with suppress(Refusal, OSError):  # It still opens as it is. A save tries again, and says what is wrong.
                self._migration.run()

    @property
    def migration_notice(self) -> str:
        return self._migration.notice

    def take_unread_notice(self) -> str:
        """The app tells of a migration once, even if a script caused the migration."""
        told = []
        for path, heading in LIST_HEADINGS.items():
            setting = path.stem.replace("-", "_")
            if (self.folder / path).is_file() and not self.settings.get(setting, ""):
                self.settings.remember(setting, "read")
                told += [heading, (self.folder / path).read_text("utf-8")]
        return "\n".join(filter(None, [self._migration.headline, *told])) if told else self.migration_notice

    @property
    def commits(self) -> int:
        """How many transactions have changed something through this object, or through a copy of it."""
        return self._disk.commits

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Every change made inside is written, or none."""
        if not self._disk.in_transaction and self._migration.has_work:
            self._migration.run()
        commits = self._disk.commits
        with self.index.kept_together(), self._disk.transaction():
            yield
        if self._disk.commits != commits:
            self.has_saved = True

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
                for member in members_made_individual(self.campaign(), change):
                    self.save(member)
                for holder in refitted_holders(self, change):
                    self.save(holder)
            finally:
                self._recorder.change = outer

    def origins_of(self, record: Record) -> list[str]:
        """A record that was migrated or dropped in by hand has no origin, so the library's seal gives it one.

        Were that written into each record, clones that had drifted apart would conflict in every file.
        """
        own = ancestry_of(record).origin
        return [own] if own else [digest([seal, record["kind"], record["id"]]) for seal in self._migration.seals()]

    def holders(self) -> "Library":
        """The GM may hand things to anyone."""
        return self

    def add(self, record: Record) -> Record:
        """Stores the record as a new one, under a new id."""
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
        """Wounds keep no version. A run of loot and XP keeps one, so that it does not pass for part of an edit."""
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

    def save_battle(self, battle: Record, log: BattleLog) -> None:
        with self.transaction():
            log.write()
            document = for_file(battle | {"log": [], "undone": []}) | {PLACE: log.place}
            self._write("battle", file_key(battle["id"]), document)

    def save_play(self, record_id: str, revision: int, log: BattleLog) -> None:
        with self.transaction():
            self._disk.keep_out_of_git((self.folder / OWN_PLAY).parent)
            log.write()
            self._db[f"{OWN_PLAY}/{file_key(record_id)}"].put(PLACE, {"revision": revision, PLACE: log.place})

    def update(self, record_id: str, edit: Callable[[Record], Record], keep_version: bool = True) -> Record:
        """Applies an edit to the record as it is on disk now, so that no other writer's edit is lost."""
        with self.transaction():
            old = self.require(record_id)
            return self.save(clean_record(edit(old), old["name"]), keep_version)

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
        """Unlike `delete`, this keeps no copy in the bin, so the record's id is free again."""
        with self.transaction():
            if self._recorder.change:
                self._recorder.change.note(record, None)
            if record["kind"] == "battle":
                self._log_of(record["id"]).erase()
            self._db[record["kind"]].discard(file_key(record["id"]))

    def reverse(self, change: Change) -> Change:
        """Reverses the change exactly and once, or refuses and says why.

        It gives the change that this made, and to reverse that in turn is to redo.
        """
        from sheets.library.history import reversal  # It loads the code of play.

        with self.recording(
            Change(self.author, is_play=change.is_play, reverses=[change.id, *change.includes])
        ) as done:
            reversal.require_that_it_stands(self, change)
            made = {each.record["id"]: each.record["name"] for each in change.differences if each.before is None}
            users = [each.id for each in self.users_of(*made)] if made and not change.is_import else []
            for difference in reversed(change.differences):
                self._take_out(change, difference, reversal.record_without(self, difference))
                if change.includes and difference.after is None:
                    # A missing record had no version to replace, and the history must still note what went back.
                    self.history.keep(difference.record, self.author, done)
            reversal.require_that_none_is_used(self, made, users)
        return done

    def _take_out(self, change: Change, difference: Difference, result: Record | None) -> None:
        """Stores the record as it is without the difference. The result is None if the change made the record."""
        if difference.after is None:
            self.bin.drop(difference.record)
        if result is None and change.is_import:
            self.remove(difference.record)
        elif result is None:
            self.delete(difference.record["id"])
        elif change.is_play:
            self.save_played(result)
        else:
            self.save(result)

    def restore(self, bin_key: str) -> Record:
        """Brings a record back from the bin, under a new id if its own has been taken."""
        with self.transaction():
            record = self.bin.take(bin_key)
            record = self.as_new(record) if record["id"] in self else record
            self.reverse(Change(differences=[Difference(record, None)]))
            return record

    def restore_version(self, version: KeptVersion) -> Record:
        """The version that this replaces is kept too. Wounds are not an edit, so they stay as they are."""
        with self.transaction():
            record_id = restorable(version)["id"]
            self.reverse(edits_since(version, self.get(record_id), self.history.of(record_id)))
            return self.require(record_id)

    def _write(self, kind: str, key: str, document: Record) -> None:
        """Reading the document back validates and indexes it, so a file that would not open is never written."""
        self._db[kind].put(key, document)
        self.index.read(kind, key)

"""Brings a library's folder up to the current format, after backing it up.

The result depends only on the records, so two clones migrate to the same bytes. The rewrite is one transaction.
Earlier versions and the bin are left as they are, and are upgraded as they are read.
"""

import os
import shutil
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from sheets.core.errors import Refusal
from sheets.core.files import write_whole
from sheets.core.paths import Record
from sheets.library.ancestry import digest
from sheets.library.history.battle_log import PLACE
from sheets.library.read_words import READ_HEADING, told_of_words_read
from sheets.library.records import FORMAT_VERSION, file_key, for_file, format_of
from sheets.library.replaced_bonuses import REPLACED_HEADING, replaced_bonuses
from sheets.library.settings import SETTINGS
from sheets.library.storage.disk import Disk, keep_out_of_git
from sheets.library.storage.tables import Database
from sheets.library.storage.taken_ids import KINDS_WITH_TAKEN_IDS, free_id
from sheets.systems.kinds import KINDS

REPLACED_BONUSES = SETTINGS.with_name("replaced-bonuses.txt")
WORDS_READ = SETTINGS.with_name("words-read.txt")
LIST_HEADINGS = {REPLACED_BONUSES: REPLACED_HEADING, WORDS_READ: READ_HEADING}
"""The lists that a migration leaves for the user, by path."""
_MOST_TOLD = 40
_ALSO_BACKED_UP = (".history", ".bin", ".log", ".exchanged", ".library", ".local")
_OLD_SETTINGS, _OLD_LOCK = ".settings", ".lock"


class Migration:
    def __init__(self, disk: Disk, db: Database, records: Callable[[], Iterable[Record]]) -> None:
        self._disk, self._db, self._records = disk, db, records
        self._seals = db[".library"]
        self._unwritten_seal = ""
        self.headline = self.notice = ""
        """Once records have been rewritten, the notice tells the user: the headline, and then the lists."""

    @property
    def is_done(self) -> bool:
        """A clone that is merged in may bring a seal of an earlier format, and records to go with it."""
        seals = list(self._seals.folder)
        return bool(seals) and all(self._format_of_seal(each) >= FORMAT_VERSION for each in seals)

    def _format_of_seal(self, seal: str) -> int:
        try:
            return format_of(self._seals.fetch(seal) or {})
        except Refusal:  # Migrating writes it again.
            return 0

    @property
    def has_work(self) -> bool:
        return not self.is_done and any(self._db[kind].folder for kind in KINDS)

    def seals(self) -> list[str]:
        """What sets this library apart from others. Clones that had drifted apart bring one each when they merge."""
        if written := list(self._seals.folder):
            return written
        self._unwritten_seal = self._unwritten_seal or digest(list(self._records()))
        return [self._unwritten_seal]

    def run(self) -> None:
        with self._disk.transaction():
            if self.is_done:
                return
            self._move_from_taken_ids()
            records = list(self._records())
            seals = list(self._seals.folder) or [digest(records) if records else os.urandom(12).hex()]
            formats = {each["id"]: format_of(self._stored(each)) for each in records}
            old = [each for each in records if formats[each["id"]] < FORMAT_VERSION]
            backup = self._disk.root / ".backups" / f"format-{min(formats.values(), default=0)}-{seals[0][:8]}"
            if old:
                _back_up(self._disk.root, backup)
            oldest = (each for each in old if formats[each["id"]] == 1)
            replaced = [line for record in oldest for line in replaced_bonuses(self._stored(record), record)]
            read = [line for each in old for line in told_of_words_read(KINDS[each["kind"]], self._stored(each))]
            lists = {REPLACED_BONUSES: replaced, WORDS_READ: read}
            for path, lines in lists.items():
                if lines:
                    keep_out_of_git((self._disk.root / path).parent)
                    self._disk.write(self._disk.root / path, "".join(f"{line}\n" for line in lines).encode())
            for record in old:
                self._db[record["kind"]].put(file_key(record["id"]), self._rewritten(record))
            self._move_local_files()
            for seal in seals:
                self._seals.put(seal, {"format": FORMAT_VERSION})
        if old:
            self.headline = f"The library is now in format {FORMAT_VERSION}. A copy of it as it was is in {backup}."
            self.notice = self.headline
            for path, lines in lists.items():
                if lines:
                    more = [f"All {len(lines):,} are in {self._disk.root / path}."] if len(lines) > _MOST_TOLD else []
                    self.notice = "\n".join([self.notice, LIST_HEADINGS[path], *lines[:_MOST_TOLD], *more])

    def _move_from_taken_ids(self) -> None:
        """A record whose id is now built in gets a new id when it is read, so its files must move to match."""
        for kind in KINDS_WITH_TAKEN_IDS:
            folder = self._db[kind].folder
            for key in list(folder):
                with suppress(Refusal):  # A broken file is left alone, and is named when it is read.
                    old_id = folder[key].get("id", key)
                    new_id = free_id(kind, old_id)
                    if format_of(folder[key]) == 2 and new_id != old_id and file_key(old_id) == key:
                        self._move_files(kind, key, file_key(new_id))

    def _move_files(self, kind: str, key: str, new_key: str) -> None:
        root, folder = self._disk.root, self._db[kind].folder
        if new_key in folder:
            return
        moves = {folder.file(key): folder.file(new_key)}
        for name in (".history", ".exchanged"):
            moves |= {file: root / name / new_key / file.name for file in (root / name / key).glob("*.json*")}
        for old, new in moves.items():
            self._disk.write(new, self._disk.read(old))
            self._disk.write(old, None)

    def _stored(self, record: Record) -> Record:
        return self._db[record["kind"]].fetch(file_key(record["id"])) or {}

    def _rewritten(self, record: Record) -> Record:
        """A battle whose log is in files of its own leaves it there."""
        stored = self._stored(record)
        if PLACE in stored and not (stored.get("log") or stored.get("undone")):
            return for_file(record | {"log": [], "undone": []}) | {PLACE: stored[PLACE]}
        return for_file(record)

    def _move_local_files(self) -> None:
        """The old settings and lock files made git clones of a library conflict."""
        root = self._disk.root
        with suppress(Refusal):
            if (settings := self._disk.read(root / _OLD_SETTINGS)) is not None:
                keep_out_of_git((root / SETTINGS).parent)
                self._disk.write(root / SETTINGS, settings)
        for name in (_OLD_SETTINGS, _OLD_LOCK):
            if (root / name).is_file():
                self._disk.write(root / name, None)


def _back_up(root: Path, backup: Path) -> None:
    """The copy gets its name only when it is whole."""
    if backup.exists():
        return
    keep_out_of_git(backup.parent)
    unfinished = backup.with_name("unfinished")
    shutil.rmtree(unfinished, ignore_errors=True)
    try:
        files = [file for name in (*KINDS, *_ALSO_BACKED_UP) for file in (root / name).rglob("*")]
        for file in filter(Path.is_file, [*files, root / _OLD_SETTINGS]):
            copy, status = unfinished / file.relative_to(root), file.stat()
            write_whole(copy, file.read_bytes())
            os.utime(copy, ns=(status.st_atime_ns, status.st_mtime_ns))  # Format 1 dates its versions by their files.
        unfinished.rename(backup)
    finally:
        shutil.rmtree(unfinished, ignore_errors=True)

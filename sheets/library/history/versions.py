"""Earlier versions of records: every one for 30 days, and the first of each week after that.

A file holds a run of versions, one to a line: the first whole, and each later one as its changes. A copy of the
library writes only to files with its own mark, so two copies that are synced or merged never touch the same file.
"""

import hashlib
import json
import os
import platform
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.library.history.changes import Change
from sheets.library.history.deltas import after_steps, steps_between
from sheets.library.history.kept_versions import KeptVersion, kept_in
from sheets.library.records import clean_record, file_key
from sheets.library.storage.disk import Disk
from sheets.library.storage.tables import Database

IN_PLAY = "play"
"""This stands in place of an author, for changes to loot, XP and ammunition."""
DAYS_KEPT_WHOLE = 30
_VERSIONS_A_FILE = 200
_BYTES_A_FILE = 2**21
_RUN_NAME = re.compile(r"([0-9]{1,9})\.([0-9]{4}-W[0-9]{2})\.([0-9a-f]+)")


class _Run(NamedTuple):
    first_number: int
    week: str
    mark: str

    @property
    def file_name(self) -> str:
        return f"{self.first_number}.{self.week}.{self.mark}.jsonl"


def _now() -> datetime:
    return datetime.now(UTC)


def _week_of(day: date) -> str:
    return f"{day:%G-W%V}"


class History:
    def __init__(self, disk: Disk, db: Database) -> None:
        self._disk, self._db = disk, db
        self._mark = hashlib.sha256(os.fsencode(f"{platform.node()} {disk.root.resolve()}")).hexdigest()[:8]

    def __contains__(self, record_id: str) -> bool:
        folder = self._folder(record_id)
        return bool(self._disk.names_in(folder, ".jsonl") or self._disk.names_in(folder, ".json"))

    def keep(self, record: Record, by: str = "", change: Change | None = None) -> None:
        """Keeps the record as it was before that change."""
        folder, now = self._folder(record["id"]), _now()
        newest = {run.mark: run for run in self._runs(folder)}
        versions = {mark: list(self._versions_in(folder, run)) for mark, run in newest.items()}
        numbers = [int(each.key) for run in versions.values() for each in run[-1:]]
        numbers += [run.first_number for run in newest.values()]
        numbers += [int(name) for name in self._disk.names_in(folder, ".json") if name.isdecimal()]
        number = max(numbers, default=0) + 1
        line: Record = {"number": number, "until": now.isoformat(timespec="seconds")}
        about = {"change": change.id, "reverses": change.reverses, "clashes": change.clashes} if change else {}
        line |= {name: value for name, value in {"by": by, **about}.items() if value}

        run, earlier = newest.get(self._mark), versions.get(self._mark, [])
        written = self._bytes_of(folder, run) if run else b""
        is_whole = bool(earlier) and written.count(b"\n") == len(earlier) and written.endswith(b"\n")
        has_room = len(earlier) < _VERSIONS_A_FILE and len(written) < _BYTES_A_FILE
        if run and run.week == _week_of(now) and is_whole and has_room:
            changes = list(steps_between(earlier[-1].record, record))
            self._disk.write(folder / run.file_name, written + _as_line(line | {"changes": changes}))
        else:
            self._thin(folder, _week_of(now - timedelta(DAYS_KEPT_WHOLE)))
            file = folder / _Run(number, _week_of(now), self._mark).file_name
            self._disk.write(file, _as_line(line | {"record": record}))

    def keep_for_play(self, record: Record) -> str:
        """A run of loot and XP shares one version. This gives the id of the change that the run makes up.

        It is empty for a record with no history, since no way back leads to the time before that run.
        """
        latest = self.of(record["id"])[:1]
        if not latest or latest[0].by == IN_PLAY:
            return latest[0].change_id if latest else ""
        self.keep(record, IN_PLAY, run := Change())
        return run.id

    def of(self, record_id: str) -> list[KeptVersion]:
        """The newest comes first. As there may be thousands, a version is validated only when it is restored."""
        folder = self._folder(record_id)
        # Format 1 kept a file for each version.
        kept = [each for each in kept_in(self._db[f".history/{folder.name}"]) if each.key.isdecimal()]
        kept += [each for run in self._runs(folder) for each in self._versions_in(folder, run)]
        kept.sort(key=lambda each: (int(each.key), each.when))
        # Two copies of the library may each have made a version 5, and the later one is then 5.2.
        seen: Counter[str] = Counter()
        for at, each in enumerate(kept):
            seen[each.key] += 1
            kept[at] = each if seen[each.key] == 1 else each._replace(key=f"{each.key}.{seen[each.key]}")
        return kept[::-1]

    def has_reversed(self, record_id: str, change_id: str) -> bool:
        return any(change_id in each.reverses for each in self.of(record_id))

    def unnamed_runs(self, record_id: str) -> list[str]:
        """The ids that stand in for the runs of loot and XP that format 2 kept."""
        return [each.change_id for each in self.of(record_id) if each.by == IN_PLAY and not each.is_id_unique]

    def replaced_in_reversing(self, record_id: str, change_ids: Sequence[str]) -> KeptVersion | None:
        """The version that was replaced as one of these was taken back, unless that has been taken back in turn."""
        replaced: dict[str, KeptVersion] = {}
        for version in self.of(record_id):
            if version.change_id not in replaced:
                replaced |= dict.fromkeys(version.reverses, version)
        return next((replaced[each] for each in change_ids if each in replaced), None)

    def changed_at(self, record_id: str) -> float:
        """When a version of the record was last kept, or 0. Unlike `of`, this is quick."""
        folder = self._folder(record_id)
        return folder.stat().st_mtime if folder.is_dir() else 0

    def _folder(self, record_id: str) -> Path:
        return self._disk.root / ".history" / file_key(record_id)

    def _runs(self, folder: Path) -> list[_Run]:
        """The oldest run comes first."""
        names = filter(None, map(_RUN_NAME.fullmatch, self._disk.names_in(folder, ".jsonl")))
        return sorted(_Run(int(name[1]), name[2], name[3]) for name in names)

    def _bytes_of(self, folder: Path, run: _Run) -> bytes:
        return self._disk.read(folder / run.file_name) or b""

    def _versions_in(self, folder: Path, run: _Run) -> Iterator[KeptVersion]:
        record: Record = {}
        # A damaged line must not hide the versions before it, or stop a save.
        with suppress(Refusal, ValueError, LookupError, TypeError):
            for line in map(json.loads, self._bytes_of(folder, run).splitlines()):
                record = line.get("record") or after_steps(record, line["changes"])
                until = datetime.fromisoformat(line["until"]).astimezone(UTC)
                key, by = str(int(line["number"])), str(line.get("by", ""))
                change_id = str(line.get("change", f"{run.mark}-{key}"))
                reverses, clashes = line.get("reverses", ()), line.get("clashes", ())
                yield KeptVersion(key, until, record, by, change_id, reverses, clashes, is_id_unique="change" in line)

    def _thin(self, folder: Path, first_week_kept_whole: str) -> None:
        weeks = set()
        for run in self._runs(folder):
            if run.mark == self._mark and run.week < first_week_kept_whole:
                lines = self._bytes_of(folder, run).splitlines(keepends=True)
                if run.week in weeks:
                    self._disk.write(folder / run.file_name, None)
                elif len(lines) > 1:
                    self._disk.write(folder / run.file_name, lines[0])
                weeks.add(run.week)


def restorable(version: KeptVersion) -> Record:
    return clean_record(version.record, f"Version {version.key}")


def _as_line(data: object) -> bytes:
    return (json.dumps(data, ensure_ascii=False, separators=(",", ":")) + "\n").encode()

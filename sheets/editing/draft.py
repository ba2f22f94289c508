"""A record open for editing: each change is saved at once and can be undone."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from sheets.core.paths import Path, Record
from sheets.engine.state import is_edited
from sheets.library.library import Library
from sheets.library.merging.three_way import UNKNOWN, Conflict, merge
from sheets.library.records import clean_record, renamed

Change: TypeAlias = tuple[Record | None, Record | None]
"""One record before and after. None means that it does not exist."""


class Sums:
    """A group of edits that may add to a number. Someone else's change to it is then no conflict."""

    is_adding = False


@dataclass(frozen=True)
class Edit:
    changes: Sequence[Change]
    path: Path
    group: object = None
    """Successive edits of one group, such as the digits of a number, are undone together."""

    def reversed(self) -> list[Change]:
        return [(after, before) for before, after in reversed(self.changes)]


class Draft:
    def __init__(self, library: Library, record: Record) -> None:
        self.library = library
        self.record = record
        self._was_stored = record["id"] in library
        """A draft of a record that does not exist yet stores it with its first edit."""
        self._notices: list[str] = []
        self._done: list[Edit] = []
        self._undone: list[Edit] = []
        self._has_outside_edit = False

    @property
    def as_last_edited(self) -> Record:
        """As the last edit left it, before it was merged with any that were made elsewhere."""
        changes = self._done[-1].changes if self._done else ()
        return next((after for _, after in changes if after and after["id"] == self.record["id"]), self.record)

    def replace(self, record: Record, path: Path = (), group: object = None) -> None:
        self.apply([(self.record, record)], path, group)

    def apply(self, changes: Sequence[Change], path: Path = (), group: object = None) -> None:
        """One step of undo, which may touch linked records too."""
        cleaned = ((before, after and clean_record(after)) for before, after in changes)
        changes = [(before, after) for before, after in cleaned if before != after]
        if not changes:
            return
        last = self._done[-1] if self._done else None
        continues = group is not None and last is not None and last.group == group
        self._save(changes, group, keep_version=not continues)
        self._undone.clear()
        if continues and last and len(changes) == len(last.changes) == 1 and last.changes[0][1] == changes[0][0]:
            changes = [(self._done.pop().changes[0][0], changes[0][1])]
        if changes[0][0] != changes[0][1]:
            self._done.append(Edit(changes, path, group))

    def undo(self) -> Edit | None:
        if not self._done:
            return None
        self._save(self._done[-1].reversed(), self._done[-1].group)
        self._undone.append(self._done.pop())
        return self._undone[-1]

    def redo(self) -> Edit | None:
        if not self._undone:
            return None
        self._save(self._undone[-1].changes, self._undone[-1].group)
        self._done.append(self._undone.pop())
        return self._done[-1]

    def catch_up(self) -> bool:
        """Takes in edits made elsewhere, and says whether there were any."""
        stored = self.library.get(self.record["id"])
        if stored is None or stored == self.record or stored["kind"] != self.record["kind"]:
            return False
        if is_edited(self.record, stored):
            self._has_outside_edit = True
            self._notices.append(f"{stored['name']} was changed outside this window. The changes are shown here.")
        self.record = stored
        return True

    def take_notices(self) -> list[str]:
        notices, self._notices = self._notices, []
        return notices

    def _save(self, changes: Sequence[Change], group: object, keep_version: bool = True) -> None:
        """The halfway values of one typed number are not kept as versions."""
        notices: list[str] = []
        saved, is_adding = {}, isinstance(group, Sums) and group.is_adding
        keep_version |= self._has_outside_edit
        with self.library.transaction():
            for before, after in changes:
                if after:
                    saved[after["id"]] = self._save_one(before, after, notices, keep_version, is_adding)
                elif before and before["id"] in self.library and not self.library.users_of(before["id"]):
                    self.library.delete(before["id"])
        self.record = saved.get(self.record["id"], self.record)
        self._has_outside_edit = False
        self._was_stored = True
        self._notices += notices

    def _save_one(
        self, before: Record | None, after: Record, notices: list[str], keep_version: bool, is_adding: bool
    ) -> Record:
        """Applies the difference between the two to whatever is on disk now."""
        stored = self.library.get(after["id"])
        if stored is None:
            if before and self._was_stored:
                notices.append(f"{after['name']} was deleted outside this window. Your edit put it back.")
            self.library.bin.drop(after)
            return self.library.save(after)
        conflicts: list[Path] = [] if stored["kind"] == after["kind"] else [()]

        def mine_stands(conflict: Conflict) -> object:
            if is_adding and conflict.with_both_changes is not None:
                return conflict.with_both_changes
            conflicts.append(conflict.path)
            return conflict.mine

        is_all_mine = conflicts or stored == before
        merged = after if is_all_mine else clean_record(merge(before or UNKNOWN, after, stored, mine_stands))
        outside = stored["id"] == self.record["id"] and is_edited(self.record, stored)
        if conflicts:
            notices.append(
                f"The same field was changed outside this window. That version is {self._set_aside(stored)}."
            )
        elif outside:
            notices.append(f"{merged['name']} was also changed outside this window. Both sets of edits are kept.")
        return self.library.save(merged, keep_version or stored != before)

    def _set_aside(self, theirs: Record) -> str:
        if theirs["kind"] == "house_rules":
            return "among the earlier versions"
        return f"kept as {self.library.add(renamed(theirs, '(other edit)'))['name']}"


class Drafts:
    """Keeps each record's undo history for as long as the app runs."""

    def __init__(self, library: Library) -> None:
        self.library = library
        self._open: dict[str, Draft] = {}

    def of(self, record: Record) -> Draft:
        """If it has changed since, it may not even be the same record, so the history starts afresh."""
        draft = self._open.get(record["id"])
        if draft is None or is_edited(draft.record, record):
            draft = self._open[record["id"]] = Draft(self.library, record)
        draft.record = record
        return draft

"""A record open for editing: each change is saved at once and can be undone."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from sheets.core.paths import Path, Record, dotted, undotted, value_at
from sheets.core.words import in_sentence, listed
from sheets.engine.state import is_edited
from sheets.library.history.changes import Change, Irreversible
from sheets.library.library import Library
from sheets.library.merging.alterations import conflict_title
from sheets.library.merging.three_way import UNKNOWN, Conflict, merge
from sheets.library.records import clean_record
from sheets.library.stores import RecordStore
from sheets.systems.kinds import KINDS


class Sums:
    """A group of edits that may add to a number. Someone else's change to it is then no conflict."""

    is_adding = False


@dataclass(frozen=True)
class Edit:
    change: Change
    path: Path
    group: object = None
    """Successive edits of one group, such as the digits of a number, are undone together."""


class Draft:
    def __init__(self, library: RecordStore, record: Record) -> None:
        self.library = library
        self.record = record
        self.as_last_edited = record
        """The record as the last edit left it, before it was merged with any that were made elsewhere."""
        self._was_stored = record["id"] in library
        """A draft of a record that does not exist yet stores it with its first edit."""
        self.made: list[str] = []
        """The ids of the records that have been added for this one to link to."""
        self._notices: list[str] = []
        self._done: list[Edit] = []
        self._undone: list[Edit] = []
        self._clashes_told: set[str] = set()

    def replace(self, record: Record, path: Path = (), group: object = None) -> None:
        self.apply([(self.record, record)], path, group)

    def apply(self, edits: Sequence[tuple[Record | None, Record]], path: Path = (), group: object = None) -> None:
        """Saves edits to any records as one step of undo. Each record is given as it was seen and as it is wanted."""
        cleaned = ((seen, clean_record(wanted)) for seen, wanted in edits)
        edits = [(seen, wanted) for seen, wanted in cleaned if seen != wanted]
        if not edits:
            return
        is_adding, notices = isinstance(group, Sums) and group.is_adding, self.take_clash_notices()
        with self.library.transaction():
            for seen, _ in edits:
                notices += self._put_back(seen) if seen else []
            last = self._continued_by(group, [wanted["id"] for _, wanted in edits])
            change = Change(self.library.author)
            if last:
                change.id, change.differences = last.id, last.differences[: len(edits)]
                # What followed from the last key is worked out afresh, so the 6 of a clip of 60 unloads no gun.
                for before, _ in last.differences[len(edits) :]:
                    if before:
                        self.library.save(before, keep_version=False)
            with self.library.recording(change):
                for seen, wanted in edits:
                    merged = self._merged(seen, wanted, change, notices, is_adding)
                    # The halfway values of one typed number are not kept as versions.
                    self.library.save(merged, keep_version=not last or bool(change.clashes))
        self._was_stored = True
        self._notices += notices
        self.record = self.library.get(self.record["id"]) or self.record
        self.as_last_edited = next((each for _, each in edits if each["id"] == self.record["id"]), self.record)
        if last:
            path = self._done.pop().path  # Undo leads to the thing that was bought, and not to the money.
        if change.differences:
            self._done.append(Edit(change, path, group))
            self._undone.clear()

    def add(self, record: Record) -> str:
        """Stores a new record for this one to link to, and gives its id."""
        self.made.append(self.library.add(record)["id"])
        return self.made[-1]

    def undo(self) -> Edit | None:
        return self._reverse_last(self._done, self._undone)

    @property
    def last_change_id(self) -> str | None:
        return self._done[-1].change.id if self._done else None

    def undo_change(self, change_id: str) -> Edit | None:
        """Takes out one edit, and keeps those that were made after it."""
        if not (edit := next((each for each in self._done if each.change.id == change_id), None)):
            return None
        undone = self._reverse_last([edit], self._undone)
        self._done.remove(edit)
        return undone

    def redo(self) -> Edit | None:
        return self._reverse_last(self._undone, self._done)

    def _reverse_last(self, source: list[Edit], destination: list[Edit]) -> Edit | None:
        if not source:
            return None
        try:
            reversal = self.library.reverse(source[-1].change)
        except Irreversible as refusal:
            source.pop()  # It must not bar the way to the other edits.
            raise Irreversible(f"{refusal} Press again for the next edit." if source else str(refusal)) from None
        destination.append(Edit(reversal, source.pop().path))
        self.record = self.library.get(self.record["id"]) or self.record
        return destination[-1]

    def catch_up(self) -> bool:
        """Takes in edits made elsewhere, and says whether there were any."""
        stored = self.library.get(self.record["id"])
        if stored is None or stored == self.record or stored["kind"] != self.record["kind"]:
            return False
        if is_edited(self.record, stored):
            shown = f"{stored['name']} was changed outside this window. The changes are shown here."
            self._notices += self.take_clash_notices() or [shown]
        self.record = stored
        return True

    def take_notices(self) -> list[str]:
        notices, self._notices = self._notices, []
        return notices

    def take_clash_notices(self) -> list[str]:
        """Tells, once, of each later edit that replaced a value of this draft's without having seen it."""
        if not self._done or self.library.stands_as_left(self._done[-1].change):
            return []
        own = {each.change.id: each.change for each in self._done}
        schema, notices = KINDS[self.record["kind"]].schema, []
        later = takewhile(lambda each: each.change_id not in own, self.library.versions_of(self.record["id"]))
        for version in (each for each in later if each.change_id not in self._clashes_told):
            paths = [path for path in map(undotted, version.clashes) if any(_sets(each, path) for each in own.values())]
            if paths:
                self._clashes_told.add(version.change_id)
                notices.append(
                    f"{self.record['name']}, {listed(in_sentence(schema.at(path).title) for path in paths)}: "
                    f"changed by {version.by or 'someone else'} at the same time. That later edit stands, and "
                    "yours is among the earlier versions."
                )
        return notices

    def _continued_by(self, group: object, record_ids: list[str]) -> Change | None:
        """The last change, if this edit is of its group and nothing has come between them."""
        if group is None or not self._done or self._done[-1].group != group:
            return None
        last = self._done[-1].change
        is_of_the_same = [each.record["id"] for each in last.differences[: len(record_ids)]] == record_ids
        return last if is_of_the_same and self.library.stands_as_left(last) else None

    def _put_back(self, seen: Record) -> list[str]:
        """Stores a record that is not in the library, so that undoing the edit does not delete it."""
        if seen["id"] in self.library:
            return []
        self.library.put_back(seen)
        return [f"{seen['name']} was deleted outside this window. Your edit put it back."] if self._was_stored else []

    def _merged(
        self, seen: Record | None, wanted: Record, change: Change, notices: list[str], is_adding: bool
    ) -> Record:
        """The edit, made to whatever is on disk now. Where both changed one field, this later edit stands."""
        stored = self.library.get(wanted["id"])
        if stored is None or stored == seen:
            return wanted
        if stored["kind"] != wanted["kind"]:
            notices.append(f"{stored['name']} had taken this record's place, and is now among its earlier versions.")
            return wanted
        conflicts: list[Conflict] = []

        def mine_stands(conflict: Conflict) -> object:
            if is_adding and conflict.with_both_changes is not None:
                return conflict.with_both_changes
            conflicts.append(conflict)
            return conflict.mine

        merged = clean_record(merge(seen or UNKNOWN, wanted, stored, mine_stands))
        if conflicts:
            change.clashes = list(dict.fromkeys(dotted(_outside_lists(each.path)) for each in conflicts))
            campaign = self.library.campaign()
            titles = listed((conflict_title(stored["kind"], each, campaign) for each in conflicts), most=4)
            notices.append(
                f"{titles}: also changed outside this window. Your edit stands, and the other is among the "
                "earlier versions."
            )
        elif stored["id"] == self.record["id"] and is_edited(self.record, stored):
            notices.append(f"{merged['name']} was also changed outside this window. Both sets of edits are kept.")
        return merged


def _outside_lists(path: Path) -> Path:
    """The path as far as its first list, since entries move."""
    return tuple(takewhile(lambda step: isinstance(step, str), path))


def _sets(change: Change, path: Path) -> bool:
    return any(value_at(before, path) != value_at(after, path) for before, after in change.differences)


class Drafts:
    """Keeps each record's undo history for as long as the app runs."""

    def __init__(self, library: Library) -> None:
        self.library = library
        self._open: dict[str, Draft] = {}

    def of(self, record: Record) -> Draft:
        """A record that was edited elsewhere may not even be the same one, so its history starts afresh."""
        draft = self._open.get(record["id"])
        if draft is None or is_edited(draft.record, record):
            draft = self._open[record["id"]] = Draft(self.library, record)
        draft.record = record
        return draft

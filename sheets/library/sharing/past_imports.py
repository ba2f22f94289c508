"""The latest imports, each with all that is needed to take it out of the library and to put it back.

The history has nothing for a record that was added, since that replaced no version. Nor does it have the receipts that
tell a merge what it has taken already, which must go too, or the same file could never be merged again.
"""

from collections.abc import Container, Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime

import msgspec

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.core.words import counted
from sheets.library.ancestry import digest, without_ancestry
from sheets.library.history.changes import Change, Difference, Irreversible
from sheets.library.library import Library
from sheets.library.records import clean_record
from sheets.library.sharing.exchanges import Trace
from sheets.library.storage.index import Summary

_TOPIC = "imports"
MOST_KEPT = 20


class Addition(msgspec.Struct):
    id: str
    kind: str
    name: str
    digest: str
    was_in_the_bin: bool
    revision: int = 0
    """That of its own log when it came. A record that had been deleted here comes back to the log that it had."""
    earlier_users: list[str] = []
    """The records and battles that already linked to it while it was missing."""
    taken_out: Record | None = None
    """The record itself is held here only while the import is undone."""


class PastImport(msgspec.Struct):
    id: str
    """The id of the import's change."""
    title: str
    by: str
    when: datetime
    remarks: list[str]
    added: list[Addition]
    edited: list[tuple[Record, Record]]
    """Each record before and after."""
    traces: list[Trace]
    undone_at: datetime | None = None

    @property
    def names(self) -> list[str]:
        return [*(each.name for each in self.added), *(after["name"] for _, after in self.edited)]

    @property
    def summary(self) -> str:
        parts = [f"{counted(len(self.added), 'record')} added"] if self.added else []
        parts += [f"{counted(len(self.edited), 'record')} changed"] if self.edited else []
        return ", ".join(parts)


def note_import(
    library: Library,
    change: Change,
    title: str,
    remarks: Sequence[str],
    traces: list[Trace],
    from_the_bin: set[str],
    linked_before: Container[str],
) -> None:
    """Call this in the import's transaction."""
    first = {each.record["id"]: each.before for each in reversed(change.differences)}
    last = {each.record["id"]: each.record for each in change.differences}
    added = [
        Addition(
            record_id,
            record["kind"],
            record["name"],
            _digest_of(record),
            record_id in from_the_bin,
            _revision_of(library, record_id),
            [each.id for each in _users_of(library, record_id)] if record_id in linked_before else [],
        )
        for record_id, record in last.items()
        if first[record_id] is None
    ]
    edited = [(before, record) for record_id, record in last.items() if (before := first[record_id])]
    stamps = library.local_notes.stamps(_TOPIC)
    for key in sorted(stamps, key=lambda each: stamps[each].modified_ns, reverse=True)[MOST_KEPT - 1 :]:
        library.local_notes.discard(_TOPIC, key)
    _keep(library, PastImport(change.id, title, change.actor, datetime.now(UTC), list(remarks), added, edited, traces))


def past_imports(library: Library) -> list[PastImport]:
    """The newest import comes first."""
    found = filter(None, (_read(library, key) for key in library.local_notes.stamps(_TOPIC)))
    return sorted(found, key=lambda each: each.when, reverse=True)


def undo_import(library: Library, import_id: str) -> str:
    """Takes the whole import out, or refuses and changes nothing. It gives a sentence that says what was done."""
    with library.transaction():
        past = _required(library, import_id)
        if past.undone_at:
            raise Irreversible("That import has been taken back already.")
        for each in past.added:
            each.taken_out = _as_it_came(library, each)
        taken_out = [each.taken_out for each in past.added if each.taken_out]
        _turn_edits(library, past, puts_back=False)
        library.reverse(Change(past.by, [Difference(None, each) for each in taken_out], is_import=True))
        _require_that_none_has_new_users(library, [each for each in past.added if each.taken_out])
        for each in past.added:
            if each.taken_out and each.was_in_the_bin:
                library.bin.add(each.taken_out)
        past.traces, past.undone_at = library.exchanges.swap(past.traces), datetime.now(UTC)
        _keep(library, past)
    return f"Took back the import of {past.title} ({past.summary})."


def redo_import(library: Library, import_id: str) -> str:
    with library.transaction():
        past = _required(library, import_id)
        if not past.undone_at:
            raise Irreversible("That import has been put back already.")
        taken_out = [clean_record(each.taken_out) for each in past.added if each.taken_out]
        library.reverse(Change(past.by, [Difference(each, None) for each in reversed(taken_out)], is_import=True))
        _turn_edits(library, past, puts_back=True)
        for each in past.added:
            each.taken_out = None
        past.traces, past.undone_at = library.exchanges.swap(past.traces), None
        _keep(library, past)
    return f"Put back the import of {past.title} ({past.summary})."


def _as_it_came(library: Library, added: Addition) -> Record | None:
    """Gives None if the record has been deleted since, which leaves nothing to take out."""
    record = library.get(added.id)
    if record and _digest_of(record) != added.digest:
        raise Irreversible(f"{record['name']} has been changed since the import, so nothing was taken back.")
    if record and _revision_of(library, added.id) != added.revision:
        raise Irreversible(f"{record['name']} has been played since the import, so nothing was taken back.")
    return record


def _revision_of(library: Library, record_id: str) -> int:
    return int(library.open_play(record_id)[0]["revision"])


def _users_of(library: Library, record_id: str) -> list[Summary]:
    return [*library.users_of(record_id), *library.battles_with(record_id)]


def _require_that_none_has_new_users(library: Library, taken_out: Iterable[Addition]) -> None:
    linked = library.linked_ids()
    for added in (each for each in taken_out if each.id in linked):
        for user in (each for each in _users_of(library, added.id) if each.id not in added.earlier_users):
            deed = f"joined the battle {user.name}" if user.kind == "battle" else f"been put to use by {user.name}"
            raise Irreversible(f"{added.name} has {deed} since the import, so nothing was taken back.")


def _turn_edits(library: Library, past: PastImport, puts_back: bool) -> None:
    """Takes back or puts back the import's edits, except any that the user has already turned that way."""
    changes: dict[str, Change] = {}
    for written in past.edited:
        before, after = map(clean_record, written)
        reversal_of = {each.reverses[0]: each.change_id for each in library.history.of(after["id"]) if each.reverses}
        latest_id, is_taken_back = past.id, False
        while latest_id in reversal_of:
            latest_id, is_taken_back = reversal_of.pop(latest_id), not is_taken_back
        if is_taken_back == puts_back and not library.history.has_reversed(after["id"], latest_id):
            difference = Difference(after, before) if puts_back else Difference(before, after)
            changes.setdefault(latest_id, Change(past.by, id=latest_id)).differences.append(difference)
    for change in changes.values():
        library.reverse(change)


def _digest_of(record: Record) -> str:
    return digest(without_ancestry(record))


def _keep(library: Library, past: PastImport) -> None:
    library.local_notes.put(_TOPIC, past.id, msgspec.to_builtins(past))


def _read(library: Library, import_id: str) -> PastImport | None:
    with suppress(msgspec.ValidationError):  # A damaged note must not hide the others.
        return msgspec.convert(library.local_notes.get(_TOPIC, import_id), PastImport)
    return None


def _required(library: Library, import_id: str) -> PastImport:
    if import_id in library.local_notes.stamps(_TOPIC) and (past := _read(library, import_id)):
        return past
    raise Refusal(f"That import can no longer be taken back. Only the last {MOST_KEPT} can.")

"""Decides whether `Library.reverse` can take a change back, and what each record is without it."""

from sheets.core.paths import Record
from sheets.engine.references import references
from sheets.library.history.changes import UNNAMED_RUN, Change, Difference, Irreversible
from sheets.library.history.handovers import is_between_records, require_that_it_is_still_there
from sheets.library.history.reversed_records import reversed_record
from sheets.library.reader import LibraryReader


def require_that_it_stands(library: LibraryReader, change: Change) -> None:
    """Refuses a change that has been taken back, or whose money or things have moved on."""
    for difference in change.differences:
        _require_that_it_is_not_taken_back(library, change, difference.record)
    if is_between_records(change):
        for before, after in change.differences:
            if before and after and (now := library.get(after["id"])) and now["kind"] == after["kind"]:
                require_that_it_is_still_there(before, after, now)


def require_that_none_is_used(library: LibraryReader, made: dict[str, str], users: list[str]) -> None:
    """`made` has the names of the records that were taken out, by id. `users` linked to them before."""
    for user in filter(None, map(library.get, users)):
        if name := next((made[used] for _, used in references(user) if used in made), None):
            raise Irreversible(f"{name} has been put to use since it was made, so it stays. {user['name']} uses it.")


def _require_that_it_is_not_taken_back(library: LibraryReader, change: Change, record: Record) -> None:
    if not change.is_play and library.history.has_reversed(record["id"], change.id):
        raise Irreversible("That has been taken back already.")
    run = change.runs.get(record["id"])
    if not run:
        return
    runs = library.history.unnamed_runs(record["id"]) if run == UNNAMED_RUN else [run]
    if replaced := library.history.replaced_in_reversing(record["id"], runs):
        verb = "has" if len(runs) == 1 else "may have"
        raise Irreversible(
            f"That {verb} been taken back already, when an earlier version of {record['name']} was restored. "
            f"To step through the log past it, restore version {replaced.key} first."
        )


def record_without(library: LibraryReader, difference: Difference) -> Record | None:
    """The record as it is now, less this difference. It is None if the difference made the record."""
    (before, after), name = difference, difference.record["name"]
    now = library.get(difference.record["id"])
    if after is None:
        if now:
            raise Irreversible(f"{name} is back in the library already.")
        return before
    if now is None:
        raise Irreversible(f"{name} has been deleted since.")
    if before:
        return reversed_record(before, after, now, library.campaign())
    if now != after:
        raise Irreversible(f"{name} has been changed or put to use since it was made, so it stays.")
    return None

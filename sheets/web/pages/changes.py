"""Who changed what, and the ways back."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.core.words import capitalised
from sheets.library.history.kept import Kept
from sheets.library.history.versions import IN_PLAY, restorable
from sheets.library.library import Library
from sheets.library.merging.differences import conflict_title, differences
from sheets.library.merging.three_way import Conflict, merge
from sheets.systems.kinds import DESIGN_KINDS, KINDS
from sheets.web.access.libraries import NotHere
from sheets.web.replies import Page, Reply
from sheets.web.visit import Visit

_MOST_RECORDS, _MOST_SHOWN, _MOST_PLAYED = 20, 60, 5


class Edited(NamedTuple):
    version: Kept
    before: Record
    after: Record


def _edits_of(library: Library, record_id: str) -> Iterator[Edited]:
    """Newest first. Wounds and loot are no edits, so they are left out."""
    with suppress(Refusal):
        after = library.require(record_id) | {"state": None}
        for version in library.history.of(record_id):
            before = restorable(version) | {"state": None}
            if before != after and version.by != IN_PLAY:
                yield Edited(version, before, after)
            after = before


def changes_page(visit: Visit) -> Page:
    library, wanted = visit.library, visit.text("id")
    record_ids = (
        [wanted] if wanted else sorted(library.list_ids(DESIGN_KINDS), key=library.history.changed_at, reverse=True)
    )
    edits = [edit for each in record_ids[:_MOST_RECORDS] for edit in islice(_edits_of(library, each), _MOST_SHOWN)]
    edits.sort(key=lambda each: each.version.when, reverse=True)
    played = []
    for record_id in (
        [wanted] if wanted else dict.fromkeys(each for link in visit.links.players for each in link.record_ids)
    ):
        if (kind := library.kind_of(record_id)) and KINDS[kind].can_fight:
            table = visit.visitor.table(record_id)
            if log := visit.visitor.log(table, _MOST_PLAYED):
                played.append((library.require(record_id), log))
    binned = [] if wanted else library.bin.contents()[:_MOST_SHOWN]
    values = {
        "edits": [(each, differences(each.before, each.after)) for each in edits[:_MOST_SHOWN]],
        "played": played,
        "binned": [(each, _deleter_of(library, each)) for each in binned],
    }
    return Page("changes.html", "Changes", values)


def _deleter_of(library: Library, binned: Kept) -> str:
    last = library.history.of(binned.record.get("id", ""))[:1]
    return next((each.by for each in last if each.record == binned.record), "")


def revert_edit(visit: Visit) -> Reply:
    """Later edits stay, and so does play."""
    library, record_id = visit.library, visit.text("id")
    with library.transaction():
        edits = (each for each in _edits_of(library, record_id) if each.version.key == visit.text("version"))
        if not (edit := next(edits, None)):
            raise NotHere
        now = library.require(record_id)

        def settle(conflict: Conflict) -> object:
            if KINDS[now["kind"]].schema.at(conflict.path).is_running_total and conflict.with_both_changes is not None:
                return conflict.with_both_changes
            title = capitalised(conflict_title(now["kind"], conflict))
            raise Refusal(f"{title} has been changed again since. Take that back first, or edit it.")

        still_hurt = {"individual": now["individual"]} if "state" in now else {}
        new = library.update(record_id, lambda _: merge(edit.after, edit.before, now, settle) | still_hurt)
    if new == now:
        raise Refusal("That has been taken back already.")
    return Reply([f"{new['name']}: {differences(now, new)}."])


def restore(visit: Visit) -> Reply:
    return Reply([f"{visit.library.restore(visit.text('key'))['name']} is back in the library."])

"""Who changed what, and the ways back."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date, datetime
from functools import cache
from typing import NamedTuple

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.core.words import counted, listed
from sheets.engine.campaign import Campaign
from sheets.library.history.changes import Change, Irreversible
from sheets.library.history.edits import edit_that_replaced
from sheets.library.history.kept_versions import KeptVersion
from sheets.library.history.timeline import PastEdit
from sheets.library.history.versions import IN_PLAY
from sheets.library.library import Library
from sheets.library.merging.alterations import Alteration, alterations, with_stats_titled
from sheets.library.sharing.past_imports import PastImport, past_imports
from sheets.play.log.entries import Told
from sheets.systems.kinds import DESIGN_KINDS, KINDS
from sheets.web.access.libraries import NotHere, PlayerLibrary, author_of
from sheets.web.list_pages import paged
from sheets.web.pages.deleted import deleted_under
from sheets.web.replies import Page, Reply
from sheets.web.visit import Visit

_CHANGES_A_PAGE, _RECORDS_OF_A_CHANGE, _MOST_PLAYED, _MOST_DELETED = 20, 4, 3, 5
_NO_BROWSER = "app"
"""It stands in an address for the app and the commands, whose changes have no author."""


class ShownEdit(NamedTuple):
    edit: PastEdit
    name: str
    alterations: list[Alteration]


class Item(NamedTuple):
    """One change, however many records it touched."""

    edits: Sequence[PastEdit]
    shown: list[ShownEdit]
    record_count: int
    day: str
    time: str


class ImportItem(NamedTuple):
    past: PastImport
    edited: Item | None
    """The records that it changed, each of which can also be taken back by itself."""
    day: str
    time: str


def changes_page(visit: Visit) -> Page:
    """`id` narrows it to one record and `by` to one author. `change` lists each record of one change by itself."""
    library, record_id, by = visit.whole_library, visit.text("id"), visit.text("by")
    changes = _changes_to(visit, record_id)
    authors = [*map(author_of, visit.links.players), *sorted({edits[0].by for edits in changes}, reverse=True)]
    if by:
        changes = [edits for edits in changes if (edits[0].by or _NO_BROWSER) == by]
    if visit.text("change"):
        changes = [[edit] for edits in changes for edit in edits if edit.change == visit.text("change")]
    imports = [] if visit.text("change") else _imports(library, record_id, by)
    edits_of = {edits[0].change: edits for edits in changes}
    import_ids = {each.id for each in imports}
    rows: list[PastImport | list[PastEdit]] = [*(e for e in changes if e[0].change not in import_ids), *imports]
    # An edit is dated only to the second, and one made in the same second as an import most likely followed it.
    rows.sort(
        key=lambda each: (each.when if isinstance(each, PastImport) else each[0].when).replace(microsecond=0),
        reverse=True,
    )
    page = paged(rows, _CHANGES_A_PAGE, visit.text("page"))
    versions_of, campaign = cache(library.history.of), _with_the_deleted(library)

    def item_for(row: PastImport | list[PastEdit]) -> Item | ImportItem:
        if not isinstance(row, PastImport):
            return _item(row, library, versions_of, campaign)
        edited = _item(edits_of[row.id], library, versions_of, campaign) if row.id in edits_of else None
        when = row.when.astimezone()
        return ImportItem(row, edited, _day_of(when), f"{when:%H:%M}")

    is_narrow = bool(record_id or visit.text("change"))
    deleted = [] if is_narrow else deleted_under(library, library.bin.newest_keys()[:_MOST_DELETED])
    values = {
        "record": library.get(record_id) if record_id else None,
        "authors": {each or _NO_BROWSER: each for each in authors},
        "page": page,
        "items": [each for each in map(item_for, page.shown) if isinstance(each, ImportItem) or each.shown],
        "played": [] if visit.text("change") else _latest_play(visit, record_id, by),
        "deleted": [each for each in deleted if by in ("", each.by or _NO_BROWSER)],
    }
    return Page("changes.html", "Changes", values)


def _imports(library: Library, record_id: str, by: str) -> list[PastImport]:
    """Among one record's changes, an import is listed as a whole only if it added that record."""
    return [
        each
        for each in past_imports(library)
        if by in ("", each.by or _NO_BROWSER) and (not record_id or any(added.id == record_id for added in each.added))
    ]


def _changes_to(visit: Visit, record_id: str = "") -> list[list[PastEdit]]:
    library = visit.whole_library
    return visit.session.timeline.changes(library.history, [record_id] if record_id else library.list_ids(DESIGN_KINDS))


def _with_the_deleted(library: Library) -> Campaign:
    """An old value may link to a record that has gone since, and it should still go by its name."""
    return library.campaign().around(lambda record_id: library.get(record_id) or library.last_deleted(record_id))


def _item(
    edits: Sequence[PastEdit], library: Library, versions_of: Callable[[str], list[KeptVersion]], campaign: Campaign
) -> Item:
    shown, read = [], edits[:_RECORDS_OF_A_CHANGE]
    for edit in read:
        with suppress(Refusal):  # A damaged version must not hide the others.
            now = library.require(edit.record_id)
            change = edit_that_replaced(edit.version, now, versions_of(edit.record_id))
            if change and change.differences:
                shown.append(ShownEdit(edit, now["name"], _alterations(change, now, campaign)))
    counted_edits = [*(each.edit for each in shown), *edits[len(read) :]]
    when = edits[0].when.astimezone()
    return Item(counted_edits, shown, len({each.record_id for each in counted_edits}), _day_of(when), f"{when:%H:%M}")


def _alterations(change: Change, now: Record, campaign: Campaign) -> list[Alteration]:
    """What the change did to one record, which is given as it is `now`."""
    return [
        each
        for before, after in change.differences
        if before and after and after["id"] == now["id"]
        for each in alterations(
            with_stats_titled(before, now, campaign), with_stats_titled(after, now, campaign), campaign
        )
    ]


def _day_of(when: datetime) -> str:
    days_ago = (date.today() - when.date()).days
    return {0: "Today", 1: "Yesterday"}.get(days_ago, f"{when:%A} {when.day} {when:%B %Y}")


def _latest_play(visit: Visit, record_id: str, by: str) -> list[tuple[Record, list[Told]]]:
    library, played = visit.whole_library, []
    for each in [record_id] if record_id else _records_of_players(visit, by):
        is_played = (kind := library.kind_of(each)) and KINDS[kind].is_played
        if is_played and (log := visit.visitor.log(visit.visitor.table(each), _MOST_PLAYED)):
            played.append((library.require(each), log))
    return played


def _records_of_players(visit: Visit, by: str) -> list[str]:
    links = [each for each in visit.links.players if by in ("", author_of(each))]
    own = (PlayerLibrary(visit.whole_library, "", visit.links, link.secret).reach.own for link in links)
    given = [each for link in links for each in link.record_ids]
    return list(dict.fromkeys([*given, *sorted(frozenset[str]().union(*own))]))


def _edit_of(library: Library, record_id: str, version: str) -> Change:
    change = edit_that_replaced(version, library.require(record_id), library.history.of(record_id))
    if not change or change.actor == IN_PLAY:
        raise NotHere
    return change


def revert_edit(visit: Visit) -> Reply:
    """Takes back one edit. Later edits stay, and so does what happened in play."""
    library = visit.whole_library
    with library.transaction():
        change = _edit_of(library, visit.text("id"), visit.text("version"))
        if not change.differences:
            raise NotHere
        reversal = library.reverse(change)
    now = library.require(visit.text("id"))
    told = listed(_alterations(reversal, now, _with_the_deleted(library)), most=5) or "no difference"
    return Reply([f"{now['name']}: {told}."])


def revert_whole_change(visit: Visit) -> Reply:
    """Takes back, or puts back, what one change did to every record. If one of them refuses, none is touched."""
    library, puts_back = visit.whole_library, visit.text("way") == "put-back"
    done = "put back" if puts_back else "taken back"
    with library.transaction():
        edits = (edit for edits in _changes_to(visit) for edit in edits if edit.change == visit.text("change"))
        wanted = [each for each in edits if (each.can_be_put_back if puts_back else each.stands)]
        if not wanted:
            raise Irreversible(f"That has been {done} already.")
        # Edits that have been taken back or put back one by one are no longer parts of the same change.
        changes: dict[str, Change] = {}
        for edit in reversed(wanted):
            part = _edit_of(library, edit.record_id, edit.latest_version)
            changes.setdefault(part.id, Change(part.actor, id=part.id)).differences += part.differences
        for change in changes.values():
            library.reverse(change)
    return Reply([f"The change to {counted(len({each.record_id for each in wanted}), 'record')} is {done}."])

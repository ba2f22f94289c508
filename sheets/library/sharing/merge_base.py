"""Finds the version that a merge starts from, and puts back what an export left out of each side."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import chain, takewhile
from typing import Any

from sheets.core.entries import fresh_id
from sheets.core.fields import ENTRY_ID
from sheets.core.paths import Record
from sheets.engine.campaign import Campaign
from sheets.library.ancestry import ancestry_of, newest_first, with_ancestry, without_ancestry
from sheets.library.library import Library
from sheets.library.merging.entry_pairs import are_one_addition
from sheets.library.merging.running_totals import has_totals
from sheets.library.sharing.arrived_versions import FIELDS_OF_PLAY, ArrivedVersions
from sheets.library.sharing.exchanges import Exchanges
from sheets.library.sharing.linked_people import relinked
from sheets.library.sharing.outgoing_copies import copy_of
from sheets.library.sharing.play_notes import notes_to_merge_from
from sheets.library.sharing.privacy import NOT_PRINTED, PRIVATE_FIELDS
from sheets.systems.battle.carried_loads import (
    with_loads_written_out,
    with_state_following_ids,
)
from sheets.systems.kinds import KINDS
from sheets.systems.party.members import with_members_restored


def versions_to_merge(
    library: Library, mine: Record, arrived: Record, is_backup: bool = False, file_mark: str = ""
) -> ArrivedVersions:
    """`arrived` already has the library's ids. `file_mark` is that of the PDF or table that it came in."""
    own, given = ancestry_of(mine), ancestry_of(arrived)
    exchanges = library.exchanges
    stamps = _shared_stamps(exchanges, arrived)
    has_been_here = bool(stamps) and stamps[0] == given.versions[0]
    stamps = stamps if has_been_here else exchanges.without_earlier_sendings(mine["id"], stamps)
    last_taken = exchanges.last_taken(mine["id"], file_mark) if file_mark else None
    if last_taken:
        last_taken = last_taken | {"notes": notes_to_merge_from(last_taken["notes"], arrived["notes"])}
    elif not has_been_here and _is_outdated(exchanges, arrived):
        last_taken = arrived

    def earlier() -> Iterable[Record]:
        versions = chain([last_taken] if last_taken else [], exchanges.versions(mine["id"], stamps))
        return (each for each in versions if each["kind"] == mine["kind"])

    sent = next(iter(earlier()), None)
    remarks: dict[str, Any] = {}
    untold = set(given.left_out)
    for name in PRIVATE_FIELDS:
        remarks[name] = _shared_remark(name, earlier(), name in own.unseen | given.unseen, mine["kind"])
        never_known = name in given.unseen or (name == "secret_notes" and not has_been_here)
        if never_known and not arrived[name] and not remarks[name]:
            untold.add(name)
    kept = {name: mine[name] for name in PRIVATE_FIELDS if name in untold}
    ancestry = replace(own, unseen=own.unseen & (given.left_out | given.unseen))

    def whole(copy: Record) -> Record:
        copy = copy if is_backup and has_been_here else relinked(copy, mine, library.campaign(), sent)
        copy = with_members_restored(copy, mine)
        return with_ancestry(_with_play_restored(copy, mine, library.campaign()) | kept, ancestry)

    theirs = whole(arrived)
    gaps = {
        name: theirs[name] for name in PRIVATE_FIELDS if name in own.unseen and not mine[name] and not remarks[name]
    }
    only_fills_gaps = without_ancestry(mine | gaps) == without_ancestry(theirs)
    base = sent and _joined_with_crossing(
        library, sent, [] if last_taken else stamps, lambda each: whole(each | remarks)
    )
    if base:
        mine = _with_additions_told_apart(base, mine, theirs, library.campaign())
        base = _with_clips_counted(base, mine, theirs, library.campaign())
    versions = ArrivedVersions(with_ancestry(mine, ancestry), theirs, base, library.campaign(), only_fills_gaps)
    if base and not last_taken and _may_share_an_unseen_change(exchanges, arrived):
        return replace(versions, unsure_totals=frozenset(base))
    is_first_sending = file_mark and not (last_taken or has_been_here)
    return _with_doubts(versions, exchanges.perhaps_taken(sent)) if sent and is_first_sending else versions


def _with_additions_told_apart(base: Record, mine: Record, theirs: Record, campaign: Campaign) -> Record:
    """If each side added a gun of one design, both have one id. The sender's keeps it, since it will come again."""
    lists = {}
    for name, each in KINDS[mine["kind"]].schema.children.items():
        if each.type == "array" and each.item.has_identity and all(name in side for side in (base, mine, theirs)):
            old_ids = {entry[ENTRY_ID] for entry in base[name]}
            added = {entry[ENTRY_ID]: entry for entry in theirs[name] if entry[ENTRY_ID] not in old_ids}
            lists[name] = [
                entry if are_one_addition(entry, added.get(entry[ENTRY_ID], entry)) else entry | {ENTRY_ID: fresh_id()}
                for entry in mine[name]
            ]
    return mine if mine | lists == mine else with_state_following_ids(mine, mine | lists, campaign)


def _with_clips_counted(base: Record, mine: Record, theirs: Record, campaign: Campaign) -> Record:
    """A side that fits a larger clip notes the rounds in the gun. That must not conflict with the other's shots."""
    newly_stored = mine.get("state", {}).keys() & theirs.get("state", {}).keys() - base.get("state", {}).keys()
    return with_loads_written_out(base, newly_stored, campaign) if newly_stored else base


def _with_doubts(versions: ArrivedVersions, perhaps_taken: Sequence[Record]) -> ArrivedVersions:
    """A total that these versions changed counts as imported if the file agrees, and is otherwise asked about."""
    base = versions.base or {}
    fields = KINDS[base["kind"]].schema.children
    totals = [name for name, each in fields.items() if name in base and has_totals(each)]
    moved = [(name, each[name]) for each in perhaps_taken for name in totals if each[name] != base[name]]
    agreed = {name: value for name, value in moved if value == versions.theirs[name]}
    return replace(versions, base=base | agreed, unsure_totals=frozenset(name for name, _ in moved))


def _shared_stamps(exchanges: Exchanges, arrived: Record) -> list[str]:
    """The stamps of the record and of its ancestors that this library holds, newest first."""
    held = set(exchanges.stamps(arrived["id"]))
    return [stamp for stamp in ancestry_of(arrived).versions if stamp in held]


def _may_share_an_unseen_change(exchanges: Exchanges, arrived: Record) -> bool:
    """Whether both sides may have a change that is in no version held here, which adding up would count twice.

    It came to each by way of other people, or in two sendings of one PDF.
    """
    record_id, shared = arrived["id"], _shared_stamps(exchanges, arrived)
    in_the_base = exchanges.with_ancestors(record_id, shared)
    if not (unseen := set(ancestry_of(arrived).versions[1:]) - in_the_base):
        return False
    sendings = (ancestry_of(each).versions for each in exchanges.versions(record_id, exchanges.stamps_taken(record_id)))
    was_filled_in = any(list(stamps[1:2]) == shared[:1] for stamps in sendings)
    return was_filled_in or bool(unseen & exchanges.with_ancestors(record_id, exchanges.stamps(record_id)))


def _is_outdated(exchanges: Exchanges, arrived: Record) -> bool:
    """Whether a later version of the record has been imported already, and so brought all of its changes."""
    own = ancestry_of(arrived).versions[:1]
    newer = takewhile(lambda stamp: stamp not in own, newest_first([*own, *exchanges.stamps(arrived["id"])]))
    return bool(own) and any(own[0] in ancestry_of(each).versions for each in exchanges.versions(arrived["id"], newer))


def _joined_with_crossing(
    library: Library, newest: Record, stamps: Sequence[str], whole: Callable[[Record], Record]
) -> Record:
    """The base for a merge, from the versions that both sides have had.

    Where two of them crossed in the mail, each side has the changes of both, which must not be counted again.
    """
    exchanges = library.exchanges
    base, covered = whole(newest), set(ancestry_of(newest).versions)
    for other in exchanges.versions(newest["id"], (stamp for stamp in stamps if stamp not in covered)):
        shared = [stamp for stamp in ancestry_of(other).versions if stamp in covered]
        covered.update(ancestry_of(other).versions)
        if (fork := next(exchanges.versions(newest["id"], shared), None)) and fork["kind"] == other["kind"]:
            older_base = _joined_with_crossing(library, fork, shared, whole)
            crossed = ArrivedVersions(base, whole(other), older_base, library.campaign(), only_fills_gaps=False)
            base = crossed.merged(lambda _: False)
    return base


def _shared_remark(name: str, earlier: Iterable[Record], was_unseen: bool, kind: str) -> Any:
    """The latest text of this private field that both sides had. Someone who never saw it started from none."""
    for version in earlier:
        ancestry = ancestry_of(version)
        if name not in ancestry.left_out and (name in ancestry.unseen or not was_unseen):
            return version[name]
    return KINDS[kind].schema.children[name].schema["default"]


def _with_play_restored(copy: Record, mine: Record, campaign: Campaign) -> Record:
    """A printed battle has no log. It gets the library's log back if its table stands as the library's does."""
    if copy["kind"] != "battle":
        return copy
    left_out = ancestry_of(copy).left_out & NOT_PRINTED
    as_sent = copy_of(mine, campaign, left_out) if left_out else mine
    individuals = {each["id"] for each in mine["units"] if each["individual"] or "craft" in each}

    def table_of(battle: Record) -> Record:
        """An individual's figures are on its own record, so an edit to that record is no change to the battle."""
        units = [
            each | {"name": "", "design": ""}
            if each["id"] in individuals
            else each | {"design": battle["designs"][each["design"]]}
            for each in battle["units"]
        ]
        return {name: battle[name] for name in FIELDS_OF_PLAY} | {"units": units, "designs": None}

    stands_the_same = table_of(copy) == table_of(as_sent)
    return copy | {name: mine[name] for name in FIELDS_OF_PLAY} if stands_the_same else copy

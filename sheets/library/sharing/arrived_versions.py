"""Sets a record that has arrived beside the library's own, and beside the version that they both come from."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, takewhile
from typing import Any

from sheets.core.entries import fresh_id
from sheets.core.fields import ENTRY_ID
from sheets.core.paths import Record, dotted
from sheets.engine.campaign import Campaign
from sheets.engine.craft import entries_in
from sheets.library.ancestry import ancestry_of, newest_first, with_ancestry, without_ancestry
from sheets.library.library import Library
from sheets.library.merging.alterations import alteration_lines, conflict_sides, conflict_title, sum_told
from sheets.library.merging.entry_pairs import are_one_addition
from sheets.library.merging.running_totals import added_up, equal_changes, has_totals
from sheets.library.merging.three_way import UNKNOWN, Conflict, Settle, merge
from sheets.library.records import clean_record
from sheets.library.sharing.exchanges import Exchanges
from sheets.library.sharing.linked_people import relinked
from sheets.library.sharing.outgoing_copies import copy_of
from sheets.library.sharing.play_notes import merged_notes, notes_to_merge_from
from sheets.library.sharing.privacy import NOT_PRINTED, PRIVATE_FIELDS
from sheets.systems.battle.carried_loads import (
    GaugeReading,
    gauge_readings,
    with_loads_written_out,
    with_state_following_ids,
)
from sheets.systems.kinds import KINDS
from sheets.systems.party.members import with_members_restored

_PLAY = ("units", "designs", "round", "turn", "second", "ended", "revision", "log", "undone")
"""These fields of a battle make sense only together."""


@dataclass(frozen=True)
class ArrivedVersions:
    """Each version is whole, with whatever the export left out put back, and all have the same ancestry."""

    mine: Record
    theirs: Record
    base: Record | None
    campaign: Campaign
    only_fills_gaps: bool
    """The two versions differ only in fields that were kept from this library until now."""
    unsure_totals: frozenset[str] = frozenset()
    """Fields to which the file's change may have been added already, so that adding it again must be asked about."""

    def merged(self, file_wins: Callable[[Conflict], bool | None]) -> Record:
        def settle(conflict: Conflict) -> Any:
            if (total := self._added_up(conflict)) is not None:
                return total
            return conflict.theirs if file_wins(conflict) else conflict.mine

        return self._whole(settle)

    def _whole(self, settle: Settle) -> Record:
        return clean_record(_play_as_fields(self._joined(settle)), self.mine["name"])

    def _joined(self, settle: Settle) -> Any:
        def settled(conflict: Conflict) -> Any:
            base = self.base if conflict.path == ("notes",) else None
            return (base and merged_notes(base["notes"], conflict.mine, conflict.theirs)) or settle(conflict)

        return merge(
            _play_as_one_field(self.base) if self.base else UNKNOWN,
            _play_as_one_field(self.mine),
            _play_as_one_field(self.theirs),
            settled,
        )

    def _added_up(self, conflict: Conflict) -> Any:
        is_sure = self.base and conflict.path[0] not in self.unsure_totals
        return added_up(KINDS[self.mine["kind"]].schema, conflict) if is_sure else None

    @cached_property
    def _changed_by_both(self) -> list[Conflict]:
        found: list[Conflict] = []
        self._joined(found.append)
        return found

    @cached_property
    def conflicts(self) -> list[Conflict]:
        return [each for each in self._changed_by_both if self._added_up(each) is None]

    def told(self) -> list[tuple[str, list[str]]]:
        """Headings, each with its differences. `conflict_told` words the conflicts."""
        if self.base is None:
            return [("The file does not tell which side changed what", [])]
        mine, theirs = self._whole(lambda conflict: conflict.mine), self._whole(lambda conflict: conflict.theirs)
        parts = [
            ("Changed in the file", alteration_lines(self.mine, mine, self.campaign)),
            ("Changed here", alteration_lines(self.theirs, theirs, self.campaign)),
            ("A merge adds up", self._sums_told()),
        ]
        return [(heading, lines) for heading, lines in parts if lines]

    def totals_told(self) -> list[str]:
        """After a merge, a sentence for each running total that both sides changed."""
        kind, name = self.mine["kind"], self.mine["name"]
        counted_once = [
            f"{name}: {self.title_of(each)} went from {each.base:,} to {each.mine:,} both here and in the file. "
            "Equal changes are taken for one event, so it counts once."
            for each in equal_changes(KINDS[kind].schema, self.base, self.mine, self.theirs)
        ]
        return [*(f"{name}: Both changes count in {each}." for each in self._sums_told()), *counted_once]

    def marks_without_effect(self, merged: Record) -> list[str]:
        """A sentence for each thing that was used in the file, but that has since been sold, given away or removed."""
        before, after = (_stored_state(each) for each in (self.base or self.theirs, self.theirs))
        marked = [name for name in after if after[name] != before.get(name)]
        if not marked:
            return []
        in_the_file, kept = self._gauges[1], gauge_readings(merged, self.campaign)
        gone = (in_the_file[name] for name in marked if name in in_the_file and name not in kept)
        return [
            f"{merged['name']}: {each.title} is {each.figure} in the file, but is no longer on this sheet. "
            "Correct it wherever it is now."
            for each in gone
        ]

    def _sums_told(self) -> list[str]:
        sums = (each for each in self._changed_by_both if self._added_up(each) is not None)
        return [sum_told(self.mine["kind"], each, self.campaign) for each in sums]

    def title_of(self, conflict: Conflict) -> str:
        if conflict.path[:2] == ("state", "craft") and len(conflict.path) > 2:
            key = str(conflict.path[2])
            entry = (entries_in(self.theirs) | entries_in(self.mine)).get(key, {"name": key})
            what = str(conflict.path[-1]).replace("_", " ").replace(".", " ") if conflict.path[3:] else "state"
            return f"{entry.get('given_name', entry['name'])}: {what}"
        gauge = next(filter(None, self._readings_of(conflict)), None)
        return gauge.title if gauge else conflict_title(self.mine["kind"], conflict, self.campaign)

    def sides_of(self, conflict: Conflict) -> tuple[str, str]:
        """How my value reads, and then the file's. A gauge reads as on its sheet, since a full one stores nothing."""
        mine, theirs = self._readings_of(conflict)
        if mine or theirs:
            return mine.figure if mine else "gone", theirs.figure if theirs else "gone"
        return conflict_sides(self.mine["kind"], conflict, self.campaign)

    def _readings_of(self, conflict: Conflict) -> tuple[GaugeReading | None, GaugeReading | None]:
        if conflict.path[:-1] not in (("state",), ("state", "spent")):
            return None, None
        mine, theirs = self._gauges
        return mine.get(str(conflict.path[-1])), theirs.get(str(conflict.path[-1]))

    @cached_property
    def _gauges(self) -> tuple[Mapping[str, GaugeReading], Mapping[str, GaugeReading]]:
        return gauge_readings(self.mine, self.campaign), gauge_readings(self.theirs, self.campaign)

    def conflict_told(self, conflict: Conflict, with_path: bool = True) -> str:
        mine, theirs = self.sides_of(conflict)
        path = f" ({dotted(conflict.path)})" if with_path and conflict.path[0] != "state" else ""
        title = self.title_of(conflict) + path
        return f"{title} is {mine} here and {theirs} in the file"


def _stored_state(record: Record) -> Record:
    """What is left and what is spent, by the names that gauges are stored under."""
    state: Record = record.get("state", {})
    return state | dict(state.get("spent", {}))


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
        return {name: battle[name] for name in _PLAY} | {"units": units, "designs": None}

    stands_the_same = table_of(copy) == table_of(as_sent)
    return copy | {name: mine[name] for name in _PLAY} if stands_the_same else copy


def _play_as_one_field(record: Record) -> Record:
    if record["kind"] != "battle":
        return record
    return {name: value for name, value in record.items() if name not in _PLAY} | {
        _PLAY[0]: tuple(record[name] for name in _PLAY)
    }


def _play_as_fields(record: Record) -> Record:
    return record | dict(zip(_PLAY, record[_PLAY[0]], strict=True)) if record["kind"] == "battle" else record

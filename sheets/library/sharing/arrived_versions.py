"""Merges a record that has arrived with the library's own, and tells the user how the two differ."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sheets.core.paths import Record, dotted
from sheets.engine.campaign import Campaign
from sheets.engine.craft import entries_in
from sheets.library.clip_sizes import has_other_loads
from sheets.library.merging.alterations import alteration_lines, conflict_sides, conflict_title, entry_name, sum_told
from sheets.library.merging.entry_pairs import paired
from sheets.library.merging.running_totals import added_up, equal_changes
from sheets.library.merging.three_way import UNKNOWN, Conflict, Settle, merge
from sheets.library.records import clean_record
from sheets.library.sharing.play_notes import merged_notes
from sheets.systems.battle.carried_loads import (
    GaugeReading,
    gauge_readings,
    with_loads_sized_for,
)
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.merged_states import agreed_remainders, with_state_settled
from sheets.systems.kinds import KINDS

FIELDS_OF_PLAY = ("units", "designs", "round", "turn", "second", "ended", "revision", "log", "undone")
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
        whole = clean_record(_play_as_fields(self._joined(settle)), self.mine["name"])
        if not self._have_both_played:
            return whole
        disputed = [str(each.path[-1]) for each in self.conflicts if each.path[0] == "state"]
        return with_state_settled(whole, self._remainders, disputed, self.campaign)

    @cached_property
    def _have_both_played(self) -> bool:
        if not (self.base and KINDS[self.mine["kind"]].can_fight):
            return False
        return self.base.get("state") not in (self.mine.get("state"), self.theirs.get("state"))

    @cached_property
    def _remainders(self) -> dict[str, int]:
        if not (self.base and self._have_both_played):
            return {}
        return agreed_remainders(self.base, self.mine, self.theirs, self.campaign)

    def _joined(self, settle: Settle) -> Any:
        def settled(conflict: Conflict) -> Any:
            if conflict.path[:-1] == ("state", "spent") and conflict.path[-1] in self._remainders:
                return conflict.mine  # It is worked out again from the gauges that spend it.
            base = self.base if conflict.path == ("notes",) else None
            return (base and merged_notes(base["notes"], conflict.mine, conflict.theirs)) or settle(conflict)

        if not self.base:
            return merge(UNKNOWN, _play_as_one_field(self.mine), _play_as_one_field(self.theirs), settled)
        base, mine, theirs = map(_play_as_one_field, self._with_clips_alike)
        return merge(base, mine, theirs, settled)

    @cached_property
    def _with_clips_alike(self) -> list[Record]:
        """The base, mine and theirs, each with its rounds moved into the clips that the merge will give.

        So one side may change a clip while the other fires or reloads, and no round is made or lost.
        """
        versions = [self.base or self.theirs, self.mine, self.theirs]
        if not has_other_loads(self.mine, self.theirs):
            return versions
        fields = KINDS[self.mine["kind"]].rules.loaded_fields
        base, mine, theirs = ({name: each[name] for name in fields} for each in versions)
        disputes: list[Conflict] = []
        fittings = merge(base, mine, theirs, disputes.append)
        return versions if disputes else [with_loads_sized_for(each, fittings, self.campaign) for each in versions]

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
        """After a merge, a sentence for each running total that both sides changed, and each thing that both lost."""
        kind, name = self.mine["kind"], self.mine["name"]
        counted_once = [
            f"{name}: {self.title_of(each)} went from {each.base:,} to {each.mine:,} both here and in the file. "
            "Equal changes are taken for one event, so it counts once."
            for each in equal_changes(KINDS[kind].schema, self.base, self.mine, self.theirs)
        ]
        gone_twice = [
            f"{name}: {each} has left this sheet both here and in the file. "
            "If it went to two places, or was sold as well, take one of those back."
            for each in self._gone_from_both()
        ]
        sums = [f"{name}: Both changes count in {each}." for each in self._sums_told()]
        return [*sums, *counted_once, *gone_twice]

    def _gone_from_both(self) -> Iterator[str]:
        """The names of the belongings that each side has parted with, as when two players take one gun from a stash."""
        kind = KINDS[self.mine["kind"]]
        if not (self.base and kind.unit and issubclass(kind.unit, Combatant)):
            return
        for name in (shelf.field for shelf in kind.unit.SHELVES):
            field, entries = kind.schema.children[name], self.base[name]
            if field.type == "array":
                kept = {*paired(entries, self.mine[name]), *paired(entries, self.theirs[name])}
                gone = (entry for at, entry in enumerate(entries) if at not in kept)
                yield from (entry_name(field.item, entry, self.campaign) for entry in gone)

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


def _play_as_one_field(record: Record) -> Record:
    if record["kind"] != "battle":
        return record
    return {name: value for name, value in record.items() if name not in FIELDS_OF_PLAY} | {
        FIELDS_OF_PLAY[0]: tuple(record[name] for name in FIELDS_OF_PLAY)
    }


def _play_as_fields(record: Record) -> Record:
    return (
        record | dict(zip(FIELDS_OF_PLAY, record[FIELDS_OF_PLAY[0]], strict=True))
        if record["kind"] == "battle"
        else record
    )

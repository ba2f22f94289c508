"""Sets a record that has arrived beside the library's own, and beside the version that they both come from."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from sheets.core.paths import Record, dotted
from sheets.engine.campaign import Campaign
from sheets.library.ancestry import ancestry_of, with_ancestry, without_ancestry
from sheets.library.library import Library
from sheets.library.merging.differences import changes, conflict_sides, conflict_title
from sheets.library.merging.three_way import UNKNOWN, Conflict, Settle, merge
from sheets.library.records import clean_record
from sheets.library.sharing.linked_people import relinked
from sheets.library.sharing.outgoing import copy_of
from sheets.library.sharing.play_notes import merged_notes
from sheets.library.sharing.privacy import NOT_PRINTED, PRIVATE_FIELDS
from sheets.systems.kinds import KINDS

_PLAY = ("units", "designs", "round", "turn", "second", "revision", "log", "undone")
"""These fields of a battle make sense only together."""


@dataclass(frozen=True)
class Versions:
    """Each is whole, with whatever stayed at home put back, and all have the same ancestry."""

    mine: Record
    theirs: Record
    base: Record | None
    only_fills_gaps: bool
    """They differ only in fields that were kept from this library until now."""

    def merged(self, file_wins: Callable[[Conflict], bool | None]) -> Record:
        joined = self._joined(lambda conflict: conflict.theirs if file_wins(conflict) else conflict.mine)
        return clean_record(_play_as_fields(joined), self.mine["name"])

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

    @cached_property
    def conflicts(self) -> list[Conflict]:
        found: list[Conflict] = []
        self._joined(found.append)
        return found

    def told(self) -> list[tuple[str, list[str]]]:
        """Headings, each with its differences. Conflicts are told apart."""
        if self.base is None:
            return [("The file does not tell which side changed what", [])]
        mine, theirs = self.merged(lambda _: False), self.merged(lambda _: True)
        parts = [("Changed in the file", changes(self.mine, mine)), ("Changed here", changes(self.theirs, theirs))]
        return [(heading, lines) for heading, lines in parts if lines]

    def conflict_told(self, conflict: Conflict, with_path: bool = True) -> str:
        mine, theirs = conflict_sides(self.mine["kind"], conflict)
        title = conflict_title(self.mine["kind"], conflict) + (f" ({dotted(conflict.path)})" if with_path else "")
        return f"{title} is {mine} here and {theirs} in the file"


def versions_of(library: Library, mine: Record, arrived: Record, is_backup: bool = False) -> Versions:
    """`arrived` already has the library's ids."""
    own, given = ancestry_of(mine), ancestry_of(arrived)
    held = set(library.exchanges.stamps(mine["id"])) if given.versions else set()
    stamps = [stamp for stamp in given.versions if stamp in held]

    def earlier() -> Iterable[Record]:
        return (each for each in library.exchanges.versions(mine["id"], stamps) if each["kind"] == mine["kind"])

    sent = next(iter(earlier()), None)
    has_been_here = bool(stamps) and stamps[0] == given.versions[0]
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
        return with_ancestry(_with_play_restored(copy, mine, library.campaign()) | kept, ancestry)

    theirs = whole(arrived)
    gaps = {
        name: theirs[name] for name in PRIVATE_FIELDS if name in own.unseen and not mine[name] and not remarks[name]
    }
    only_fills_gaps = without_ancestry(mine | gaps) == without_ancestry(theirs)
    return Versions(with_ancestry(mine, ancestry), theirs, sent and whole(sent | remarks), only_fills_gaps)


def with_sums_added(library: Library, versions: Versions, arrived: Record, names: Sequence[str]) -> Versions:
    """What a sheet added to these fields goes on top of mine.

    Not if a sheet of that printing has come before, since this one may have the same sum on it still.
    """
    if not (names and versions.base):
        return versions
    stamps = ancestry_of(arrived).versions
    own, printed = stamps[0], stamps[1:2]
    held = library.exchanges.versions(arrived["id"], library.exchanges.stamps(arrived["id"]))
    later = [each for each in held if ancestry_of(each).versions[1:2] == printed]
    if any(ancestry_of(each).versions[0] == own for each in later):
        return versions
    mine, theirs, base = versions.mine, versions.theirs, versions.base
    fresh = [name for name in names if all(each[name] == base[name] for each in later)]
    totals = {name: Conflict((name,), mine[name], theirs[name], base=base[name]).with_both_changes for name in fresh}
    return replace(versions, theirs=theirs | totals, base=base | {name: mine[name] for name in fresh})


def _shared_remark(name: str, earlier: Iterable[Record], was_unseen: bool, kind: str) -> Any:
    """The latest text that both sides had. One who never saw the owner's notes started from none."""
    for version in earlier:
        ancestry = ancestry_of(version)
        if name not in ancestry.left_out and (name in ancestry.unseen or not was_unseen):
            return version[name]
    return KINDS[kind].schema.children[name].schema["default"]


def _with_play_restored(copy: Record, mine: Record, campaign: Campaign) -> Record:
    """A printed battle has no log. It gets mine back if the table stands as mine does."""
    if copy["kind"] != "battle":
        return copy
    left_out = ancestry_of(copy).left_out & NOT_PRINTED
    as_sent = copy_of(mine, campaign, left_out) if left_out else mine
    individuals = {each["id"] for each in mine["units"] if each["individual"]}

    def table_of(battle: Record) -> Record:
        """An individual's figures are her record's, so an edit to her is no change to the battle."""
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

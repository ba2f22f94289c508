"""Adds outside records to the library: all of them, or none."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from sheets.core.paths import Record
from sheets.core.progress import Progress, unwatched
from sheets.core.words import in_sentence, listed
from sheets.engine.references import references, with_references_renamed
from sheets.library.ancestry import (
    Ancestry,
    ancestry_of,
    content_digest,
    new_origin,
    restamped_if_edited,
    with_ancestry,
    without_ancestry,
)
from sheets.library.history.changes import Change
from sheets.library.library import Library
from sheets.library.merging.differences import changes
from sheets.library.merging.three_way import Conflict
from sheets.library.records import NewIds, identified
from sheets.library.replaced_bonuses import REPLACED_HEADING, replaced_bonuses
from sheets.library.sharing.arrived_versions import ArrivedVersions, versions_of
from sheets.library.sharing.bundle import Bundle
from sheets.library.sharing.file_copies import with_copies_told_apart
from sheets.library.sharing.house_rules import default_rules, rule_differences
from sheets.library.sharing.import_report import Clash, ImportReport
from sheets.library.sharing.past_imports import note_import
from sheets.library.sharing.relatives import Relatives
from sheets.library.sharing.renamed_logs import with_log_renamed
from sheets.systems.kinds import KINDS

OnClash = Literal["refuse", "merge", "replace", "keep_both", "keep_mine"]


@dataclass(frozen=True)
class Plan:
    on_clash: OnClash = "refuse"
    """What to do where the library has another version of a record."""
    file_wins: Callable[[str, Conflict], bool | None] = lambda _record_id, _conflict: None
    """In a merge, for a field that both sides changed. None refuses."""
    takes_house_rules: bool = False


def import_bundles(
    library: Library,
    bundles: Sequence[Bundle],
    plan: Plan | None = None,
    progress: Progress = unwatched,
    title: str = "",
) -> ImportReport:
    """Given the `title` of what the user brought, such as a file's name, it is noted so that it can be undone."""
    with library.transaction(), library.exchanges.tracing() as traces:
        with library.recording(Change(library.author)) as change:
            work = _Import(library, bundles, plan or Plan())
            for bundle in bundles:
                work.take_bundle(bundle, progress)
            report = work.finish()
        if title and change.differences:
            note_import(library, change, title, report.lines[1:], traces, work.from_the_bin)
            report.import_id = change.id
        return report


def _parts_first(records: Sequence[Record]) -> Iterator[tuple[Record, set[str]]]:
    """Each once, with the ids that it refers to. Its parts have the library's ids by the time that it is compared."""
    # A battle names its individuals without referring to them, so all of them must have arrived before it.
    battles_last = sorted(records, key=lambda record: record["kind"] == "battle")
    waiting = {record.get("id", at): record for at, record in enumerate(battles_last)}
    todo: list[tuple[str | int, tuple[Record, set[str]] | None]] = [(key, None) for key in reversed(waiting)]
    while todo:
        key, ready = todo.pop()
        if ready:
            yield ready
        elif record := waiting.pop(key, None):
            links = {used for _, used in references(record)}
            todo += [(key, (record, links)), *((used, None) for used in sorted(links))]


class _Import:
    def __init__(self, library: Library, bundles: Sequence[Bundle], plan: Plan) -> None:
        self._library, self._plan = library, plan
        self._relatives, self._report = Relatives(library), ImportReport()
        self._was_empty = library.is_empty
        incoming = {record["id"] for bundle in bundles for record in bundle.records if "id" in record}
        self._linked = library.linked_ids()
        self._new_ids = NewIds(lambda each: each in incoming or each in self._linked or library.has_used(each))
        self._clashes: list[ArrivedVersions] = []
        self._absent: dict[str, str] = {}
        """The ids that a file refers to and lacks, each with its user's name."""
        self._ids: dict[str, str] = {}
        """From the present bundle's ids to the library's."""
        self._claimed: set[str] = set()
        self._bundle = Bundle([])
        self._is_backup = False
        self._parts: set[str | None] = set()
        self._deleted: dict[str, Record] = {}
        self.from_the_bin: set[str] = set()

    def take_bundle(self, bundle: Bundle, progress: Progress) -> None:
        bundle = with_copies_told_apart(bundle, self._library, self._relatives)
        self._ids, self._claimed, self._is_backup = {}, set(), bundle.is_backup
        self._report.remarks += bundle.remarks
        self._report.left_out += bundle.left_out
        self._bundle = bundle
        if self._plan.on_clash == "merge":
            self._parts = {each.get("id") for each in bundle.records} - {each.get("id") for each in bundle.subjects}
        restores = self._plan.on_clash == "replace" and (bundle.is_backup or bundle.covers(self._library))
        takes_rules = (
            self._plan.takes_house_rules or restores or {each["kind"] for each in bundle.records} == {"house_rules"}
        )
        is_our_backup = restores and bundle.is_backup and all(map(self._has_been_here, bundle.records))
        kinds_in_file = {record["id"]: record["kind"] for record in bundle.records if "id" in record}
        for done, (record, links) in enumerate(_parts_first(bundle.records)):
            progress(done, len(bundle.records))
            if record["kind"] == "house_rules":
                self._take_house_rules(record, takes_rules)
            else:
                named = self._ids if record["kind"] == "battle" else links
                moved = {used: self._ids[used] for used in named if self._ids.get(used, used) != used}
                is_log_outdated = moved and record["kind"] == "battle"
                arrived = with_log_renamed(record, moved, kinds_in_file) if is_log_outdated else record
                self._take(with_references_renamed(arrived, moved), links - kinds_in_file.keys())
        self._bring_back_what_is_used()
        self._tell_of_replaced_bonuses(bundle)
        has_no_rules = all(record["kind"] != "house_rules" for record in bundle.records)
        if restores and has_no_rules and is_our_backup and (ours := self._library.house_rules()):
            self._restore_default_rules(ours)

    def finish(self) -> ImportReport:
        if self._clashes:
            raise Clash(self._clashes)
        if missing := sorted(used for used in self._absent if used not in self._library):
            self._report.remarks.append(
                f"Referred to, but in neither the file nor the library: {listed(missing, most=10)}."
            )
            for used in set(missing) - self._linked:
                self._library.exchanges.note_awaited(used)
        if borrowed := sorted(f"{used} (for {user})" for used, user in self._absent.items() if used in self._library):
            self._report.remarks.append(f"Not in the file, so the library's own is used: {listed(borrowed, most=10)}.")
        return self._report

    def _tell_of_replaced_bonuses(self, bundle: Bundle) -> None:
        added = {each["id"] for each in self._report.added}
        lines = []
        for record in bundle.records:
            if record.get("id") in bundle.in_format_1 and self._ids.get(record["id"]) in added:
                lines += replaced_bonuses(bundle.in_format_1[record["id"]], record)
        if lines:
            self._report.remarks += [REPLACED_HEADING, *lines]

    def _has_been_here(self, record: Record) -> bool:
        return any(stamp in self._library.exchanges.stamps(record["id"]) for stamp in ancestry_of(record).versions[:1])

    def _take(self, record: Record, absent: set[str]) -> None:
        mine = self._relatives.version_of(record)
        if mine is None and (deleted := self._stays_deleted(record)):
            self._deleted[deleted["id"]], kept_as = record, deleted["id"]
        elif mine and mine["id"] not in self._claimed:
            known = {used for _, used in references(mine)} if absent else set()
            self._absent |= dict.fromkeys(absent - known, str(record["name"]))
            kept_as = self._reconcile(mine, record)
        else:
            self._absent |= dict.fromkeys(absent, str(record["name"]))
            kept_as = self._add(record if mine is None else without_ancestry(record))
        if "id" in record:
            self._ids[record["id"]] = kept_as
            self._claimed.add(kept_as)

    def _stays_deleted(self, record: Record) -> Record | None:
        """To a merge, deleting a part was a change made here, and stands unless the file changed that part too."""
        is_part = self._plan.on_clash == "merge" and record.get("id") in self._parts
        former = self._relatives.former_self_of(record) if is_part else None
        sent = former and next(self._library.exchanges.versions(former["id"], ancestry_of(record).versions), None)
        return former if sent and content_digest(sent) == content_digest(record) else None

    def _bring_back_what_is_used(self) -> None:
        while used := [each for each in self._deleted if self._library.users_of(each)]:
            for each in used:
                self._add(self._deleted.pop(each))
        self._deleted.clear()

    def _reconcile(self, mine: Record, record: Record) -> str:
        """Gives the id under which the file's version is now known."""
        arrived, choice = identified(record, mine["id"]), self._plan.on_clash
        file_mark = self._bundle.file_marks.get(record.get("id", ""), "")
        sending = self._with_pages_sent_before(arrived, record.get("id", ""))
        versions = versions_of(self._library, mine, sending, self._is_backup, file_mark)
        file_wins = partial(self._plan.file_wins, mine["id"])
        if choice == "keep_mine":
            self._update(mine, versions.mine, self._report.merged)
            return str(mine["id"])
        if versions.mine == versions.theirs or versions.only_fills_gaps:
            self._update(mine, versions.theirs, self._report.merged)
            self._report.remarks += versions.totals_told()
        elif choice == "replace":
            self._update(mine, versions.theirs, self._report.replaced)
        elif choice == "merge" and all(file_wins(each) is not None for each in versions.conflicts):
            self._update(mine, versions.merged(file_wins), self._report.merged)
            self._report.remarks += versions.totals_told()
        elif choice == "keep_both":
            kept_as = self._add_copy(self._as_its_own(record, versions))
            self._report.outcomes.append(f"{arrived['name']} is kept as {kept_as}, beside {mine['id']}.")
            return kept_as
        else:
            self._clashes.append(versions)
        self._library.exchanges.note_arrival(arrived)
        self._note_taken(sending, record.get("id", ""))
        return str(mine["id"])

    def _with_pages_sent_before(self, arrived: Record, id_in_file: str) -> Record:
        """A page that is left out this time takes back nothing that was written on it."""
        names, file_mark = self._bundle.cut_off.get(id_in_file), self._bundle.file_marks.get(id_in_file, "")
        if not (names and (last := self._library.exchanges.last_taken(arrived["id"], file_mark))):
            return arrived
        on_the_pages = {name: value for name, value in arrived.items() if name not in names}
        return restamped_if_edited(on_the_pages | {name: last[name] for name in names if name in last})

    def _as_its_own(self, record: Record, versions: ArrivedVersions) -> Record:
        if row_alone := self._bundle.alone.get(record["id"]):
            return with_references_renamed(row_alone(), self._ids)
        return without_ancestry(versions.theirs)

    def _note_taken(self, arrived: Record, id_in_file: str) -> None:
        exchanges, file_mark = self._library.exchanges, self._bundle.file_marks.get(id_in_file)
        if file_mark and (id_in_file in self._bundle.filled_in or exchanges.last_taken(arrived["id"], file_mark)):
            exchanges.note_taken(arrived, file_mark, self._bundle.source)

    def _update(self, mine: Record, result: Record, tally: list[Record]) -> None:
        told = changes(mine, result, self._library.campaign()) if mine != result else []
        if mine != result:
            self._relatives.note(self._library.save(result, keep_version=bool(told)), is_new=False)
        (tally if told else self._report.skipped).append(result)
        self._report.outcomes += [f"{mine['name']}: {listed(told, most=8)}."] if told else []

    def _add(self, record: Record) -> str:
        if "id" not in record:
            return self._add_copy(record)
        ancestry, used = ancestry_of(record), self._library.has_used(record["id"])
        former = self._relatives.former_self_of(record)
        # Had this exported record ever been here, it would have left a trace. So links to its id mean another.
        used = used or (bool(ancestry.versions) and record["id"] in self._linked)
        is_awaited = self._library.exchanges.take_awaited(record["id"])
        if not (ancestry.origin or is_awaited) and self._would_take_anothers_links(record, former):
            new_id = self._add_copy(record)
            self._report.outcomes.append(
                f"{record['name']} is {new_id} here, since {record['id']} is a missing record that others link to. "
                "If it is that record, choose it in those links."
            )
        elif former is None and used and not ancestry.origin:
            new_id = self._add_copy(record)
        else:
            new_id = former["id"] if former else self._new_ids.take(record) if used else record["id"]
            arrived = identified(record, new_id)
            origin = ancestry.origin or (self._library.origins_of(former)[0] if former else "")
            if former:
                self._bring_back(former, arrived, origin)
            else:
                self._store(with_ancestry(arrived, Ancestry(origin, unseen=ancestry.unseen | ancestry.left_out)))
            self._library.exchanges.note_arrival(arrived)
            self._note_taken(arrived, record["id"])
        if new_id != record["id"] and (kind := self._library.kind_of(record["id"])):
            other = (
                f"another {in_sentence(KINDS[kind].title)}" if kind == record["kind"] else "a record of another kind"
            )
            self._report.outcomes.append(f"{record['name']} is {new_id} here, since {record['id']} is {other}.")
        return str(new_id)

    def _would_take_anothers_links(self, record: Record, former: Record | None) -> bool:
        """For a record with no ancestry, whose id alone does not show that it is the one that has gone missing."""
        if record["id"] not in self._linked or record["id"] in self._library:
            return False
        if self._plan.on_clash not in ("refuse", "keep_both"):  # The user has said that it stands for the library's.
            return False
        if former and content_digest(former) == content_digest(record):
            return False
        ours = (each for each in self._bundle.records if "id" in each and each["id"] in self._library)
        return all(used != record["id"] for each in ours for _, used in references(each))

    def _bring_back(self, former: Record, arrived: Record, origin: str) -> None:
        """A merge keeps what was changed here before the deletion, if it can."""
        versions = versions_of(self._library, former, arrived)
        is_merged = self._plan.on_clash == "merge" and not versions.conflicts
        back = versions.merged(lambda _: None) if is_merged else versions.theirs
        self._store(with_ancestry(back, Ancestry(origin, unseen=ancestry_of(former).unseen)))
        if self._library.bin.drop(self._report.added[-1]):
            self.from_the_bin.add(arrived["id"])
        is_lossless = is_merged or versions.mine in (versions.theirs, versions.base)
        more = "" if is_lossless else " The version that was deleted differs, and is still in the bin."
        self._report.outcomes.append(f"{arrived['name']} had been deleted here, and is back.{more}")

    def _add_copy(self, record: Record) -> str:
        """Under a new id, unless the library already has the very same."""
        if not self._bundle.wants_copies and (twin := self._relatives.twin_of(record)):
            self._report.skipped.append(identified(record, twin))
            return twin
        new_id = self._new_ids.take(record)
        self._store(identified(without_ancestry(record), new_id))
        return new_id

    def _store(self, record: Record) -> None:
        if not (ancestry := ancestry_of(record)).origin:
            record = with_ancestry(record, replace(ancestry, origin=new_origin()))
        self._relatives.note(self._library.save(record), is_new=True)
        self._report.added.append(record)

    def _take_house_rules(self, theirs: Record, is_wanted: bool) -> None:
        ours = self._library.house_rules()
        differences = rule_differences(ours, theirs)
        if ours is None and (is_wanted or self._was_empty):
            self._add(theirs)
            self._report.remarks.append("The library had no house rules, so it now plays by the imported ones.")
        elif ours and is_wanted and self._plan.on_clash == "merge" and self._relatives.version_of(theirs):
            self._reconcile(ours, theirs)
        elif ours and is_wanted and (self._plan.on_clash != "keep_both" or self._plan.takes_house_rules):
            arrived = identified(theirs, ours["id"])
            self._update(ours, versions_of(self._library, ours, arrived).theirs, self._report.replaced)
        else:
            self._report.skipped += [ours] if ours else []
            if differences:
                self._report.declined_rules = theirs
                self._report.remarks.append(f"The library keeps its own house rules: {differences}.")

    def _restore_default_rules(self, ours: Record) -> None:
        """The library that was backed up played by them."""
        self._update(ours, ours | default_rules(), self._report.replaced)

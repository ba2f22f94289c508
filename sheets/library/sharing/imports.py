"""Adds outside records to the library: all of them, or none."""

from collections.abc import Iterator, Sequence

from sheets.core.paths import Record
from sheets.core.progress import Progress, unwatched
from sheets.core.words import listed
from sheets.engine.references import references, with_references_renamed
from sheets.library.ancestry import (
    ancestry_of,
    content_digest,
    without_ancestry,
)
from sheets.library.history.changes import Change
from sheets.library.library import Library
from sheets.library.read_words import remarks_on_words_read
from sheets.library.records import identified
from sheets.library.replaced_bonuses import REPLACED_HEADING, replaced_bonuses
from sheets.library.sharing.bundle import Bundle
from sheets.library.sharing.file_copies import with_copies_told_apart
from sheets.library.sharing.house_rules import default_rules, rule_differences
from sheets.library.sharing.import_plan import Plan
from sheets.library.sharing.import_report import Clash, ImportReport
from sheets.library.sharing.intake import Intake
from sheets.library.sharing.merge_base import versions_to_merge
from sheets.library.sharing.past_imports import note_import
from sheets.library.sharing.renamed_logs import with_log_renamed


def import_bundles(
    library: Library,
    bundles: Sequence[Bundle],
    plan: Plan | None = None,
    progress: Progress = unwatched,
    title: str = "",
) -> ImportReport:
    """If a `title` is given, such as a file's name, the import is noted so that it can be undone."""
    with library.transaction(), library.exchanges.tracing() as traces:
        with library.recording(Change(library.author)) as change:
            work = _Import(library, bundles, plan or Plan())
            for bundle in bundles:
                work.take_bundle(bundle, progress)
            report = work.finish()
        if title and change.differences:
            note_import(
                library, change, title, report.lines[1:], traces, work.intake.from_the_bin, work.intake.linked_ids
            )
            report.import_id = change.id
        return report


def _parts_first(records: Sequence[Record]) -> Iterator[tuple[int, set[str]]]:
    """Gives each record's place once, after those of the records that it links to, and with the ids of those links."""
    # A battle names its individuals without referring to them, so all of them must have arrived before it.
    battles_last = sorted(range(len(records)), key=lambda at: records[at]["kind"] == "battle")
    waiting = {records[at].get("id", at): at for at in battles_last}
    todo: list[tuple[str | int, tuple[int, set[str]] | None]] = [(key, None) for key in reversed(waiting)]
    while todo:
        key, ready = todo.pop()
        if ready:
            yield ready
        elif (at := waiting.pop(key, None)) is not None:
            links = {used for _, used in references(records[at])}
            todo += [(key, (at, links)), *((used, None) for used in sorted(links))]


class _Import:
    def __init__(self, library: Library, bundles: Sequence[Bundle], plan: Plan) -> None:
        self._library, self._plan = library, plan
        self.intake = Intake(library, bundles, plan)
        self._relatives, self._report = self.intake.relatives, self.intake.report
        self._was_empty = library.is_empty
        self._absent: dict[str, str] = {}
        """The ids that a file refers to and lacks, each with its user's name."""
        self._claimed: set[str] = set()
        """The library's records that the present bundle has already brought a version of."""
        self._parts: set[str | None] = set()
        self._deleted: dict[str, Record] = {}
        """By the library's id, the parts that stay deleted unless a record of the bundle turns out to use them."""

    def take_bundle(self, bundle: Bundle, progress: Progress) -> None:
        bundle = with_copies_told_apart(bundle, self._library, self._relatives)
        self.intake.begin(bundle)
        self._claimed = set()
        if self._plan.on_clash == "merge":
            self._parts = {each.get("id") for each in bundle.records} - {each.get("id") for each in bundle.subjects}
        restores = self._plan.on_clash == "replace" and (bundle.is_backup or bundle.covers(self._library))
        takes_rules = (
            self._plan.takes_house_rules or restores or {each["kind"] for each in bundle.records} == {"house_rules"}
        )
        is_our_backup = restores and bundle.is_backup and all(map(self._has_been_here, bundle.records))
        kinds_in_file = {record["id"]: record["kind"] for record in bundle.records if "id" in record}
        came_in = []
        for done, (at, links) in enumerate(_parts_first(bundle.records)):
            progress(done, len(bundle.records))
            record, count_before = bundle.records[at], self._report.count_that_came_in
            if record["kind"] == "house_rules":
                self._take_house_rules(record, takes_rules)
            else:
                self._take(self._with_library_ids(record, links, kinds_in_file), links - kinds_in_file.keys())
            came_in += [at] if self._report.count_that_came_in > count_before else []
        self._bring_back_what_is_used()
        self._tell_what_was_read(bundle, sorted(came_in))
        self._tell_of_replaced_bonuses(bundle)
        has_no_rules = all(record["kind"] != "house_rules" for record in bundle.records)
        if restores and has_no_rules and is_our_backup and (ours := self._library.house_rules()):
            # The library that was backed up played by the default rules.
            self.intake.update(ours, ours | default_rules(), self._report.replaced)

    def _with_library_ids(self, record: Record, links: set[str], kinds_in_file: dict[str, str]) -> Record:
        """A battle's units and log may name any record of the bundle. Another kind names only what it links to."""
        ids, is_battle = self.intake.library_ids, record["kind"] == "battle"
        moved = {used: ids[used] for used in (ids if is_battle else links) if ids.get(used, used) != used}
        if moved and is_battle:
            record = with_log_renamed(record, moved, kinds_in_file)
        return with_references_renamed(record, moved)

    def finish(self) -> ImportReport:
        if self.intake.clashes:
            raise Clash(self.intake.clashes)
        if missing := sorted(used for used in self._absent if used not in self._library):
            self._report.remarks.append(
                f"Referred to, but in neither the file nor the library: {listed(missing, most=10)}."
            )
            for used in set(missing) - self.intake.linked_ids:
                self._library.exchanges.note_awaited(used)
        if borrowed := sorted(f"{used} (for {user})" for used, user in self._absent.items() if used in self._library):
            self._report.remarks.append(f"Not in the file, so the library's own is used: {listed(borrowed, most=10)}.")
        return self._report

    def _tell_what_was_read(self, bundle: Bundle, places: Sequence[int]) -> None:
        for at in places:
            if tell_marks := bundle.marks_read.get(at):
                self._report.remarks += tell_marks(self.intake.sent_before.get(bundle.records[at]["id"]))
        self._report.remarks += remarks_on_words_read([line for at in places for line in bundle.words_read.get(at, ())])

    def _tell_of_replaced_bonuses(self, bundle: Bundle) -> None:
        added = {each["id"] for each in self._report.added}
        lines = []
        for record in bundle.records:
            if record.get("id") in bundle.in_format_1 and self.intake.library_ids.get(record["id"]) in added:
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
            kept_as = self.intake.reconcile(mine, record)
        else:
            self._absent |= dict.fromkeys(absent, str(record["name"]))
            kept_as = self.intake.add(record if mine is None else without_ancestry(record))
        if "id" in record:
            self.intake.library_ids[record["id"]] = kept_as
            self._claimed.add(kept_as)

    def _stays_deleted(self, record: Record) -> Record | None:
        """In a merge, a part that was deleted here stays deleted, unless the file has changed that part."""
        is_part = self._plan.on_clash == "merge" and record.get("id") in self._parts
        former = self._relatives.former_self_of(record) if is_part else None
        sent = former and next(self._library.exchanges.versions(former["id"], ancestry_of(record).versions), None)
        return former if sent and content_digest(sent) == content_digest(record) else None

    def _bring_back_what_is_used(self) -> None:
        while used := [each for each in self._deleted if self._library.users_of(each)]:
            for each in used:
                self.intake.add(self._deleted.pop(each))
        self._deleted.clear()

    def _take_house_rules(self, theirs: Record, is_wanted: bool) -> None:
        ours = self._library.house_rules()
        differences = rule_differences(ours, theirs)
        if ours is None and (is_wanted or self._was_empty):
            self.intake.add(theirs)
            self._report.remarks.append("The library had no house rules, so it now plays by the imported ones.")
        elif ours and is_wanted and self._plan.on_clash == "merge" and self._relatives.version_of(theirs):
            self.intake.reconcile(ours, theirs)
        elif ours and is_wanted and (self._plan.on_clash != "keep_both" or self._plan.takes_house_rules):
            arrived = identified(theirs, ours["id"])
            self.intake.update(ours, versions_to_merge(self._library, ours, arrived).theirs, self._report.replaced)
        else:
            self._report.skipped += [ours] if ours else []
            if differences:
                self._report.declined_rules = theirs
                self._report.remarks.append(f"The library keeps its own house rules: {differences}.")

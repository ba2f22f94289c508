"""Stores each record of an import: as a new record, or as a version of one that the library has."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from sheets.core.paths import Record
from sheets.core.words import listed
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
from sheets.library.library import Library
from sheets.library.merging.alterations import alteration_lines
from sheets.library.records import NewIds, clean_record, identified
from sheets.library.sharing.arrived_versions import ArrivedVersions
from sheets.library.sharing.bundle import Bundle
from sheets.library.sharing.import_plan import Plan
from sheets.library.sharing.import_report import ImportReport
from sheets.library.sharing.merge_base import versions_to_merge
from sheets.library.sharing.relatives import Relatives
from sheets.systems.kinds import KINDS


class Intake:
    def __init__(self, library: Library, bundles: Sequence[Bundle], plan: Plan) -> None:
        self._library, self._plan = library, plan
        self.relatives, self.report = Relatives(library), ImportReport()
        self.clashes: list[ArrivedVersions] = []
        self.from_the_bin: set[str] = set()
        self._added_ids: set[str] = set()
        self.linked_ids = library.linked_ids()
        """The ids that the library's records linked to before the import."""
        incoming = {record["id"] for bundle in bundles for record in bundle.records if "id" in record}
        self._new_ids = NewIds(lambda each: each in incoming or each in self.linked_ids or library.has_used(each))
        self.bundle = Bundle([])
        self.library_ids: dict[str, str] = {}
        """By its id in the present bundle, the library's id for each record that has been taken."""
        self.sent_before: dict[str, Record | None] = {}
        """By its id in the present bundle, each record that is merged, as the same PDF or table last brought it."""

    def begin(self, bundle: Bundle) -> None:
        self.bundle, self.library_ids, self.sent_before = bundle, {}, {}
        self.report.remarks += bundle.remarks
        self.report.left_out += bundle.left_out

    def reconcile(self, mine: Record, record: Record) -> str:
        """Settles a record against the library's version, and gives the id under which the file's is now known."""
        arrived, choice = identified(record, mine["id"]), self._plan.on_clash
        file_mark = self.bundle.file_marks.get(record.get("id", ""), "")
        sending = self._with_pages_sent_before(arrived, record.get("id", ""))
        self._note_as_printed(mine["id"], record.get("id", ""))
        versions = versions_to_merge(self._library, mine, sending, self.bundle.is_backup, file_mark)
        if file_mark and choice == "merge":
            self.sent_before[record["id"]] = self._library.exchanges.last_taken(mine["id"], file_mark)
        file_wins = partial(self._plan.file_wins, mine["id"])
        if choice == "keep_mine":
            self.update(mine, versions.mine, self.report.merged)
            return str(mine["id"])
        if versions.mine == versions.theirs or versions.only_fills_gaps:
            self.update(mine, versions.theirs, self.report.merged)
            self.report.remarks += versions.totals_told()
        elif choice == "replace":
            self.update(mine, versions.theirs, self.report.replaced)
        elif choice == "merge" and all(file_wins(each) is not None for each in versions.conflicts):
            merged = self._with_what_follows(mine, versions.merged(file_wins))
            self.update(mine, merged, self.report.merged)
            self.report.remarks += [*versions.totals_told(), *versions.marks_without_effect(merged)]
        elif choice == "keep_both":
            kept_as = self._add_copy(self._as_a_record_of_its_own(record, versions))
            self.report.outcomes.append(f"{arrived['name']} is kept as {kept_as}, beside {mine['id']}.")
            return kept_as
        else:
            self.clashes.append(versions)
        self._library.exchanges.note_arrival(arrived)
        self._note_taken(sending, record.get("id", ""))
        return str(mine["id"])

    def _note_as_printed(self, record_id: str, id_in_file: str) -> None:
        """A player may have had only a later export. The PDF then supplies the version that both come from."""
        if printed := self.bundle.as_printed.get(id_in_file):
            exchanges, stamp = self._library.exchanges, ancestry_of(printed).versions[:1]
            if exchanges.with_ancestors(record_id, exchanges.stamps(record_id)).intersection(stamp):
                exchanges.note_arrival(identified(with_references_renamed(printed, self.library_ids), record_id))

    def _with_what_follows(self, mine: Record, merged: Record) -> Record:
        after_merge = KINDS[mine["kind"]].rules.after_merge
        return clean_record(after_merge(mine, merged, self._library.campaign())) if after_merge else merged

    def _with_pages_sent_before(self, arrived: Record, id_in_file: str) -> Record:
        """A page that is left out this time takes back nothing that was written on it."""
        names, file_mark = self.bundle.cut_off.get(id_in_file), self.bundle.file_marks.get(id_in_file, "")
        if not (names and (last := self._library.exchanges.last_taken(arrived["id"], file_mark))):
            return arrived
        on_the_pages = {name: value for name, value in arrived.items() if name not in names}
        return restamped_if_edited(on_the_pages | {name: last[name] for name in names if name in last})

    def _as_a_record_of_its_own(self, record: Record, versions: ArrivedVersions) -> Record:
        if row_alone := self.bundle.alone.get(record["id"]):
            return with_references_renamed(row_alone(), self.library_ids)
        return without_ancestry(versions.theirs)

    def _note_taken(self, arrived: Record, id_in_file: str) -> None:
        exchanges, file_mark = self._library.exchanges, self.bundle.file_marks.get(id_in_file)
        if file_mark and (id_in_file in self.bundle.filled_in or exchanges.last_taken(arrived["id"], file_mark)):
            exchanges.note_taken(arrived, file_mark, self.bundle.source)

    def update(self, mine: Record, result: Record, tally: list[Record]) -> None:
        told = alteration_lines(mine, result, self._library.campaign()) if mine != result else []
        if mine != result:
            self.relatives.note(self._library.save(result, keep_version=bool(told)), is_new=False)
        if told:
            tally.append(result)
        else:
            self._skip(result)
        self.report.outcomes += [f"{mine['name']}: {listed(told, most=8)}."] if told else []

    def add(self, record: Record) -> str:
        if "id" not in record:
            return self._add_copy(record)
        ancestry, used = ancestry_of(record), self._library.has_used(record["id"])
        former = self.relatives.former_self_of(record)
        # Had this exported record ever been here, it would have left a trace. So links to its id mean another.
        used = used or (bool(ancestry.versions) and record["id"] in self.linked_ids)
        is_awaited = self._library.exchanges.take_awaited(record["id"])
        if not (ancestry.origin or is_awaited) and self._would_take_anothers_links(record, former):
            new_id = self._add_copy(record)
            self.report.outcomes.append(
                f"{record['name']} is {new_id} here, since {record['id']} is a missing record that others link to. "
                "If it is that record, choose it in those links."
            )
        elif former is None and used and not ancestry.origin:
            new_id = self._add_copy(record)
        else:
            if former:
                new_id = former["id"]
            elif used:
                new_id = self._new_ids.take(record)
            else:
                new_id = record["id"]
            arrived = identified(record, new_id)
            origin = ancestry.origin or (self._library.origins_of(former)[0] if former else "")
            if former:
                self._bring_back(former, arrived, origin)
            else:
                self._store(with_ancestry(arrived, Ancestry(origin, unseen=ancestry.unseen | ancestry.left_out)))
            self._library.exchanges.note_arrival(arrived)
            self._note_taken(arrived, record["id"])
        if new_id != record["id"] and (kind := self._library.kind_of(record["id"])):
            other = f"another {KINDS[kind].noun}" if kind == record["kind"] else "a record of another kind"
            self.report.outcomes.append(f"{record['name']} is {new_id} here, since {record['id']} is {other}.")
        return str(new_id)

    def _would_take_anothers_links(self, record: Record, former: Record | None) -> bool:
        """A record with no ancestry may have the id of a missing record, and yet not be that record."""
        if record["id"] not in self.linked_ids or record["id"] in self._library:
            return False
        if self._plan.on_clash not in ("refuse", "keep_both"):  # The user has said that it stands for the library's.
            return False
        if former and content_digest(former) == content_digest(record):
            return False
        ours = (each for each in self.bundle.records if "id" in each and each["id"] in self._library)
        return all(used != record["id"] for each in ours for _, used in references(each))

    def _bring_back(self, former: Record, arrived: Record, origin: str) -> None:
        """Restores a deleted record. A merge keeps what was changed here before the deletion, if it can."""
        versions = versions_to_merge(self._library, former, arrived)
        is_merged = self._plan.on_clash == "merge" and not versions.conflicts
        back = versions.merged(lambda _: None) if is_merged else versions.theirs
        self._store(with_ancestry(back, Ancestry(origin, unseen=ancestry_of(former).unseen)))
        if self._library.bin.drop(self.report.added[-1]):
            self.from_the_bin.add(arrived["id"])
        is_lossless = is_merged or versions.mine in (versions.theirs, versions.base)
        more = "" if is_lossless else " The version that was deleted differs, and is still in the bin."
        self.report.outcomes.append(f"{arrived['name']} had been deleted here, and is back.{more}")

    def _add_copy(self, record: Record) -> str:
        """Adds the record under a new id, unless the library already has the very same."""
        if not self.bundle.wants_copies and (twin := self.relatives.twin_of(record)):
            self._skip(identified(record, twin))
            return twin
        new_id = self._new_ids.take(record)
        self._store(identified(without_ancestry(record), new_id))
        return new_id

    def _skip(self, record: Record) -> None:
        (self.report.repeated if record["id"] in self._added_ids else self.report.skipped).append(record)

    def _store(self, record: Record) -> None:
        if not (ancestry := ancestry_of(record)).origin:
            record = with_ancestry(record, replace(ancestry, origin=new_origin()))
        self.relatives.note(self._library.save(record), is_new=True)
        self.report.added.append(record)
        self._added_ids.add(record["id"])

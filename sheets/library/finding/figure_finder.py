"""Works out the figures of a library's records, each only when a search needs it.

The main figures go into the index. The rest are too many for that, so they last only as long as the finder does.
"""

from collections.abc import Collection, Sequence
from functools import cache

from tinydb import where

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.engine.chosen import Chosen
from sheets.library.ancestry import digest
from sheets.library.finding.figures import Figure, Figures, figures_of
from sheets.library.finding.query import name_of
from sheets.library.stores import RecordStore
from sheets.systems.battle.current_sheet import sheet_as_it_stands
from sheets.systems.kinds import KINDS


@cache
def names_in_the_index() -> frozenset[str]:
    """It is worked out on first use, because it reads every schema and a plain list needs none."""
    return frozenset(name_of(key) for kind in KINDS.values() for key in kind.main_figures)


class FigureFinder:
    """Only one thread may use a finder."""

    def __init__(self, library: RecordStore) -> None:
        self._library, self.index = library, library.index
        self._all_figures: dict[str, Figures] = {}
        self._sources: dict[str, Record] = {}
        """By id, what `_all_figures` were worked out from."""

    def drop_stale_figures(self) -> None:
        """Call this after the library has been listed, which brings the index's digests up to date."""
        digests = {each["id"]: each["digest"] for each in self.index.search(where("id").exists())}
        house_rules = self._house_rules_digest()

        def has_changed(sources: Record) -> bool:
            records = sources["records"].items()
            return sources["house_rules"] != house_rules or any(digests.get(used, "") != was for used, was in records)

        self.index.drop_figures(where("sources").test(has_changed))  # type: ignore[arg-type]

    def lacks(self, indexed: Record, names: Sequence[str]) -> bool:
        """Whether the record must be worked out before these figures are known."""
        if "sources" not in indexed:
            return True
        return not names_in_the_index().issuperset(names) and self._sources.get(indexed["id"]) != indexed["sources"]

    def figures(self, indexed: Record, name: str) -> Sequence[Figure] | None:
        """Gives None if the record has no figure of that name, or has not been worked out."""
        if name not in names_in_the_index():
            return self.all_figures(indexed["id"]).get(name)
        stored = indexed.get("figures", {}).get(name)
        return None if stored is None else [Figure(*each) for each in stored]

    def all_figures(self, record_id: str) -> Figures:
        """The figures as they were last worked out. Old ones stand in for new, so a list does not empty and refill."""
        return self._all_figures.get(record_id, {})

    def with_main_figures(self, record_ids: Collection[str]) -> dict[str, Record]:
        """By id, the index's documents of these records. Only those that lack their figures are worked out."""
        self.drop_stale_figures()
        is_wanted = where("id").test(frozenset(record_ids).__contains__)
        with self.index.kept_together():
            for indexed in self.index.search(is_wanted & ~where("sources").exists()):
                self.work_out(indexed["id"])
        return {each["id"]: each for each in self.index.search(is_wanted)}

    def work_out(self, record_id: str) -> Figures:
        read: dict[str, str] = {}
        sources = {"records": read, "house_rules": self._house_rules_digest()}

        def find(wanted: str) -> Record | None:
            read[wanted] = ""
            if found := self._library.get(wanted):
                read[wanted] = self.index.digest_of(wanted)
            return found

        try:
            record = find(record_id) or self._library.require(record_id)
            sheet = sheet_as_it_stands(Chosen(record, self._library.campaign().around(find)))
            figures, problem, fault = figures_of(record, sheet), sheet.problems[0].level if sheet.problems else "", ""
        except Refusal as refusal:
            figures, problem, fault = {}, "error", str(refusal)
        self._all_figures[record_id], self._sources[record_id] = figures, sources
        main = {name: figures[name] for name in names_in_the_index() if name in figures}
        self.index.keep_figures(
            record_id, {"figures": main, "worst_problem": problem, "fault": fault, "sources": sources}
        )
        return figures

    def _house_rules_digest(self) -> str:
        try:
            return digest(self._library.house_rules())
        except Refusal:
            return "damaged"

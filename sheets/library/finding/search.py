"""Turns a search into a query on the index, and runs it: all at once for a command, or by steps for a screen."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tinydb import where
from tinydb.queries import QueryInstance

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.core.words import nearest, quoted
from sheets.library.finding.figure_finder import FigureFinder, names_in_the_index
from sheets.library.finding.figures import Figure
from sheets.library.finding.query import Query, SearchTerm, SortOrder, name_of
from sheets.library.finding.term_tests import (
    IN_A_SUMMARY,
    check_comparison,
    check_unit,
    fitting,
    summary_query,
    summary_text,
)
from sheets.library.library import Library
from sheets.library.listings import in_list_order
from sheets.library.storage.index import Summary

_EVERY_RECORD = where("id").exists()


class Hit(NamedTuple):
    summary: Summary
    figures: tuple[Figure | None, ...] = ()
    """There is one figure for each of the search's `columns`."""
    worst_problem: str | None = None
    """The level of the worst problem, so that a list can mark the record without deriving it. None if unknown."""


@dataclass(frozen=True)
class Results:
    hits: list[Hit]
    pending: list[str]
    """The ids that must still be worked out before the hits are final."""


class Search:
    """A search sees the library as it was last listed."""

    def __init__(self, query: Query, finder: FigureFinder, is_typing: bool = False) -> None:
        """A term that makes no sense is refused, or left out if the user is still typing."""
        if query.unfinished and not is_typing:
            raise Refusal(query.unfinished[0])
        self._finder, self._index = finder, finder.index
        self._is_a_candidate = _EVERY_RECORD
        """The query for those terms that can be tested without deriving a sheet."""
        self._terms: list[tuple[str, SearchTerm]] = []
        self._orders = [(name_of(order.key), order) for order in query.orders]
        for term in query.terms:
            try:
                self._take(term, is_typing)
            except Refusal:
                if not is_typing:
                    raise
        self.columns: dict[str, str] = {}
        """The name of each figure that is searched or sorted by, with its key as it was typed."""
        typed: list[tuple[str, SearchTerm | SortOrder]] = [*self._terms, *self._orders]
        for name, term_or_order in typed:
            if name not in IN_A_SUMMARY:
                self.columns.setdefault(name, term_or_order.key)
        if self.columns:
            finder.drop_stale_figures()

    def _take(self, term: SearchTerm, is_typing: bool) -> None:
        if not term.key or name_of(term.key) in IN_A_SUMMARY:
            holds = summary_query(term, self._known_tags, is_typing)
            self._is_a_candidate &= ~holds if term.excludes else holds
        else:
            check_comparison(term)
            self._terms.append((name_of(term.key), term))

    def _known_tags(self) -> set[str]:
        return {tag for each in self._index.search(_EVERY_RECORD) for tag in each["tags"]}

    def candidates(self) -> list[Record]:
        return self._index.search(self._is_a_candidate)

    def pending(self) -> list[str]:
        names = list(self.columns)
        lacking = [each for each in self.candidates() if self._finder.lacks(each, names)] if names else []
        return [each["id"] for each in in_list_order(lacking)]

    def so_far(self) -> Results:
        """This derives no sheet, so it is quick enough to run on every key."""
        return Results(self._hits(), self.pending())

    def finished(self) -> list[Hit]:
        with self._index.kept_together():
            for record_id in self.pending():
                self._finder.work_out(record_id)
        return self._hits()

    def _hits(self) -> list[Hit]:
        query = self._is_a_candidate
        for name, term in self._terms:
            query &= self._figure_query(name, term)
        hits = list(map(self._hit, in_list_order(self._index.search(query))))
        for name, order in reversed(self._orders):
            hits = self._sorted_by(name, order, hits)
        return hits

    def _figure_query(self, name: str, term: SearchTerm) -> QueryInstance:
        """A record that is not worked out fits no term, even one that excludes."""

        def fits(figures: Sequence[Figure]) -> bool:
            return (fitting(term, figures) is None) == term.excludes

        if name in names_in_the_index():
            stored = where("figures").map(lambda figures: [Figure(*each) for each in figures.get(name, ())])
            is_worked_out: QueryInstance = where("fault") == ""
            return is_worked_out & stored.test(fits)  # type: ignore[arg-type]
        worked_out = where("id").map(self._finder.all_figures)
        return worked_out.test(lambda figures: bool(figures) and fits(figures.get(name, ())))

    def _hit(self, indexed: Record) -> Hit:
        figures = {name: self._finder.figures(indexed, name) or () for name in self.columns}
        shown: dict[str, Figure | None] = {}
        for name, term in self._terms:
            shown[name] = shown.get(name) or fitting(term, figures[name])
        for name, order in self._orders:
            if not shown.get(name) and len(figures.get(name, ())) > 1:
                shown[name] = (max if order.descends else min)(figures[name], key=_rank)
        firsts = (shown.get(name) or next(iter(figures[name]), None) for name in self.columns)
        return Hit(Summary.of(indexed), tuple(firsts), indexed.get("worst_problem"))

    def _sorted_by(self, name: str, order: SortOrder, hits: list[Hit]) -> list[Hit]:
        """In either direction, numbers come before words, and records without the figure come last."""
        if name in IN_A_SUMMARY:
            return sorted(hits, key=lambda hit: summary_text(hit.summary, name).casefold(), reverse=order.descends)
        at = list(self.columns).index(name)
        ranked = [(_rank(figure), hit) for hit in hits if (figure := hit.figures[at])]
        ranked.sort(key=lambda pair: pair[0], reverse=order.descends)
        ranked.sort(key=lambda pair: pair[0][0])
        return [hit for _, hit in ranked] + [hit for hit in hits if not hit.figures[at]]

    def unknown_key(self, among: Iterable[Record], subject: str = "No record") -> str:
        """Advice about a key that none of these records has, if there is one. It derives them until each key is met."""
        missing, seen = dict(self.columns), []
        for indexed in among:
            if not missing:
                break
            if self._finder.lacks(indexed, list(missing)):
                names = set(self._finder.work_out(indexed["id"]))
            else:
                names = {name for name in missing if self._finder.figures(indexed, name) is not None}
            missing = {name: key for name, key in missing.items() if name not in names}
            seen.append(self._finder.all_figures(indexed["id"]))
        if not missing:
            return ""
        name, key = next(iter(missing.items()))
        if name == "secretnotes":
            return "Secret notes are never searched."
        known = {each: found[0] for figures in seen for each, found in figures.items() if found}
        advice = ""
        if name not in names_in_the_index() and (match := nearest(name, [*known, *filter(None, IN_A_SUMMARY), "sort"])):
            spellings = [known[match].key, known[match].label.lower().replace(" ", "_")] if match in known else []
            advice = f" Did you mean {next((each for each in spellings if name_of(each) == match), match)}?"
        return f"{subject} has a field or stat called {quoted(key)}.{advice}"


def find(library: Library, query: Query, on_fault: Callable[[str], None]) -> tuple[list[str], list[Hit]]:
    """Gives the keys of the columns, and every hit. A key that no record in the library has is refused."""
    faults, finder = library.index.refresh(), FigureFinder(library)
    search = Search(query, finder)
    hits, candidates = search.finished(), search.candidates()
    for fault in (*faults, *(each["fault"] for each in candidates if search.columns and each.get("fault"))):
        on_fault(fault)
    others = library.index.search(_EVERY_RECORD)
    if others and (advice := search.unknown_key([*candidates, *others])):
        raise Refusal(advice)
    for term in query.terms:
        name = name_of(term.key)
        check_unit(term, (each for indexed in candidates for each in finder.figures(indexed, name) or ()))
    return list(search.columns.values()), hits


def _rank(figure: Figure) -> tuple[bool, float, str]:
    return (True, 0, figure.text.casefold()) if figure.number is None else (False, figure.number, "")

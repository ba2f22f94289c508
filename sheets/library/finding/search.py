"""Runs a query over the library: all at once for a command, or a little at a time for a screen."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sheets.core.errors import Refusal
from sheets.core.words import nearest, quoted
from sheets.library.finding.figures import Figure
from sheets.library.finding.index import Index
from sheets.library.finding.matching import (
    IN_A_SUMMARY,
    check_comparison,
    check_unit,
    fitting,
    summary_test,
    summary_text,
)
from sheets.library.finding.query import Order, Query, Term, name_of
from sheets.library.library import Library
from sheets.library.storage.summaries import Summary


class Hit(NamedTuple):
    summary: Summary
    figures: tuple[Figure | None, ...] = ()
    """One for each of the search's `columns`."""


@dataclass(frozen=True)
class Results:
    hits: list[Hit]
    pending: list[str]
    """The ids that the index must still work out before the hits are final."""


class Search:
    def __init__(self, query: Query, summaries: Sequence[Summary], is_typing: bool = False) -> None:
        """A term that makes no sense is refused, or left out if the user is still typing."""
        if query.unfinished and not is_typing:
            raise Refusal(query.unfinished[0])
        self.candidates = list(summaries)
        """Those that pass the terms which need no sheet."""
        self._terms: list[tuple[str, Term]] = []
        self._orders = [(name_of(order.key), order) for order in query.orders]
        for term in query.terms:
            try:
                self._take(term, summaries, is_typing)
            except Refusal:
                if not is_typing:
                    raise
        self.columns: dict[str, str] = {}
        """The name of each figure that is searched or sorted by, with its key as it was typed."""
        for name, key in [*((name, each.key) for name, each in self._terms), *((n, o.key) for n, o in self._orders)]:
            if name not in IN_A_SUMMARY:
                self.columns.setdefault(name, key)

    def _take(self, term: Term, summaries: Sequence[Summary], is_typing: bool) -> None:
        if not term.key or name_of(term.key) in IN_A_SUMMARY:
            holds = summary_test(term, summaries, is_typing)
            self.candidates = [each for each in self.candidates if holds(each) != term.excludes]
        else:
            check_comparison(term)
            self._terms.append((name_of(term.key), term))

    def so_far(self, index: Index) -> Results:
        """Derives nothing, so it is quick enough for every key."""
        if not self.columns:
            return Results(self._sorted([Hit(each) for each in self.candidates]), [])
        hits = [hit for each in self.candidates if (hit := self._hit(each, index))]
        return Results(self._sorted(hits), [each.id for each in self.candidates if each.id not in index.fresh])

    def finished(self, index: Index) -> list[Hit]:
        for each in self.candidates if self.columns else ():
            index.work_out(each.id)
        return self.so_far(index).hits

    def unknown_key(self, index: Index, summaries: Iterable[Summary], subject: str = "No record") -> str:
        """Advice about a key that none of these records has, if there is one. It derives them until each key is met."""
        missing, seen = dict(self.columns), []
        for each in summaries:
            if not missing:
                break
            seen.append(figures := index.work_out(each.id).figures)
            missing = {name: key for name, key in missing.items() if name not in figures}
        if not missing:
            return ""
        name, key = next(iter(missing.items()))
        if name == "secretnotes":
            return "Secret notes are never searched."
        known = {each: found[0] for figures in seen for each, found in figures.items() if found}
        advice = ""
        if match := nearest(name, [*known, *filter(None, IN_A_SUMMARY), "sort"]):
            spellings = [known[match].key, known[match].label.lower().replace(" ", "_")] if match in known else []
            advice = f" Did you mean {next((each for each in spellings if name_of(each) == match), match)}?"
        return f"{subject} has a field or stat called {quoted(key)}.{advice}"

    def _hit(self, summary: Summary, index: Index) -> Hit | None:
        entry = index.entries.get(summary.id)
        if entry is None:
            return None if self._terms else Hit(summary, (None,) * len(self.columns))
        shown: dict[str, Figure | None] = {}
        for name, term in self._terms:
            figure = fitting(term, entry.figures.get(name, ()))
            if entry.fault or (figure is None) != term.excludes:
                return None
            shown[name] = shown.get(name) or figure
        for name, order in self._orders:
            if not shown.get(name) and len(figures := entry.figures.get(name, ())) > 1:
                shown[name] = (max if order.descends else min)(figures, key=_rank)
        firsts = (shown.get(name) or next(iter(entry.figures.get(name, ())), None) for name in self.columns)
        return Hit(summary, tuple(firsts))

    def _sorted(self, hits: list[Hit]) -> list[Hit]:
        for name, order in reversed(self._orders):
            hits = self._sorted_by(name, order, hits)
        return hits

    def _sorted_by(self, name: str, order: Order, hits: list[Hit]) -> list[Hit]:
        """Whichever way it runs, numbers come before words, and records without the figure come last."""
        if name in IN_A_SUMMARY:
            return sorted(hits, key=lambda hit: summary_text(hit.summary, name).casefold(), reverse=order.descends)
        at = list(self.columns).index(name)
        ranked = [(_rank(figure), hit) for hit in hits if (figure := hit.figures[at])]
        ranked.sort(key=lambda pair: pair[0], reverse=order.descends)
        ranked.sort(key=lambda pair: pair[0][0])
        return [hit for _, hit in ranked] + [hit for hit in hits if not hit.figures[at]]


def find(library: Library, query: Query, on_fault: Callable[[str], None]) -> tuple[list[str], list[Hit]]:
    """The keys of the columns, and every hit. A key that no record in the library has is refused."""
    listing, index = library.listing(), Index(library)
    search = Search(query, listing.summaries)
    hits = search.finished(index)
    for fault in (*listing.faults, *(entry.fault for entry in index.entries.values() if entry.fault)):
        on_fault(fault)
    if listing.summaries and (advice := search.unknown_key(index, [*search.candidates, *listing.summaries])):
        raise Refusal(advice)
    for term in query.terms:
        name = name_of(term.key)
        check_unit(term, (each for entry in index.entries.values() for each in entry.figures.get(name, ())))
    return list(search.columns.values()), hits


def _rank(figure: Figure) -> tuple[bool, float, str]:
    return (True, 0, figure.text.casefold()) if figure.number is None else (False, figure.number, "")

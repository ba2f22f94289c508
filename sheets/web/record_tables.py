"""Records of one kind as a table of their main figures."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sheets.core.paths import Record
from sheets.library.finding.figure_finder import FigureFinder
from sheets.library.finding.figures import Figure
from sheets.library.finding.query import name_of
from sheets.library.finding.search import Hit
from sheets.library.storage.index import Summary
from sheets.systems.kinds import KINDS
from sheets.web.list_pages import Paged


class LibraryColumn(NamedTuple):
    key: str
    heading: str
    unit: str
    is_asked_for: bool
    """It is searched or sorted by, so even a phone shows it."""


class LibraryRow(NamedTuple):
    summary: Summary
    cells: list[str]
    has_an_error: bool


class LibraryTable(NamedTuple):
    key: str
    title: str
    columns: list[LibraryColumn]
    rows: list[LibraryRow]
    page: Paged[Hit]


class LibrarySection(NamedTuple):
    """The hits of one kind, or the ended battles."""

    key: str
    title: str
    hits: Sequence[Hit]


def tables_of(
    pages: Sequence[tuple[LibrarySection, Paged[Hit]]], asked_for: Mapping[str, str], finder: FigureFinder
) -> list[LibraryTable]:
    """Only the records on these pages are worked out. `asked_for` has the columns of the search that found them."""
    shown = (hit.summary for _, page in pages for hit in page.shown)
    indexed = finder.with_main_figures({each.id for each in shown if each.kind != "battle"})
    return [_table(section, page, asked_for, indexed, finder) for section, page in pages]


def _table(
    section: LibrarySection,
    page: Paged[Hit],
    asked_for: Mapping[str, str],
    indexed: Mapping[str, Record],
    finder: FigureFinder,
) -> LibraryTable:
    headings = dict(KINDS[page.shown[0].summary.kind].main_figures)
    documents = [indexed.get(hit.summary.id, {}) for hit in page.shown]
    figures: dict[str, list[Figure | None]] = {
        key: [next(iter(finder.figures(each, name_of(key)) or ()), None) for each in documents] for key in headings
    }
    asked_keys = set()
    for at, typed in enumerate(asked_for.values()):
        found = [hit.figures[at] for hit in page.shown]
        if first := next(filter(None, found), None):
            # The search may call a main figure by another name, such as hp for hit points.
            twins = (key for key, column in figures.items() if column == found or name_of(key) == name_of(typed))
            asked_keys.add(key := next(twins, typed))
            headings.setdefault(key, first.label)
            figures[key] = found
    rows = [
        LibraryRow(
            hit.summary, [_text(column[at]) for column in figures.values()], each.get("worst_problem") == "error"
        )
        for at, (hit, each) in enumerate(zip(page.shown, documents, strict=True))
    ]
    columns = [
        LibraryColumn(key, heading, _unit_of(figures[key]), key in asked_keys) for key, heading in headings.items()
    ]
    return LibraryTable(section.key, section.title, columns, rows, page)


def _unit_of(column: Sequence[Figure | None]) -> str:
    """A unit may have two forms, as in "ton|tons". A heading takes the plural."""
    return next((each.unit.rpartition("|")[2] for each in column if each), "")


def _text(figure: Figure | None) -> str:
    return figure.text if figure else ""

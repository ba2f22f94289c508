"""Finds the tables on a page, with what the page calls each."""

from collections import Counter
from collections.abc import Iterator
from textwrap import shorten
from typing import NamedTuple

from sheets.core.errors import Refusal
from sheets.core.words import counted, quoted
from sheets.formats.pages.markup import HEADINGS, Element, words_in
from sheets.formats.pages.spans import SpanLayout
from sheets.formats.pages.table_parts import parts_of
from sheets.formats.tables.footnotes import without_marks
from sheets.formats.tables.grid import Grid

MOST_TABLES = 1_000
_LONGEST_NAME = 60
_LONGEST_LEAD_IN = 80


class PageTable(NamedTuple):
    grid: Grid
    element: Element


def is_for_layout(table: Element) -> bool:
    """Whether the table only places the parts of the page, or holds other tables."""
    return table.get("role") == "presentation" or table.find(".//table") is not None


def tables_on(page: Element) -> Iterator[PageTable]:
    layout, names = SpanLayout(), Counter[str]()
    for table, above in _with_headings(page):
        captions = [_title(each) for each in table.iterchildren("caption")] or _lead_in(table)
        for part in parts_of(layout.lines_of(table)):
            if not part.body:
                continue
            if names.total() == MOST_TABLES:
                raise Refusal(f"The page is over the limit of {MOST_TABLES:,} tables. Split it up.")
            titles = [each for each in [*part.titles, *captions, *above] if each]
            name = (_short(titles[0]) if titles else "") or "Table"
            names[name.casefold()] += 1
            name += f" ({names[name.casefold()]})" if names[name.casefold()] > 1 else ""
            remarks = [_told_of_footnotes(name, part.footnotes)] if part.footnotes else []
            grid = Grid(
                name, part.rows(), delimiter="|", remarks=remarks, titles=titles, is_on_a_page=True, noun="table"
            )
            yield PageTable(grid, table)


def _with_headings(page: Element) -> Iterator[tuple[Element, list[str]]]:
    """Each table, and the headings that it is under, the nearest first."""
    by_level: dict[str, str] = {}
    for element in page.iter("table", *HEADINGS):
        if element.tag in HEADINGS:
            by_level = {tag: text for tag, text in by_level.items() if tag < element.tag}
            by_level[element.tag] = _title(element)
        elif not is_for_layout(element):
            yield element, list(reversed(by_level.values()))


def _lead_in(table: Element) -> list[str]:
    """A few words just above a table, which are no sentence, serve as its caption."""
    above = table.getprevious()
    if above is None or above.tag not in ("p", "b", "strong", "figcaption", "summary"):
        return []
    words = _title(above)
    return [words.removesuffix(":")] if len(words) <= _LONGEST_LEAD_IN and not words.endswith((".", "!", "?")) else []


def _short(title: str) -> str:
    return title if len(title) <= _LONGEST_NAME else shorten(title.partition(" (")[0], _LONGEST_NAME, placeholder="")


def _title(element: Element) -> str:
    return " ".join(without_marks(words_in(element)).split())


def _told_of_footnotes(name: str, footnotes: list[str]) -> str:
    return f"Left out under {quoted(name)}: {counted(len(footnotes), 'row')} of footnotes, from {quoted(footnotes[0])}."

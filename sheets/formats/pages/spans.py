"""Lays out an HTML table's cells as a browser does, with each in every place that it spans."""

import re
from dataclasses import dataclass
from typing import TypeAlias

from sheets.formats.pages.markup import Element, is_all_bold, words_in
from sheets.formats.tables.footnotes import has_a_mark, starts_with_a_mark, without_marks
from sheets.formats.tables.grid import check_characters, check_extent

_WIDEST_SPAN = 1_000  # As in a browser.


@dataclass(frozen=True, eq=False, slots=True)
class Box:
    """One cell as it was written. Where it spans several places, they hold the same object."""

    text: str = ""
    is_heading: bool = False
    is_footnote: bool = False
    had_a_mark: bool = False


Line: TypeAlias = list[Box]
EMPTY = Box()


class SpanLayout:
    """Counts through all the tables of one page, so that no span takes more memory than the limits allow."""

    def __init__(self) -> None:
        self._rows = self._places = self._characters = 0

    def lines_of(self, table: Element) -> list[Line]:
        lines: list[Line] = []
        hanging: dict[int, tuple[Box, int]] = {}
        """By column, a cell from a row above and the last row that it reaches."""
        section = None
        # A footer may be written before the body, and is still shown last.
        for number, row in enumerate(sorted(table.iter("tr"), key=lambda row: row.getparent().tag == "tfoot")):
            is_in_same_section, section = row.getparent() is section, row.getparent()
            hanging = {at: each for at, each in hanging.items() if each[1] >= number and is_in_same_section}
            places, column = {at: box for at, (box, _) in hanging.items()}, 0
            for cell in row.iter("td", "th"):
                while column in places:
                    column += 1
                box, width = _box(cell, section.tag), min(_span(cell, "colspan") or 1, _WIDEST_SPAN)
                check_extent(0, column + width, 0)
                last_row = number + (_span(cell, "rowspan") or 2**31) - 1  # A span of 0 runs to the section's end.
                for at in range(column, column + width):
                    places[at] = box
                    if last_row > number:
                        hanging[at] = box, last_row
            line = [places.get(at, EMPTY) for at in range(max(places, default=-1) + 1)]
            self._rows, self._places = self._rows + 1, self._places + len(line)
            check_extent(self._rows, len(line), self._places)
            self._characters += sum(len(box.text) for box in line)
            check_characters(self._characters)
            lines.append(line)
        return lines


def _span(cell: Element, name: str) -> int:
    digits = re.match(r"\s*(\d{1,9})", cell.get(name, ""))
    return int(digits[1]) if digits else 1


def _box(cell: Element, section: str) -> Box:
    words = words_in(cell)
    is_heading = cell.tag == "th" or section == "thead" or is_all_bold(cell)
    text = without_marks(words).replace("\N{FRACTION SLASH}", "/")
    return Box(text, is_heading, section == "tfoot" or starts_with_a_mark(words), has_a_mark(words))

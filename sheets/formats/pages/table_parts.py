"""Tells a table's titles, headings, groups and footnotes from its rows of figures."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from sheets.formats.pages.spans import EMPTY, Box, Line
from sheets.formats.tables.grid import Row
from sheets.formats.tables.headings import key_of
from sheets.formats.tables.known_headings import is_a_known_heading

_MOST_HEADING_ROWS = 4
_NUMBERED_NOTE = re.compile(r"\(?\d{1,2}[.):]? +[A-Z][a-z]* .*\.|Notes?:.*", re.S)


@dataclass
class TablePart:
    """The rows under one set of headings. Most tables have one."""

    titles: list[str]
    """The words of the rows that span the table above the headings, the nearest first."""
    heading_lines: list[Line]
    heading_number: int
    body: list[tuple[int, Line, str, str]] = field(default_factory=list)
    """Each line with its number, its group and its section."""
    footnotes: list[str] = field(default_factory=list)

    def rows(self) -> list[Row]:
        """The headings, and then the rest. Columns that are all under one heading are one column."""
        width = max(map(len, self.heading_lines))
        stacks = [tuple(_at(line, at) for line in self.heading_lines) for at in range(width)]
        columns = [list(same) for _, same in groupby(range(width), key=lambda at: _identity(stacks[at], at))]
        rows = [Row(self.heading_number, [_heading(_texts(stacks[column[0]])) for column in columns])]
        for number, line, group, section in self.body:
            under = [_texts([_at(line, at) for at in column]) for column in columns if column[0] < len(line)]
            cells, boxes = [" ".join(texts) for texts in under], list(dict.fromkeys(line))
            # A row with a cell for each heading may span other columns than they do, and two cells would run together.
            if len(boxes) == len(columns) and len(line) == width and any(len(texts) > 1 for texts in under):
                cells = [box.text for box in boxes]
            cells += _texts([box for box in line[width:] if box is not line[width - 1]])
            rows.append(Row(number, cells, group, section, has_a_footnote=any(box.had_a_mark for box in boxes)))
        return rows


def parts_of(lines: Sequence[Line]) -> Iterator[TablePart]:
    width = max(map(len, lines), default=0)
    part: TablePart | None = None
    spanning: list[str] = []
    """The rows that have spanned the table since its last row of cells."""
    group = section = ""
    for number, line in enumerate(lines, 1):
        if not (filled := [box for box in dict.fromkeys(line) if box.text]):
            continue
        if _spans_the_table(line, filled, width):
            words = " ".join(filled[0].text.split())
            if part and (filled[0].is_footnote or _NUMBERED_NOTE.fullmatch(words)):
                part.footnotes.append(words)
            else:
                spanning.append(group := words)
                if part and width > 2:  # It may also be a record that has only a name, so it is told of as left out.
                    part.body.append((number, filled, group, section))
            continue
        if part and not part.body and _goes_on_with_headings(part, line, filled):
            part.heading_lines.append(line)
            part.heading_number = number
        elif part and (repeated := _repeated_headings(part, line)):
            if key_of(line[0].text) != key_of(repeated[0].text):
                group = section = line[0].text
        elif not part or (part.body and _are_headings(filled) and any(is_a_known_heading(e.text) for e in filled)):
            if part:
                yield part
            part, group, section = TablePart(spanning[::-1], [line], number), "", ""
        else:
            part.body.append((number, line, group, section))
        spanning = []
    if part:
        yield part


def _spans_the_table(line: Line, filled: list[Box], width: int) -> bool:
    """Markdown has no spans, so a row with only its first cell filled counts too."""
    is_wide = line.count(filled[0]) > max(width // 2, 1) or (width > 2 and line[0] is filled[0])
    return len(filled) == 1 and is_wide


def _are_headings(filled: list[Box]) -> bool:
    return all(box.is_heading for box in filled) and not any(box.text[0].isdecimal() for box in filled)


def _goes_on_with_headings(part: TablePart, line: Line, filled: list[Box]) -> bool:
    """A row under the headings that has no name of its own and no figure is more headings, however it is marked."""
    above = part.heading_lines[-1]
    has_no_name = not line[0].text or line[0] is above[0] or (not above[0].text and is_a_known_heading(line[0].text))
    has_no_figure = not any(re.search(r"\d", box.text) for box in filled)
    is_more = _are_headings(filled) or (has_no_name and has_no_figure)
    return is_more and len(part.heading_lines) < _MOST_HEADING_ROWS


def _repeated_headings(part: TablePart, line: Line) -> Line | None:
    """The first heading may differ, where it names the group below: "Rifles", after "Pistols"."""
    keys = [key_of(box.text) for box in line[1:]]
    return next((each for each in part.heading_lines if any(keys) and keys == [key_of(e.text) for e in each[1:]]), None)


def _at(line: Line, index: int) -> Box:
    return line[index] if index < len(line) else EMPTY


def _identity(stack: tuple[Box, ...], index: int) -> object:
    return stack if any(box.text for box in stack) else index


def _texts(boxes: Sequence[Box]) -> list[str]:
    return [box.text for box in dict.fromkeys(boxes) if box.text]


def _heading(texts: list[str]) -> str:
    """Words above a heading are part of it, as in "Range" over "Increment", unless they only gather some columns."""
    whole = " ".join(" ".join(texts).split())
    if len(texts) < 2 or is_a_known_heading(whole) or is_a_known_heading(texts[0]):
        return whole
    lower = _heading(texts[1:])
    return lower if is_a_known_heading(lower) else whole

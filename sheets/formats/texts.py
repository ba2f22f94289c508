"""Decides what some text holds, whether it is pasted or in a file: stat blocks, tables of records, or both."""

import re
from collections.abc import Sequence
from dataclasses import replace

from sheets.core.errors import Refusal
from sheets.formats import stat_blocks
from sheets.formats.file_format import Contents
from sheets.formats.tables import delimited
from sheets.formats.tables.footnotes import without_marks
from sheets.formats.tables.grid import MOST_ROWS_ABOVE, Grid, check_bytes, text_of
from sheets.formats.tables.headings import VERSION
from sheets.formats.tables.known_headings import heads_records

_PAGE_START = re.compile(r"\s*<(?:!doctype|\?xml|html|head|meta|body)\b", re.I)
_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)[ \t]*\n[\w-]+ ?[:=].*\n(?:.*\n){0,200}?(?:\1|\.\.\.)[ \t]*$", re.M)
_MARKDOWN_TABLE = re.compile(r"(?m)^\|.*\n\||^[ \t>]*+(?=[^|\n]*+\|)[|: \t]*+-[-|: \t]*+$")
_HTML_HEADINGS_OVER_ROWS = re.compile(
    r"(?m)^(?:<caption>(?P<caption>[^<]*+)</caption>\s*+)?<thead>(?P<headings>(?:[^<]++|<(?!/?thead))*+)</thead>\s*+(?=\|)"
)
_NOTHING_FOUND = (
    'No stat block or table was found. A block has a name, and then lines such as "Hit Dice: 2d8+4 (13 hp)". '
    "A table has a row of headings, such as Name and Damage, and then a row for each record."
)


def contents_of(text: str, is_a_page: bool = False, remarks: Sequence[str] = ()) -> Contents:
    """`remarks` are about the file as a whole."""
    check_bytes(len(text))
    text = text.replace("\r\n", "\n").replace("\r", "\n").removeprefix("\ufeff")
    if is_a_page or _PAGE_START.match(text):
        return _in_a_page(text, remarks)
    text = _HTML_HEADINGS_OVER_ROWS.sub(_as_markdown_headings, _FRONT_MATTER.sub("", text))
    top = delimited.first_rows(text, MOST_ROWS_ABOVE)
    # A spreadsheet's cell may hold Markdown or a stat block, so a first row of headings settles it.
    if top and heads_records(top[0]) and "|" not in text.lstrip().partition("\n")[0]:
        return _in_rows(text, remarks)
    if _MARKDOWN_TABLE.search(text) or "<table" in text.lower():
        return _in_markdown(text, remarks)
    if blocks := stat_blocks.found_in(text):
        return stat_blocks.contents_of(blocks, remarks)
    widths = {len(row.cells) for row in top}
    if any(map(heads_records, top)) or (len(top) > 1 and len(widths) == 1 and widths != {1}):
        return _in_rows(text, remarks)
    raise Refusal(_NOTHING_FOUND)


def _as_markdown_headings(found: re.Match[str]) -> str:
    """Some converters turn a page's rows into Markdown, and leave its caption and headings as HTML."""
    headings = [
        " ".join(each.partition("</th>")[0].split()) for each in re.split(r"<th\b[^<>]*>", found["headings"])[1:]
    ]
    return f"\n{found['caption'] or ''}\n\n|{'|'.join(headings)}|\n|{'---|' * len(headings)}\n"


def _in_a_page(html: str, remarks: Sequence[str]) -> Contents:
    from sheets.formats.pages import markup, page_tables, page_text

    page = markup.parsed(html)
    tables = list(page_tables.tables_on(page))
    of_records = [each for each in tables if heads_records(each.grid.rows[0])]
    rest = page_text.text_of_page(page, left_out=[each.element for each in of_records])
    return _together(rest, [each.grid for each in of_records], [each.grid for each in tables], remarks)


def _in_markdown(text: str, remarks: Sequence[str]) -> Contents:
    from sheets.formats.pages import markdown, markup, page_tables

    stat_blocks.check_size(text)
    tables = list(page_tables.tables_on(markup.parsed(markdown.as_html(text))))
    of_records = [each for each in tables if heads_records(each.grid.rows[0])]
    rest = markdown.without_tables(text, [each.element for each in of_records])
    return _together(rest, [each.grid for each in of_records], [each.grid for each in tables], remarks)


def _in_rows(text: str, remarks: Sequence[str]) -> Contents:
    """Rows that were copied from a page may have footnote marks. In an export, such a mark is part of a value."""
    grid = delimited.grid_of(text, prefers_tabs=False, remarks=remarks)
    if not any(VERSION in row.cells for row in grid.rows[:MOST_ROWS_ABOVE]):
        rows = [replace(row, cells=[without_marks(text_of(cell)) for cell in row.cells]) for row in grid.rows]
        grid = replace(grid, rows=[row for row in rows if any(row.cells)])
    return Contents([], is_ours=False, grids=[grid])


def _together(rest: str, of_records: list[Grid], every_grid: list[Grid], remarks: Sequence[str]) -> Contents:
    """Beside stat blocks, any other table is a block or a part of its description, and so has been read already."""
    if blocks := stat_blocks.found_in(rest):
        return replace(stat_blocks.contents_of(blocks, remarks), grids=of_records)
    if not every_grid:
        raise Refusal(_NOTHING_FOUND)
    first, *others = every_grid
    return Contents([], is_ours=False, grids=[replace(first, remarks=[*remarks, *first.remarks]), *others])

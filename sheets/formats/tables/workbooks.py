"""Reads XLSX and ODS."""

import io
import re
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date, time, timedelta
from decimal import Decimal
from typing import Any
from zipfile import ZipFile

from openpyxl.utils import column_index_from_string

from sheets.core.errors import Refusal
from sheets.formats.tables.footnotes import is_a_raised_mark
from sheets.formats.tables.formula_guard import unguarded
from sheets.formats.tables.grid import (
    LARGEST_UNPACKED_MB,
    Cell,
    CellCounter,
    Grid,
    Spoilt,
    check_characters,
    check_extent,
    date_cell,
    error_cell,
)
from sheets.formats.tables.number_formats import with_unit_as_shown, with_unit_of_format
from sheets.formats.tables.xlsx_text import opened, rows_of, unescaped

_UNWORKED = Spoilt("", "Its formula has not been worked out. Open the file in a spreadsheet and save it again.")
_RAISED_STYLES = """//style:style[style:text-properties/@style:text-position[
    starts-with(., 'super') or number(substring-before(., '%')) > 0]]"""
# Each tag takes memory as it is parsed. ODS's content and any workbook's styles are parsed whole.
_MOST_TAGS = {"content.xml": 1_000_000, "styles.xml": 300_000, "xl/styles.xml": 300_000}
_MOST_TAGS_IN_A_SHEET = 3_500_000
_RUN_OF_SPACES = re.compile(rb":c\s*=\s*[\"']([0-9]{1,18})")
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3})([0-9]{1,7}):[A-Z]{1,3}([0-9]{1,7})"')


def read(content: bytes) -> list[Grid]:
    try:
        with ZipFile(io.BytesIO(content)) as archive:
            check_unpacked(archive)
            return _ods(content) if "content.xml" in archive.namelist() else _xlsx(content)
    except Refusal:
        raise
    except Exception:  # The readers raise all sorts for a damaged file.
        raise Refusal(
            "This workbook is damaged, has a password, or is another sort of file. Save it again as XLSX or ODS."
        ) from None


def check_unpacked(archive: ZipFile) -> None:
    """ZipFile never gives more of a part than the size that is declared for it."""
    if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED_MB * 2**20:
        raise Refusal(f"Unpacked, the workbook is over the limit of {LARGEST_UNPACKED_MB} MB. Split it up.")
    for name in (each for each in archive.namelist() if each.endswith(".xml")):
        part = archive.read(name)
        if part.count(b"<") - part.count(b"</") > (most := _MOST_TAGS.get(name, _MOST_TAGS_IN_A_SHEET)):
            raise Refusal(f"A part of the workbook is over the limit of {most:,} XML tags. Split it up.")
        check_characters(sum(int(run[1]) for run in _RUN_OF_SPACES.finditer(part)))


def _cell(value: object) -> Cell:
    """A CSV export that was saved again as a workbook still has its apostrophes."""
    if isinstance(value, date | time | timedelta):
        return date_cell(str(value).removesuffix(" 00:00:00"))
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Decimal):
        return float(value)
    if value is None:
        return ""
    return value if isinstance(value, int | float) else unguarded(str(value))


def _filled_down(lines: Iterable[list[Cell]], merged: Iterable[tuple[int, int, int]]) -> Iterator[list[Cell]]:
    """A cell that is merged down several rows holds for each. A merge is its column, first row and last, from 0."""
    starts = defaultdict(list)
    for column, first, last in merged:
        starts[first].append((column, last))
    running: dict[int, tuple[int, Cell]] = {}
    for row, cells in enumerate(lines):
        if any(cell != "" for cell in cells):
            running = {column: span for column, span in running.items() if span[0] >= row}
            for column, (_, cell) in running.items():
                _put(cells, column, cell)
            running |= {column: (last, cells[column]) for column, last in starts.get(row, ()) if column < len(cells)}
        yield cells


def _put(cells: list[Cell], column: int, cell: Cell) -> None:
    cells += [""] * (column + 1 - len(cells))
    cells[column] = cell


def _xlsx(content: bytes) -> list[Grid]:
    with warnings.catch_warnings(action="ignore"):  # They are about styles and the like, which are not read.
        results, typed = (opened(io.BytesIO(content), with_results) for with_results in (True, False))
        tally, grids = CellCounter(), []
        for sheet in results.worksheets:
            lines = _filled_down(_xlsx_lines(sheet, typed[sheet.title]), _xlsx_merged(sheet))
            grids.append(Grid(sheet.title, tally.rows(lines), sheet.sheet_state != "visible"))
        return grids


def _xlsx_merged(sheet: Any) -> Iterator[tuple[int, int, int]]:
    """openpyxl lists merged cells only when it loads a whole workbook, which could not stop at a limit."""
    with sheet._get_source() as source:
        for letter, first, last in _MERGED.findall(source.read()):
            yield column_index_from_string(letter.decode()) - 1, int(first) - 1, int(last) - 1


def _xlsx_lines(results: Any, typed: Any) -> Iterator[list[Cell]]:
    for cells, entries in zip(rows_of(results), rows_of(typed), strict=True):
        yield [_xlsx_cell(cell, entry.value) for cell, entry in zip(cells, entries, strict=True)]


def _xlsx_cell(cell: Any, entry: object) -> Cell:
    if cell.value is None:
        return "" if entry in (None, "") or cell.data_type == "str" else _UNWORKED
    if cell.data_type == "e":
        return error_cell(cell.value)
    if cell.data_type == "n":
        return with_unit_of_format(cell.value, cell.number_format)
    return _cell(unescaped(cell.value) if isinstance(cell.value, str) else cell.value)


def _ods(content: bytes) -> list[Grid]:
    from odfdo import Document

    book, tally, grids = Document(io.BytesIO(content)), CellCounter(), []
    _drop_raised_marks(book)
    for sheet in book.body.tables:
        is_hidden = bool(sheet.style) and not book.get_table_displayed(sheet)
        grids.append(Grid(sheet.name or "", tally.rows(_ods_lines(sheet)), is_hidden))
    return grids


def _drop_raised_marks(book: Any) -> None:
    """Otherwise 2d6 with a raised 1 would be read as 2d61."""
    styles = {style.name for style in book.body.get_elements(_RAISED_STYLES)}
    for span in book.body.get_elements("//text:span") if styles else ():
        if span.style in styles and is_a_raised_mark(span.text):
            span.text = ""


def _ods_lines(sheet: Any) -> Iterator[list[Cell]]:
    """A row or a cell may say that it repeats a million times, so the limits are checked before it is copied."""
    lines: list[list[Cell]] = []
    merged = []
    top = 0
    for row in sheet.get_elements("descendant::table:table-row"):
        cells: list[Cell] = []
        left, bottom = 0, top + (row.repeated or 1)
        for cell in row.get_elements("table:table-cell | table:covered-table-cell"):
            right = left + (cell.repeated or 1)
            if (value := _ods_cell(cell)) != "":
                check_extent(0, right, right * bottom)
                cells += [""] * (left - len(cells)) + [value] * (right - left)
                if (height := cell.span_area()[1]) > 1:
                    merged.append((left, top, top + height - 1))
            left = right
        if cells:
            lines += [[]] * (top - len(lines)) + [cells.copy() for _ in range(top, bottom)]
        top = bottom
    return _filled_down(lines, merged)


def _ods_cell(cell: Any) -> Cell:
    if cell.get_attribute_string("calcext:value-type") == "error":
        return error_cell(cell.inner_text.strip())
    if (value := cell.value) is None and cell.formula and not cell.children:
        return _UNWORKED
    if isinstance(value, str) and cell.get_elements("text:p//text:a"):  # odfdo would write each link as Markdown.
        value = "\n".join(paragraph.remove_links().inner_text for paragraph in cell.get_elements("text:p"))
    read = _cell(value)
    if isinstance(read, int | float) and cell.type != "currency":
        return with_unit_as_shown(read, "".join(each.inner_text for each in cell.get_elements("text:p")))
    return read

"""Reads XLSX and ODS."""

import io
import re
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date, time, timedelta
from typing import Any
from zipfile import ZipFile

from defusedxml.ElementTree import iterparse
from python_calamine import CalamineWorkbook, SheetVisibleEnum

from sheets.core.errors import Refusal
from sheets.formats.tables.grid import (
    LARGEST_UNPACKED_MB,
    Cell,
    Grid,
    Spoilt,
    Tally,
    check_extent,
    date_cell,
    error_cell,
)
from sheets.formats.tables.guarding import unguarded

_UNWORKED = Spoilt("", "Its formula has not been worked out. Open the file in a spreadsheet and save it again.")
_LAST_ROW = 1_048_576
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_CALC_TYPE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_VALUE_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3})([0-9]{1,7}):[A-Z]{1,3}([0-9]{1,7})"')


@dataclass
class _Survey:
    """What Calamine does not tell of a sheet."""

    spoilt: dict[tuple[int, int], Spoilt] = field(default_factory=dict)
    merged: list[tuple[int, int, int]] = field(default_factory=list)


def read(content: bytes) -> list[Grid]:
    try:
        with ZipFile(io.BytesIO(content)) as archive:
            check_unpacked(archive)
            return _ods(content, archive) if "content.xml" in archive.namelist() else _xlsx(content)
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


def _cell(value: object) -> Cell:
    """A CSV export that was saved again as a workbook still has its apostrophes."""
    if isinstance(value, date | time | timedelta):
        return date_cell(str(value).removesuffix(" 00:00:00"))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value if isinstance(value, int | float) else "" if value is None else unguarded(str(value))


def _filled_down(lines: Iterable[list[Cell]], merged: Iterable[tuple[int, int, int]]) -> Iterator[list[Cell]]:
    """A cell that is merged down several rows holds for each. They are given as column, first row and last, from 0."""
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
    """Calamine is quicker, but reads an error or a formula with no result as an empty cell."""
    from openpyxl import load_workbook

    with warnings.catch_warnings(action="ignore"):  # They are about styles and the like, which are not read.
        results, typed = (
            load_workbook(io.BytesIO(content), read_only=True, data_only=only, keep_links=False)
            for only in (True, False)
        )
        tally, grids = Tally(), []
        for sheet in results.worksheets:
            lines = _filled_down(_xlsx_lines(sheet, typed[sheet.title]), _xlsx_merged(sheet))
            grids.append(Grid(sheet.title, tally.rows(lines), sheet.sheet_state != "visible"))
        return grids


def _xlsx_merged(sheet: Any) -> Iterator[tuple[int, int, int]]:
    """openpyxl lists them only when it loads a whole workbook, which could not stop at a limit."""
    from openpyxl.utils import column_index_from_string

    with sheet._get_source() as source:
        for letter, first, last in _MERGED.findall(source.read()):
            yield column_index_from_string(letter.decode()) - 1, int(first) - 1, int(last) - 1


def _xlsx_lines(results: Any, typed: Any) -> Iterator[list[Cell]]:
    for sheet in (results, typed):
        sheet.reset_dimensions()  # Some programs declare the wrong size.
    for number, (cells, entries) in enumerate(zip(results.rows, typed.values, strict=True)):
        if number > _LAST_ROW:
            raise ValueError("No spreadsheet has such a row.")
        yield [_xlsx_cell(cell, entry) for cell, entry in zip(cells, entries, strict=True)]


def _xlsx_cell(cell: Any, entry: object) -> Cell:
    if cell.value is None:
        return "" if entry in (None, "") or cell.data_type == "str" else _UNWORKED
    if cell.data_type == "e":
        return error_cell(cell.value)
    if cell.data_type == "n" and cell.number_format.endswith("%"):
        return f"{cell.value * 100:.15g}%"
    return _cell(cell.value.replace("_x000D_", "") if isinstance(cell.value, str) else cell.value)


def _ods(content: bytes, archive: ZipFile) -> list[Grid]:
    surveys, tally, grids = _survey_ods(archive), Tally(), []
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    for about in book.sheets_metadata:
        values = book.get_sheet_by_name(about.name, load_merged_cells=False).to_python(skip_empty_area=False)
        lines = [[*map(_cell, line)] for line in values]
        for (row, column), cell in surveys[about.name].spoilt.items():
            lines += [[] for _ in range(row + 1 - len(lines))]
            _put(lines[row], column, cell)
        rows = tally.rows(_filled_down(lines, surveys[about.name].merged))
        grids.append(Grid(about.name, rows, about.visible != SheetVisibleEnum.Visible))
    return grids


def _survey_ods(archive: ZipFile) -> dict[str, _Survey]:
    """It also checks the size before Calamine reads, since one cell may say that it repeats a billion times."""
    found, survey = dict[str, _Survey](), _Survey()
    row = column = width = height = earlier = 0
    has_value = False
    for _, node in iterparse(archive.open("content.xml")):
        if node.tag in (f"{_TABLE}table-cell", f"{_TABLE}covered-table-cell"):
            if node.get(_CALC_TYPE) == "error":
                survey.spoilt[row, column] = error_cell("".join(node.itertext()).strip())
            elif node.get(f"{_TABLE}formula") and not node.get(_VALUE_TYPE) and not len(node):
                survey.spoilt[row, column] = _UNWORKED
            if (rows := int(node.get(f"{_TABLE}number-rows-spanned", 1))) > 1:
                survey.merged.append((column, row, row + rows - 1))
            column += int(node.get(f"{_TABLE}number-columns-repeated", 1))
            if node.get(_VALUE_TYPE) or node.get(f"{_TABLE}formula") or len(node):
                has_value, width = True, max(width, column)
                check_extent(0, width, 0)
            node.clear()
        elif node.tag == f"{_TABLE}table-row":
            row += int(node.get(f"{_TABLE}number-rows-repeated", 1))
            height, column, has_value = row if has_value else height, 0, False
            check_extent(0, width, earlier + height * width)
            node.clear()
        elif node.tag == f"{_TABLE}table":
            found[node.get(f"{_TABLE}name")], survey = survey, _Survey()
            earlier += height * width
            row = width = height = 0
    return found

"""Writes XLSX."""

import io
from collections.abc import Mapping, Sequence
from datetime import datetime
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from openpyxl import Workbook
from openpyxl.styles import Font
from openpyxl.worksheet.worksheet import Worksheet
from openpyxl.writer.excel import ExcelWriter

from sheets.core.errors import Refusal
from sheets.formats.tables.formula_guard import guarded
from sheets.formats.tables.grid import Cell, check_bytes, letter_of, text_of
from sheets.formats.tables.headings import is_for_the_program
from sheets.formats.tables.workbooks import check_unpacked
from sheets.formats.tables.xlsx_text import escaped

_LONGEST_CELL = 32_767
_UNDATED = datetime(2000, 1, 1)  # So that the same records give the same bytes.


def written(tables: Mapping[str, Sequence[Sequence[Cell]]]) -> bytes:
    book = Workbook()
    book.remove(book.worksheets[0])
    book.properties.creator, book.properties.created, book.properties.modified = "sheets", _UNDATED, _UNDATED
    for title, lines in tables.items():
        _fill(book.create_sheet(title), lines)
    dated, undated = io.BytesIO(), io.BytesIO()
    ExcelWriter(book, ZipFile(dated, "w")).save()
    with ZipFile(dated) as source, ZipFile(undated, "w") as target:
        check_unpacked(source)
        for name in source.namelist():
            target.writestr(ZipInfo(name), source.read(name), ZIP_DEFLATED)
    check_bytes(len(undated.getvalue()))
    return undated.getvalue()


def _fill(sheet: Worksheet, lines: Sequence[Sequence[Cell]]) -> None:
    sheet.freeze_panes = "B2"
    for index, column in enumerate(zip(*lines, strict=True)):
        heading = text_of(column[0])
        sheet.column_dimensions[letter_of(index)].width = min(max(len(text_of(each)) for each in column) + 2, 40)
        is_text = all(isinstance(each, str) for each in column)
        for number, value in enumerate(column, 1):
            if isinstance(value, str) and len(value) > _LONGEST_CELL:
                name = text_of(lines[number - 1][0])
                raise Refusal(f"{name}: {heading} is over a cell's {_LONGEST_CELL:,} characters. Export it as CSV.")
            # An apostrophe of the user's own needs another, since reading takes one off.
            shown = guarded(value) if isinstance(value, str) and value.startswith("'") else value
            shown = escaped(shown) if isinstance(shown, str) else shown
            cell = sheet.cell(number, index + 1, None if shown == "" else shown)
            if isinstance(value, str) and value:
                cell.data_type = "s"  # Or =1+1 would be a formula.
            if is_text:
                cell.number_format = "@"  # Or 3/9/10 would become a date when it is typed.
        sheet.cell(1, index + 1).font = Font(bold=True, color="808080" if is_for_the_program(heading) else None)

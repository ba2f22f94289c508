"""Text as XLSX stores it, where a character may be written as _x000D_, and a part of a cell may be raised."""

import re
from collections.abc import Iterator
from itertools import repeat
from typing import IO, Any

from openpyxl.cell.text import Text
from openpyxl.reader.excel import ExcelReader
from openpyxl.worksheet._reader import INLINE_STRING, WorkSheetParser
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS
from openpyxl.xml.functions import iterparse

from sheets.formats.tables.footnotes import is_a_raised_mark

_LOOKS_ESCAPED = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")
_ESCAPE = re.compile(r"_x(00[01][0-9A-Fa-f]|005[Ff])_")


def escaped(text: str) -> str:
    return _LOOKS_ESCAPED.sub("_x005F_", text)


def unescaped(text: str) -> str:
    """Of the control characters, only a tab and a line's end are kept."""
    return _ESCAPE.sub(lambda found: letter if (letter := chr(int(found[1], 16))) in "_\t\n" else "", text)


class _Reader(ExcelReader):
    """openpyxl's own reader undoes only half of each escape, and runs a raised 1 into the figure before it."""

    def read_strings(self) -> None:
        if part := self.package.find(SHARED_STRINGS):  # type: ignore[no-untyped-call]
            with self.archive.open(part.PartName[1:]) as source:
                self.shared_strings = []
                for _, node in iterparse(source):
                    if node.tag == f"{{{SHEET_MAIN_NS}}}si":
                        self.shared_strings.append(_without_footnotes(Text.from_tree(node)))
                        node.clear()


class _SheetParser(WorkSheetParser):
    """Some programs store a text in its own cell, and not among the shared strings. It too may have a raised part."""

    def parse_cell(self, element: Any) -> Any:
        cell, inline = super().parse_cell(element), element.find(INLINE_STRING)
        if inline is None or cell["data_type"] != "s":
            return cell
        return cell | {"value": _without_footnotes(Text.from_tree(inline))}


def _without_footnotes(text: Any) -> str:
    def is_a_mark(run: Any) -> bool:
        return bool(run.rPr and run.rPr.vertAlign == "superscript" and is_a_raised_mark(run.t))

    return (text.plain or "") + "".join(run.t for run in text.formatted if run.t and not is_a_mark(run))


def opened(file: IO[bytes], with_results: bool) -> Any:
    """A workbook whose rows are read as they are asked for, with either its formulas or their results."""
    reader = _Reader(file, read_only=True, data_only=with_results, keep_links=False)
    reader.read()
    return reader.wb


def rows_of(sheet: Any) -> Iterator[tuple[Any, ...]]:
    """The cells of every row, whatever size the sheet declares. openpyxl's own `rows` cannot take another parser."""
    book, done = sheet.parent, 0
    with sheet._get_source() as source:
        parser = _SheetParser(
            source, sheet._shared_strings, book.data_only, book.epoch, book._date_formats, book._timedelta_formats
        )
        for number, cells in parser.parse():
            if number > done:
                yield from repeat((), number - done - 1)
                yield sheet._get_row(cells)
                done = number

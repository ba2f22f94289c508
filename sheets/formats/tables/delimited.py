"""CSV and TSV."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

from sheets.core.errors import Refusal
from sheets.formats.tables.formula_guard import guarded, unguarded
from sheets.formats.tables.grid import LARGEST_MB, Cell, CellCounter, Grid, Row, check_bytes
from sheets.formats.tables.text_encoding import decoded

_SAMPLE = 8_000
# The comma is last and loses a tie, since it is also found in numbers and sentences.
_DELIMITERS = ("\t", ";", "|", ",")
# A cell that starts with a quote. One that is wholly in quotes may hold tabs and several lines.
_TABBED_CELL = re.compile(
    r"""(?<![^\t\r\n])\ *+(?:
        (?P<quoted>"(?:[^"]++|"")*+")(?![^\t\r\n])
        | "[^\t\r\n]*
    )""",
    re.VERBOSE,
)


def read(content: bytes, named_for_tabs: bool = False) -> list[Grid]:
    text, remarks = decoded(content)
    return [grid_of(text, named_for_tabs, remarks)]


def grid_of(text: str, prefers_tabs: bool, remarks: Sequence[str] = ()) -> Grid:
    delimiter = "\t" if prefers_tabs and "\t" in text else _delimiter_of(text)
    return Grid("", CellCounter().rows(_lines(text, delimiter)), delimiter=delimiter, remarks=remarks)


def first_rows(text: str, most: int) -> list[Row]:
    """The text may be no table at all, so nothing in it is refused."""
    sample = text[:_SAMPLE] if len(text) <= _SAMPLE else text[:_SAMPLE].rpartition("\n")[0] or text[:_SAMPLE]
    rows = csv.reader(io.StringIO(sample, newline=""), delimiter=_delimiter_of(sample), skipinitialspace=True)
    return [Row(number, cells) for number, cells in enumerate(rows, 1) if any(map(str.strip, cells))][:most]


def _delimiter_of(text: str) -> str:
    """The best delimiter splits most rows, and then into most cells. Titles and decimal commas fool csv.Sniffer."""

    def rows_and_cells(delimiter: str) -> tuple[int, int]:
        rows = csv.reader(io.StringIO(text[:_SAMPLE], newline=""), delimiter=delimiter, skipinitialspace=True)
        widths = [len(cells) for cells in rows if len(cells) > 1]
        return len(widths), sum(widths)

    best = max(_DELIMITERS, key=rows_and_cells)
    return best if any(rows_and_cells(best)) else ","


def _lines(text: str, delimiter: str) -> Iterator[Sequence[Cell]]:
    csv.field_size_limit(LARGEST_MB * 2**20)
    if delimiter == "\t":
        text = _TABBED_CELL.sub(_with_its_quotes_kept, text)
    # Strictly, since a quote that is left open would otherwise swallow the rows below it.
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True, skipinitialspace=True)
    done = 0
    try:
        for cells in reader:
            if any("\0" in cell for cell in cells):
                raise Refusal(f"row {done + 1}: A cell holds a zero byte, so the file is damaged. Save it again.")
            yield [unguarded(cell) for cell in cells]
            done += 1
    except csv.Error:
        raise Refusal(f"row {done + 1}: A cell starts with a double quote, and does not end with one.") from None


def _with_its_quotes_kept(cell: re.Match[str]) -> str:
    """A cell that is copied with tabs is put in quotes only if it needs them, so any other quote is part of it."""
    return cell["quoted"] or '"{}"'.format(cell[0].replace('"', '""'))


def written(lines: Sequence[Sequence[Cell]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_as_text, cells) for cells in lines)
    data = text.getvalue().encode("utf-8-sig")  # Without the mark, Excel garbles accents.
    check_bytes(len(data))
    return data


def _as_text(cell: Cell) -> str:
    if isinstance(cell, str):
        return guarded(cell)
    # Where commas are decimal, a spreadsheet reads 1.125 as 1125, and leaves 1.1250 alone.
    return str(cell) + ("0" if len(str(cell).partition(".")[2]) == 3 else "")

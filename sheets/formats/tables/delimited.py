"""CSV and TSV."""

import csv
import io
from collections.abc import Iterator, Sequence

from sheets.core.errors import Refusal
from sheets.formats.tables.decoding import decoded
from sheets.formats.tables.grid import LARGEST_MB, Cell, Grid, Tally, check_bytes
from sheets.formats.tables.guarding import guarded, unguarded

_SAMPLE = 8_000
# The comma is last and loses a tie, since it is also found in numbers and sentences.
_DELIMITERS = ("\t", ";", "|", ",")


def read(content: bytes, named_for_tabs: bool = False) -> list[Grid]:
    text, remarks = decoded(content)
    delimiter = "\t" if named_for_tabs and "\t" in text else _delimiter_of(text)
    return [Grid("", Tally().rows(_lines(text, delimiter)), delimiter=delimiter, remarks=remarks)]


def _delimiter_of(text: str) -> str:
    """The one that splits the most rows, and then into the most cells. Titles and decimal commas fool csv.Sniffer."""

    def rows_and_cells(delimiter: str) -> tuple[int, int]:
        rows = csv.reader(io.StringIO(text[:_SAMPLE], newline=""), delimiter=delimiter, skipinitialspace=True)
        widths = [len(cells) for cells in rows if len(cells) > 1]
        return len(widths), sum(widths)

    best = max(_DELIMITERS, key=rows_and_cells)
    return best if any(rows_and_cells(best)) else ","


def _lines(text: str, delimiter: str) -> Iterator[Sequence[Cell]]:
    csv.field_size_limit(LARGEST_MB * 2**20)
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
    return str(cell) + "0" * (len(str(cell).partition(".")[2]) == 3)

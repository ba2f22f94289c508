"""CSV and TSV."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

import charset_normalizer
import clevercsv

from sheets.core.errors import Refusal
from sheets.formats.tables.grid import LARGEST_MB, Cell, Grid, Tally, check_bytes

# Among every code page, a short table with one accent is usually taken for the wrong one.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
_SAMPLE = 8_000
# What a spreadsheet would run as a formula, make a date of, or strip of its zeros. An apostrophe keeps it text.
_AT_RISK = re.compile(r"'*(\s*[=+\-@]|\d+[/-]\d+([/-]\d+)?$|0\d+$|\d+[eE]\d+$)")


def read(content: bytes, named_for_tabs: bool = False) -> list[Grid]:
    match = charset_normalizer.from_bytes(content, cp_isolation=_ENCODINGS, threshold=1).best()
    if match is None or "\0" in str(match):
        raise Refusal("This is not text that can be read. Save it as CSV UTF-8, or as XLSX.")
    text = str(match).removeprefix("\ufeff")
    delimiter = "\t" if named_for_tabs and "\t" in text else _delimiter_of(text)
    advice = "The file was read as Western European text. If its letters look wrong, save it as CSV UTF-8."
    remarks = [advice] if match.encoding == "cp1252" and not text.isascii() else []
    return [Grid("", Tally().rows(_lines(text, delimiter)), delimiter=delimiter, remarks=remarks)]


def _delimiter_of(text: str) -> str:
    sample = text if len(text) <= _SAMPLE else text[:_SAMPLE].rpartition("\n")[0] or text[:_SAMPLE]
    dialect = clevercsv.Detector().detect(sample, delimiters=[",", ";", "\t", "|"]) if sample.strip() else None
    return (dialect and dialect.delimiter) or ","


def _lines(text: str, delimiter: str) -> Iterator[Sequence[Cell]]:
    csv.field_size_limit(LARGEST_MB * 2**20)
    # Strictly, since a quote that is left open would otherwise swallow the rows below it.
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True, skipinitialspace=True)
    done = 0
    try:
        for cells in reader:
            yield [cell[1:] if cell.startswith("'") and _AT_RISK.match(cell) else cell for cell in cells]
            done += 1
    except csv.Error:
        raise Refusal(f"row {done + 1}: A cell starts with a double quote, and does not end with one.") from None


def written(lines: Sequence[Sequence[Cell]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{cell}" if isinstance(cell, str) and _AT_RISK.match(cell) else cell for cell in cells] for cells in lines
    )
    data = text.getvalue().encode("utf-8-sig")  # Without the mark, Excel garbles accents.
    check_bytes(len(data))
    return data

"""Turns a record's values into cells, and a cell as people type it into a value that can be cleaned."""

import re
import unicodedata
from fractions import Fraction
from typing import Any, NamedTuple

from sheets.core.clean_values import shortened
from sheets.core.comma_lists import join_entries, split_entries
from sheets.core.entries import without_id
from sheets.core.errors import Refusal
from sheets.core.fields import Field
from sheets.core.numbers import as_stored, read_number
from sheets.core.paths import Path
from sheets.core.words import quoted, squash
from sheets.formats.tables.grid import Cell, Spoilt, date_cell, error_cell, text_of
from sheets.formats.tables.headings import NO_COLUMN, fits_a_cell
from sheets.systems.measures import is_a_measure, measure_called

_NO_ENTRIES = "none"
_DASHES = ("-", "--", "–", "—", "−")
_ERRORS = re.compile(r"#(N/A|REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!)")
_UNIT_SPELLINGS = {
    "ft": ("feet", "foot", "'", "’", "′"),
    "lb": ("lbs", "pounds", "pound", "#"),
    "tons": ("ton", "t"),
    "rounds": ("round", "rds", "rd", "rnds", "shots"),
    "squares": ("square", "sq"),
    "gallons": ("gallon", "gal"),
    "points": ("point", "pts"),
}
_FIGURE_AND_UNIT = re.compile(r"[x×]?\s*(?P<figure>[^a-z]*?[0-9])\s*(?P<unit>[a-z'’′#%×][a-z ]*)?\.?")
_GROUPED_DIGITS = re.compile(r"[0-9]{1,3}([\s'’][0-9]{3})+([.,][0-9]+)?")
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_DECIMAL_COMMA = re.compile(r"\s*(0,[0-9]|[0-9.]+,[0-9]{1,2}(?![0-9]))")
_POINTS_AND_COMMA = re.compile(r"[1-9][0-9]{0,2}(\.[0-9]{3})+,[0-9]+")
_MIXED = re.compile(r"(?:([0-9]{1,6})[ -])?([1-9])[/\u2044]([1-9][0-9]?)")
_SCIENTIFIC = re.compile(r"[0-9]([.,][0-9]{1,15})?[eE][+-][0-9]{2}")
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = re.compile(
    rf"(\d\d?[/.-]\d\d?[/.-]\d{{4}}|\d{{4}}[/-]\d\d?[/-]\d\d?|0\d/\d\d/\d\d|\d\d/0\d/\d\d"
    rf"|\d\d?[-.] ?{_MONTH}(-\d+)?|{_MONTH}-\d+)([ t][\d:]+)?"
)
_AMOUNT = re.compile(
    r"(?P<sign>[$€£]?) ?(?P<figure>\+?[0-9.¼½¾⅛][0-9.,/'’ ¼½¾⅛]*?) ?(?P<unit>[a-z]+|[$€£]|$)\.?(?:,? |$)"
)
_LONGEST_FIGURE = 60
_UNWRITABLE = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]")


def cells_of(field: Field, value: Any, path: Path = ()) -> dict[Path, Cell]:
    """A list is one cell if its entries are single words, and otherwise has a cell for each field of each entry."""
    if field.type == "object":
        inner = (name for name in field.shown_children if name not in NO_COLUMN and (name in value or not path))
        return {
            at: cell
            for name in inner
            if name in value or fits_a_cell(field.children[name])
            for at, cell in cells_of(field.children[name], value.get(name), (*path, name)).items()
        }
    if field.type != "array" or value is None:
        return {path: as_cell(value)}
    entries = [shortened(field.item, without_id(each)) for each in value]
    if not fits_a_cell(field) or any(isinstance(each, dict) for each in entries):
        parts = (cells_of(field.item, each, (*path, at)) for at, each in enumerate(value))
        return {at: cell for part in parts for at, cell in part.items() if cell != ""}
    return {path: as_cell(join_entries(entries)) or (_NO_ENTRIES if _is_filled_when_blank(field) else "")}


def _is_filled_when_blank(field: Field) -> bool:
    """A blank cell would give this list its default entries, so an empty list needs the word "none"."""
    return field.schema.get("default") != [] or field.follows_design or field.is_from_pick


def as_cell(value: Any) -> Cell:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return join_entries(value)
    return value if isinstance(value, int | float) else _UNWRITABLE.sub("\ufffd", value or "")


def is_unchanged(cell: Cell, written: Cell) -> bool:
    if isinstance(written, float) and text_of(cell) == text_of(written).replace(".", ","):
        return True
    return not isinstance(cell, Spoilt) and text_of(cell).splitlines() == text_of(written).splitlines()


def has_a_decimal_comma(cell: Cell) -> bool:
    return isinstance(cell, str) and bool(_DECIMAL_COMMA.match(cell))


def is_placeholder(cell: Cell) -> bool:
    return not isinstance(cell, Spoilt) and text_of(cell).casefold() in ("", "n/a", *_DASHES)


def is_spoilt(cell: Cell) -> bool:
    return isinstance(cell, Spoilt) or bool(_DATE.fullmatch(text_of(cell).casefold()))


def is_a_unit(text: str) -> bool:
    """Whether the text is a unit of any field."""
    unit = text.casefold().strip("()[]. ")
    return is_a_measure(unit) or any(unit in (own, *others) for own, others in _UNIT_SPELLINGS.items())


def is_unit_of(field: Field, unit: str) -> bool:
    return unit.casefold().strip(". ") in (field.unit.casefold(), *_UNIT_SPELLINGS.get(field.unit, ()))


def value_of(field: Field, cell: Cell, may_use_decimal_commas: bool = False) -> Any:
    """Gives None for a cell that leaves the field to its default."""
    if isinstance(cell, Spoilt) and not (field.widget == "notes" and cell.shown):
        raise Refusal(cell.reason)
    text = text_of(cell)
    if field.widget == "notes" or field.name in ("name", "id"):
        is_empty = not text or (field.widget == "notes" and text in _DASHES)
        return None if is_empty else text
    if _DATE.fullmatch(text.casefold()) and field.name != "tags":
        raise Refusal(date_cell(text).reason)
    if _ERRORS.fullmatch(text):
        raise Refusal(error_cell(text).reason)
    if field.type == "array" and text:
        is_empty = is_placeholder(cell) or (text.casefold() == _NO_ENTRIES and _is_filled_when_blank(field))
        return [] if is_empty else _entries(field.item, text)
    if is_placeholder(cell):
        return None
    if field.type == "boolean":
        return True if text.casefold() in ("x", "✓", "✔") else text
    if field.is_number and (isinstance(cell, float) or _SCIENTIFIC.fullmatch(text)):
        return float(text.replace(",", "."))
    return _figure(field, text, may_use_decimal_commas) if field.is_number else text


class Conversion(NamedTuple):
    value: int | float
    told: list[str]


def converted(field: Field, cell: Cell, headings_unit: str, may_use_decimal_commas: bool) -> Conversion | None:
    """Gives None unless the cell is in units that can be converted, such as `50 m` or `2 gp 5 sp`."""
    if not (field.unit or field.is_money) or is_spoilt(cell) or len(text_of(cell)) >= _LONGEST_FIGURE:
        return None
    text = " ".join(text_of(cell).casefold().split())
    amounts = list(_AMOUNT.finditer(text))
    if not amounts or "".join(each[0] for each in amounts) != text or (len(amounts) > 1 and not field.is_money):
        return None
    total, told = Fraction(0), []
    for amount in amounts:
        if not (measure := measure_called(field, amount["unit"] or amount["sign"] or headings_unit)):
            return None
        if isinstance(cell, float):
            figure: Fraction | None = Fraction(text)
        else:
            typed = _figure(field, amount["figure"], may_use_decimal_commas)
            figure = read_number(typed, field.type == "integer", is_money=field.is_money)
        if figure is None:
            return None
        total += measure.converted(figure)
        told.append(measure.told)
    return Conversion(as_stored(total), told)


def _entries(item: Field, text: str) -> list[str]:
    if item.is_number:
        return re.findall(r"[^\s,;/]+", text)
    if "enum" in item.schema and squash(text) not in item.spellings:
        return [each.strip() for each in re.split(r"[,;/+&|\n]| and | or ", text) if each.strip()]
    return split_entries(text.replace("\n", ","))


def _figure(field: Field, text: str, may_use_decimal_commas: bool) -> str:
    plain = re.sub("[¼½¾⅛]", lambda found: " " + unicodedata.normalize("NFKC", found[0]), text.casefold())
    parts = _FIGURE_AND_UNIT.fullmatch(" ".join(plain.split())) if len(text) < _LONGEST_FIGURE else None
    if not parts or squash(text) in field.spellings:
        return text
    figure, unit = parts["figure"], parts["unit"]
    if unit and unit not in ("x", "×") and not is_unit_of(field, unit):
        if field.unit:
            raise Refusal(f"{quoted(text)} is not in {field.unit}. Use {field.allowed}, in {field.unit}.")
        return text
    if may_use_decimal_commas and field.type == "number" and _THOUSANDS_OR_DECIMALS.fullmatch(figure):
        whole, decimals = re.sub("[.,]", "", figure), figure.replace(".", ",")
        raise Refusal(f"{quoted(figure)} is ambiguous where commas may be decimal. Type {whole} or {decimals}0.")
    if field.type == "number" and (mixed := _MIXED.fullmatch(figure)):
        return f"{int(mixed[1] or 0) * int(mixed[3]) + int(mixed[2])}/{mixed[3]}"
    if _POINTS_AND_COMMA.fullmatch(figure):
        return figure.replace(".", "").replace(",", ".")
    return re.sub(r"[\s'’]", "", figure) if _GROUPED_DIGITS.fullmatch(figure) else figure

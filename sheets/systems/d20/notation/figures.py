"""The cells that tables of guns and of other weapons have in common: damage, criticals, ranges, weights and prices."""

import re
from collections.abc import Callable, Mapping

from sheets.core.dice import Dice
from sheets.core.errors import Refusal
from sheets.core.numbers import with_plain_minus
from sheets.core.words import quoted
from sheets.engine.notation import CellReading, WrittenCell, WrittenColumn

CellReader = Callable[[WrittenCell], CellReading | None]

DICE = r"\d*d\d+(?: ?[+-] ?(?:\d*d\d+|\d+)\b)*"
LEAST_BARE_THREAT = 15
_USUAL_SIDES = "2|3|4|6|8|10|12|20"
_NO_FIGURE = re.compile(
    r"\(?(?:special|spec\.?|varies|variable|var\.?|see [a-z ]+|(?:as|by|per) [a-z ]+|unlimited|infinite|∞|\?+|-{3,}"
    r"|(?:varies|variable|special|depends)[ ,;(]+[a-z ]+)\)? ?\d?|"
)
_PURCHASE_DC = re.compile(r"(?i)\b(?:dc|wealth)\b")
_CRITICAL = re.compile(
    r"(?:(?P<threat>\d\d?)(?: ?(?:-|to) ?20|\+)|(?P<twenty>20)(?!x))?[ /,;(]*"
    r"(?:(?:x ?|(?<=/))(?P<times>\d\d?)|(?P<times_first>\d) ?x)?\)?(?: ?/ ?x(?P<other>\d))?"
)
_THREAT_AND_TIMES = re.compile(r"(1[5-9]) ?/ ?x?(\d)")
_DICE_AND_MORE = re.compile(rf"(?P<before>[a-z]{{3,}}:? )?(?P<dice>{DICE}|\d+(?= [a-z(]))(?P<after> ?[(\[/,;+].*| .*)")
_ARITHMETIC = re.compile(r" ?(?:[x*-] ?\d|\d|d\d|[,/] ?\d+$)")
_DAMAGE_TYPES = (
    "b|p|s|bludg(?:eoning)?|pierc(?:e|ing)|slash(?:ing)?|ballistic|energy|fire|cold|acid|electric(?:ity|al)?|sonic"
    "|concussion|force|radiant|necrotic|explosive|kinetic|laser|plasma|nonlethal|subdual|special|none"
)
_LIST_OF_DAMAGE_TYPES = re.compile(rf"(?:{_DAMAGE_TYPES})(?:(?:[ ,/&]|\band\b|\bor\b)+(?:{_DAMAGE_TYPES}))*")
_CALIBRE = re.compile(r"\d ?mm|(?<!\d)\.\d\d|\d[ -]?(?:gauge|ga\b)|\d\.\d\d|\dx\d\d")
_SEVERAL_FIGURES = re.compile(r"(?P<first>[\d,.]+) ?(?P<unit>[a-z'’]*)\.?(?: ?/ ?[\d,.]+ ?(?P<last_unit>[a-z'’]*)\.?)+")
_FIGURE_AND_REMARK = re.compile(r"(?P<figure>[^(]*\d[^(]*?) ?(?:\(.*\)|\b(?:cone|line|each|loaded|empty))")
_FIGURE_AND_FOOTNOTE = re.compile(r"(?P<figure>[\d,./ ]+(?:ft|feet|lbs?|gp)\.?) ?[1-9]")
_OTHER_SIZE = re.compile(r"(?i)[ (](?:t|s|l|tiny|small|large)\)?$|^(?:tiny|small|large) ")
_OWN_FIGURE = re.compile(r"(?i)(?:weapon|gun|item) (weight|damage|price)")
_GROUP = re.compile(r"(?i)(?:weapon|gun|arm|armou?r|shield|item|gear|pistol|rifle|launcher|object|ammunition)s?\b")


def plain(text: str) -> str:
    """The text in lower case, with one spelling of dashes and of times, and without a footnote's mark."""
    return " ".join(with_plain_minus(text).casefold().replace("×", "x").split()).rstrip("*†‡¹²³⁴⁵ ")


def read_as(cell: WrittenCell, meaning: object) -> str:
    return f"{cell.heading} {quoted(cell.text)} is read as {meaning}"


def left_out(cell: WrittenCell) -> CellReading:
    return CellReading({}, f"{cell.heading} {quoted(cell.text)} is left out, and kept in the notes", is_kept=True)


def with_no_figure_left_out(readers: Mapping[str, CellReader]) -> dict[str, CellReader]:
    """Books print "special" or "see text" in any column, and that is no slip."""

    def reading(read: CellReader) -> CellReader:
        return lambda cell: left_out(cell) if _NO_FIGURE.fullmatch(plain(cell.text)) else read(cell)

    return {field: reading(read) for field, read in readers.items()}


def names_damage_types(text: str) -> bool:
    return bool(_LIST_OF_DAMAGE_TYPES.fullmatch(plain(text).strip("()[] ")))


def names_a_calibre(text: str) -> bool:
    return bool(_CALIBRE.search(plain(text)))


def is_mostly(column: WrittenColumn, holds: Callable[[str], object]) -> bool:
    return 2 * sum(bool(holds(text)) for text in column.texts) > len(column.texts)


def field_of(column: WrittenColumn) -> str:
    """Sheets hold a Medium weapon's damage. A Purchase DC is a check to make, and not a price."""
    if not column.field and (own := _OWN_FIGURE.fullmatch(column.heading)):
        return own[1].casefold()
    if column.field == "damage" and _OTHER_SIZE.search(column.heading):
        return ""
    if column.field == "price" and (_PURCHASE_DC.search(column.heading) or is_mostly(column, _PURCHASE_DC.search)):
        return ""
    if column.is_first and not column.field and (not column.heading or _GROUP.search(column.heading)):
        return "name" if is_mostly(column, re.compile(r"[^\W\d]").search) else ""
    return column.field


def damage(cell: WrittenCell) -> CellReading | None:
    text = plain(cell.text)
    # A table that was copied as plain text runs a footnote's number into the die.
    if not cell.is_under_own_name and (marked := re.fullmatch(rf"(\d*d(?:{_USUAL_SIDES}))[1-9]", text)):
        return CellReading({"damage": marked[1]}, read_as(cell, f"{marked[1]} with a footnote"), is_kept=True)
    if _can_be_rolled(text):
        is_multiplied = "x" in text  # It may have been meant as a critical.
        return CellReading({"damage": text}, read_as(cell, "dice that every hit multiplies") if is_multiplied else "")
    parts = _DICE_AND_MORE.fullmatch(text)
    if not parts or _ARITHMETIC.match(parts["after"]):
        return None
    more = parts["after"]
    is_only_a_label = names_damage_types(more) or (names_a_calibre(more) and not re.search(DICE, more))
    told = "" if is_only_a_label and not parts["before"] else read_as(cell, parts["dice"])
    return CellReading({"damage": parts["dice"]}, told, is_kept=True)


def _can_be_rolled(text: str) -> bool:
    try:
        Dice.parse(text)
    except Refusal:
        return False
    return True


def critical(cell: WrittenCell) -> CellReading | None:
    """Gives `other_multiplier` too, for a double weapon."""
    text = plain(cell.text)
    if re.fullmatch(r"\d\d?", text):
        is_a_threat = LEAST_BARE_THREAT <= int(text) <= 20 and "mult" not in cell.heading.casefold()
        return CellReading({"threat" if is_a_threat else "multiplier": int(text)})
    if short := _THREAT_AND_TIMES.fullmatch(text):
        return CellReading({"threat": int(short[1]), "multiplier": int(short[2])})
    if not (parts := _CRITICAL.fullmatch(text)):
        return None
    figures = {
        "threat": parts["threat"] or parts["twenty"],
        "multiplier": parts["times"] or parts["times_first"],
        "other_multiplier": parts["other"],
    }
    values = {field: int(figure) for field, figure in figures.items() if figure}
    return CellReading(values) if values else None


def threat(cell: WrittenCell) -> CellReading | None:
    return None if cell.text.isdecimal() else critical(cell)


def range_increment(cell: WrittenCell) -> CellReading | None:
    """Of a short and a long range, the short one is nearest to an increment."""
    text = plain(cell.text)
    if (several := _SEVERAL_FIGURES.fullmatch(text)) and not re.match(r"1/2\b", text):
        first = f"{several['first']} {several['unit'] or several['last_unit']}".strip()
        return CellReading({"range_increment": first}, read_as(cell, first), is_kept=True)
    return figure_for("range_increment")(cell)


def price(cell: WrittenCell) -> CellReading | None:
    is_no_sum = _PURCHASE_DC.search(cell.text) or not any(map(str.isnumeric, cell.text))
    return left_out(cell) if is_no_sum else figure_for("price")(cell)


def figure_for(field: str) -> CellReader:
    """Makes a reader of a figure that may have a footnote's mark or a remark after it, such as `9 lb. (loaded)`."""

    def read(cell: WrittenCell) -> CellReading | None:
        text = plain(cell.text)
        if parts := _FIGURE_AND_FOOTNOTE.fullmatch(text):
            return CellReading(
                {field: parts["figure"]}, read_as(cell, f"{parts['figure']} with a footnote"), is_kept=True
            )
        if parts := _FIGURE_AND_REMARK.fullmatch(text):
            return CellReading({field: parts["figure"]}, read_as(cell, parts["figure"]), is_kept=True)
        return CellReading({field: text}) if cell.text.endswith(tuple("*†‡")) else None

    return read


READERS: dict[str, CellReader] = {
    "damage": damage,
    "multiplier": critical,
    "threat": threat,
    "range_increment": range_increment,
    "price": price,
    "weight": figure_for("weight"),
}

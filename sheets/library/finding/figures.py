"""Every field and stat of a record, under each name that a user might type for it."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from sheets.core.dice import Dice
from sheets.core.errors import Refusal
from sheets.core.fields import Field
from sheets.core.numbers import read_number
from sheets.core.paths import Record, dotted
from sheets.core.sheet import Sheet
from sheets.core.stat import Stat
from sheets.library.finding.query import name_of
from sheets.systems.kinds import KINDS

_NEVER_SEARCHED = frozenset({"secret_notes", "ancestry", "state", "format", "log", "undone", "designs"})
_ON_EVERY_KIND = {"hit_points": ("hp",), "hp": ("hit points",)}
"""People and vehicles spell this figure differently, and a search for either should find both."""


class Figure(NamedTuple):
    key: str
    label: str
    text: str
    """The figure as a sheet shows it."""
    number: float | None = None
    """What the figure compares as: the average of dice, the first of a series, or a chance out of 100."""
    unit: str = ""
    stored: str = ""
    """For a choice, how files spell it."""


Figures = Mapping[str, tuple[Figure, ...]]
"""The keys are from `name_of`. A name may fit several figures, as "damage" does on a character with two guns."""


def figures_of(record: Record, sheet: Sheet) -> Figures:
    """Where two things share a name, a stat wins over a field, and the record's own over one in its lists."""
    stats = {key: _of_stat(stat) for key, stat in sheet.stats.items()}
    in_lists = {stat.label for key, stat in sheet.stats.items() if _without_positions(key) != key}
    named = [
        (_stat_names(key, stat.title, stat.label, "." in key and stat.label in in_lists), stats[key])
        for key, stat in sheet.stats.items()
    ]
    named += [(_everyday_names(record["kind"], key), figure) for key, figure in stats.items()]
    for key, field, value in _fields(record | dict(sheet.filled)):
        figure = stats[key] if key in stats else _of_field(key, field, value)
        everyday = () if key in stats else _everyday_names(record["kind"], key)
        named.append((_field_names(key, field.title) + everyday, figure))
    ranks: dict[str, int] = {}
    found: dict[str, tuple[Figure, ...]] = {}
    for names, figure in named:
        for name, rank in names:
            if rank < ranks.get(name, 99):
                ranks[name], found[name] = rank, ()
            if rank == ranks[name] and figure:
                found[name] += (figure,)
    return found


@lru_cache(maxsize=4096)
def number_in(text: str, unit: str = "") -> float | None:
    """A number as people type it, or the average of dice."""
    for each in (*unit.split("|"), "%"):
        if (number := read_number(text, unit=each)) is not None:
            return float(number)
    with suppress(Refusal):
        return float(Dice.parse(text).average)
    return None


def _fields(record: Record) -> Iterator[tuple[str, Field, Any]]:
    searched = {name: value for name, value in record.items() if name not in _NEVER_SEARCHED}
    for path, field, value in KINDS[record["kind"]].schema.walk(searched):
        if not (field.is_opaque or field.is_identity) and _NEVER_SEARCHED.isdisjoint(path):
            yield dotted(path), field, value


@lru_cache(maxsize=16384)
def _stat_names(key: str, title: str, label: str, is_one_of_several: bool) -> tuple[tuple[str, int], ...]:
    """A fist's damage is one of several, like each gun's, though it is in no list."""
    general = _without_positions(key)
    rank = 5 if is_one_of_several else 2
    return _ranked((key, 0), (title, 1), (label, rank), (general, rank))


@lru_cache(maxsize=16384)
def _field_names(key: str, title: str) -> tuple[tuple[str, int], ...]:
    general, steps = _without_positions(key), key.split(".")
    rank = 4 if general == key else 6
    return _ranked((key, 3), (title, rank), (general, rank), (general.rpartition(".")[2], 7), (steps[0], 8))


@lru_cache(maxsize=16384)
def _everyday_names(kind: str, key: str) -> tuple[tuple[str, int], ...]:
    """The names that head the figure's column in a spreadsheet, such as Dmg. They yield to any other name."""
    headings = KINDS[kind].schema.schema.get("x-headings", {}).get(re.sub(r"\.\d+\.", ".0.", key), ())
    return _ranked(*((each, 9) for each in (*headings, *_ON_EVERY_KIND.get(key, ()))))


def _ranked(*names: tuple[str, int]) -> tuple[tuple[str, int], ...]:
    """The lowest rank wins."""
    return tuple({name_of(name): rank for name, rank in reversed(names)}.items())


@lru_cache(maxsize=16384)
def _without_positions(key: str) -> str:
    return ".".join(step for step in key.split(".") if not step.isdecimal())


def _of_stat(stat: Stat) -> Figure | None:
    amount, number = stat.value.amount, None
    if amount is None:
        return None
    if isinstance(amount, bool):
        return _shared_figure(stat.key, stat.label, "yes" if amount else "no", None, "", str(amount))
    if isinstance(amount, Dice):
        number = float(amount.average)
    elif isinstance(amount, tuple):
        # A list of attack bonuses goes by its first. A list of names, such as a ship's working guns, has no number.
        number = float(amount[0]) if amount and isinstance(amount[0], int) else None
    elif isinstance(amount, int | Fraction):
        number = float(amount * 100 if stat.style == "chance" else amount)
    else:
        number = number_in(amount)
    return _shared_figure(stat.key, stat.label, stat.figure, number, stat.unit, "")


def _of_field(key: str, field: Field, value: Any) -> Figure | None:
    if value is None or value == "":
        return None
    if isinstance(value, bool):
        return _shared_figure(key, field.title, "yes" if value else "no", None, "", str(value))
    if isinstance(value, int | float):
        number: float | None = float(value)
    else:
        number = number_in(value) if len(value) < 40 else None
    return _shared_figure(key, field.title, field.choices.get(value, str(value)), number, field.unit, str(value))


_shared_figure = lru_cache(maxsize=65536)(Figure)
"""Most figures recur from record to record, and a large library has hundreds of thousands."""

"""A derived sheet. The TUI, the terminal, JSON and PDF all render this, so they cannot disagree."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from sheets.core.blocks import Band, Block
from sheets.core.dice import Dice
from sheets.core.stat import Stat
from sheets.core.value import Number


class Problem(NamedTuple):
    level: Literal["error", "warning", "hint"]
    path: str
    message: str


@dataclass
class Sheet:
    id: str
    kind: str
    name: str
    caption: str
    """What the record is, printed with its name."""
    stats: dict[str, Stat] = field(default_factory=dict)
    cells: dict[str, Stat] = field(default_factory=dict)
    """Figures that appear only in a table."""
    problems: list[Problem] = field(default_factory=list)
    hints: list[Problem] = field(default_factory=list)
    """What is yet to be chosen or spent. They are for screens."""
    filled: Mapping[str, Any] = field(default_factory=dict)
    """The record with what its picks fill in, if it has any."""
    field_notes: dict[str, str] = field(default_factory=dict)
    """By path, what makes a field a poorer choice than its neighbours."""
    idle_fields: set[str] = field(default_factory=set)
    """The paths of the fields that are empty and would do nothing. No form shows them."""
    leading_stats: tuple[str, ...] = ()
    """How the keys start of stats that matter as much as those of the whole record."""
    minor_stats: Collection[str] = ()
    """Steps on the way to others, which are not worth naming when they move."""
    traits: Collection[str] = ()
    """Rules that hold for it, and that play knows by name."""
    for_play: object = None
    """What else the rules derive for play, in a type of the rule set's own."""
    in_brief: Sequence[tuple[str, str]] = ()
    """What a compact card says of it, besides its figures."""
    craft_strip: Sequence[Block] = ()
    """What each craft needs to itself, if several can print as a wing and share the rest."""
    craft_count: int = 1
    """More than one on a wing's sheet."""
    bands: list[Band] = field(default_factory=list)
    headline: list[Stat] = field(default_factory=list)
    """The few stats that a designer watches, the most telling first."""
    house_rules: list[str] = field(default_factory=list)
    bonus_targets: dict[str, dict[str, str]] = field(default_factory=dict)
    """For the path of each list of bonuses, the stats that it can raise, with their titles."""
    group_titles: Mapping[str, str] = field(default_factory=dict)
    """By name, the groups of stats that one effect can move."""
    everyday_names: Mapping[str, str] = field(default_factory=dict)
    """The key of a stat, by a squashed name that may be typed for it."""
    size: Literal["page", "small", "card"] = "page"
    """Small sheets share a page when they fit, and cards also stand two abreast."""
    is_blank: bool = False
    is_a_roster: bool = False
    """It lists other records, so two are compared by their tables and not line by line."""
    enclosures: Callable[[], Sequence["Sheet"]] = tuple
    """Further sheets that print after this one."""
    readings: dict[str, Any] = field(default_factory=dict, init=False, repr=False, compare=False)
    """What play has worked out from it, such as its gauges. `engine/view.py` keeps them here."""

    @property
    def legal(self) -> bool:
        return all(problem.level != "error" for problem in self.problems)

    @property
    def blocks(self) -> Iterator[Block]:
        return (block for band in self.bands for column in band.columns for block in column)

    @property
    def summary(self) -> str:
        return ", ".join(f"{stat.label} {stat.figure}" for stat in self.headline if stat.applies)

    def number(self, key: str) -> Number:
        """A stat that the caller knows to be numeric."""
        value = self.stats[key].value
        assert isinstance(value, Number), key
        return value

    def dice(self, key: str) -> Dice:
        """A stat that the caller knows to be dice."""
        amount = self.stats[key].value.amount
        assert isinstance(amount, Dice), key
        return amount

    def series(self, key: str) -> tuple[int, ...]:
        """A stat that the caller knows to be a list of numbers, such as a full attack."""
        amount = self.stats[key].value.amount
        assert isinstance(amount, tuple), key
        return amount

    def stats_as_json(self) -> dict[str, Any]:
        return {key: _as_json(stat) for key, stat in self.stats.items()}

    def fractions_as_json(self) -> dict[str, str]:
        """Each numeric figure exactly, such as "7/36"."""
        amounts = ((key, stat.value.amount) for key, stat in (self.stats | self.cells).items())
        return {
            key: str(amount)
            for key, amount in amounts
            if isinstance(amount, Fraction | int) and not isinstance(amount, bool)
        }

    def working_as_json(self) -> dict[str, Any]:
        return {
            key: {"formula": stat.value.formula, "rulings": [ruling.title for ruling in stat.value.rulings]}
            for key, stat in self.stats.items()
        }


def _as_json(stat: Stat) -> object:
    amount = stat.value.amount
    if isinstance(amount, Fraction):
        return int(amount) if amount.denominator == 1 else float(amount)
    return amount if amount is None or isinstance(amount, int | tuple) else str(amount)

"""Buys ranks with the points of one level or of many. Each level pays its class's price, and keeps to its own limit."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from sheets.core.numbers import as_exact, as_stored
from sheets.core.paths import Record, undotted, with_value
from sheets.core.sheet import Sheet
from sheets.systems.d20.character.build import Build
from sheets.systems.d20.character.level_gains import (
    Level,
    latest_level,
    levels_in_order,
    ranks_by_skill,
    skill_id,
    with_ranks_noted,
)
from sheets.systems.d20.character.skill_points import is_class_skill, points_by_level
from sheets.systems.d20.character.skills import Ranks, ranks_of


class Purse(NamedTuple):
    """The skill points that one level has left."""

    level: Level | None
    """The level is None if the character's levels were typed in."""
    points: int
    most_ranks: int
    """This is the limit for a class skill at that level."""


class Purchase(NamedTuple):
    ranks: dict[Level | None, Fraction]
    is_cross_class: bool

    @property
    def total(self) -> Fraction:
        return sum(self.ranks.values(), Fraction(0))


def newest_purse(build: Build, sheet: Sheet) -> list[Purse]:
    """The newest level gets all the points that are left."""
    return [Purse(latest_level(build.typed), int(sheet.number("skill_points_left")), int(sheet.number("max_ranks")))]


def every_purse(build: Build, sheet: Sheet) -> list[Purse]:
    """Gives a purse for each level, in order. The earliest levels pay for ranks that were typed in."""
    levels, skills = levels_in_order(build.typed), {skill_id(build.typed, e): e for e in ranks_of(build.character)}
    left = []
    for level, earned in zip(levels, points_by_level(build, sheet.number("skill_points_a_level")), strict=True):
        bought = ((skills[key], ranks) for key, ranks in ranks_by_skill(build.typed, level).items() if key in skills)
        left.append(max(int(earned - sum(ranks * _price(build, held, level) for held, ranks in bought)), 0))
    owed = sum(left) - int(sheet.number("skill_points_left"))
    for at, points in enumerate(left):
        left[at] -= (paid := min(points, owed))
        owed -= paid
    most = int(sheet.number("max_ranks")) - len(levels)
    return [Purse(level, left[at], most + at + 1) for at, level in enumerate(levels)]


def _price(build: Build, held: Ranks, level: Level | None) -> int:
    return 1 if is_class_skill(build, held, level) else 2


def best_purchase(build: Build, held: Ranks, purses: Sequence[Purse]) -> Purchase:
    """Buys as many ranks as can be had at a point each. Only if there are none does it buy them cross-class."""
    prices = [_price(build, held, each.level) for each in purses]
    room = _room(build, held, purses, prices)
    for price in (1, 2):
        ranks: dict[Level | None, Fraction] = {}
        total = Fraction(0)
        for at, purse in enumerate(purses):
            points = min(purse.points, int((min(room[at:]) - total) * price))
            if prices[at] == price and points > 0:
                ranks[purse.level] = Fraction(points, price)
                total += Fraction(points, price)
        if price == 2 and ranks and (as_exact(held.amount) + total) % 1:  # Half a rank adds nothing to a check.
            ranks[next(reversed(ranks))] -= Fraction(1, 2)
        if any(ranks.values()):
            return Purchase(ranks, price == 2)
    return Purchase({}, False)


def _room(build: Build, held: Ranks, purses: Sequence[Purse], prices: Sequence[int]) -> list[Fraction]:
    """Gives, for each purse, how far the skill was below its limit at that level."""
    key, room = skill_id(build.typed, held), []
    gained = [as_exact(ranks_by_skill(build.typed, each.level).get(key, 0) if each.level else 0) for each in purses]
    for at, purse in enumerate(purses):
        is_own = is_class_skill(build, held) if purse is purses[-1] else 1 in prices[: at + 1]
        room.append(Fraction(purse.most_ranks, 1 if is_own else 2) - as_exact(held.amount) + sum(gained[at + 1 :]))
    return room


def with_purchase(character: Any, path: str, purchase: Purchase) -> Record:
    """The new ranks are noted under the levels that pay for them."""
    held = next(each for each in ranks_of(character) if each.path == path)
    raised: Record = with_value(character, undotted(path), as_stored(as_exact(held.amount) + purchase.total))
    for level, ranks in purchase.ranks.items():
        if level:
            raised = with_ranks_noted(raised, level, skill_id(character, held), as_stored(ranks))
    return raised

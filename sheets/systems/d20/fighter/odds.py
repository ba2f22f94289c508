"""The exact odds of cannon."""

from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import prod

from sheets.core.blocks import Block, Chart, Text
from sheets.core.value import looked_up
from sheets.engine.builder import Builder
from sheets.engine.inputs import whole
from sheets.engine.odds import Odds, RecordWithSheet, chart_row
from sheets.systems.d20.fighter.cannon import Cannon, cannon_at
from sheets.systems.d20.fighter.rulings import CANNON

MOST_ROLLS = 50_000
DEFENSE = whole("Defensive value", 0, 200, default=14)
DR = whole("Target DR", 0, 100, default=0)


@lru_cache(maxsize=256)
def _outcomes(cannon: Cannon, adds_matches: bool) -> Counter[tuple[int, int]] | None:
    """How many rolls give each total and damage. None if there are too many to list."""
    sides = [term.sides for term in cannon.dice.terms for _ in range(term.count)]
    if len(sides) > 20 or prod(sides) > MOST_ROLLS:
        return None
    rolls = product(*(range(1, each + 1) for each in sides))
    return Counter((_total(cannon, faces), cannon.damage(faces, adds_matches)) for faces in rolls)


def _total(cannon: Cannon, faces: Iterable[int]) -> int:
    shown = iter(faces)
    return cannon.dice.roll(lambda _sides: next(shown))[0]


def cannon_odds(cannon: Cannon, needed: int, dr: int, adds_matches: bool) -> tuple[Fraction, Fraction] | None:
    """The chance to hit, and the average hit boxes after DR."""
    if (outcomes := _outcomes(cannon, adds_matches)) is None:
        return None
    hits = [(boxes, count) for (total, boxes), count in outcomes.items() if total >= needed]
    dealt = sum(max(boxes - dr, 0) * count for boxes, count in hits)
    return Fraction(sum(count for _, count in hits), outcomes.total()), Fraction(dealt, outcomes.total())


def mean_boxes(cannon: Cannon, hexes: int, defense: int, dr: int) -> float:
    """Estimates the hit boxes that a shot deals, near enough to choose a target by."""
    if (modifier := cannon.range_modifier(hexes)) is None:
        return 0
    odds = cannon_odds(cannon, defense - modifier, dr, adds_matches=True)
    return float(odds[1]) if odds else 1


def cannon_charts(out: Builder, cannon: Iterable[Cannon], defense: int, dr: int) -> Iterator[Block]:
    for each in cannon:
        rows, adds_matches = [], out.house_rule("matching_dice") == "add"
        for band, end in zip(("short", "medium", "long"), each.ranges, strict=True):
            modifier = each.range_modifier(end) or 0
            if odds := cannon_odds(each, defense - modifier, dr, adds_matches):
                hit = looked_up(odds[0], f"{each.dice} reaching {defense - modifier}").per(CANNON)
                mean = looked_up(odds[1], "over every roll, after DR").per(CANNON)
                rows.append(chart_row(out, f"{each.key}.{band}", f"≤{end}", f"{each.name}, {band}", hit, mean))
        title = f"{each.name}: defense {defense}, DR {dr}"
        yield Chart(title, ("Hexes", "Hit", "Boxes"), rows) if rows else Text(title, [("", "It has too many dice.")])


def _fighter(out: Builder, subject: RecordWithSheet, defense: int, dr: int) -> Iterator[Block]:
    found = (cannon_at(subject.sheet, f"weapons.{at}", each) for at, each in enumerate(subject.record["weapons"]))
    return cannon_charts(out, filter(None, found), defense, dr)


FIGHTER = Odds({"defense": DEFENSE, "dr": DR}, _fighter)

"""A character's Hit Dice, level by level.

`rolled_hit_points` is a total for several levels. Each class notes how many of its levels that counts, and the total
that it noted them for. A total that no longer matches those notes was written anew, and counts every level.
"""

from fractions import Fraction
from typing import Any, Literal, NamedTuple

from sheets.core.numbers import as_exact
from sheets.core.paths import Record
from sheets.systems.d20.character.level_gains import Level


class HitDie(NamedTuple):
    level: Level
    sides: int
    amount: Fraction
    sort: Literal["full", "average", "rolled", "share"]
    """A share is this level's part of a total whose single rolls are not known."""


def average_roll(sides: int) -> Fraction:
    return Fraction(sides + 1, 2)


def hit_dice(character: Any) -> list[HitDie]:
    """Takes a character whose picks are filled in."""
    total, classes = character.get("rolled_hit_points"), character["classes"]
    is_new_total = total is not None and {each["total_then"] for each in classes if "total_then" in each} != {total}
    counted, others = [], []
    for place, held in enumerate(classes):
        in_total = 0
        if total is not None:
            in_total = held["level"] if is_new_total else held.get("levels_in_total", 0)
        rolls = {} if is_new_total else {each["level"]: each.get("roll") for each in held.get("by_level", ())}
        for number in range(1, max(held["level"], in_total) + 1):
            die = usual_die(Level(place, number), held["hit_die"])
            if (roll := rolls.get(number)) and (die.sort != "full" or number <= in_total):
                die = die._replace(amount=as_exact(roll), sort="rolled")
            if number <= in_total:
                counted.append(die)
            else:
                others.append(die)
    dice = [*_sharing(as_exact(total or 0), counted), *others]
    kept = (each for each in dice if each.level.number <= classes[each.level.place]["level"])
    return sorted(kept, key=lambda each: each.level)


def usual_die(level: Level, sides: int) -> HitDie:
    if level == Level(0, 1):
        return HitDie(level, sides, Fraction(sides), "full")
    return HitDie(level, sides, average_roll(sides), "average")


def _sharing(total: Fraction, dice: list[HitDie]) -> list[HitDie]:
    """The first die is full if the total leaves room for that. The other unknown ones share the rest by their size."""
    known, unknown = [each for each in dice if each.sort == "rolled"], [each for each in dice if each.sort != "rolled"]
    left = total - sum(each.amount for each in known)
    if len(unknown) > 1 and unknown[0].sort == "full" and left - unknown[0].amount >= len(unknown) - 1:
        known.append(unknown.pop(0)._replace(sort="share"))
        left -= known[-1].amount
    usual = sum(each.amount for each in unknown)
    return known + [each._replace(amount=left * each.amount / usual, sort="share") for each in unknown]


def with_total_for_every_level(character: Record) -> Record:
    """Notes that the total, if there is one, belongs to the levels that the character has now."""
    total = character.get("rolled_hit_points")

    def noted(held: Record) -> Record:
        plain = {name: value for name, value in held.items() if name not in ("levels_in_total", "total_then")}
        return plain if total is None else plain | {"levels_in_total": held["level"], "total_then": total}

    return character | {"classes": list(map(noted, character["classes"]))}

"""What levels give: hit points, base attack and base saves."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from sheets.core.value import Number, given, total
from sheets.engine.builder import Builder
from sheets.systems.d20.character import rulings
from sheets.systems.d20.character.build import Build
from sheets.systems.d20.records import Character, ClassLevels

LAST_PLAIN_LEVEL = 20
_SAVES = {"fortitude": "con", "reflex": "dex", "will": "wis"}


def average_roll(hit_die: int) -> Fraction:
    return Fraction(hit_die + 1, 2)


def average_dice(classes: Sequence[ClassLevels]) -> Fraction:
    """The total of the Hit Dice when none is rolled, before Constitution."""
    first = classes[0]["hit_die"] - average_roll(classes[0]["hit_die"]) if classes else 0
    return Fraction(first + sum(each["level"] * average_roll(each["hit_die"]) for each in classes))


def derive_hit_points(character: Character, constitution: Number, out: Builder) -> None:
    classes, level = character["classes"], sum(each["level"] for each in character["classes"])
    if "rolled_hit_points" in character:
        rolled, most = character["rolled_hit_points"], sum(each["level"] * each["hit_die"] for each in classes)
        hit_points = (given(rolled, "rolled") + given(level, "levels") * constitution).at_least(level)
        hit_points = hit_points.round_down() if rolled % 1 else hit_points
        if not level <= rolled <= most:
            out.warn("rolled_hit_points", f"These Hit Dice roll from {level} to {most}, not {rolled}.")
    else:
        parts = []
        for index, each in enumerate(classes):
            if index == 0:
                full = given(each["hit_die"], f"full d{each['hit_die']}")
                parts.append((full + constitution).at_least(1).named("first level"))
            average = given(average_roll(each["hit_die"]), f"average d{each['hit_die']}")
            later_levels = given(each["level"] - (index == 0), "levels")
            parts.append((later_levels * (average + constitution).at_least(1)).named(each["name"]))
        hit_points = total(parts, "no classes").round_down()
    out.number("hit_points", "Hit points", hit_points.per(rulings.HIT_POINTS), least=min(level, 1))
    out.number("damage_threshold", "Threshold", (10 + constitution).per(rulings.THRESHOLD))


def _plain_levels(build: Build) -> list[tuple[ClassLevels, Number]]:
    """Each class with those of its levels that are among the character's first twenty. A pick may be listed twice."""
    left = LAST_PLAIN_LEVEL if build.knows_every_class else build.level
    found: dict[str | int, tuple[ClassLevels, int]] = {}
    for at, each in enumerate(build.character["classes"]):
        if level := min(each["level"], left):
            first, earlier = found.get(each.get("ref", at), (each, 0))
            found[each.get("ref", at)] = first, earlier + level
            left -= level
    return [(each, given(level, "levels")) for each, level in found.values()]


def _epic_levels(build: Build) -> Number:
    return given(max(build.level - LAST_PLAIN_LEVEL, 0) * build.knows_every_class, "levels past 20")


def derive_saves(build: Build, modifiers: Mapping[str, Number], out: Builder) -> None:
    epic = (_epic_levels(build) / 2).round_down().per(rulings.EPIC).named("epic")
    for save, ability in _SAVES.items():
        by_class = (
            (2 + level / 2 if save in each["good_saves"] else level / 3).round_down().named(each["name"])
            for each, level in _plain_levels(build)
        )
        base = total([*by_class, *filter(None, [epic])], "no classes").per(rulings.CLASSES)
        out.number(save, save.capitalize(), base.named("base save") + modifiers[ability], style="signed")


def derive_base_attack(build: Build, out: Builder) -> Number:
    """Gives the part that earns further attacks."""

    def from_class(each: ClassLevels, level: Number) -> Number:
        gained = {"full": level, "three_quarters": (level * 3 / 4).round_down(), "half": (level / 2).round_down()}
        return gained[each["attack"]].named(each["name"])

    epic = (_epic_levels(build) / 2).round_up().per(rulings.EPIC).named("epic")
    base = total([*(from_class(*each) for each in _plain_levels(build)), *filter(None, [epic])], "no classes")
    base = out.number("base_attack", "Base attack", base.per(rulings.CLASSES), style="signed")
    return (base - epic).named("base attack at level 20") if epic else base


def xp_for(level: Number) -> Number:
    return 500 * level * (level - 1)

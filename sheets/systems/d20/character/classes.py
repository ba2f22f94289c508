"""What levels give: hit points, base attack and base saves."""

from collections.abc import Iterator, Mapping, Sequence

from sheets.core.value import Number, given, show, total
from sheets.engine.builder import Builder
from sheets.systems.d20.character import rulings
from sheets.systems.d20.character.build import Build
from sheets.systems.d20.character.hit_dice import HitDie, average_roll, hit_dice
from sheets.systems.d20.records import Character, ClassLevels

LAST_PLAIN_LEVEL = 20
_SAVES = {"fortitude": "con", "reflex": "dex", "will": "wis"}


def derive_hit_points(character: Character, constitution: Number, out: Builder) -> None:
    dice, parts = hit_dice(character), []
    if shares := [each.amount for each in dice if each.sort == "share"]:
        together = given(sum(shares), "rolled") + given(len(shares), "levels") * constitution
        parts.append(together.at_least(len(shares)).named("Hit Dice rolled"))
    for place, held in enumerate(character["classes"]):
        parts += _from_dice(held, [each for each in dice if each.level.place == place], constitution)
    level, rolled, most = len(dice), sum(each.amount for each in dice), sum(each.sides for each in dice)
    if shares and not level <= rolled <= most:
        out.warn("rolled_hit_points", f"These Hit Dice roll from {level} to {most}, not {show(rolled)}.")
    for die in (each for each in dice if each.sort == "rolled" and each.amount > each.sides):
        name = f"{character['classes'][die.level.place]['name']} {die.level.number}"
        out.warn(f"classes.{die.level.place}.level", f"{name} rolled {show(die.amount)}, which a d{die.sides} cannot.")
    hit_points = total(parts, "no classes").round_down()
    out.number("hit_points", "Hit points", hit_points.per(rulings.HIT_POINTS), least=min(level, 1))
    out.number("damage_threshold", "Threshold", (10 + constitution).per(rulings.THRESHOLD))


def _from_dice(held: ClassLevels, dice: Sequence[HitDie], constitution: Number) -> Iterator[Number]:
    sides = held["hit_die"]
    for die in dice:
        if die.sort == "full":
            yield (given(sides, f"full d{sides}") + constitution).at_least(1).named("first level")
        elif die.sort == "rolled":
            roll = given(die.amount, f"average d{sides}" if die.amount == average_roll(sides) else f"d{sides} rolled")
            yield (roll + constitution).at_least(1).named(f"{held['name']} {die.level.number}")
    if count := sum(die.sort == "average" for die in dice):
        average = given(average_roll(sides), f"average d{sides}")
        yield (given(count, "levels") * (average + constitution).at_least(1)).named(held["name"])


def _plain_levels(build: Build) -> list[tuple[ClassLevels, Number]]:
    """Gives each class with those of its levels that are among the first twenty. A pick may be listed twice."""
    left = LAST_PLAIN_LEVEL if build.knows_every_class else build.level
    found: dict[str | int, tuple[ClassLevels, int]] = {}
    for at, each in enumerate(build.character["classes"]):
        if level := min(each["level"], left):
            first, earlier = found.get(each.get("ref", at), (each, 0))
            found[each.get("ref", at)] = first, earlier + level
            left -= level
    return [(each, given(level, "levels")) for each, level in found.values()]


def _epic_levels(build: Build) -> Number:
    return given(max(build.level - LAST_PLAIN_LEVEL, 0) if build.knows_every_class else 0, "levels past 20")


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
    """Gives the part of the base attack that earns further attacks."""

    def from_class(each: ClassLevels, level: Number) -> Number:
        gained = {"full": level, "three_quarters": (level * 3 / 4).round_down(), "half": (level / 2).round_down()}
        return gained[each["attack"]].named(each["name"])

    epic = (_epic_levels(build) / 2).round_up().per(rulings.EPIC).named("epic")
    base = total([*(from_class(*each) for each in _plain_levels(build)), *filter(None, [epic])], "no classes")
    if "full_base_attack" in out.circumstances:
        base = out.value("level").named("as a fighter's")
    base = out.number("base_attack", "Base attack", base.per(rulings.CLASSES), style="signed")
    return (base - epic).named("base attack at level 20") if epic else base


def xp_for(level: Number) -> Number:
    return 500 * level * (level - 1)

"""The skill points that levels give, and how they are spent."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from sheets.core.value import Number, given, looked_up, show, total, undefined
from sheets.core.words import counted
from sheets.engine.builder import Builder
from sheets.systems.d20.character import rulings
from sheets.systems.d20.character.build import Build
from sheets.systems.d20.character.level_gains import LEVELS_AN_INCREASE, Level, levels_in_order, ranks_gained, skill_id
from sheets.systems.d20.character.skills import Ranks, ranks_of
from sheets.systems.d20.compendium.domains import domain_of
from sheets.systems.d20.scores import ability_modifier

_TIMES_AT_FIRST = 4
NOT_EVERY_CLASS = "It needs every class to be a pick."


def is_class_skill(build: Build, held: Ranks, level: Level | None = None) -> bool:
    """It goes by that level's class, or else by all of the classes.

    A skill that no list could name is a class skill.
    """
    classes = [build.classes[level.place]] if level else build.classes
    known = {skill for entry in filter(None, classes) for skill in entry["class_skills"]}
    if any(entry and entry["domain_slot"] for entry in classes):
        known |= {skill for each in build.character["domains"] for skill in domain_of(each).class_skills}
    if not build.knows_every_class or held.key in ("", "piloting", *known):
        return True
    if held.key in ("knowledge", "knowledge_other"):
        return any(each.startswith("knowledge") for each in known)
    return held.key.partition("_")[0] in known & {"craft", "knowledge"}


def derive_skill_points(build: Build, out: Builder) -> None:
    cap = out.number("max_ranks", "Most ranks", (out.value("level") + 3).per(rulings.SKILLS))
    extra = out.number("skill_points_a_level", "Extra skill points a level", looked_up(0, "none by nature"))
    costs, gained = [], list(ranks_gained(build.character))
    for held in ranks_of(build.character):
        is_own, ranks = is_class_skill(build, held), given(held.amount, held.name)
        if not is_own:
            out.sheet.field_notes[held.path] = "Cross-class: a rank costs 2 points."
        if ranks > (most := cap if is_own else cap / 2):
            why = "this level allows" if is_own else "as a cross-class skill it can have"
            out.error(held.path, f"{held.name} has {show(ranks.amount)} ranks, and {why} {show(most.amount)}.")
        if ranks:
            dear = _cross_class_ranks(build, held, gained) if is_own else 0
            cost = ranks.plus_any(given(dear, "gained as cross-class")) if is_own else 2 * ranks
            costs.append(cost.round_up().named(held.name))
    if not build.knows_every_class:
        out.stat("skill_points", "Skill points", undefined(NOT_EVERY_CLASS))
        out.stat("skill_points_left", "Skill points left", undefined(NOT_EVERY_CLASS))
        return
    points = out.number("skill_points", "Skill points", _earned(build, extra).per(rulings.SKILL_POINTS))
    left = int(out.number("skill_points_left", "Skill points left", points - total(costs, "none").named("spent")))
    if left < 0:
        out.error("skills", f"{counted(-left, 'skill point')} too many spent, of {int(points)}.")
    elif left:
        out.hint("skills", f"{counted(left, 'skill point')} to spend.")


def _cross_class_ranks(build: Build, held: Ranks, gained: Sequence[tuple[Level, str, float]]) -> float:
    """Counts the ranks of a class skill that were gained with a level in a class that lacks it."""
    own = [(level, ranks) for level, skill, ranks in gained if skill == skill_id(build.character, held)]
    return min(sum(ranks for level, ranks in own if not is_class_skill(build, held, level)), held.amount)


def _rates(build: Build, extra: Number) -> Iterator[tuple[str, Number, int]]:
    """Gives each run of levels that earn alike: its name, the points that each level earns, and its length."""
    character = build.character
    born_with = character["abilities"]["int"] + build.adjustments["int"]
    each_level = filter(None, (build.classes[each.place] for each in levels_in_order(character)))
    steps = [
        (
            level == 1,
            entry["name"],
            entry["skill_points"],
            born_with + character["ability_increases"][: level // LEVELS_AN_INCREASE].count("int"),
        )
        for level, entry in enumerate(each_level, 1)
    ]
    for (_, name, points, score), levels in groupby(steps):
        rate = (given(points, name) + ability_modifier(given(score, "Intelligence")).named("Int")).at_least(1)
        yield name, rate + extra if extra else rate, len(list(levels))


def _earned(build: Build, extra: Number) -> Number:
    (_, first, _), *later = _rates(build, extra)
    terms = [(given(count, "levels") * rate).named(name) for name, rate, count in later]
    return total([(given(_TIMES_AT_FIRST, "at level 1") * first).named("first level"), *terms])


def points_by_level(build: Build, extra: Number) -> list[int]:
    first, *later = (int(rate) for _, rate, count in _rates(build, extra) for _ in range(count))
    return [_TIMES_AT_FIRST * first, *later]

"""What each level brought a character: its Hit Die, ranks and feats. A class's entry keeps them in `by_level`."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from sheets.core.paths import Record, undotted, value_at, with_value
from sheets.systems.d20.character.skills import Ranks, ranks_of

LEVELS_AN_INCREASE = 4


class Level(NamedTuple):
    place: int
    """This is the place of the level's class in the character's list."""
    number: int
    """This is the level within that class."""


def total_level(character: Any) -> int:
    return sum(each["level"] for each in character["classes"])


def gains_at(character: Any, level: Level) -> Record:
    """A level that was only typed in has no gains."""
    noted = character["classes"][level.place].get("by_level", ())
    return next((each for each in noted if each["level"] == level.number), {})


def with_gains(character: Record, level: Level, **gains: object) -> Record:
    """A gain that is None or an empty list is taken out."""
    changed = {name: each for name, each in (gains_at(character, level) | gains).items() if each and name != "level"}
    noted = [each for each in character["classes"][level.place].get("by_level", ()) if each["level"] != level.number]
    noted += [{"level": level.number} | changed] if changed else []
    noted.sort(key=lambda each: each["level"])
    record: Record = with_value(character, ("classes", level.place, "by_level"), noted or None)
    return record


def noted_levels(character: Any) -> list[Level]:
    """Gives the levels that have notes and that the character still has, in the order in which they were taken."""
    levels: dict[Level, int] = {}
    for place, held in enumerate(character["classes"]):
        kept = (each for each in held.get("by_level", ()) if each["level"] <= held["level"])
        levels |= {Level(place, each["level"]): each.get("taken_at", 0) for each in kept}
    return sorted(levels, key=levels.__getitem__)


def latest_level(character: Any) -> Level | None:
    """Gives None unless the character's newest level was gained by the guide."""
    now = total_level(character)
    return next((each for each in noted_levels(character) if gains_at(character, each).get("taken_at") == now), None)


def levels_in_order(character: Any) -> list[Level]:
    """Gives every level in the order taken. Those that were only typed in fill the gaps, class by class."""
    classes = enumerate(character["classes"])
    every = [Level(place, number) for place, held in classes for number in range(1, held["level"] + 1)]
    noted = {gains_at(character, each).get("taken_at", 0): each for each in noted_levels(character)}
    noted = {taken_at: each for taken_at, each in noted.items() if 1 < taken_at <= len(every) and each != every[0]}
    others = (each for each in every if each not in noted.values())
    return [noted.get(number) or next(others) for number in range(1, len(every) + 1)]


def has_every_level_noted(character: Any) -> bool:
    """Says whether each level after the first was gained by a guide."""
    return all("taken_at" in gains_at(character, each) for each in levels_in_order(character)[1:])


def as_at_level(character: Any, number: int) -> Record:
    """Gives the character with the classes, ability points and ranks of an earlier level."""
    later, then = levels_in_order(character)[number:], character
    gained = [ranks_by_skill(character, each) for each in later]
    for held in ranks_of(character):
        if ranks := sum(each.get(skill_id(character, held), 0) for each in gained):
            then = with_value(then, undotted(held.path), max(held.amount - ranks, 0))
    classes = (
        held | {"level": held["level"] - sum(each.place == place for each in later)}
        for place, held in enumerate(character["classes"])
    )
    increases = character["ability_increases"][: number // LEVELS_AN_INCREASE]
    return {**then, "classes": [each for each in classes if each["level"]], "ability_increases": increases}


def skill_id(character: Any, held: Ranks) -> str:
    """The id stays the same when a custom skill is renamed or moved."""
    path = undotted(held.path)
    return held.path if path[0] == "skills" else f"custom_skills.{value_at(character, path[:2]).get('id')}"


def ranks_by_skill(character: Any, level: Level) -> dict[str, float]:
    return {each["skill"]: each["ranks"] for each in gains_at(character, level).get("ranks", ())}


def ranks_gained(character: Any) -> Iterator[tuple[Level, str, float]]:
    """Gives each level with the id of each skill that rose at it, and by how much."""
    for level in noted_levels(character):
        yield from ((level, skill, ranks) for skill, ranks in ranks_by_skill(character, level).items())


def with_ranks_noted(character: Record, level: Level, skill: str, more: float) -> Record:
    ranks = ranks_by_skill(character, level)
    ranks[skill] = ranks.get(skill, 0) + more
    return with_gains(character, level, ranks=[{"skill": key, "ranks": n} for key, n in ranks.items() if n > 0])

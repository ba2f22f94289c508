"""Brings a new character to the starting level, with each level noted as if it had been gained in play."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from sheets.core.clean_values import clean
from sheets.core.errors import Refusal
from sheets.core.fields import Field
from sheets.core.paths import Record
from sheets.core.schemas import schema_of
from sheets.core.value import given
from sheets.core.words import counted, listed
from sheets.engine.guides import Workbench
from sheets.engine.inputs import whole
from sheets.engine.questions import Flow, Write
from sheets.systems.d20.character.advice import increases_due
from sheets.systems.d20.character.build import build_of
from sheets.systems.d20.character.building import level_guides, steps
from sheets.systems.d20.character.building.favored_enemies import favored_enemies
from sheets.systems.d20.character.classes import xp_for
from sheets.systems.d20.character.level_gains import Level, levels_in_order, total_level, with_gains


def classes_and_levels(bench: Workbench) -> Flow[list[Level]]:
    """Gives the levels whose spells are still to be chosen."""
    had = total_level(bench.record)
    if (goal := (yield from _starting_level(bench, had))) is None:
        return []
    yield from steps.picking_first_class(bench)
    if not bench.record["classes"]:
        return []
    had = total_level(bench.record)
    yield from _gaining_levels(bench, goal)
    levels = levels_in_order(bench.record)
    if gained := levels[had:]:
        bench.set(("xp",), max(bench.record["xp"], int(xp_for(given(len(levels), "level")))))
        yield from _hit_dice(bench, gained)
    while increases_due(build_of(bench.record, bench.campaign)) > 0:
        if not (yield from level_guides.ability_point(bench)):
            break
    yield from favored_enemies(bench)
    return levels if had == 1 else gained


def _starting_level(bench: Workbench, had: int) -> Flow[int | None]:
    usual, most = bench.campaign.starting_level, schema_of("house_rules").children["starting_level"].schema["maximum"]
    field = Field(whole("Starting level", max(had, 1), max(had, most)), required=True)
    about = f"This campaign's characters start at level {usual}."
    level: int | None = yield Write(field.title, partial(clean, field), str(had or usual), about, key="level")
    return level


def _gaining_levels(bench: Workbench, goal: int) -> Flow[None]:
    """The classes are taken in runs, in order, and one may come again."""
    first = bench.record["classes"][0]
    if total_level(bench.record) == 1 < goal:
        if (count := (yield from _how_many(bench, 0, goal))) is None:
            return
        bench.replace(_with_levels(bench.record, first.get("ref", first.get("name")), count - 1))
    while (left := goal - total_level(bench.record)) > 0:
        question = level_guides.class_question(bench)
        if not (picked := (yield replace(question, title=f"Level {goal - left + 1} of {goal}: class"))):
            return
        bench.replace(record := _with_levels(bench.record, picked.option.value, 1))
        if left > 1:
            if (count := (yield from _how_many(bench, levels_in_order(record)[-1].place, left))) is None:
                return
            bench.replace(_with_levels(bench.record, picked.option.value, count - 1))


def _how_many(bench: Workbench, place: int, most: int) -> Flow[int | None]:
    name = build_of(bench.record, bench.campaign).character["classes"][place]["name"]
    field = Field(whole("Levels", 1, most), required=True)
    about = f"Keep all {most}, or type fewer to go on in another class."
    count: int | None = yield Write(
        f"How many levels of {name}?", partial(clean, field), str(most), about, key="levels", follows=True
    )
    return count


def _with_levels(character: Record, chosen: str, count: int) -> Record:
    for _ in range(count):
        character, place = level_guides.with_one_more_level(character, chosen)
        level = Level(place, character["classes"][place]["level"])
        character = with_gains(character, level, taken_at=total_level(character))
    return character


def _hit_dice(bench: Workbench, levels: Sequence[Level]) -> Flow[None]:
    classes = build_of(bench.record, bench.campaign).character["classes"]
    sides = [classes[each.place]["hit_die"] for each in levels]
    dice = listed((f"d{each}" for each in sides), most=8)

    def accept(text: str) -> list[int | str]:
        words = text.replace(",", " ").split()
        if len(words) == 1 and words[0].isalpha():
            words *= len(sides)
        if len(words) != len(sides):
            raise Refusal(f"Give {counted(len(sides), 'roll')}, for {dice}. Or type average or roll.")
        return [level_guides.read_hit_die(bench, *each) for each in zip(sides, words, strict=True)]

    about = f"Keep the average, type r to have them rolled, or type your own rolls in order: {dice}."
    ways = level_guides.WAYS_TO_A_FIGURE
    rolls = yield Write("Hit Dice after the first", accept, "average", about, ways, key="hit_die")
    if not rolls:
        return
    if levels_in_order(record := bench.record)[-len(levels) :] != list(levels):
        raise Refusal("The classes have been changed meanwhile.")
    for level, roll in zip(levels, rolls, strict=True):
        record = with_gains(record, level, roll=None if roll == "average" else roll)
    bench.replace(record)

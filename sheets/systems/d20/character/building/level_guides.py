"""Gaining a level, and taking one back. It asks only about what that level brings."""

from dataclasses import replace
from functools import partial
from typing import Any

from sheets.core.clean_values import clean
from sheets.core.errors import Refusal
from sheets.core.fields import Field
from sheets.core.numbers import as_stored
from sheets.core.paths import Record, undotted, with_value
from sheets.core.value import show
from sheets.core.words import squash
from sheets.engine.guides import Workbench
from sheets.engine.inputs import whole
from sheets.engine.questions import Decide, Flow, Option, Pick, Write
from sheets.systems.d20.character.advice import increases_due
from sheets.systems.d20.character.build import build_of
from sheets.systems.d20.character.building import spell_choices, steps
from sheets.systems.d20.character.building.companions import missing_companions
from sheets.systems.d20.character.building.favored_enemies import favored_enemies, without_spare_enemies
from sheets.systems.d20.character.companions import bonds_of
from sheets.systems.d20.character.hit_dice import average_roll, hit_dice
from sheets.systems.d20.character.level_gains import (
    LEVELS_AN_INCREASE,
    Level,
    gains_at,
    latest_level,
    noted_levels,
    ranks_by_skill,
    skill_id,
    total_level,
    with_gains,
)
from sheets.systems.d20.character.skills import ranks_of
from sheets.systems.d20.scores import SCORES

STAGES = ("Class", "Hit points", "Features", "Skills", "Feats")
_CLASS, _HIT_POINTS, _FEATURES, _SKILLS, _FEATS = range(len(STAGES))
WAYS_TO_A_FIGURE = (Option("average", "Take the average"), Option("roll", "Roll for me"))


def class_question(bench: Workbench) -> Pick:
    """Asks for the class of the next level. The character's own classes come first."""
    build = build_of(bench.record, bench.campaign)
    own = [
        Option(
            held.get("ref", held["name"]), held["name"], f"{held['level']}→{held['level'] + 1}", group="Your classes"
        )
        for held in reversed(build.character["classes"])
    ]
    question = steps.picking(bench, f"Level {build.level + 1}: class", ("classes", len(own), "ref"), "class")
    taken = [each.value for each in own]
    others = [replace(each, group="A new class") for each in question.options if each.value not in taken]
    return replace(
        question,
        options=[*own, *others],
        usual=own[0].value if own else None,
        preview=lambda value: bench.changes_to(with_one_more_level(bench.record, value)[0]),
    )


def level_up(bench: Workbench) -> Flow[None]:
    before = build_of(bench.record, bench.campaign)
    bench.reach(_CLASS)
    if not (picked := (yield class_question(bench))):
        return
    record, place = with_one_more_level(bench.record, picked.option.value)
    sides = build_of(record, bench.campaign).character["classes"][place]["hit_die"]  # type: ignore[arg-type]
    bench.reach(_HIT_POINTS)
    if (rolled := (yield from _hit_die(bench, sides)) if before.level else "average") is None:
        return
    # The record may have changed during the questions.
    before = build_of(bench.record, bench.campaign)
    record, place = with_one_more_level(bench.record, picked.option.value)
    level = Level(place, record["classes"][place]["level"])
    roll = None if rolled == "average" else rolled
    bench.replace(with_gains(record, level, taken_at=before.level + 1, roll=roll) if before.level else record)
    after = build_of(bench.record, bench.campaign)
    gained = [each.name for key, each in after.benefits.features.items() if key not in before.benefits.features]
    bench.say(f"Level {after.level}." + (f" New: {', '.join(gained)}." if gained else ""))
    bench.reach(_FEATURES)
    if after.level % LEVELS_AN_INCREASE == 0 and increases_due(after) > 0:
        yield from ability_point(bench)
    yield from spell_choices.with_levels(bench, [level])
    yield from favored_enemies(bench)
    if after.knows_every_class:
        bench.reach(_SKILLS)
        yield from steps.skills(bench, for_the_newest_level=True)
        bench.reach(_FEATS)
        yield from steps.feats(bench)
    yield from missing_companions(bench, had_before=bonds_of(before))


def with_one_more_level(record: Record, chosen: str) -> tuple[Record, int]:
    """Gives the changed record, and the class's place in the list."""
    classes = list(record["classes"])
    if (place := _place_of(classes, chosen)) == len(classes):
        classes.append({"ref": chosen, "level": 0})
    classes[place] = classes[place] | {"level": classes[place]["level"] + 1}
    return record | {"classes": classes}, place


def _place_of(classes: list[Record], chosen: str) -> int:
    """Gives the place of the last entry for that class, or the end of the list if there is none."""
    places = [at for at, each in enumerate(classes) if each.get("ref", each.get("name")) == chosen]
    return places[-1] if places else len(classes)


def level_down(bench: Workbench) -> Flow[None]:
    build = build_of(bench.record, bench.campaign)
    if build.level < 2:
        raise Refusal(f"{bench.record['name']} has no level to take back. The guide can change the first class.")
    options = []
    for held in build.character["classes"]:
        chosen = held.get("ref", held["name"])
        changes = bench.changes_to(_without_a_level(bench.record, chosen)).replace("\n", " ")
        options.append(Option(chosen, f"{held['name']} {held['level']}", changes, [squash(held["name"])]))
    latest = latest_level(bench.record)
    options.insert(0, options.pop(latest.place if latest else -1))
    message = "Its Hit Die goes with it, and so does all else that the guide gave with it, such as ranks and feats."
    if answer := (yield Decide("Take a level back", message, options, key="class", usual=options[0].value)):
        bench.replace(without_spare_enemies(_without_a_level(bench.record, answer.value), bench))
        bench.say(f"Took back {answer.label}.")


def _without_a_level(character: Any, chosen: str) -> Record:
    """The ranks, feats, spells and ability point that came with the class's last level go with it."""
    if (place := _place_of(character["classes"], chosen)) == len(character["classes"]):
        raise Refusal("That class has been removed meanwhile.")
    level = Level(place, character["classes"][place]["level"])
    gains, ranks = gains_at(character, level), ranks_by_skill(character, level)
    record: Record = character | {
        name: [each for each in character[name] if each["id"] not in gains.get(name, ())]
        for name in ("feats", "spells")
    }
    for held in ranks_of(character):
        if gained := ranks.get(skill_id(character, held)):
            record = with_value(record, undotted(held.path), max(held.amount - gained, 0))
    in_all = total_level(character)
    if in_all % LEVELS_AN_INCREASE == 0 and len(record["ability_increases"]) >= in_all // LEVELS_AN_INCREASE:
        record = with_value(record, ("ability_increases", in_all // LEVELS_AN_INCREASE - 1), None)
    for later in noted_levels(character):
        if (taken_at := gains_at(character, later).get("taken_at", 0)) > gains.get("taken_at", in_all):
            record = with_gains(record, later, taken_at=taken_at - 1)
    lowered = record["classes"][place] | {"level": level.number - 1} if level.number > 1 else None
    return record | {"classes": with_value(record["classes"], (place,), lowered)}


def correcting_a_die(bench: Workbench) -> Flow[None]:
    classes = (character := build_of(bench.record, bench.campaign).character)["classes"]
    dice = {
        f"{classes[die.level.place]['name']} {die.level.number}": die
        for die in hit_dice(character)
        if die.level != Level(0, 1)
    }
    if not dice:
        raise Refusal("The first Hit Die is full, and there is no other yet.")
    options = [
        Option(label, label, "in the total" if die.sort == "share" else show(die.amount)) for label, die in dice.items()
    ]
    if not (picked := (yield Pick("Which Hit Die?", options, key="level"))):
        return
    die = dice[picked.option.value]
    if (rolled := (yield from _hit_die(bench, die.sides))) is None:
        return
    if [each["id"] for each in bench.record["classes"]] != [each["id"] for each in classes]:
        raise Refusal("The classes have been changed meanwhile.")
    average = as_stored(average_roll(die.sides)) if die.sort == "share" else None
    bench.replace(with_gains(bench.record, die.level, roll=average if rolled == "average" else rolled))


def read_hit_die(bench: Workbench, sides: int, text: str) -> int | str:
    """Gives a roll, or else "average"."""
    word = text.strip().casefold()
    if word and "average".startswith(word):
        return "average"
    if word and "roll".startswith(word):
        bench.say(f"The d{sides} rolls {(face := bench.roll(sides))}.")
        return face
    return int(clean(Field(whole("Hit Die", 1, sides), required=True), text))


def _hit_die(bench: Workbench, sides: int) -> Flow[int | str | None]:
    about = f"Keep the average, {float(average_roll(sides)):g}, type your own roll, or type r to have it rolled."
    accept = partial(read_hit_die, bench, sides)
    answer: int | str | None = yield Write(
        f"Hit Die: d{sides}", accept, "average", about, WAYS_TO_A_FIGURE, key="hit_die"
    )
    return answer


def ability_point(bench: Workbench) -> Flow[bool]:
    path = ("ability_increases", count := len(bench.record["ability_increases"]))
    title = f"An ability point, for level {(count + 1) * LEVELS_AN_INCREASE}"
    options = steps.ability_options(list(SCORES))
    if picked := (yield Pick(title, options, preview=lambda key: bench.preview(path, key), key="ability")):
        bench.set(path, picked.option.value)
    return bool(picked)

"""Gaining a level. It asks only about what that level brings."""

from dataclasses import replace

from sheets.core.cleaning import clean
from sheets.core.fields import Field
from sheets.core.paths import Record
from sheets.engine.guides import Workbench
from sheets.engine.inputs import whole
from sheets.engine.questions import Flow, Option, Pick, Write
from sheets.systems.d20.abilities import ABILITIES
from sheets.systems.d20.character.advice import increases_due
from sheets.systems.d20.character.building import steps
from sheets.systems.d20.character.building.offers import build_of
from sheets.systems.d20.character.classes import average_dice, average_roll
from sheets.systems.d20.character.skill_points import LEVELS_AN_INCREASE


def level_up(bench: Workbench) -> Flow[None]:
    before = build_of(bench.record, bench.campaign)
    own = [
        Option(held.get("ref", held["name"]), held["name"], f"{held['level']}→{held['level'] + 1}")
        for held in reversed(before.character["classes"])
    ]
    question = steps.picking(bench, f"Level {before.level + 1}: class", ("classes", len(own), "ref"), "class")
    options = [*own, *(each for each in question.options if each.value not in [each.value for each in own])]
    question = replace(question, options=options, usual=own[0].value if own else None)
    if not (
        picked := (yield replace(question, preview=lambda value: bench.changes_to(_levelled(bench.record, value)[0])))
    ):
        return
    record, place = _levelled(bench.record, picked.option.value)
    sides = build_of(record, bench.campaign).character["classes"][place]["hit_die"]  # type: ignore[arg-type]
    if (rolled := (yield from _hit_die(bench, sides)) if before.level else "average") is None:
        return
    before = build_of(bench.record, bench.campaign)  # It may have been changed while she was asked.
    record, _ = _levelled(bench.record, picked.option.value)
    classes = build_of(record, bench.campaign).character["classes"]  # type: ignore[arg-type]
    usual = average_dice(before.character["classes"])
    if rolled != "average" or "rolled_hit_points" in record:
        # The half of an average die is kept, so that two of them make a point.
        gained_now = average_dice(classes) - usual if isinstance(rolled, str) else rolled
        total = record.get("rolled_hit_points", usual) + gained_now
        record["rolled_hit_points"] = float(total) if total % 1 else int(total)
    bench.replace(record)
    after = build_of(bench.record, bench.campaign)
    gained = [each.name for key, each in after.gains.features.items() if key not in before.gains.features]
    bench.say(f"Level {after.level}." + (f" New: {', '.join(gained)}." if gained else ""))
    if after.level % LEVELS_AN_INCREASE == 0 and increases_due(after) > 0:
        yield from ability_point(bench)
    if after.knows_every_class:
        yield from steps.skills(bench)
        yield from steps.feats(bench)


def _levelled(record: Record, chosen: str) -> tuple[Record, int]:
    """And the class's place in the list."""
    classes = list(record["classes"])
    places = (at for at, each in reversed(list(enumerate(classes))) if each.get("ref", each.get("name")) == chosen)
    if (place := next(places, len(classes))) == len(classes):
        classes.append({"ref": chosen, "level": 0})
    classes[place] = classes[place] | {"level": classes[place]["level"] + 1}
    return record | {"classes": classes}, place


def _hit_die(bench: Workbench, sides: int) -> Flow[int | str | None]:
    field = Field(whole("Hit Die", 1, sides), required=True)

    def accept(text: str) -> int | str:
        word = text.strip().casefold()
        if word and "average".startswith(word):
            return "average"
        if word and "roll".startswith(word):
            bench.say(f"The d{sides} rolls {(face := bench.roll(sides))}.")
            return face
        return int(clean(field, text))

    about = f"Keep the average, {float(average_roll(sides)):g}, type your own roll, or type r to have it rolled."
    answer: int | str | None = yield Write(f"Hit Die: d{sides}", accept, "average", about, key="hit_die")
    return answer


def ability_point(bench: Workbench) -> Flow[None]:
    path = ("ability_increases", len(bench.record["ability_increases"]))
    options = steps.ability_options(list(ABILITIES))
    if picked := (yield Pick("An ability point", options, preview=lambda key: bench.preview(path, key), key="ability")):
        bench.set(path, picked.option.value)

"""Battles with people in vehicles. They are seated by the vehicle's record or a fleet's line, or they climb in."""

from sheets.core.paths import dotted, with_value
from sheets.systems.kinds import KINDS
from tests.random_play.activities.housekeeping import start_with


def start_a_crewed_battle(game):
    """Gives the battle's id."""
    chance, records = game.chance, game.now.records
    people = [key for key, each in records.items() if each["kind"] == "character" and each["individual"]]
    foes = [key for key, each in records.items() if each["kind"] == "npc"]
    crewed = []
    with_guns = [name for name, kind in KINDS.items() if kind.is_vehicle and "firearms" in kind.schema.children]
    for kinds in (with_guns, ("fighter", "fleet")):
        seats = [(key, path) for key, each in records.items() if each["kind"] in kinds for path in _seats(each)]
        if seats and people:
            record_id, path = chance.choice(seats)
            _seat(game, record_id, path, chance.choice(people))
            crewed.append(record_id)
    return start_with(game, [*people, *crewed, *chance.sample(foes, min(len(foes), 1))])


def _seats(record):
    """The path of each field that may link to a person. A craft's is in the first entry of its crew."""
    if record["kind"] == "fleet":
        return [("units", at, "crew") for at, line in enumerate(record["units"]) if line["count"] == 1]
    if record["kind"] == "fighter":
        return [("crew",)]
    fields = KINDS[record["kind"]].schema.children
    operators = [("firearms", at, "operator") for at in range(len(record["firearms"]))]
    return [*((name,) for name in ("driver", "gunner") if name in fields), *operators]


def _seat(game, record_id, path, person):
    activity = "seat by fleet line" if path[0] == "units" else "seat by record"
    value = [{"role": "pilot", "character": person}] if path[-1] == "crew" else person
    words = f"puts {game.name_of(person)} in {dotted(path)} of {game.name_of(record_id)}"
    with game.step(activity, game.gm, words, subject=record_id):
        game.library.update(record_id, lambda record: with_value(record, path, value))

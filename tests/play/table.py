"""A small table for tests of attacks: a shooter at +8/+3 with a gun, and marks with 59 HP and AC 15."""

from sheets.play.battles import PlayTable
from sheets.play.log.entries import told_to
from sheets.play.log.knowledge import Viewer
from tests.making import record

WARRIOR = {"name": "Warrior", "hit_die": 10, "attack": "full", "good_saves": ["fortitude"]}


def set_up(library, gun=None, shooter=None, mark=None, others=()):
    rifle = {
        "type": "assault_rifle",
        "damage": "2d8",
        "range_increment": 80,
        "clip": 30,
        "modes": ["single", "burst", "auto"],
    }
    armed = {
        "firearms": ["gun"],
        "melee_weapons": [{"name": "Sword", "damage": "1d8"}],
        "abilities": {"str": 16, "dex": 14},
    }
    armored = {"classes": [WARRIOR | {"level": 10}], "armor": [{"name": "Suit", "bonus": 5}]}
    for each in (
        record("firearm", "gun", **rifle | (gun or {})),
        record("character", "ann", **{"classes": [WARRIOR | {"level": 6}]} | armed | (shooter or {})),
        record("character", "mark", **armored | (mark or {})),
        *others,
    ):
        library.save(each)


def now(run, unit, key="hit_points", battle="b"):
    return run(f"battle show {battle} {unit} --json").stats[f"current.{key}"]


def did(run, line):
    done = run(line)
    assert done.status == 0, done.err
    return done.out


def log_of(library, battle="b"):
    """Each entry as the GM reads it."""
    table = PlayTable(library, battle, "")
    return ["\n".join([each.heading, *each.steps]) for each in map(table.fight().told, table.actions())]


def last_told_to(library, *own, battle="b"):
    """The last entry as the player of these units reads it. With none, it is the TV."""
    table = PlayTable(library, battle, "")
    told = told_to(Viewer(own), table.actions(1)[0], table.fight().name_of)
    return "\n".join([told.heading, *told.steps]) if told else ""

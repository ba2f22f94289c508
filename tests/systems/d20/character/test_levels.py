import pytest

from sheets.editing.typed_field import TypedField
from tests.editing.answering import model_of
from tests.making import has, write

FIGHTER = {"kind": "character", "name": "A", "classes": [{"ref": "fighter"}]}
RELEASED = FIGHTER | {"format": 2, "classes": [{"ref": "fighter", "level": 3}], "rolled_hit_points": 26}
ROLLS = ("level-up a hit_die=2", "level-up a hit_die=2", "level-up a hit_die=8")
SKILLS = dict.fromkeys(("hide", "spot", "listen", "search", "bluff", "climb", "jump", "swim"), 4)
ROGUE = FIGHTER | {"classes": [{"ref": "rogue"}], "skills": SKILLS}


def after(run, record, *lines):
    for line in (f"import {write('a.json', record)}", *lines):
        assert (done := run(line)).status == 0, done.err
    return run("show a --json").stats


@pytest.mark.parametrize(
    ("record", "lines", "hit_points"),
    [
        (FIGHTER, [*ROLLS, "set a classes.0.level=6"], 33),
        (FIGHTER, [*ROLLS, "set a classes.0.level=3", "set a classes.0.level=4"], 19),
        (FIGHTER, [*ROLLS, "guide a hit-die level=fighter2 hit_die=9"], 29),
        (FIGHTER, [*ROLLS, "set a rolled_hit_points=30", "set a classes.0.level=6"], 41),
        (RELEASED | {"abilities": {"con": 3}}, [], 14),
        (FIGHTER, [*ROLLS, "set a classes.0.ref=wizard"], 11),
        (FIGHTER, [*ROLLS, "set a classes.0.ref=paladin"], 22),
        (RELEASED, ["set a classes.0.ref=wizard"], 9),
        (RELEASED, ["set a classes.0.level=1"], 10),
        (RELEASED, ["level-down a", "level-up a"], 23),
        (RELEASED, ["level-up a class=wizard hit_die=1", "set a classes.0.level=2"], 19),
        (RELEASED, ["level-up a hit_die=1", "set a classes.0.level=6", "set a classes.0.level=4"], 27),
        (RELEASED, ["level-up a hit_die=1", "set a rolled_hit_points+=2"], 29),
        (RELEASED, ["level-up a hit_die=1", "set a rolled_hit_points="], 26),
        (RELEASED | {"format": 3}, ["set a classes.0.level=5"], 37),
    ],
)
def test_hit_dice_go_level_by_level(run, library, record, lines, hit_points):
    assert after(run, record, *lines)["hit_points"] == hit_points


def test_typing_level_12_does_not_lose_the_dice_at_its_first_digit(run, library):
    after(run, FIGHTER, *ROLLS)
    model = model_of(library, "a")
    typing = TypedField(model, ("classes", 0, "level"))
    for text in ("1", "12"):
        typing.save(text)
    assert int(model.sheet.number("hit_points")) == 22 + 8 * 5.5


def test_a_rank_costs_what_its_levels_class_pays(run, library):
    has(after(run, ROGUE, "level-up a class=fighter skill=hide"), {"skills.hide": 5, "skill_points_left": 0})
    run("set a skills.hide=4")
    run("set a skills.hide=5")
    has(run("show a --json").stats, {"skill_points_left": 1})


def test_a_level_taken_back_takes_all_that_it_brought(run, library):
    after(run, ROGUE, "level-up a class=fighter hit_die=3", "level-up a class=rogue skill=spot feat=dodge")
    before = library.get("a")
    run("level-up a class=fighter hit_die=9 ability=str skill=climb feat=power_attack")
    assert library.get("a")["ability_increases"] == ["str"]
    run("level-down a")
    assert library.get("a") == before
    run("level-down a")
    run("level-down a")
    has(run("show a --json").stats, {"level": 1, "hit_points": 6, "skill_points_left": 0, "feats_left": 1})
    assert "no level to take back" in run("level-down a").err

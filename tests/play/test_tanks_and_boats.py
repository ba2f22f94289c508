"""Tanks on the move and in a grapple, and boats under water."""

import pytest

from sheets.play.action_dialog import ActionInputs
from sheets.play.battles import PlayTable
from tests.making import record
from tests.play.table import did, last_told_to, now, set_up

TEN_TWOS = ",".join("2" * 10)


@pytest.fixture
def yard(library, run):
    """The tank grapples at +0, and Ann at +9."""
    tank = record("tank", "tank", hp=100, strength=10, size="medium", speed=40)
    set_up(library, others=[tank, record("automotive", "car", top_speed=60)])
    did(run, "battle start b tank ann mark car")


def test_a_tank_has_its_speed_once_a_round_for_moving_and_turning(run, yard):
    assert "Tank moves 15 ft, with 2 quarter turns" in did(run, "battle do b tank move feet=15 turns=2")
    assert "has 5 ft left" in run("battle do b tank move turns=1").err
    assert "moves 5 ft" in did(run, "battle do b tank move")
    assert "cannot run or move twice" in run("battle do b tank move").err
    assert now(run, "tank", "travelled") == 0
    did(run, "battle end-round b")
    assert "moves 40 ft" in did(run, "battle do b tank move")


def test_an_immobile_tank_neither_moves_nor_runs_anyone_over(run, yard):
    did(run, "battle set b tank hp=50")
    assert "cannot move" in run("battle do b tank move").err
    assert "cannot move" in run("battle do b tank run-over target=mark").err


def test_a_tank_joins_a_chase_that_is_under_way(run, yard):
    did(run, "battle do b car move speed=20")
    did(run, "battle do b tank move")
    did(run, "battle end-round b")
    assert "Car at 32 squares, Tank 24 behind" in did(run, "battle show b")


def test_running_over_takes_reflex_10_or_10d10(library, run, yard):
    assert "Mark gets clear" in did(run, "battle do b tank run-over target=mark --dice 7")
    did(run, f"battle do b tank run-over target=mark --dice 6,{TEN_TWOS}")
    assert now(run, "mark") == 39
    assert "takes 20 damage" in last_told_to(library, "mark")
    assert "Tank drives at Mark" in last_told_to(library)
    assert "20" not in last_told_to(library)
    did(run, f"battle do b tank run-over target=mark dodges=no --dice {TEN_TWOS}")
    assert now(run, "mark") == 19


def test_a_tank_that_wins_a_grapple_crushes(run, yard):
    did(run, f"battle do b mark grapple target=tank --dice 10,2,19,{TEN_TWOS}")
    assert now(run, "mark") == 39
    assert "grappling" not in did(run, "battle show b")


def test_a_held_tank_must_win_against_each_holder(run, yard):
    for each in ("ann", "mark"):
        assert "has hold of Tank" in did(run, f"battle do b {each} grapple target=tank --dice 10,10,10")
    assert "which goes on" in did(run, "battle do b ann release")
    assert "must break free" in run("battle do b tank move").err
    assert "keeps hold" in did(run, "battle do b tank grapple --dice 5,15")  # A tie goes to the higher bonus.
    did(run, f"battle do b tank grapple --dice 5,16,{TEN_TWOS}")
    assert now(run, "mark") == 39
    did(run, "battle do b tank move")


@pytest.mark.parametrize(("unit", "target"), [("moray", "cormorant"), ("cormorant", "moray"), ("vex", "moray")])
def test_a_submerged_boat_is_a_reminder_before_the_roll(library, campaign, run, unit, target):
    def preview():
        fight = PlayTable(library, "b", "").fight()
        shooter = fight.unit(unit)
        return " ".join(ActionInputs(fight, shooter, fight.action(shooter, "fire"), {"target": target}).preview())

    did(run, "battle start b moray cormorant vex")
    assert "submerged" not in preview()
    did(run, "battle do b moray move speed=1 depth=20")
    assert "Moray is submerged" in preview()
    did(run, f"battle do b {unit} fire target={target} distance=3")
    assert last_told_to(library, unit).count("Moray is submerged") == 1


def test_each_of_two_components_with_one_name_can_be_aimed_at(library, run):
    gun = {"name": "Gun", "hp": 500, "size": "huge", "gun": {"accuracy_die": "1d6", "damage_die": "1d4"}}
    for name in ("ours", "theirs"):
        library.save(record("ship", name, hardness=0, components=[gun, gun]))
    did(run, "battle start b ours theirs")
    did(run, "battle do b ours fire target=theirs distance=1 section=gun2 --dice 6,1")
    did(run, "battle do b ours fire target=theirs distance=1 section=gun --dice 6,2")
    assert [now(run, "theirs", f"components.{at}.hp") for at in (0, 1)] == [300, 400]

"""Crashes, wrecks, ejection seats and fire from the ground at spacecraft."""

import re

import pytest

from tests.making import record
from tests.play.table import did, now, set_up


@pytest.fixture
def road(library, run):
    """Ann drives a car of 2 tons at 20 MPH, with Mark beside her. Their Reflex saves are +4 and +3."""
    car, tank = record("automotive", "car", top_speed=60, tons=2), record("tank", "tank", hp=1000, dr=10, strength=10)
    set_up(library, others=[car, tank])
    did(run, "battle start b car ann mark tank")
    for line in ("ann board vehicle=car seat=driver", "mark board vehicle=car", "car move speed=20"):
        did(run, f"battle do b {line}")


def seats(run):
    return re.findall("(?:driving|in) Car", did(run, "battle show b"))


def test_one_who_jumps_before_a_crash_takes_the_fall_and_what_is_struck_takes_the_crash(run, road):
    whole = now(run, "ann")
    jumps_and_falls, stays, crash, inside = "16,3,4,2", "16", "4,5", "2,3,2"
    did(run, f"battle do b car crash bail=yes target=tank --dice {jumps_and_falls},{stays},{crash},{inside}")
    assert (now(run, "ann"), now(run, "mark")) == (whole - 7, 59 - 5)
    assert (now(run, "car", "chassis_hp"), now(run, "tank", "hp")) == (400 - 18, 1000 - 8)
    assert seats(run) == ["in Car"]


def test_a_driver_who_reacts_too_late_crashes_before_the_turn(run, road):
    told = did(run, "battle do b car turn radius=10 ahead=19 --dice 20,1,1,1,1,2,2")
    assert ("reacts too late" in told, "turns sharply" in told, now(run, "car", "chassis_hp")) == (True, False, 396)


def test_slowing_down_loses_a_push(run, road):
    did(run, "battle set b car speed=60")
    did(run, "battle do b car push --dice 10")
    assert now(run, "car", "pushed") == 12
    did(run, "battle do b car move speed=50")
    did(run, "battle end-round b")
    assert now(run, "car", "travelled") == 80


def test_those_in_a_car_that_leaves_the_table_stay_on_foot(run, road):
    assert "Ann stays, on foot" in did(run, "battle remove b car")
    assert seats(run) == []
    did(run, "battle undo b")
    assert seats(run) == ["driving Car", "in Car"]


def test_a_tank_has_no_dr_against_fire_and_is_let_go_once_it_is_destroyed(run, road):
    did(run, "battle blast b damage=9 type=fire targets=tank")
    assert now(run, "tank", "hp") == 991
    did(run, "battle do b mark alight")
    did(run, "battle do b mark grapple target=tank --dice 15,19,1")
    assert "held" in did(run, "battle show b")
    assert "Tank is destroyed" in did(run, "battle do b tank hit damage=1001 --roll-rest")
    shown = did(run, "battle show b")
    assert ("destroyed" in shown, "grappl" in shown) == (True, False)


def test_ejection_seats_are_refitted_one_at_a_time(run, campaign):
    did(run, "battle start b hornet")
    for _ in range(2):
        did(run, "battle do b hornet eject --dice 10")
    assert "abandoned" in did(run, "battle show b")
    assert "from 2 fired to 1 fired" in did(run, "battle do b hornet heal section=seats amount=1")
    assert "abandoned" not in did(run, "battle show b")


@pytest.mark.parametrize(("house_rule", "boxes"), [("total", 20), ("per_square", 8)])
def test_a_blast_on_a_capital_ship_follows_the_house_rule_for_areas(run, campaign, house_rule, boxes):
    """60 damage on 4 squares meets DR 40 once or four times, and each 10 that is left is a box."""
    campaign.save(record("house_rules", "house", area_damage=house_rule))
    set_up(campaign, gun={"type": "launcher", "damage": "60", "blast_radius": 5, "modes": ["single"]})
    did(run, "battle start b ann resolute")
    told = did(run, "battle do b ann fire target=resolute squares=4 section=rear --dice 2")
    assert "against AC -11" in told and f"takes {boxes} damage in the rear" in told


def test_a_fighter_that_has_lost_its_drive_is_as_easy_to_hit_as_a_parked_car_and_saves_worse(run, campaign):
    set_up(campaign)
    did(run, "battle start b ann hornet")
    assert "(1 + 7)" in did(run, "battle blast b damage=1 targets=hornet --dice 1")
    did(run, "battle set b hornet drive=0")
    assert "(1 - 4)" in did(run, "battle blast b damage=1 targets=hornet --dice 1")
    assert "against AC 5" in did(run, "battle do b ann fire target=hornet --dice 1")


def test_a_dead_driver_is_only_in_the_car(run, road):
    did(run, "battle hit b ann 1000")
    assert seats(run) == ["in Car", "in Car"]

"""Who is at a vehicle's controls, and what time and distance do to ships."""

import pytest

from sheets.play.battles import PlayTable
from sheets.play.log.entries import events_in
from sheets.play.log.knowledge import Viewer, known_to
from sheets.play.log.sentences import lines_of
from tests.making import record, sample
from tests.play.table import did, now

pytestmark = pytest.mark.usefixtures("campaign")


def test_a_wing_does_not_have_its_target_fire(run):
    run("battle start b wasp=3")
    told = did(run, "battle do b wasp-1 fire target=wasp-2 distance=3 wing=yes --dice 1,1,1,1,1,1")
    assert ("Wasp 2 fires" in told, "Wasp 3 fires" in told) == (False, True)


def test_each_of_a_crew_ejects_once_and_leaves_a_gun_unmanned(run):
    run("battle start b hornet kestrel")
    volley = "battle do b hornet fire target=kestrel distance=2 --roll-rest --dice 1,1,1"
    assert did(run, volley).count(", a ") == 2
    did(run, "battle undo b")
    did(run, "battle do b hornet eject --dice 10")
    assert did(run, volley).count(", a ") == 1
    did(run, "battle do b hornet eject --dice 10")
    assert "already left" in run("battle do b hornet eject --dice 10").err
    assert "abandoned" in run(volley).err


def test_a_dead_pilots_gun_is_silent(run, campaign):
    campaign.save(sample("hornet", {"crew.0.character": "vex"}))
    run("battle start b hornet vex kestrel")
    run("battle hit b vex 200")
    assert "Nobody who can act" in run("battle do b hornet fire target=kestrel distance=2 weapon=weapons.0").err


@pytest.mark.parametrize(("vehicle", "shot"), [("wasp", "target=kestrel distance=2"), ("terrier", "distance=50")])
def test_passengers_who_are_down_are_not_crew(run, vehicle, shot):
    run(f"battle start b {vehicle} dock-thug=4 kestrel")
    for at in range(1, 5):
        did(run, f"battle do b dock-thug-{at} board vehicle={vehicle}")
        did(run, f"battle hit b dock-thug-{at} 15")
    assert run(f"battle do b {vehicle} fire {shot} --seed 1").status == 0


def test_nobody_ejects_from_a_wreck_after_its_round(run):
    run("battle start b kestrel")
    run("battle hit b kestrel 18")
    assert "trapped" in did(run, "battle end-round b")
    assert "Nobody escapes" in run("battle do b kestrel eject --dice 15,15").err


@pytest.mark.parametrize(("rule", "lost"), [("total", 9), ("per_square", 0)])
def test_a_blast_on_a_fighter_follows_the_house_rule(run, campaign, rule, lost):
    campaign.save(record("house_rules", "rules", area_damage=rule))
    run("battle start b hornet")
    whole = now(run, "hornet", "hit_boxes")
    did(run, "battle blast b damage=30 squares=4 dc=0 targets=hornet")
    assert now(run, "hornet", "hit_boxes") == whole - lost


def test_a_missile_on_a_ship_needs_its_squares(run):
    run("battle start b hornet cormorant")
    assert "how many squares" in run("battle do b hornet missile target=cormorant").err


def test_ships_remember_one_distance_for_all_their_guns(run):
    run("battle start b cormorant moray")
    did(run, "battle do b cormorant fire target=moray distance=4 --dice 1")
    assert "4 hexes" in did(run, "battle do b cormorant fire target=moray --dice 1")
    assert run("battle do b cormorant gun target=moray --seed 1").status == 1
    assert now(run, "moray", "hull_damage") == 0


def test_hours_flood_a_ship_and_restore_shields(run):
    run("battle start b moray knife")
    run("battle hit b moray 1000")
    run("battle hit b knife 20 --section front --seed 1")
    did(run, "battle wait b hours=24")
    assert (now(run, "moray", "sunk"), now(run, "knife", "shields")) == (True, 34)


def test_a_slow_leak_lets_in_a_rounds_worth_each_round(run, campaign):
    campaign.save(sample("cormorant", {"bonuses": [{"to": "max_water", "amount": 1000}]}))
    run("battle start b cormorant")
    run("battle set b cormorant hull_damage=1")
    did(run, "battle wait b hours=1")
    assert now(run, "cormorant", "water") == 600


def test_a_ship_can_start_at_speed(run):
    run("battle start b cormorant")
    run("battle set b cormorant speed=3")
    assert run("battle do b cormorant move speed=3").status == 0


def test_a_car_takes_the_count_of_its_new_driver(run):
    run("battle start b sedan ilo vex")
    run("battle initiative b --dice 2,19")
    did(run, "battle do b vex board vehicle=sedan seat=driver")
    assert now(run, "sedan", "initiative") == now(run, "vex", "initiative") > 19


def test_a_turns_radius_rounds_down_as_the_calculator_has_it(run):
    run("battle start b sedan")
    run("battle set b sedan speed=42")
    assert "takes the bend" in did(run, "battle do b sedan turn radius=8 --dice 1")


def test_reacting_late_at_a_crawl_is_a_harmless_bump(run):
    run("battle start b sedan")
    run("battle set b sedan speed=5")
    assert "bumps to a stop" in did(run, "battle do b sedan react ahead=1 --dice 20")


def test_a_car_that_was_stopped_starts_from_rest(run):
    run("battle start b sedan")
    run("battle set b sedan speed=60")
    run("battle hit b sedan 1000 --section engine")
    did(run, "battle do b sedan heal amount=1000 section=engine")
    assert [run(f"battle do b sedan move speed={speed}").status for speed in (80, 10)] == [1, 0]


def test_house_rules_are_named_where_they_bear(run, campaign):
    campaign.save(record("house_rules", "rules", matching_dice="ignore"))
    assert all("Matching dice" in did(run, f"show {each}") for each in ("wasp", "resolute"))


def test_a_missile_counts_for_each_square_of_a_large_creature(run, campaign):
    campaign.save(sample("hull-crawler", {"hit_points": 100}))
    run("battle start b hornet hull-crawler sedan")
    did(run, "battle do b hornet missile target=hull-crawler --dice 1,1,1,1,1,1,1,1,1")
    assert now(run, "hull-crawler") == 100 - 4 * 8
    assert run("battle do b hornet missile target=sedan --seed 1").status == 0


def test_a_ships_mounted_gun_has_the_true_range_in_a_simulation(run):
    assert "range" in did(run, "simulate cormorant dock-thug --distance 500 --runs 1 --seed 1 --log")


def test_a_plain_blast_counts_a_large_creature_once(run, campaign):
    campaign.save(sample("hull-crawler", {"hit_points": 100}))
    run("battle start b hull-crawler hornet")
    did(run, "battle blast b damage=10 dc=0 squares=6 targets=hull-crawler")
    assert now(run, "hull-crawler") == 92  # Its DR stops 2.
    did(run, "battle set b hornet ejected=yes")
    assert "abandoned" in did(run, "battle show b")


def test_a_broadside_is_one_attack_with_its_outcome_last_and_each_side_learns_its_own_part(run, campaign):
    run("battle start b resolute knife")
    told = did(run, "battle do b resolute fire target=knife distance=3 --seed 1").splitlines()
    assert "Resolute fires a broadside at Knife" in told[0] and "weapons hold fire" in told[-2]
    assert told[-1].strip().startswith("Knife takes")
    assert all("loses" in line for line in told if "reroll" in line)
    table = PlayTable(campaign, "b", "gm")
    attacker, victim, tv = (
        "\n".join(lines_of(known_to(Viewer(own), events_in(table.actions(1)[0])), table.fight().name_of))
        for own in ({"resolute"}, {"knife"}, ())
    )
    assert all("a hit" in each and "to beat" not in each for each in (attacker, victim, tv))
    assert ["Damage 213" in each for each in (attacker, victim, tv)] == [True, False, False]
    assert ["Shields take" in each for each in (attacker, victim, tv)] == [False, True, False]

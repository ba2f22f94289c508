"""Neg's brace, spray, block, pushes, saved actions, psychic attacks and rewards."""

import pytest

from tests.making import record, stats
from tests.play.table import did, last_told_to, now

GUN = {"name": "Gun", "damage": "1d6", "ranged": True, "automatic": True, "autofire_penalty": 4}
CLUB = {"name": "Club", "damage": "1d6"}


@pytest.fixture(autouse=True)
def _battle(library, run):
    """Each has Defense 10, attacks at +0 and has 20 health. Ann is first, and has Str +2 and Cha +3."""
    usual = {"health": 20, "movement": 30, "weapons": [GUN, CLUB]}
    library.save(
        record("neg_character", "ann", combat_sense=2, adjustments={"str": 2, "cha": 3}, individual=True, **usual)
    )
    library.save(record("neg_character", "bo", combat_sense=1, armor={"physical": 1}, mental_armor=2, **usual))
    library.save(record("neg_character", "cy", **usual))
    did(run, "battle start b ann bo cy")


def figures(run, *keys):
    shown = run("battle show b ann --json").stats
    return [shown.get(f"current.{key}", shown.get(key)) for key in keys]


def test_a_brace_builds_up_for_five_turns_and_the_roll_reads_the_sheet(run):
    keys = ("weapons.0.attack", "weapons.0.aim_attack", "weapons.0.spray_attack", "weapons.1.attack", "range_offset")
    did(run, "battle do b ann brace")
    assert figures(run, *keys) == [2, 2, -1, 0, 2]
    assert "At -1 (-3 range)" in did(run, "battle do b ann fire target=bo range_penalty=5 --dice 2")
    for _ in range(6):
        did(run, "battle do b ann brace")
    assert figures(run, *keys) == [2, 2, 2, 0, 10]
    assert "At +2 against" in did(run, "battle do b ann fire target=bo range_penalty=5 --dice 2")


@pytest.mark.parametrize(
    "deed", ["move position=kneeling", "defend", "unbrace", "attack --dice 2", "fire maneuver=snap_shot --dice 2"]
)
def test_a_brace_is_broken(run, deed):
    did(run, "battle do b ann brace")
    assert "brace is broken" in did(run, f"battle do b ann {deed} {'--roll-rest' if '--dice' in deed else ''}")
    assert figures(run, "weapons.0.attack", "range_offset") == [0, None]


def test_a_spray_attacks_each_in_the_cone_in_the_order_named(library, run):
    did(run, "battle do b ann spray targets=cy,bo --dice 14,5,13")
    assert (now(run, "cy", "health"), now(run, "bo", "health")) == (15, 20)
    assert last_told_to(library).startswith("Ann sprays a cone with Gun")
    assert "who is in the cone" in run("battle do b ann spray").err


def test_a_block_takes_what_it_can_of_one_hit_before_armor(run):
    assert "how much" in run("battle do b bo defend how=block").err
    did(run, "battle do b bo defend how=block stops=3")
    did(run, "battle do b ann fire target=bo --dice 10,6")
    assert now(run, "bo", "health") == 18
    did(run, "battle do b ann fire target=bo --dice 10,6")
    assert now(run, "bo", "health") == 13


@pytest.mark.parametrize(
    ("rest", "told", "defense"),
    [
        ("--dice 5,8", "can go 10 ft on", 8),
        ("--dice 19,1", "can go 20 ft on", 7),
        ("--dice 5,10", "Ann is halted", 9),
        ("weapon=club --dice 12,1,5,8", "can go 5 ft on", 9),
    ],
)
def test_charging_through(run, rest, told, defense):
    assert told in did(run, f"battle do b ann charge-through target=bo moved=10 {rest}")
    assert figures(run, "defense") == [defense]


@pytest.mark.parametrize(
    ("rest", "told"),
    [
        ("moved=10 --dice 5,9,5,9,5,10", "pushed back 10 ft"),
        ("moved=25 --dice 5,9", "pushed back 5 ft"),
        ("moved=10 avoids=yes --dice 11", "avoids the rush"),
        ("moved=10 avoids=yes --dice 12,5,10", "does not give way"),
    ],
)
def test_a_bull_rush_checks_each_five_feet(run, rest, told):
    assert told in did(run, f"battle do b ann bull-rush target=bo {rest}")


def test_a_held_action_is_taken_once_or_lost_at_the_next_turn(run):
    did(run, "battle initiative b")
    did(run, "battle do b ann hold")
    did(run, "battle next b")
    assert "Out of turn" not in did(run, "battle do b ann fire target=bo --dice 2")
    assert "Out of turn" in did(run, "battle do b ann fire target=bo --dice 2")
    did(run, "battle do b bo hold")
    told = [did(run, "battle next b") for _ in range(3)]
    assert ["is lost" in each for each in told] == [False, False, True]


@pytest.mark.parametrize(("roll", "still_acts"), [(10, True), (11, False)])
def test_one_who_is_dropped_while_ready_acts_unless_ten_slower(library, run, roll, still_acts):
    did(run, "battle set b bo health=1")
    did(run, "battle do b ann ready doing=duck")
    assert "duck" in last_told_to(library, "ann")
    assert "duck" not in last_told_to(library, "bo")
    did(run, "battle do b bo ready")
    assert "Ann goes first. Bo follows." in did(run, f"battle do b ann race --dice {roll},2")
    did(run, "battle do b ann fire target=bo --dice 10,6")
    assert (run("battle do b bo fire target=ann --dice 2").status == 0) is still_acts
    assert "down" in run("battle do b bo fire target=ann --dice 2").err


def test_a_psychic_attack_goes_by_psychic_defense_and_past_armor_and_a_block(run):
    did(run, "battle do b bo defend how=block stops=3")
    assert "a miss" in did(run, "battle do b ann psychic target=bo damage=1d6 --dice 8")
    did(run, "battle do b ann psychic target=bo damage=1d6 --dice 9,4")
    assert now(run, "bo", "health") == 16
    assert "GM says" in did(run, "battle do b ann psychic target=bo --dice 9")


def test_a_psychic_weapon_goes_by_its_field_and_its_own_group():
    weapons = [{"group": "psychic"}, {"group": "psychic", "psychic": False}, {"group": "dreams", "psychic": True}]
    groups = {"psychic": 1, "dreams": 4}
    seer = stats(record("neg_character", adjustments={"cha": 10}, weapon_groups=groups, weapons=weapons))
    assert [seer[f"weapons.{at}.attack"] for at in range(3)] == [11, 1, 14]


def test_loot_and_xp(library, run):
    did(run, "battle do b ann loot money=12.5")
    did(run, "battle do b ann xp amount=300")
    assert [library.require("ann")[key] for key in ("money", "xp")] == [12.5, 300]


def test_a_name_fills_its_field_in_once_and_play_goes_by_the_field(library, run):
    skills = [{"name": "Surgery", "level": 1}, {"name": "Healthy living", "level": 5, "medical": False}]
    library.save(record("heresies_character", "doc", format=2, guts=5, blood=5, skills=skills))
    did(run, "set doc skills.0.name=Stitching skills.2.name=Medicine")
    assert [each["medical"] for each in library.require("doc")["skills"]] == [True, False, True]
    did(run, "battle start h doc=2")
    did(run, "battle do h doc-1 bleed")
    assert "with Stitching: 7" in did(run, "battle do h doc-1 first-aid healer=doc-2 --dice 3,3")


def test_a_charge_keeps_a_bonus_that_takes_str_damage_past_the_best_roll(library, run):
    club = CLUB | {"bonuses": [{"to": "strength_damage", "amount": 8}]}
    library.save(record("neg_character", "di", health=20, weapons=[club]))
    did(run, "battle add b di")
    did(run, "battle do b di attack target=cy maneuver=charge moved=10 --dice 15,1")
    assert now(run, "cy", "health") == 20 - (1 + 8)


def test_a_parry_counts_only_against_blows_and_a_dive_ends_prone(library, run):
    library.save(record("neg_character", "di", health=20, weapons=[CLUB | {"adjustment": 3}]))
    did(run, "battle add b di")
    assert "Defense is 13 in melee and 10 against shots" in did(run, "battle do b di defend how=weapons.0")
    assert "against Defense 13" in did(run, "battle do b cy attack target=di --dice 2")
    assert "16 against one blow and 16 against the rest" in did(run, "battle do b cy defend how=dive")
    assert "against Defense 12" in did(run, "battle do b bo fire target=cy distance=10 --dice 2")


def test_a_rush_with_a_weapon_can_be_avoided_and_a_charge_goes_on_past_the_fallen(run):
    assert "Bo avoids the rush" in did(run, "battle do b ann bull-rush target=bo weapon=club avoids=yes --dice 2")
    did(run, "battle hit b cy 19")
    assert "nobody left in the way" in did(run, "battle do b ann charge-through target=cy weapon=club --dice 15,1")
    did(run, "battle do b cy heal amount=25")
    assert now(run, "cy", "health") == 20


def test_health_that_was_given_only_in_the_battle_can_run_out(run):
    did(run, "new neg_warrior --name Brute")
    did(run, "battle add b brute")
    did(run, "battle set b brute health=30")
    assert "13/30 health" in run("battle hit b brute 20").out
    assert "0/30 health, down" in run("battle hit b brute 20").out
    assert "Left behind: Sword" in run("battle end b --preview").out


@pytest.mark.parametrize(("template", "gauge"), [("neg_character", "health"), ("heresies_character", "guts")])
def test_a_wound_shows_on_one_whose_sheet_has_no_health(run, library, template, gauge):
    did(run, f"new {template} --name Blank")
    did(run, "battle add b blank")
    did(run, f"battle set b blank {gauge}=30")
    did(run, "battle hit b blank 20")
    assert "Blank looks badly hurt" in last_told_to(library, "ann")

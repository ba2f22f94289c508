"""Whoever is in a seat gives the vehicle her figures and shares its fate, however she got there."""

import pytest

from sheets.play.action_dialog import ActionInputs
from sheets.play.battles import PlayTable
from sheets.play.fight import Fight
from sheets.play.log.entries import events_in
from sheets.play.log.knowledge import Viewer, known_to
from sheets.play.log.sentences import lines_of
from sheets.systems.battle.seats import is_passenger
from sheets.systems.battle.sheet import _unit_sheets
from tests.making import record, sample
from tests.play.table import WARRIOR, did, last_told_to, now

PILOT = {"name": "Pilot", "level": 5, "hit_die": 6, "attack": "three_quarters", "good_saves": ["reflex"]}


@pytest.fixture
def garage(campaign):
    """Ace has Piloting +11, flight level 5 and Reflex +7. Lug has Piloting +1 and a ranged attack of +2."""
    van = {"piloting": 5, "top_speed": 100, "firearms": [{"firearm": "gun", "attack": 8}]}
    for each in (
        record("character", "ace", classes=[PILOT], abilities={"dex": 16}, skills={"piloting": 8}, individual=True),
        record("character", "lug", classes=[WARRIOR | {"level": 1}], abilities={"dex": 12}),
        record("firearm", "gun", type="assault_rifle", damage="2d8", range_increment=80, clip=30),
        record("automotive", "van", **van),
        record("automotive", "coupe", top_speed=100, driver="ace", firearms=[{"firearm": "gun", "operator": "ace"}]),
    ):
        campaign.save(each)
    return campaign


def stats(run, unit):
    return run(f"battle show b {unit} --json").stats


def test_a_van_shows_and_rolls_the_figures_of_those_who_climb_in(run, garage):
    run("battle start b van lug=2")
    did(run, "battle do b lug-1 board vehicle=van seat=driver")
    did(run, "battle do b lug-2 board vehicle=van seat=gunner")
    assert [stats(run, "van")[key] for key in ("piloting", "reflex", "firearms.0.attack")] == [1, -9, 2]
    assert "12 (10 + 2)" in did(run, "battle do b van fire ac=30 --dice 10")
    assert "11 (10 + 1)" in did(run, "battle do b van roll stat=piloting --dice 10")


@pytest.mark.parametrize("change", ["do b lug alight", "do b lug remove", "undo b"])
def test_the_figures_leave_with_the_driver(run, garage, change):
    run("battle start b van lug")
    did(run, "battle do b lug board vehicle=van seat=driver")
    did(run, f"battle {change}")
    assert stats(run, "van")["piloting"] == 5


def test_an_npc_with_no_piloting_drives_and_flies_untrained(run, garage):
    garage.save(record("npc", "ape", abilities={"dex": 14}))
    run("battle start b van wasp ape=2")
    did(run, "battle do b ape-1 board vehicle=van seat=driver")
    did(run, "battle do b ape-2 board vehicle=wasp seat=driver")
    assert (stats(run, "van")["piloting"], stats(run, "wasp")["crew.0.piloting"]) == (2, 3)


def test_conditions_count_in_every_place_that_names_her(run, garage):
    run("battle start b coupe ace")
    before = stats(run, "coupe")
    did(run, "battle do b ace condition add=shaken")
    after = stats(run, "coupe")
    assert [before[key] - after[key] for key in ("piloting", "firearms.0.attack")] == [2, 2]
    did(run, "battle do b ace alight")
    assert "Nobody who can act" in run("battle do b coupe fire").err


def test_outside_a_battle_a_car_shows_its_driver_as_she_is(run, garage):
    did(run, "set coupe individual=yes")
    did(run, "do ace condition add=shaken")
    assert run("show coupe --json").stats["piloting"] == 9
    assert "19 (10 + 9)" in did(run, "do coupe roll stat=piloting --dice 10")


def test_a_driver_who_is_not_in_the_battle_leaves_her_figures_and_sits_down_when_she_comes(run, garage):
    run("battle start b coupe")
    assert stats(run, "coupe")["piloting"] == 11
    did(run, "battle add b ace")
    did(run, "battle add b coupe")
    assert garage.require("b")["units"][1]["state"]["ties"]["aboard"]["vehicle"] == "coupe"


def test_a_vehicle_is_on_its_drivers_side(run, garage):
    run("battle start b van ace")
    did(run, "battle do b ace board vehicle=van seat=driver")
    assert PlayTable(garage, "b", "gm").fight().units["van"].side == "Party"
    did(run, "battle do b van side side=Raiders")
    assert {each.side for each in PlayTable(garage, "b", "gm").fight().units.values()} == {"Raiders"}


def test_a_pilot_who_climbs_in_flies_at_her_levels_and_takes_over_from_another(run, garage):
    garage.save(sample("wasp", {"crew.0.character": "lug"}))
    run("battle start b wasp lug ace")
    did(run, "battle do b ace board vehicle=wasp seat=driver")
    assert [stats(run, "wasp")[key] for key in ("crew.0.piloting", "crew.0.attack_die")] == [5, "d6"]
    units = PlayTable(garage, "b", "gm").fight().units
    assert is_passenger(units["wasp"], units["lug"])


def test_a_stranger_to_her_craft_keeps_the_typed_levels(run, garage):
    garage.save(sample("wasp", {"crew.0.character": "ace", "crew.0.familiar": False, "crew.0.piloting": 2}))
    run("battle start b wasp ace")
    assert stats(run, "wasp")["crew.0.piloting"] == 2


def test_a_pilot_on_a_fleets_line_ejects_at_her_own_reflex_or_shares_its_fate(run, garage):
    garage.save(record("fleet", "wing", units=[{"design": "kestrel", "crew": [{"role": "pilot", "character": "ace"}]}]))
    run("battle start b wing ace")
    did(run, "battle hit b kestrel 60 --seed 1")
    assert now(run, "ace", "dead")
    did(run, "battle undo b")
    did(run, "battle set b kestrel hit_boxes=0")
    assert "Ace rolls a Reflex save: 17 (10 + 7)" in did(run, "battle do b kestrel eject --dice 10,10")


def test_a_gunner_on_a_capital_ships_line_is_at_her_turret(run, garage):
    garage.save(
        record("fleet", "navy", units=[{"design": "resolute", "crew": [{"role": "gunner", "character": "ace"}]}])
    )
    run("battle start b navy ace")

    def levels():
        return [value for key, value in stats(run, "resolute").items() if key.endswith(".gunnery")]

    assert levels()[0] == 5
    did(run, "battle do b ace condition add=shaken")
    assert levels()[0] == 4
    did(run, "battle keep b resolute --name Ours")


@pytest.mark.parametrize(("refs", "unit"), [("coupe ace", "coupe"), ("coupe", "coupe"), ("van ace", "van")])
def test_a_kept_car_keeps_its_driver(run, garage, refs, unit):
    run(f"battle start b {refs}")
    if unit == "van":
        did(run, "battle do b ace board vehicle=van seat=driver")
    did(run, f"battle keep b {unit} --name Ours")
    did(run, "set ace abilities.dex=20")
    assert run("show ours --json").stats["piloting"] == stats(run, unit)["piloting"] == 13


def test_a_kept_car_has_only_the_figures_of_a_driver_who_has_been_deleted(run, garage):
    run("battle start b coupe")
    garage.delete("ace")
    did(run, "battle keep b coupe --name Ours")
    assert ("driver" in garage.require("ours"), run("show ours --json").stats["piloting"]) == (False, 11)


def test_a_crewed_copy_prints_on_a_sheet_of_its_own(run, garage):
    run("battle start b van=3 lug")
    did(run, "battle do b lug board vehicle=van-1 seat=driver")
    sheets = _unit_sheets(PlayTable(garage, "b", "gm").fight().units)
    assert sorted(each.stats["piloting"].figure for each in sheets if each.kind == "automotive") == ["+1", "+5"]


@pytest.mark.parametrize(("driver", "is_told"), [("ace", True), ("lug", False)])
def test_a_vans_owner_does_not_learn_a_foes_figures_from_it(run, garage, driver, is_told):
    did(run, "set van individual=yes")
    run(f"battle start b van {driver}")
    did(run, f"battle do b {driver} board vehicle=van seat=driver")
    did(run, "battle set b van speed=40")
    did(run, "battle do b van brake divisor=2 --dice 10")
    table = PlayTable(garage, "b", "gm")
    fight = table.fight()
    told = " ".join(lines_of(known_to(Viewer({"van"}), events_in(table.actions(1)[0])), fight.name_of))
    fight.units.known_people = {"van"}
    assert ("(10 + " in told, fight.units["van"].figure("piloting") != 5) == (is_told, is_told)


def test_a_vehicle_takes_an_initiative_that_is_typed_for_its_driver(run, garage):
    run("battle start b coupe ace")
    run("battle set b ace initiative=17")
    assert stats(run, "coupe")["current.initiative"] == 17
    run("battle undo b")
    assert not stats(run, "coupe")["current.has_count"]


def test_a_named_driver_who_arrives_late_does_not_take_the_wheel_from_another(run, garage):
    run("battle start b coupe lug")
    did(run, "battle do b lug board vehicle=coupe seat=driver")
    did(run, "battle add b ace")
    assert stats(run, "coupe")["piloting"] == 1


def test_a_vehicles_player_is_not_told_the_bonus_of_a_hidden_driver_on_the_same_side(run, garage):
    run("battle start b van lug")
    for line in ("lug board vehicle=van seat=driver", "van side side=Crew", "lug hide"):
        did(run, f"battle do b {line}")
    assert "11 (10 + 1)" in did(run, "battle do b van roll stat=piloting --dice 10")
    assert "+ 1" not in last_told_to(garage, "van")


def test_the_vehicle_that_is_suggested_is_of_the_persons_own_side(run, garage):
    did(run, "battle start b coupe ace van lug")
    for unit in ("van", "lug"):
        did(run, f"battle do b {unit} side side=Raiders")
    fight = Fight(garage.get("b"), garage.campaign())
    lug = fight.units["lug"]
    assert ActionInputs(fight, lug, fight.action(lug, "board"), {}).values["vehicle"] == "van"


@pytest.mark.parametrize(
    ("units", "weapon", "label"),
    [
        ("hornet kestrel", None, "One for each of the crew"),
        ("kestrel hornet", "weapons.0", ""),
        ("hornet", "missiles", ""),
    ],
)
def test_a_fighters_fire_dialog_says_which_weapon_fires(campaign, run, units, weapon, label):
    run(f"battle start B {units}")
    fight = Fight(campaign.get("b"), campaign.campaign())
    fighter = fight.units[units.split()[0]]
    asking = ActionInputs(fight, fighter, fight.action(fighter, "fire"), {})
    assert (asking.values.get("weapon"), asking.form.children["weapon"].label_when_empty) == (weapon, label)

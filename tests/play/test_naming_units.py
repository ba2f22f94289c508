"""Who is meant by a name, and who comes to a battle."""

import pytest

from tests.making import record, write
from tests.play.table import did, now

pytestmark = pytest.mark.usefixtures("campaign")


@pytest.mark.parametrize("going", ["hit b dock-thug-1 100", "remove b dock-thug-1"])
def test_a_unit_that_is_gone_is_not_taken_for_another(run, going):
    run("battle start b brannoch dock-thug=10")
    did(run, f"battle {going}")
    shot = run("battle do b brannoch fire target=dock-thug-1 distance=20 --dice 19,5 --roll-rest")
    assert (shot.status, "Dock thug 1 cannot be chosen" in shot.err) == (1, True)
    assert run("battle do b brannoch fire target='thug 1' distance=20").status == 1
    assert now(run, "dock-thug-10") == 14


def test_a_whole_name_is_not_taken_for_the_start_of_another(run):
    run("battle start b brannoch dock-thug")
    run("battle add b dock-thug")
    run("battle remove b dock-thug")
    assert run("battle blast b damage=5 dc=0 targets=dock-thug").status == 1
    assert now(run, "dock-thug-2") == 14


def test_part_of_a_name_must_start_a_word(run):
    assert run("do vex condition add=conscious").status == 1
    assert "is unconscious" in did(run, "do vex condition add=uncon")


def test_buffs_that_are_named_by_symbols_stay_apart(run):
    for name in "🔥❄":
        did(run, f"do vex buff name={name} to=will amount=1")
    assert len(run("show vex --json").stats["current.conditions"].split()) == 2


@pytest.mark.parametrize("steps", [["start b vex dockside-ambush"], ["start b vex", "add b dockside-ambush"]])
def test_an_encounter_does_not_bring_one_of_the_party_twice(run, campaign, steps):
    for step in steps:
        did(run, f"battle {step}")
    assert [each["individual"] for each in campaign.get("b")["units"] if "Vex" in each["name"]] == ["vex"]


def test_an_npc_who_is_one_of_a_kind_is_not_in_the_party(run, campaign):
    run("set hull-crawler individual=true")
    campaign.save(record("encounter", "lair", units=[{"design": "hull-crawler"}, {"design": "dock-thug"}]))
    assert "Hull crawler" in did(run, "simulate party lair --runs 1 --seed 1 --log")
    run("battle start b lair")
    assert {each["side"] for each in campaign.get("b")["units"]} == {"Lair"}


def test_the_party_is_each_of_them_once_and_may_have_company(run, campaign):
    write(campaign.folder / "character" / "vex (conflicted copy).json", campaign.get("vex"))
    told = did(run, "simulate party,gun-truck dock-thug --runs 1 --seed 1")
    assert ("The party and Gun truck" in told, " of 5" in told) == (True, True)


@pytest.mark.parametrize("others", ["", "dock-thug"])
def test_a_unit_of_another_rule_set_is_refused_with_a_way_round(run, others):
    run("new neg_warrior --name Tarn")
    run(f"battle start b vex tarn {others}")
    for attack in ("vex fire target=tarn", "tarn attack target=Vex"):
        assert "who is of another rule set. Roll with no target" in run(f"battle do b {attack}").err


def test_a_refusal_names_only_what_keeps_the_unit_from_acting(run):
    run("battle start b vex dock-thug")
    did(run, "battle do b vex condition add=shaken")
    did(run, "battle do b vex condition add=stunned rounds=2")
    assert "Vex cannot do that: stunned (2 rounds)." in run("battle do b vex fire").err
    did(run, "battle set b vex hit_points=-3")
    assert "Vex cannot do that: dying." in run("battle do b vex fire").err

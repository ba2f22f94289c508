"""A side keeps its number through a battle, and no number tells of a hidden side."""

from sheets.systems.battle.sides import side_numbers
from tests.making import record


def numbers(library):
    return side_numbers(library.get("b")["units"])


def test_the_party_is_first_and_a_side_that_has_left_keeps_its_place(run, campaign):
    run("battle start b dock-thug vex red-raiders")
    before = numbers(campaign)
    assert list(before)[:2] == ["Party", ""] and list(before.values()) == [0, 1, 2]
    run("battle do b dock-thug remove")
    assert numbers(campaign) == before
    run("battle do b vex side side=Traitors")
    assert numbers(campaign) == before | {"Traitors": 3}


def test_a_hidden_side_leaves_no_gap_and_moves_nobody_when_it_is_revealed(run, campaign):
    run("battle start b vex --hidden dock-thug")
    run("battle add b red-raiders")
    before = numbers(campaign)
    assert before[""] == 2
    run("battle do b dock-thug reveal")
    assert numbers(campaign) == before
    run("battle add b hull-crawler home-guard")
    assert numbers(campaign).items() > before.items()


def test_a_copy_in_sight_does_not_join_the_side_of_a_hidden_one(run, campaign):
    campaign.save(record("encounter", "trap", units=[{"design": "dock-thug", "side": "Spies"}]))
    run("battle start b vex --hidden trap")
    run("battle add b dock-thug")
    assert [each["side"] for each in campaign.get("b")["units"]] == ["Party", "Spies", ""]

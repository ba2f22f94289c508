import pytest

from sheets.core.errors import Refusal
from sheets.engine.questions import Pick, Picked
from sheets.play.battles import PlayTable
from sheets.play.recruits import reinforcing, starting
from sheets.play.survivors import keeping
from sheets.systems.battle.units import is_hidden


def answered(flow, *answers):
    """A pick is the start of a label, or a count and one. Gives the result, or the question that is left."""
    question = next(flow)
    try:
        for answer in answers:
            if isinstance(question, Pick):
                count, label = answer if isinstance(answer, tuple) else (None, answer)
                option = next(each for each in question.options if each.label.startswith(label))
                question = flow.send(Picked(option, count=count))
            else:
                question = flow.send(question.accept(answer))
    except StopIteration as end:
        return end.value
    return question


def hidden_in(library, battle_id="b"):
    return [each["id"] for each in library.get(battle_id)["units"] if is_hidden(each)]


def test_a_count_is_asked_for_unless_it_came_with_the_pick(campaign):
    started = answered(starting(campaign), "Night Shift", "Dock thug", "2", (3, "Hull crawler"), "Deploy", "B")
    names = [each["name"].rstrip(" 123") for each in started.battle["units"]]
    assert names == ["Vex", "Ilo", "Brannoch", "Old Mule", *["Dock thug"] * 2, *["Hull crawler"] * 3]


def test_with_no_party_the_characters_who_are_one_of_a_kind_are_one_pick(campaign):
    campaign.delete("night-shift")
    started = answered(starting(campaign), "The party", "Deploy", "B")
    assert [each["name"] for each in started.battle["units"]] == ["Brannoch", "Ilo", "Vex"]


def test_only_the_last_pick_is_hidden(campaign):
    answered(starting(campaign), "Vex", (1, "Dock thug"), (2, "Dock thug"), "Hide the last", "Deploy", "B")
    assert hidden_in(campaign) == ["dock-thug-a", "dock-thug-b"]


def test_nobody_is_offered_twice(campaign, run):
    run("battle start b vex")
    question = answered(reinforcing(campaign, PlayTable(campaign, "b", "")), "Ilo")
    assert {"Vex", "Ilo", "The party"}.isdisjoint(each.label for each in question.options)
    assert "Brannoch" in [each.label for each in question.options]


def test_units_arrive_hidden_from_the_command_line(campaign, run):
    run("battle start b vex ilo --hidden dock-thug=2")
    run("battle remove b ilo")
    run("battle add b hull-crawler ilo --hidden")
    run("battle add b sedan")
    assert hidden_in(campaign) == ["ilo", "dock-thug-a", "dock-thug-b", "hull-crawler"]


def test_only_a_copy_is_asked_for_a_name_to_keep(campaign, run):
    run("battle start b vex dock-thug")
    table = PlayTable(campaign, "b", "")
    with pytest.raises(Refusal, match="individual already"):
        next(keeping(campaign, table, table.fight().unit("vex")))
    answered(keeping(campaign, table, table.fight().unit("dock-thug")), "Gus")
    assert campaign.get("gus")["individual"]


def names_and_sides(library):
    return [(each["name"], each["side"]) for each in library.get("b")["units"]]


def test_the_numbers_in_sight_leave_no_gap_for_hidden_copies(campaign, run):
    run("battle start b dock-thug=2 --hidden hull-crawler")
    for line in ("dock-thug=2 --hidden", "dock-thug hull-crawler=2", "dock-thug --hidden"):
        run(f"battle add b {line}")
    assert [name.removeprefix("Dock ").removeprefix("Hull ") for name, _ in names_and_sides(campaign)] == [
        *("thug 1", "thug 2", "crawler", "thug A", "thug B", "thug 3", "crawler 1", "crawler 2", "thug C")
    ]
    run("battle do b dock-thug-a condition add=prone")
    assert "14/14 HP, hidden, prone" in run("battle show b").out


def test_more_copies_join_the_side_of_the_earlier_ones(campaign, run):
    run("battle start b dockside-ambush")
    run("battle add b dock-thug mastiff")
    assert names_and_sides(campaign)[-2:] == [("Dock thug", "Gang"), ("Mastiff", "")]


def test_a_fleet_that_the_party_crews_is_on_its_side(campaign, run):
    run("set home-guard units.2.crew.0.character=vex individual=yes")
    run("battle start b home-guard red-raiders vex")
    sides = dict(names_and_sides(campaign))
    assert [sides[name] for name in ("Vex", "Resolute", "Blue 1", "Red 1")] == [*["Party"] * 3, "Red Raiders"]
    run("battle hit b wasp-1 70")
    assert "Defeated" not in run("battle end b --preview").out
    assert "Home Guard is here as fresh copies" in run("battle add b home-guard").out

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
    assert hidden_in(campaign) == ["dock-thug-2", "dock-thug-3"]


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
    assert hidden_in(campaign) == ["ilo", "dock-thug-1", "dock-thug-2", "hull-crawler"]


def test_only_a_copy_is_asked_for_a_name_to_keep(campaign, run):
    run("battle start b vex dock-thug")
    table = PlayTable(campaign, "b", "")
    with pytest.raises(Refusal, match="individual already"):
        next(keeping(campaign, table, table.fight().unit("vex")))
    answered(keeping(campaign, table, table.fight().unit("dock-thug")), "Gus")
    assert campaign.get("gus")["individual"]

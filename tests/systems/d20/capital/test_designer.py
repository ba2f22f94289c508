import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheets.core.errors import Refusal
from sheets.systems.d20.capital.advice import one_step_up, powered, with_life_support
from sheets.systems.d20.capital.designer import ROLES, design_ship
from tests.making import campaign_with, has, messages, sample, sheet, stats

SIZES = st.integers(100, 700) | st.integers(100, 100_000)


def designed(order, **house_rules):
    return design_ship(order, campaign_with(**house_rules)) | {"id": "it"}


@given(SIZES, st.integers(0, 4), st.integers(0, 3), st.sampled_from(list(ROLES)), st.sampled_from(["down", "nearest"]))
def test_a_design_is_exact_symmetrical_armed_and_without_warnings(bpv, thrust, turn, role, rounding):
    ship = designed({"bpv": bpv, "thrust": thrust, "turn": turn, "role": role}, thrust_rounding=rounding)
    has(stats(ship, thrust_rounding=rounding), {"bpv": bpv, "tpv": bpv, "thrust.rear": thrust, "turn": turn})
    assert messages(ship) == []
    sections = ship["sections"]
    assert (sections["front_left"], sections["rear_left"]) == (sections["front_right"], sections["rear_right"])
    assert sections["front"]["weapons"]


@given(st.integers(1, 300), st.integers(0, 30), st.integers(0, 30))
def test_an_impossible_order_is_told_what_would_work(bpv, thrust, turn):
    order = {"bpv": bpv, "thrust": thrust, "turn": turn}
    try:
        assert stats(designed(order))["bpv"] == bpv
    except Refusal as refusal:
        advice = str(refusal).partition("It would work with")[2]
        changes = [(name.lower(), number) for name, number in re.findall(r"(\w+) ([\d,]*\d)", advice)]
        for change in [changes] if " and " in advice else [[each] for each in changes]:
            assert messages(designed(order | dict(change))) == []


def test_the_default_role_beats_the_knife(run, campaign):
    run("design --bpv 391 --thrust 2 --turn 1 -o ship.json")
    assert run("duel ship.json knife --distance 8 --runs 400 --seed 3 --json").json["a_wins"] >= 0.6


@pytest.mark.parametrize("line", ["--bpv 250001", "--bpv 400 --thrust 31", "--bpv 400 --role pirate"])
def test_limits(run, line):
    assert "is not allowed" in run(f"design {line}").err


def test_one_step_fixes_cure_their_warnings():
    ship = sample("knife", {"sections.rear.energy": 3, "sections.front.crew": 95, "sections.center.energy": 0})
    assert messages(powered(with_life_support(ship, campaign_with()), campaign_with())) == []
    assert powered(sample("knife"), campaign_with()) == sample("knife")


def test_a_hint_gives_the_fewest_engines():
    heavy = sample("knife", {"sections.center.non_military": 42})
    hints = [text for block in sheet(heavy).blocks for _, text in getattr(block, "paragraphs", ())]
    assert "2 more engines in the rear and 1 more energy for thrust 2." in hints
    faster = one_step_up("thrust")(heavy, campaign_with())
    assert (stats(faster)["thrust.rear"], messages(faster)) == (2, [])
    faster["sections"]["rear"]["engines"] -= 1
    assert stats(faster)["thrust.rear"] == 1
    assert stats(one_step_up("turn")(heavy, campaign_with()))["turn"] == 2


def test_adding_turn_keeps_the_thrust():
    nimbler = one_step_up("turn")(designed({"bpv": 391}), campaign_with())
    has(stats(nimbler), {"thrust.rear": 2, "turn": 2})


def test_a_hint_says_when_its_mass_costs_the_other_figure():
    ship = designed({"bpv": 400})
    hint = next(text for block in sheet(ship).blocks for _, text in getattr(block, "paragraphs", ()) if "flank" in text)
    assert hint.endswith("for turn 2, but thrust falls to 1.")
    for name in ("front_left", "front_right", "rear_left", "rear_right"):
        ship["sections"][name]["engines"] += int(hint.split()[0])
    has(stats(powered(ship, campaign_with())), {"thrust.rear": 1, "turn": 2})

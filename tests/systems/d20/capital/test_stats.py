import pytest

from sheets.core.dice import Dice
from sheets.library.templates import from_template
from sheets.systems.d20.capital.weapons import BUILT_IN
from sheets.systems.kinds import KINDS
from tests.making import calc, has, messages, record, sample, sheet, stats


def test_the_800_ton_ship():
    expected = {"mass": 800, "bpv": 766, "tpv": 770, "shields": 60, "shield_regeneration": 6, "turn": 2}
    has(stats(sample("resolute")), expected | {"thrust.rear": 2, "thrust.front": 0, "thrust.rear_left": 0})
    assert messages(sample("resolute")) == []


def test_the_starter_is_the_19_point_ship():
    ship = from_template("capital_ship") | {"id": "it"}
    assert (stats(ship)["bpv"], messages(ship)) == (19, [])


@pytest.mark.parametrize(
    ("tons", "rules", "bpv", "advice"),
    [
        (42, {}, 391, []),
        (43, {}, 429, ["1 ton over the 10% line, which costs 38 BPV."]),
        (100, {}, 486, ["52 tons over the 10% line, which costs 95 BPV. Remove 58 non-military tons."]),
        (43, {"non_military": "allowance"}, 391, []),
        (100, {"non_military": "allowance"}, 438, ["47 tons over the 10% line, which costs 47 BPV."]),
    ],
)
def test_the_ten_percent_line(tons, rules, bpv, advice):
    ship = sample("knife", {"sections.center.non_military": tons})
    assert (stats(ship, **rules)["bpv"], messages(ship, **rules)) == (bpv, advice)


def test_idle_engines_give_no_thrust_and_the_advice_cures_them():
    starved = sample("knife", {"sections.rear.energy": 20})
    assert stats(starved)["thrust.rear"] == 1
    assert messages(starved) == ["Rear: 30 engines idle. Add 15 energy."]


def test_a_sheet_names_the_house_rules_that_touch_it():
    ship = sheet(sample("knife", {"sections.center.non_military": 42}), thrust_rounding="nearest", scope="halve")
    assert (ship.stats["thrust.rear"].figure, ship.house_rules) == ("2", ["Thrust rounding (nearest)"])


@pytest.mark.parametrize(
    ("changes", "legal", "advice"),
    [
        ({"sections.center.bridge": False}, False, "no bridge"),
        ({"sections.center.crew": 0}, False, "nobody is on the bridge"),
        ({"sections.rear.bridge": True}, False, "Rear: a bridge needs 5 non-military tons. Add 5."),
        ({"sections.rear": {}}, False, "Rear: the section is empty"),
        ({"sections.center.weapons": ["laser"]}, False, "Center: weapons cannot go here"),
        ({"sections.front.fighter_weapons": [{"cost": 3}]}, False, "has no gunner"),
        ({"sections.front.weapons": ["railgn"]}, False, "Did you mean railgun?"),
        ({"sections.front.crew": 21}, True, "21 crew, but air for 10. Add 2 life support."),
        ({"sections.front.sensors": 0}, True, "no sensors, so the Anti-proton beam cannot fire"),
        ({"sections.front.ordnance": 1}, True, "too little ordnance for one Anti-proton beam shot. Add 1."),
        ({"sections.front_left.weapons": ["plasma_beam"] * 18}, True, "with power for 16. Add 1 energy."),
        ({"sections.center.engines": 1}, True, "engines here give no thrust"),
    ],
)
def test_problems(changes, legal, advice):
    ship = sheet(sample("knife", changes))
    assert ship.legal == legal
    assert any(advice in problem.message for problem in ship.problems)


def test_a_torpedo_costs_but_needs_no_gunner():
    ship = sample("knife", {"sections.front.fighter_weapons": [{"cost": 3, "torpedo": True, "gunnery": 5}]})
    has(stats(ship), {"mass": 391, "bpv": 394, "tpv": 394})
    assert messages(ship) == []


def test_shots_follow_ordnance():
    has(stats(sample("resolute")), {"sections.front.weapons.0.shots": 4, "sections.rear_left.weapons.0.shots": None})


def test_no_mass_gives_a_reason():
    empty = sheet(record("capital_ship"))
    assert empty.stats["turn"].value.amount is None
    assert "no mass" in empty.stats["turn"].value.formula


def test_nothing_but_engines_gives_a_reason():
    ship = record("capital_ship", sections={"rear": {"engines": 100}})
    assert stats(ship)["thrust.rear"] == 0
    assert "Rear: 100 engines idle. Add 50 energy." in messages(ship)


def test_a_homebrew_weapon_and_the_texts_spellings():
    lance = record("capital_weapon", "lance", mass=12, ordinance=1)
    ship = sample("knife", {"sections.front.weapons": ["lance", "Disrupter cannon", "warhead_projecter"]})
    assert stats(ship, lance)["mass"] == 391 - 10 + 12 + 30 + 20


def test_the_schema_offers_the_built_in_weapons():
    offered = KINDS["capital_ship"].schema.at(("sections", "front", "weapons", 0, "weapon")).choices
    assert offered == {each.id: each.name for each in BUILT_IN.values()}
    assert BUILT_IN["gamma_ray_pulse"].damage == Dice.parse("4d20*3")


@pytest.mark.parametrize(
    ("distance", "speed", "sensors"), [(10, 2, 40), (7, 2, 30), (25, 2, 50), (9, 0, 1), (1, 1, 101)]
)
def test_capital_hit_counts_the_faces_that_hit(distance, speed, sensors):
    hits = [face for face in range(1, 101) if face * sensors > 100 * distance * speed]
    result = calc("capital-hit", distance=distance, speed=speed, sensors=sensors)
    has(result, {"chance": len(hits) / 100, "roll": min(hits, default=None)})


def test_without_sensors_even_a_still_target_is_safe():
    assert calc("capital-hit", distance=3, speed=0, sensors=0)["chance"] == 0

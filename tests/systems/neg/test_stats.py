from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheets.systems.neg.open_rolls import chance_to_win
from tests.making import calc, has, messages, record, sample, sheet, stats


def test_a_character():
    sera = stats(sample("sera"))
    has(sera, {"defense": 13, "initiative": 5, "psychic_attack": 5, "psychic_defense": 13, "dodge_defense": 19})
    has(sera, {"weapons.0.attack": 7, "weapons.0.parry_defense": 15, "weapons.0.strength_damage": 4})
    has(sera, {"weapons.0.haymaker_damage": 8, "weapons.0.damage": "1d8+4", "weapons.0.second_hand_attack": -5})
    has(sera, {"haymaker_defense": 11, "kneeling_defense": 14, "weapons.2.parry_defense": None})


def test_a_small_psychic():
    has(stats(sample("tallow")), {"size_adjustment": 2, "initiative": 4, "skills.0.total": 10, "weapons.1.attack": 8})


@pytest.mark.parametrize(("feet", "size"), [(0.01, 14), (0.75, 6), (4.9, 2), (5, 0), (8.9, 0), (20, -4), (5000, -14)])
def test_size(feet, size):
    has(stats(record("neg_character", height_ft=feet)), {"size_adjustment": size, "defense": 10 + size})


def test_a_charge_adds_strength_from_ten_feet_up_to_the_cap():
    [table] = [block for block in sheet(sample("sera")).blocks if block.title.startswith("Charge")]
    rows = {row[0]: [cell.figure for cell in row[1:]] for row in table.rows}
    assert rows["Long blade: damage"] == ["1d8+4", "1d8+6", "1d8+7", "1d8+8", "1d8+8", "1d8+8"]
    assert rows["Long blade: attack"] == ["+6", "+5", "+4", "+3", "+2", "+1"]
    assert rows["Your Defense"] == ["13", "12", "12", "11", "11", "10"]


def test_armor_falls_back_by_type_and_is_halved_once():
    expected = {"armor.piercing": 0, "armor.acid": 2, "armor.fire": 5, "armor.electricity": 3, "armor.eyon": 1}
    has(stats(sample("tallow")), expected | {"pierced_armor.eyon": 1, "pierced_armor.cold": 2})


def test_what_the_rules_leave_out_is_a_blank():
    blank = sheet(record("neg_character"))
    assert [blank.stats[key].figure for key in ("health", "movement")] == ["____", "____"]


def test_an_unknown_group_is_pointed_out():
    assert "no weapon group axes" in messages(sample("sera", {"weapons.0.group": "axes"}))[0]


def test_groups_are_set_by_name(run, campaign):
    run("set sera weapon_groups.Blades=5 weapon_groups.axes=1")
    has(run("show sera --json").stats, {"weapons.0.attack": 10, "weapon_groups.axes": 1})


@pytest.mark.parametrize(
    ("name", "inputs", "expected"),
    [
        ("neg-check", {"target": 28}, {"chance": 0.0325}),
        ("neg-check", {"target": 21}, {"chance": 0.05}),
        ("neg-check", {"target": 12, "bonus": 15}, {"chance": 1}),
        ("neg-critical", {"total": 41, "target": 20}, {"extra_damage": "2d6"}),
        ("neg-critical", {"total": 29, "target": 20}, {"extra_damage": None}),
        ("neg-critical-miss", {"roll": 12, "bonus": 5}, {"result": -6, "effect": "Fall, and lose the next move."}),
        ("neg-critical-miss", {"roll": 6, "bonus": 5}, {"effect": "Only a miss."}),
        ("neg-damage", {"damage": 12, "armor": 4, "precision": 3, "location": "head", "surprise": "y"}, {"health": 35}),
        ("neg-damage", {"damage": 12, "armor": 9, "type": "Ey'on", "armor_piercing": "y"}, {"armor": 4, "health": 8}),
        ("neg-damage", {"damage": 3, "armor": 5, "precision": 6, "location": "eye"}, {"health": 4}),
    ],
)
def test_calculators(name, inputs, expected):
    has(calc(name, **inputs), expected)


ROLLS = {20 * twenties + face: Fraction(1, 20 ** (twenties + 1)) for twenties in range(6) for face in range(1, 20)}


@given(st.integers(-25, 25), st.none() | st.integers(0, 45))
def test_opposed_odds_match_brute_force(bonus, target):
    wins = (
        float(ROLLS[mine]) * float(ROLLS[theirs])
        for mine in ROLLS
        for theirs in ROLLS
        if mine + bonus > theirs and (target is None or mine + bonus >= target)
    )
    assert float(chance_to_win(bonus, 0, target)) == pytest.approx(sum(wins), abs=1e-7)


def test_a_renamed_skill_keeps_what_it_is_for(run, library):
    skills = [{"name": "Stealth", "levels": 1}, {"name": "Combat sense", "levels": 7}]
    library.save(record("neg_character", "ann", skills=skills, height_ft=2))
    before = run("show ann --json").stats
    assert run("set ann skills.0.name=Sneaking skills.1.name=Reflexes").status == 0
    after = run("show ann --json").stats
    assert after["skills.0.total"] == before["skills.0.total"] != 1
    assert after["initiative"] == 7


def test_combat_sense_may_be_a_listed_skill_and_a_penalty_counts_once():
    tallow = sample("tallow", {"skills.0": {"name": "Combat Sense", "levels": 7}, "weapons.0": {"two_handed": True}})
    has(stats(tallow), {"initiative": 7, "weapons.0.strength_damage": -1, "weapons.0.haymaker_damage": -1})

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheets.systems.d20.open_d20 import attack_odds, check_chance
from tests.making import calc, has


@pytest.mark.parametrize(
    ("name", "inputs", "expected"),
    [
        ("check", {"target": 28}, {"chance": 0.03}),
        ("check", {"target": 28, "reroll": "no", "dice": "20"}, {"chance": 0, "total": 20}),
        ("check", {"target": 28, "dice": "20,20,3"}, {"total": 41, "success": True}),
        ("attack", {"ac": 28, "dice": "20,20"}, {"total": 39, "hit": True, "threatens": True}),
        ("attack", {"ac": 28, "dice": "20,11"}, {"total": 30, "hit": True, "threatens": False}),
        ("attack", {"ac": 5, "bonus": 30, "dice": "1"}, {"chance": 0.95, "hit": False}),
        ("range", {"distance": 50, "increment": 20}, {"penalty": -4}),
        ("range", {"distance": 20, "increment": 20}, {"penalty": -2}),
        ("range", {"distance": 200, "increment": 20}, {"penalty": None}),
        ("range", {"distance": 250, "increment": 80, "scope": "yes"}, {"penalty": -4}),
        ("range", {"distance": 250, "increment": 80, "vacuum": "yes"}, {"penalty": -2}),
        ("auto-fire", {"bullets": 9, "clip": 3}, {"penalties": [-2, -4, -6]}),
        ("chain-gun", {"rate": 40, "spread": 9}, {"bullets_per_square": 4, "cone_depth": 3, "strength_dc": 4}),
        ("penetration", {"damage": 20}, {"hits": [20, 12, 4]}),
        ("penetration", {"damage": 16}, {"hits": [16, 8]}),
        ("first-aid", {"level": 5, "check": 30}, {"healed": 7}),
        ("first-aid", {"level": 5, "check": 19, "kit": "yes", "on_self": "yes"}, {"healed": 0}),
        ("surgery", {"level": 5, "con_modifier": 3, "check": 24}, {"healed": 60, "damage": 0}),
        ("surgery", {"level": 5, "con_modifier": -1, "check": 19}, {"healed": 0, "damage": 9}),
        ("grapple", {"attack": 15, "touch_ac": 12, "reflex": 15}, {"starts": False}),
        ("grapple-action", {"initiative": 9, "cost": 4, "repeats": 2}, {"cost": 6, "initiative_left": 3}),
        ("area-damage", {"damage": 21, "squares": 4, "dr": 10, "saved": "yes"}, {"damage": 30}),
        ("speed-change", {"speed": 20, "used": 8, "new_speed": 40}, {"squares_left": 48}),
        ("speed-change", {"speed": 0, "new_speed": 20}, {"squares_left": 32}),
        ("braking", {"speed": 60, "divisor": 4, "used": 16}, {"new_speed": 15, "squares_left": 20, "chance": 0.85}),
        ("turning", {"speed": 40, "piloting": 11, "roll": 3, "needed": 16}, {"radius": 24, "veers": True}),
        ("reaction-distance", {"speed": 50, "roll": 12, "initiative": 3}, {"squares": 22.5}),
        ("veering", {"roll": 16, "piloting": 3, "direction": 5}, {"outcome": "rolls", "distance": 30}),
        ("veering", {"roll": 2, "piloting": 3}, {"outcome": "drifts", "distance": 0}),
        ("crash", {"speed": 65, "tons": 2}, {"damage": "6d6×2", "occupant_damage": "6d4"}),
        ("naval-gun", {"roll": 4, "distance": 6, "component": "huge", "ship": "colossal++"}, {"hit": "hull"}),
        ("naval-gun", {"roll": 5, "distance": 6, "component": "colossal", "ship": "colossal++"}, {"hit": "component"}),
        ("naval-gun", {"roll": 2, "distance": 6, "ship": "Colossal 2+"}, {"hit": "miss"}),
        ("strafe", {"boxes": 3, "armor": 4, "roll": 17}, {"dice": "3d10", "damage": 9}),
        ("missile", {"roll": 50, "squares": 2, "reflex": 4}, {"damage": 100, "cover_chance": 0.25}),
        ("gravity", {"g": 10}, {"dex": -9, "fortitude_dc": 4}),
        ("gravity", {"g": 8.5, "home": 9}, {"dex": 0, "fortitude_dc": 1}),
        ("vacuum", {"density": 0.1}, {"fortitude_dc": 10}),
        ("vacuum", {"density": "1/3"}, {"fortitude_dc": 3}),
        ("vacuum", {"density": 0}, {"fortitude_dc": None, "certain_death": True}),
    ],
)
def test_answers(name, inputs, expected):
    has(calc(name, **inputs), expected)


def test_house_rules_reach_the_calculators():
    assert calc("auto-fire", {"auto_fire": "first_free"}, bullets=3)["penalties"] == [0, -2, -4]
    assert calc("auto-fire", {"auto_fire": "flat"}, bullets=3)["penalties"] == [-6, -6, -6]
    assert calc("area-damage", {"area_damage": "per_square"}, damage=21, squares=4, dr=10)["damage"] == 44


def outcomes(stop_at, carried=0, chance=Fraction(1)):
    """Every way the dice can fall, as (chance, total, last face, whether that was the first die)."""
    for face in range(1, 21):
        if face == 20 and carried + 20 < stop_at:
            yield from outcomes(stop_at, carried + 19, chance / 20)
        else:
            yield chance / 20, carried + face, face, not carried


@given(st.integers(-5, 90), st.integers(15, 20))
def test_the_odds_match_brute_force(needed, threat):
    made = [each for each in outcomes(needed) if each[1] >= needed]
    hits = [(chance, face) for chance, _, face, first in made if not (first and face == 1)]
    assert check_chance(needed).amount == sum(each[0] for each in made)
    assert attack_odds(needed, threat).hit.amount == sum(chance for chance, _ in hits)
    assert attack_odds(needed, threat).threat.amount == sum(chance for chance, face in hits if face >= threat)

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheets.core.errors import Refusal
from tests.making import has, messages, record, sample, sheet, stats


def test_automotives():
    motorcycle = record("automotive", tons=0.25, top_speed=85, piloting=6)
    expected = {"chassis_hp": 50, "engine_hp": 5, "crossing_ac": 13, "squares_per_round": 136, "reflex": -4}
    has(stats(motorcycle), expected | {"turn_die": "d8"})
    assert stats(record("automotive", tons=0.01))["engine_hp"] == 1
    bicycle = record("automotive", bicycle=True, strength_modifier=2)
    has(stats(bicycle), {"chassis_hp": 10, "engine_hp": None, "ac": 11, "top_speed": 24})


def test_the_speed_table():
    [table] = [block for block in sheet(sample("sedan")).blocks if block.title == "By speed"]
    assert [cell.figure for cell in table.rows[3][1:]] == ["64", "9", "d6×8", "4d6×2", "4d4", "4d6"]


def test_tank_thresholds():
    expected = {"turret_attack": 7, "penetrated_at": 8, "disabled_at": 38, "immobile_at": 375}
    has(stats(sample("mastiff")), expected | {"penetrated_at_before_dr": 38, "disabled_at_before_dr": 68})


def test_a_ship():
    expected = {"ac": -27, "size_bonus": 4, "squares_per_round": 66, "listing_at": 10000, "crush_depth": None}
    has(stats(sample("cormorant")), expected | {"components.0.ac": 3, "components.0.reach": 7, "components.3.ac": -3})
    has(stats(sample("skimmer")), {"speeding_up": [1, 2, 4, 5], "slowing_down": [5, 3, 2, 1, 0]})
    assert stats(sample("moray"))["rounds_to_crush_depth"] == 6


def test_half_a_naval_gun_is_a_problem():
    [message] = messages(record("ship", components=[{"gun": {"accuracy_die": "d8"}}]))
    assert "Add its damage die" in message


@given(
    st.integers(1, 12),
    st.sampled_from(["{w}{s}{p}", "{w}{s}+{n}", "{w}{s}{n}+"]),
    st.sampled_from(["", " "]),
    st.booleans(),
)
def test_every_spelling_of_a_size_past_colossal(steps, form, space, capital):
    typed = form.format(w="Colossal" if capital else "colossal", s=space, p="+" * steps, n=steps)
    has(stats(record("ship", size=typed)), {"ac": 5 - 8 * 2**steps, "size_bonus": 2 + steps})


@pytest.mark.parametrize("typed", ["huge+", "colossal+13", "colossal-1", "colossal3", "+"])
def test_other_sizes_are_refused(typed):
    with pytest.raises(Refusal, match="colossal3"):
        record("ship", size=typed)

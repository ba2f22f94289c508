from itertools import product

import pytest

from tests.making import calc, has, record, sample, stats


def test_a_psychic_with_four_traits():
    orlo = stats(sample("orlo"))
    has(orlo, {"ac": 14, "ac_against_power": 11, "blast_save": 14, "death_save": 12})
    has(orlo, {"weapons.0.attack": 4, "weapons.0.damage_bonus": 3, "weapons.1.overheat_chance": 0.15})
    has(orlo, {"weapons.1.expected_shots": 18, "weapons.2.ignites_on": 5, "weapons.3.attack": None})


def test_force_needs_a_psychic_and_applies_even_when_worse():
    assert stats(sample("orlo", {"psychic": False}))["weapons.0.attack"] == 1
    assert stats(sample("orlo", {"attributes.willpower": 3}))["weapons.0.attack"] == -2


def test_shock_and_a_small_flame():
    has(stats(sample("mother-gault")), {"weapons.0.damage": "1d10+2", "weapons.0.wound_damage": "1d6+2"})
    assert stats(sample("orlo", {"weapons.2.damage": "1d4"}))["weapons.2.ignites_on"] is None


def test_modifiers():
    scores = (3, 4, 5, 6, 8, 9, 12, 13, 15, 16, 17, 18)
    found = [
        stats(record("heresies_character", attributes={"strength": each}))["modifiers.strength"] for each in scores
    ]
    assert found == [-3, -2, -2, -1, -1, 0, 0, 1, 1, 2, 2, 3]


def test_a_bonus_to_ac_holds_against_power_unless_it_is_armor():
    bonuses = [{"to": "ac", "amount": 1}, {"to": "ac", "amount": 2, "type": "shield"}, {"to": "ac", "type": "armor"}]
    has(stats(sample("orlo", {"bonuses": bonuses})), {"ac": 17, "ac_against_power": 12})


def test_calculators():
    has(calc("burning", die="d8", roll=5), {"expected_rounds": 0.75, "expected_damage": 2.375, "next_die": "1d6"})
    has(calc("blast-save", targets=4), {"chance": 0.5, "expected_hits": 2})
    assert calc("heresies-first-aid", bonus=1)["chance"] == pytest.approx(30 / 36)
    assert calc("bleeding-out", toughness=10, passes=1, failures=2, aid=30)["chance"] == 0.5


@pytest.mark.parametrize("toughness", [0, 7, 12, 25])
def test_survival_is_three_passes_in_five_saves(toughness):
    chance = min(toughness, 20) / 20
    ways = (
        chance ** sum(saves) * (1 - chance) ** (5 - sum(saves)) for saves in product((0, 1), repeat=5) if sum(saves) > 2
    )
    assert calc("bleeding-out", toughness=toughness)["chance"] == pytest.approx(sum(ways))

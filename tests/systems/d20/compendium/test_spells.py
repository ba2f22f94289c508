import pytest

from sheets.core.clean_values import clean
from sheets.core.schemas import schema_of
from sheets.systems.d20.compendium.entries import built_in_entries
from tests.making import has, record, sheet, write

SPELLS = built_in_entries("spell")
ABILITIES = {ref: spell["ability"] for ref, spell in SPELLS.items() if "ability" in spell}


def test_every_spell_is_valid_and_has_a_line_a_level_and_the_magic_tag():
    assert len(SPELLS) == 605
    for ref, written in SPELLS.items():
        spell = clean(schema_of("spell"), written, ref)
        assert 0 < len(spell["summary"]) <= 120, ref
        assert spell["levels"] or spell["domains"], ref
        assert spell["tags"] == ["magic"], ref


def test_every_domain_has_one_spell_of_each_level():
    for domain in schema_of("spell").children["domains"].children:
        levels = [spell["domains"][domain] for spell in SPELLS.values() if domain in spell.get("domains", ())]
        assert sorted(levels) == list(range(1, 10)), domain


def test_a_spell_that_works_like_another_has_its_figures():
    has(SPELLS["cure_serious_wounds_mass"], {"range": "Close", "save": "Will half", "meets_resistance": True})
    has(SPELLS["bulls_strength_mass"], {"range": "Close", "duration": "1 min/level"})


def test_abilities_name_only_conditions_and_stats_that_exist():
    known = {*sheet(record("character")).bonus_targets["bonuses"], "resistance.chosen"}
    conditions = built_in_entries("condition")
    for ref, ability in ABILITIES.items():
        assert {effect["to"] for effect in ability.get("effects", ())} <= known, ref
        assert set(ability.get("removes", ())) <= conditions.keys(), ref
        if "condition" in ability:
            assert ("setting" in conditions[ability["condition"]]) == ("setting" in ability), ref


def test_a_spell_may_share_its_id_with_a_condition_or_a_record(run):
    assert "(Condition, rage)" in run("show rage").out
    assert "(Spell, shield)" in run("show shield").out
    assert run("new character --name Shield").out == "shield\n"
    assert "(Spell, shield)" not in run("show shield").out


@pytest.mark.parametrize(("usual", "hasted"), [(20, 40), (30, 60), (40, 70)])
def test_haste_doubles_speed_at_most_and_does_not_add_to_longstrider(run, usual, hasted):
    run(f"import {write('ada.json', {'kind': 'character', 'id': 'ada', 'name': 'Ada', 'base_speed': usual})}")
    run("do ada under spell=longstrider")
    run("do ada under spell=haste")
    assert run("show ada --json").json[0]["stats"]["speed"] == hasted

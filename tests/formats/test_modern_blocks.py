"""The habits and slips of d20 Modern's blocks. Every creature here is an invented sample."""

import re
import textwrap

import pytest

from sheets.engine.kinds import BadBlock
from tests.stat_blocks import LOOKOUT, outcomes_of, read_text

QUALITIES = "fire resistance 5, SR 11, damage reduction 5/+1"
HERON = (
    "Dock Lookout in Heron Form: As human form except: Small humanoid; Spd 10 ft.; Defense 20, touch 19, "
    "flat-footed 16; Atk +5 melee (1d4, beak); SQ cold resistance 10; SV Ref +6; Dex 19, Con 11.\n"
    "Adjusted Skills: Spot +9.\n"
)


def read(text):
    [block] = read_text(text)
    return block


def with_qualities(qualities, above=""):
    return read(above + LOOKOUT.replace(QUALITIES, qualities))


def with_attacks(attacks):
    npc = read(re.sub("Atk [^;]*", lambda _: f"Atk {attacks}", LOOKOUT)).record
    return [(each["name"], each["attack"], each.get("damage"), each["effect"]) for each in npc["weapons"]]


@pytest.mark.parametrize(
    ("attacks", "weapons"),
    [
        ("+2 melee (1d4, claw), +0 melee (1d6+1 beak)", [("Claw", 2, "1d4", ""), ("Beak", 0, "1d6+1", "")]),
        ("+2 melee (1d4, claw) or +3 melee (by weapon)", [("Claw", 2, "1d4", ""), ("Attack", 3, None, "by weapon")]),
        ("+2 melee (1d4 plus rust)", [("Attack", 2, "1d4", "rust")]),
        ("+3 ranged (flare gun, 1d8)", [("Flare gun", 3, "1d8", "")]),
        ("+2 melee (1d4, claw), Full Atk +2 melee (1d4, claw)", [("Claw", 2, "1d4", "")]),
        ("swarm (1d6 plus itching, swarm)", [("Swarm", 0, "1d6", "itching")]),
    ],
)
def test_the_weapon_is_named_in_the_bracket(attacks, weapons):
    assert with_attacks(attacks) == weapons


def test_defenses_listed_among_special_attacks_count():
    npc = read(LOOKOUT.replace("SQ ", "SA aquatic, sonic/concussion resistance 10, ")).record
    assert (npc["resistances"], npc["subtypes"]) == ({"sonic": 10, "fire": 5}, ["aquatic", "human"])


@pytest.mark.parametrize("quality", ["immune to ballistic damage and poison", "hardness 8", "immunities"])
def test_a_defense_that_does_not_count_is_named(quality):
    npc, doubts = with_qualities(quality)
    assert [each for each in doubts if quality in each and "reminder" in each]
    assert npc["immune_to"] == (["poison"] if "poison" in quality else [])


def test_a_bare_quality_is_read_from_its_paragraph():
    traits = (
        "Immunities (Ex): Lookouts are immune to cold and poison. They fear acid.\n\n"
        "Fast Healing 2 (Ex): A lookout mends quickly.\n\n"
        "Regeneration 3 (Ex): A lookout cannot regenerate acid damage.\n\n"
    )
    npc, doubts = with_qualities("immunities, fast healing, regeneration 3", traits)
    assert (npc["immune_to"], npc["fast_healing"], npc["regeneration_beaten_by"]) == (["cold", "poison"], 2, ["acid"])
    assert sum("is read from" in each for each in doubts) == 2


def test_a_title_starts_the_next_creatures_traits():
    block = LOOKOUT.replace(QUALITIES, "immunities")
    first, second = read_text(f"{block}\nDock Lookout\n\nImmunities (Ex): A lookout is immune to cold.\n\n{block}")
    assert (first.record["immune_to"], second.record["immune_to"]) == ([], ["cold"])


def test_a_paragraph_on_another_creature_is_not_read():
    npc, doubts = with_qualities("immunities", "Immunities (Ex): Herons are immune to cold.\n\n")
    assert npc["immune_to"] == []
    assert "has no details" in doubts[0]


def test_a_formula_is_not_a_breath_weapons_dc():
    breath = "Breath Weapon (Ex): Steam deals 3d6 fire damage, Reflex half (DC 10 + half its Hit Dice).\n\n"
    assert with_qualities("breath weapon", breath).record["special_abilities"] == []
    [steam] = with_qualities("breath weapon (DC 14)", breath).record["special_abilities"]
    assert (steam["ability"]["dc"], steam["ability"]["damage"]["base"]) == (14, "3d6")


def test_another_form_takes_what_it_lacks_from_the_first():
    (human, _), (heron, doubts) = read_text(LOOKOUT + HERON)
    assert (heron["name"], heron["size"], heron["ac"], human["ac"]) == ("Dock Lookout in Heron Form", "small", 20, 18)
    assert (heron["hit_points"], heron["fortitude"], heron["reflex"]) == (17, 2, 6)
    assert heron["abilities"] == human["abilities"] | {"dex": 19, "con": 11}
    assert heron["resistances"] == {"fire": 5, "cold": 10}
    assert [each["name"] for each in heron["weapons"]] == ["Beak"]
    assert {each["name"]: each["bonus"] for each in heron["skills"]} == {"Hide": 6, "Spot": 9}
    assert "is taken from Dock Lookout" in doubts[0]


def test_another_form_alone_is_refused():
    [outcome] = outcomes_of(HERON)
    assert isinstance(outcome, BadBlock)
    assert "Copy that block too" in outcome.reason


def test_slips_that_change_no_figure_raise_no_doubt():
    text = LOOKOUT.replace("Medium-size", "Smallsize").replace("1d10+1;", "1d10+1 plus 1 (robust);")
    npc, doubts = read(text.replace("1): CR", "1)*: CR"))
    assert (npc["name"][-1], npc["size"], npc["level"], doubts) == (")", "small", 3, [])


@pytest.mark.parametrize("width", range(38, 60, 3))
def test_a_narrow_column_reads_alike(width):
    text = LOOKOUT.replace("(Fast Ordinary 2/Tough Ordinary 1)", "Fast Ordinary 2/Tough Ordinary 1")
    text = text.replace("various personal possessions", "Acme Harbor Patrol Night Vision Field Glasses Mark Two")
    narrow = "\n".join(textwrap.fill(line, width) for line in text.splitlines())
    assert read(narrow).record | {"id": ""} == read(text).record | {"id": ""}


def test_a_line_may_break_after_a_label():
    npc = read(LOOKOUT.replace(f"SQ {QUALITIES}", "SQ\nDR 5/+1, immune to cold")).record
    assert (npc["dr"], npc["immune_to"]) == (5, ["cold"])

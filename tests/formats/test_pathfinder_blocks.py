"""Each case changes one line of an invented sample, in a way that pages in Pathfinder's layout do."""

import pytest

from sheets.core.errors import Refusal
from tests.stat_blocks import read_text

SAMPLE = """Slag Hound CR 3
XP 800
LE Medium outsider (fire)
Init +5; Senses scent; Perception +7
Defense
AC 16, touch 11, flat-footed 15 (+1 Dex, +5 natural)
hp 30 (4d10+8)
Fort +6, Ref +5, Will +1
Immune poison
Offense
Speed 40 ft.
Melee axe +5 (1d8+1/19–20/×3) or 2 claws +3 (1d4)
Ranged spit +4 (1d4)
Statistics
Str 13, Dex 13, Con 15, Int 6, Wis 10, Cha 6
Base Atk +4; CMB +5; CMD 16
Feats Run
"""
BASE_STATISTICS = "Tactics\nBase Statistics When cold, it has Init +1; Senses none; AC 12; hp 20.\nStatistics"


def read(old="", new=""):
    assert old in SAMPLE
    [block] = read_text(SAMPLE.replace(old, new, 1))
    return block


def figures(block):
    return {key: value for key, value in block.record.items() if key not in ("notes", "id", "special")}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("XP 800", "It is a Large animal at heart.\nXP 800"),
        ("Init +5;", "Init +5M,"),
        ("Fort", "fort"),
        ("Feats", "feats"),
        ("Statistics", "statistics"),
        ("Statistics", BASE_STATISTICS),
        ("poison", "[poison](rules.html#_poison-(ex-or-su))"),
        ("40 ft.", "40 ft.,"),
        ("Melee axe", "**Melee**axe"),
        ("19–20/×3", "19â€“20/Ã—3"),
        ("19–20/×3", "19â\x80\x9320/Ã\x973"),
        ("19–20/×3", "19â20/Ã3"),
        ("or 2 claws", "or2 claws"),
        ("2 claws", "claws (2)"),
        ("spit +4", "spit+4"),
        ("Str 13, Dex", "Str 13 (+1),Dex"),
        ("Base Atk +4", "Base Attack Bonus +4 (+9 when it holds on)"),
        ("Base Atk +4; CMB +5; CMD 16", "Base Atk/Grp +4/+5"),
    ],
)
def test_an_odd_spelling_changes_no_figure(old, new):
    assert figures(read(old, new)) == figures(read())


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Immune elemental traits", {"immune_to": ["poison", "sleep", "paralysis", "stunning"]}),
        ("Immune sleep, Resist acid 10, cold 5", {"immune_to": ["sleep"], "resistances": {"acid": 10, "cold": 5}}),
        ("Resist evasion, acid, sonic 5", {"traits": ["evasion"], "resistances": {"acid": 5, "sonic": 5}}),
        ("DR 15/epic, good, and silver; SR 9", {"dr_overcome_by": ["epic", "good", "silver"], "dr_needs_all": True}),
        ("Damage Reduction 5/magic; Spell Resistance 14", {"dr": 5, "spell_resistance": 14}),
        ("regeneration 5 (good weapons and spells, silver)", {"regeneration": 5, "regeneration_needs_all": False}),
        ("regeneration 5 (good and silver)", {"regeneration_needs_all": True}),
        ("channel resistance +4", {"turn_resistance": 4}),
        ("Weaknesses acid, sonic", {"vulnerable_to": ["acid", "sonic"]}),
        ("Weaknesses acid aversion, vulnerable to sonic", {"vulnerable_to": ["sonic"]}),
    ],
)
def test_defenses(line, expected):
    npc = read("Immune poison", line).record
    assert {key: npc[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("Immune poison", "Defensive Abilities hardness 8", "hardness 8"),
        ("Immune poison", "DR 15/+2", "any magic weapon"),
        ("Immune poison", "Immune acid (60 points)", "acid (60 points)"),
        ("Immune poison", "Weaknesses vulnerable to critical hits", "critical hits"),
        ("Immune poison", "DR 5/piercing or slashing and magic", "piercing or slashing and magic"),
        ("Statistics", "Special Attacks breath weapon (30-ft. line, 2d6 acid and 3d6 fire, DC 14)", "3d6 fire"),
    ],
)
def test_what_is_not_counted_is_named(old, new, named):
    assert any(named in each for each in read(old, new).doubts)


def test_a_troop_needs_no_roll_and_a_touch_may_be_incorporeal():
    [troop, chill, _] = read(
        "axe +5 (1d8+1/19–20/×3) or 2 claws +3", "troop (3d6+4) or chill +3 incorporeal touch"
    ).record["weapons"]
    assert (troop["automatic"], troop["damage"], chill["touch"], chill["attack"]) == (True, "3d6+4", True, 3)


@pytest.mark.parametrize("race_and_class", ["Male hound rogue 2", "Hound rogue 2", "Half-hound rogue 2/bard 1"])
def test_a_name_stands_above_a_race_and_class(race_and_class):
    npc, doubts = read("Slag Hound CR 3\nXP 800", f"Old Cinder\n{race_and_class}")
    assert (npc["name"], doubts) == ("Old Cinder", [])
    assert race_and_class in npc["special"]


@pytest.mark.parametrize("above", ["", "It waits in the dark.\n", SAMPLE])
def test_a_race_and_class_with_no_name_above_is_named(above):
    npc, doubts = read_text(above + SAMPLE.replace("Slag Hound CR 3\nXP 800", "Hound rogue 2"))[-1]
    assert npc["name"] == "Hound rogue 2"
    assert "No name was found" in doubts[0]


def test_a_touch_of_negative_energy_has_that_type():
    npc = read("spit +4 (1d4)", "touch +4 (2d6 negative energy plus terror)").record
    assert [npc["weapons"][-1][key] for key in ("damage", "energy", "effect")] == ["2d6", "negative", "terror"]


def test_a_text_with_too_many_blocks_is_refused():
    with pytest.raises(Refusal, match="over 20,000 stat blocks"):
        read_text("Init +1; Senses " * 20_001)


def test_a_breath_weapon_takes_no_figures_from_the_next_ability():
    abilities = "Special Abilities\nBreath Weapon (Su) Its smoke blinds.\nLast Spark (Su) It deals 4d6 fire (DC 14)."
    assert read("Feats Run", abilities).record["special_abilities"] == []

"""Defenses that are read from a stat block, or from a record that has only words for them."""

import json
import re
from pathlib import Path

import pytest

from sheets.library.library import Library
from tests.making import has, record, write
from tests.stat_blocks import LURKER, read_text


def read(qualities, description=""):
    text = re.sub(r"(?m)^Special Qualities:.*", f"Special Qualities: {qualities}", LURKER)
    return read_text(f"{text}\n{description}")[0].record


@pytest.mark.parametrize(
    ("qualities", "expected"),
    [
        ("DR 15/cold iron and good", {"dr": 15, "dr_overcome_by": ["cold_iron", "good"], "dr_needs_all": True}),
        ("Damage reduction 5/–, scent", {"dr": 5, "dr_overcome_by": [], "dr_beaten_by": ""}),
        ("Damage reduction 10/+1 or vorpal", {"dr_overcome_by": ["magic"], "dr_beaten_by": "vorpal"}),
        ("Immunity to cold, polymorph, and poison, fear aura", {"immune_to": ["cold", "poison"]}),
        ("Immunity to acid, fire resistance 10", {"immune_to": ["acid"], "resistances": {"fire": 10}}),
        ("Resistance to acid and cold 5, and fire 20", {"resistances": {"acid": 5, "cold": 5, "fire": 20}}),
        ("Vulnerability to sonic, +4 turn resistance", {"vulnerable_to": ["sonic"], "turn_resistance": 4}),
        ("Fast healing 2, incorporeal traits", {"fast_healing": 2, "subtypes": ["aquatic", "incorporeal"]}),
    ],
)
def test_special_qualities_become_fields(qualities, expected):
    has(read(qualities), expected)


@pytest.mark.parametrize(
    ("line", "beaten_by", "needs_all"),
    [
        ("Only cold\nor acid will deal normal damage to it. Fire merely warms it.", ["cold", "acid"], False),
        ("It suffers lethal damage from evil-aligned silvered weapons.", ["evil", "silver"], True),
        ("Nothing known deals lethal damage to it.", [], False),
    ],
)
def test_the_description_says_what_beats_regeneration(line, beaten_by, needs_all):
    npc = read("Regeneration 5", f"Regeneration (Ex): {line}\nSpit (Ex): It deals normal damage and sonic.")
    has(npc, {"regeneration": 5, "regeneration_beaten_by": beaten_by, "regeneration_needs_all": needs_all})


def test_a_breath_with_dice_and_a_dc_is_a_special_ability():
    [breath] = read("Scent", "Breath Weapon (Su): A 20-foot line every 1d4 rounds, 3d8 acid, Reflex DC 14 half.")[
        "special_abilities"
    ]
    has(breath | breath["ability"], {"recharge": "1d4", "damage_type": "acid", "dc": 14, "save_does": "half"})
    assert breath["ability"]["damage"]["base"] == "3d8"
    assert not read("Scent", "Breath Weapon (Su): Every 1d4 rounds, 2d6 Con, Fortitude DC 14.")["special_abilities"]


GHOUL = {
    "kind": "npc",
    "id": "ghoul",
    "name": "Ghoul",
    "type": "Undead",
    "dr": 5,
    "dr_beaten_by": "magic",
    "special": "Special Qualities: Fast healing 2",
    "weapons": [{"name": "Bite", "damage": "1d6", "effect": "1d4 cold plus fever"}],
}
TANK = {"kind": "tank", "id": "can", "name": "Can", "shell": "High explosive, 20 ft burst"}
TOLD = ["Ghoul: undead; DR 5/magic; fast healing 2; Bite plus 1d4 cold.", "Can: a blast radius of 20 ft."]


def test_an_import_reads_the_words_of_a_record_that_lacks_the_fields(library, run):
    done = run(f"import {write('old.json', [GHOUL, TANK])}")
    assert all(each in " ".join((done.out + done.err).split()) for each in TOLD)
    has(library.require("ghoul")["weapons"][0], {"extra_damage": "1d4 cold", "effect": "fever", "natural": True})
    Path("tanks.csv").write_text("kind,name,shell\ntank,Tin,15-foot blast\n")
    done = run("import tanks.csv")
    assert ("15 ft" in done.out + done.err, library.require("tin")["blast_radius"]) == (True, 15)


def test_a_record_that_has_the_fields_is_left_as_it_is():
    assert record("tank", shell="20 ft burst", blast_radius=0)["blast_radius"] == 0
    assert record("npc", type="Undead", creature_type="fey", special="Fast healing 2")["fast_healing"] == 0


def test_the_migration_reads_them_and_lists_what_it_read(tmp_path):
    for each in (GHOUL, TANK):
        (folder := tmp_path / "old" / each["kind"]).mkdir(parents=True)
        (folder / f"{each['id']}.json").write_text(json.dumps(each | {"format": 2}))
    library = Library(tmp_path / "old")
    with library.transaction():
        has(library.require("ghoul"), {"creature_type": "undead", "dr_overcome_by": ["magic"], "dr_beaten_by": ""})
    assert all(each in library.migration_notice for each in TOLD)


def test_a_type_and_a_weapon_follow_their_names_until_they_are_set_by_hand(library, run):
    library.save(record("npc", "foe", weapons=[{}]))
    run("set foe type='Undead (Incorporeal)' weapons.0.name='Silver dagger'")
    has(library.require("foe"), {"creature_type": "undead", "subtypes": ["incorporeal"]})
    assert library.require("foe")["weapons"][0]["material"] == "silver"
    run("set foe creature_type=fey")
    run("set foe type=Construct")
    assert library.require("foe")["creature_type"] == "fey"

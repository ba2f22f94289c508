"""The rules that format 1 had wrong, and what becomes of a character who made up for them by hand."""

import json

import pytest

from sheets.library.library import Library
from tests.making import has, record, stats, write

SOLDIER = [{"name": "Trooper", "level": 11, "hit_die": 10, "attack": "full"}]
PAIR = [{"name": "Sword"}, {"name": "Dirk", "grip": "off_hand"}]
SHIELD = [{"name": "Shield", "type": "shield", "bonus": 2, "check_penalty": -2}]


def bonus(to, amount, source="", type=""):
    return {"to": to, "amount": amount, "source": source, "type": type}


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        (
            {"melee_weapons": PAIR},
            {"two_weapons.main": [5, 0, -5], "two_weapons.off": [1], "melee_weapons.1.attacks": [1]},
        ),
        (
            {"melee_weapons": [PAIR[0], PAIR[1] | {"light": True}]},
            {"two_weapons.main": [7, 2, -3], "melee_weapons.0.attacks": [11, 6, 1]},
        ),
        ({"skills": {"bluff": 5, "sense_motive": 5, "jump": 4.5}}, {"skills.diplomacy": 4, "skills.disguise": 0}),
        ({"custom_skills": [{"name": "Knowledge (local)", "ranks": 5}]}, {"skills.gather_information": 2}),
        ({"gear": [{"weight": 50}]}, {"speed": 20, "skills.jump": -9}),
        ({"gear": [{"weight": 50}], "base_speed": 20}, {"speed": 15}),
        ({"gear": [{"weight": 50}], "speed": 40}, {"speed": 40, "skills.jump": 1}),
        ({"gear": [{"weight": 500}]}, {"speed": 5}),
        ({"bonuses": [bonus("skills.hide", 2, "Fog", "circumstance")] * 2}, {"skills.hide": 4}),
        ({"bonuses": [bonus("ac", 1, "", "enhancement")]}, {"ac": 11, "touch_ac": 10}),
        ({"abilities": {"dex": 18}, "melee_weapons": [{"finesse": True}]}, {"melee_weapons.0.attack": 15}),
        (
            {"abilities": {"dex": 18}, "melee_weapons": [{"finesse": True}], "armor": SHIELD},
            {"melee_weapons.0.attack": 13},
        ),
        (
            {"abilities": {"str": 18}, "melee_weapons": [{"light": True, "grip": "two_handed"}]},
            {"melee_weapons.0.damage": "1d6+4"},
        ),
    ],
)
def test_the_corrected_rules(fields, expected):
    has(stats(record("character", classes=SOLDIER, **fields)), expected)


@pytest.mark.parametrize(
    ("fields", "key", "expected"),
    [
        ({"skills": {"tumble": 5}, "bonuses": [bonus("skills.balance", 2, "", "synergy")]}, "skills.balance", 2),
        ({"skills": {"tumble": 5}, "bonuses": [bonus("skills.balance", 2, "5 ranks in Tumble")]}, "skills.balance", 2),
        ({"skills": {"tumble": 5}, "bonuses": [bonus("skills.balance", 2, "Agile")]}, "skills.balance", 4),
        ({"skills": {"bluff": 5}, "bonuses": [bonus("skills.diplomacy", 4, "Synergies")]}, "skills.diplomacy", 4),
        (
            {"skills": {"bluff": 5}, "bonuses": [bonus("skills.diplomacy", 2, "Knowledge synergy")]},
            "skills.diplomacy",
            4,
        ),
        ({"speed": 40, "bonuses": [bonus("skills.jump", 4, "Speed")]}, "skills.jump", 4),
        ({"gear": [{"weight": 50}], "speed": 30, "bonuses": [bonus("speed", -10, "Medium load")]}, "speed", 20),
        (
            {"melee_weapons": [PAIR[0], PAIR[1] | {"bonuses": [bonus("attack", -10, "Off hand")]}]},
            "melee_weapons.1.attack",
            1,
        ),
        (
            {"melee_weapons": [{"finesse": True, "bonuses": [bonus("attack", -2, "Shield")]}], "armor": SHIELD},
            "melee_weapons.0.attack",
            9,
        ),
        ({"size": "medium", "species_ref": "gnome"}, "ac", 11),
    ],
)
def test_a_format_1_character_counts_nothing_twice(fields, key, expected):
    upgraded = record("character", format=1, classes=SOLDIER, **fields)
    assert stats(upgraded)[key] == expected
    assert len(upgraded["bonuses"]) == len(fields.get("bonuses", ()))


OLD = {"kind": "character", "format": 1, "id": "ann", "name": "Ann", "classes": SOLDIER, "speed": 30, "size": "medium"}
OLD |= {"skills": {"bluff": 5}, "melee_weapons": [PAIR[0], PAIR[1] | {"bonuses": [bonus("attack", -10, "Off hand")]}]}
OLD["bonuses"] = [
    bonus("skills.intimidate", 2, "Synergy"),
    bonus("skills.diplomacy", 4, type="synergy"),
    bonus("skills.hide", 2, "Stealthy"),
]


@pytest.mark.parametrize("how", ["migrating", "importing"])
def test_the_user_is_told_which_bonuses_were_replaced(run, tmp_path, how):
    if how == "migrating":
        (tmp_path / "library" / "character").mkdir(parents=True)
        (tmp_path / "library" / "character" / "ann.json").write_text(json.dumps(OLD))
    told = run("list" if how == "migrating" else f"import {write('ann.json', OLD)}").err
    assert {line for line in told.splitlines() if line.startswith("Ann")} == {
        "Ann: +2 to intimidate (Synergy) is turned off.",
        "Ann: +4 to diplomacy (synergy) is lowered to +2.",
        "Ann, Dirk: -10 to attack (Off hand) is turned off.",
    }


def test_the_app_tells_of_replaced_bonuses_once_even_if_a_script_migrated(run, tmp_path):
    (tmp_path / "library" / "character").mkdir(parents=True)
    (tmp_path / "library" / "character" / "ann.json").write_text(json.dumps(OLD))
    run("list")
    assert "Ann: +2 to intimidate (Synergy) is turned off." in Library(tmp_path / "library").take_unread_notice()
    assert Library(tmp_path / "library").take_unread_notice() == ""

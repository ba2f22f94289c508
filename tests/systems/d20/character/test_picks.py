"""What picked species, classes, feats and items do to the numbers."""

import pytest

from tests.making import has, messages, record, sheet, stats


def hero(*classes, **fields):
    lists = {
        name: [{"ref": each} if isinstance(each, str) else each for each in fields[name]]
        for name in ("feats", "armor", "melee_weapons")
        if name in fields
    }
    levels = [{"ref": ref, "level": int(level)} for ref, level in map(str.split, classes)]
    return record("character", classes=levels, **fields | lists)


def errors(character):
    return [each.message for each in sheet(character).problems if each.level == "error"]


@pytest.mark.parametrize(
    ("character", "expected"),
    [
        (
            hero("rogue 1", species_ref="halfling", armor=["leather"], melee_weapons=["dagger"]),
            {
                "ac": 14,
                "speed": 20,
                "fortitude": 1,
                "weight": 8,
                "skills.jump": -5,
                "melee_weapons.0.damage": "1d3-1",
                "melee_weapons.0.thrown.attack": 3,
            },
        ),
        (hero("rogue 12"), {"attacks": [9, 4], "sneak_attack": "6d6", "features.trap_sense": 4}),
        (hero("rogue 4", abilities={"dex": 16}), {"flat_footed_ac": 13}),
        (hero("barbarian 1", armor=["breastplate"]), {"speed": 30, "features.rage": 1}),
        (hero("barbarian 10", armor=["full_plate"]), {"speed": 20, "run_speed": 60, "dr": 2}),
        (hero("fighter 1", species_ref="dwarf", armor=["full_plate"]), {"speed": 20, "abilities.cha": 8}),
        (
            hero("monk 11", abilities={"wis": 16}),
            {"ac": 15, "speed": 60, "unarmed_damage": "1d10", "flurry": [8, 8, 8, 3]},
        ),
        (hero("monk 5", abilities={"wis": 16}, armor=["padded"]), {"ac": 11, "speed": 30, "flurry": None}),
        (hero("monk 4", species_ref="gnome", melee_weapons=["unarmed_strike"]), {"melee_weapons.0.damage": "1d6-1"}),
        (
            hero("paladin 4", abilities={"cha": 16, "wis": 12}),
            {"will": 5, "features.lay_on_hands": 12, "spells_per_day.paladin": [0, 1], "caster_level.paladin": 2},
        ),
        (hero("paladin 2", abilities={"cha": 6}), {"will": 0, "spells_per_day.paladin": None}),
        (hero("wizard 9", abilities={"int": 19}), {"spells_per_day.wizard": [4, 5, 5, 4, 3, 1], "spell_dc.wizard": 14}),
        (hero("cleric 1", abilities={"cha": 14}, feats=["extra_turning"]), {"features.turn_undead": 9}),
        (hero("fighter 24"), {"attacks": [22, 17, 12, 7], "fortitude": 14, "reflex": 8}),
        (hero("wizard 20", "fighter 3"), {"attacks": [12, 7], "fortitude": 7}),
        (hero("fighter 1", feats=["toughness", "toughness", "iron_will", "iron_will"]), {"hit_points": 16, "will": 2}),
        (
            hero(
                "fighter 8",
                feats=[{"ref": "improved_critical", "choice": "Rapier"}],
                melee_weapons=["rapier", "dagger"],
            ),
            {"melee_weapons.0.threat": 15, "melee_weapons.1.threat": 19},
        ),
        (
            hero("fighter 1", abilities={"dex": 16}, feats=["weapon_finesse"], melee_weapons=["rapier", "longsword"]),
            {"melee_weapons.0.attack": 4, "melee_weapons.1.attack": 1},
        ),
        (
            hero(
                "fighter 1",
                abilities={"str": 14, "dex": 16},
                feats=["weapon_finesse"],
                melee_weapons=["rapier"],
                armor=["shield_heavy_steel"],
            ),
            {"melee_weapons.0.attack": 3},
        ),
        (
            hero(
                "fighter 6",
                abilities={"dex": 17},
                feats=["two_weapon_fighting", "improved_two_weapon_fighting", "two_weapon_defense"],
                melee_weapons=["longsword", {"ref": "longsword", "grip": "off_hand"}],
            ),
            {"two_weapons.main": [2, -3], "two_weapons.off": [2, -3], "ac": 14},
        ),
        (
            hero("fighter 1", abilities={"str": 14}, melee_weapons=["quarterstaff"]),
            {"two_weapons.main": [-1], "two_weapons.off": [-5], "melee_weapons.0.other_end.damage": "1d6+1"},
        ),
        (
            hero(
                "fighter 6",
                abilities={"str": 16, "dex": 14},
                melee_weapons=[
                    "longbow",
                    {"ref": "longbow_composite", "strength_rating": 2},
                    "crossbow_heavy",
                    "sling",
                ],
            ),
            {
                "melee_weapons.0.attacks": [8, 3],
                "melee_weapons.0.damage": "1d8",
                "melee_weapons.1.damage": "1d8+2",
                "melee_weapons.2.attacks": [8],
                "melee_weapons.3.damage": "1d4+3",
            },
        ),
        (
            hero("fighter 1", feats=["point_blank_shot", "far_shot"], melee_weapons=["javelin"], firearms=["marksman"]),
            {"melee_weapons.0.max_range": 300, "firearms.0.range_increment": 120},
        ),
        (
            hero(
                "fighter 1",
                melee_weapons=[{"ref": "club", "masterwork": True}, {"ref": "club", "enhancement": 2}],
                armor=[{"ref": "chain_shirt", "enhancement": 1}],
            ),
            {
                "melee_weapons.0.attack": 2,
                "melee_weapons.0.damage": "1d6",
                "melee_weapons.1.attack": 3,
                "melee_weapons.1.damage": "1d6+2",
                "ac": 15,
                "touch_ac": 10,
                "check_penalty": -1,
            },
        ),
        (
            hero("wizard 1", melee_weapons=["longsword"], armor=["chain_shirt"]),
            {"melee_weapons.0.attack": -6, "skills.ride": -2, "skills.hide": -2, "spell_failure": 20},
        ),
        (hero("wizard 1", species_ref="elf", melee_weapons=["longbow_composite"]), {"melee_weapons.0.attack": 1}),
        (
            hero("fighter 1", melee_weapons=[{"ref": "longsword", "damage": "2d6", "name": "Heirloom"}]),
            {"melee_weapons.0.damage": "2d6", "melee_weapons.0.threat": 19},
        ),
        (
            hero("fighter 1", feats=[{"ref": "skill_focus", "choice": "Lore"}], custom_skills=[{"name": "Lore"}]),
            {"custom_skills.0.check": 3, "skills.spot": 0},
        ),
        (hero("fighter 6", species_ref="human"), {"skill_points": 27, "feat_slots": 8, "next_level_xp": 21000}),
        (hero("fighter 5", abilities={"int": 11}, ability_increases=["int"]), {"skill_points": 8 + 2 * 2 + 2 * 3}),
        (hero("fighter 1", abilities={"int": 3}, species_ref="human"), {"skill_points": 8}),
        (hero("fighter 1", "rogue 1", skills={"hide": 5, "heal": 2}), {"skill_points_left": 16 - 5 - 4}),
        (
            hero("fighter 1", point_buy=25, abilities={"str": 18, "dex": 15, "con": 8, "int": 8, "wis": 8, "cha": 8}),
            {"ability_points_left": 1},
        ),
    ],
    ids=lambda each: "-".join(each["ref"] for each in each["classes"]) if "classes" in each else "",
)
def test_picks_give_their_numbers(character, expected):
    has(stats(character), expected)


@pytest.mark.parametrize(
    ("character", "error"),
    [
        (hero("fighter 1", skills={"hide": 3}), "as a cross-class skill it can have 2"),
        (hero("fighter 1", skills={"climb": 4, "swim": 4, "ride": 1}), "1 skill point too many"),
        (hero("fighter 1", feats=["cleave"]), "Cleave needs Str 13 and Power Attack."),
        (
            hero(
                "fighter 4",
                feats=[{"ref": "weapon_focus", "choice": "club"}, {"ref": "weapon_specialization", "choice": "dagger"}],
            ),
            "needs Weapon Focus",
        ),
        (hero("rogue 1", feats=["run", "toughness"]), "1 feat too many"),
        (hero("fighter 1", feats=["run", "toughness"]), "among the bonus feats of Fighter"),
        (hero("fighter 3", ability_increases=["str"]), "1 ability increase too many"),
        (hero("fighter 1", feats=["scribe_scroll"]), "caster level 1"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_broken_rule_is_an_error(character, error):
    [found] = errors(character)
    assert error in found


@pytest.mark.parametrize(
    "character",
    [
        hero("monk 2", feats=["stunning_fist", "deflect_arrows", "run"]),
        hero("ranger 2", feats=["rapid_shot", "run"]),
        hero("rogue 1", feats=["armor_proficiency_medium"]),
        hero("wizard 5", abilities={"int": 13}, feats=["empower_spell", "run", "toughness"]),
        hero("fighter 1", abilities={"str": 13}, feats=["power_attack"], state={"conditions": [{"id": "fatigued"}]}),
        record(
            "character",
            classes=[{"ref": "fighter"}, {"name": "Ogre"}],
            feats=[{"ref": "cleave"}] * 9,
            skills={"hide": 5},
        ),
    ],
)
def test_what_the_rules_allow_is_legal(character):
    assert errors(character) == []


def test_what_is_unspent_is_only_a_hint():
    character = hero("fighter 4", xp=10_000)
    assert messages(character) == []
    assert [each.path for each in sheet(character).hints] == ["skills", "feats", "ability_increases", "xp"]

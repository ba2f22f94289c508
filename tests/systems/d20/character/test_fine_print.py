"""The exceptions and crossings among the rules for characters."""

import pytest

from sheets.engine.state import Condition
from tests.making import campaign_with, has, messages, record, stats
from tests.systems.d20.character.test_picks import errors, hero

PAIR = ["longsword", {"ref": "dagger", "grip": "off_hand"}]
STRONG = {"str": 18}


def under(character, **conditions):
    held = tuple(Condition(name, amount=amount) for name, amount in conditions.items())
    found = campaign_with(character).derive(character, held).stats_as_json()
    return {key: list(value) if isinstance(value, tuple) else value for key, value in found.items()}


@pytest.mark.parametrize(
    ("character", "expected"),
    [
        (
            hero("monk 3", abilities={"dex": 18}, feats=["weapon_finesse"]),
            {"unarmed.attack": 6, "flurry": [4, 4]},
        ),
        (hero("fighter 2", "rogue 1", "fighter 2"), {"fortitude": 4, "reflex": 3, "will": 1}),
        (hero("wizard 1", "fighter 1", "wizard 1"), {"base_attack": 2, "will": 3}),
        (hero("fighter 1", species_ref="half_orc", abilities={"int": 4}), {"abilities.int": 3}),
        (hero("rogue 1", species_ref="half_orc", abilities={"int": 3}), {"abilities.int": 3, "skill_points": 16}),
        (hero("rogue 23"), {"sneak_attack": "12d6", "features.trap_sense": 7}),
        (hero("barbarian 24"), {"dr": 6, "features.rage": 7}),
        (hero("paladin 25"), {"features.smite_evil": 6, "features.remove_disease": 7}),
        (hero("cleric 3", feats=["improved_turning"]), {"features.turning_level": 4}),
        (hero("druid 2", skills={"handle_animal": 5}), {"features.wild_empathy": 4}),
        (
            hero("bard 2", custom_skills=[{"name": "Knowledge (history)", "ranks": 5}]),
            {"features.bardic_knowledge": 4},
        ),
        (hero("druid 1", custom_skills=[{"name": "Knowledge (nature)", "ranks": 4}]), {"custom_skills.0.check": 6}),
        (hero("bard 1", armor=["chain_shirt", "buckler"]), {"spell_failure": 5}),
        (hero("bard 1", armor=["hide"]), {"spell_failure": 20}),
        (hero("bard 1", "wizard 1", armor=["leather"]), {"spell_failure": 10}),
        (
            hero("ranger 2", abilities=STRONG, feats=["two_weapon_fighting"], melee_weapons=PAIR, armor=["leather"]),
            {"two_weapons.main": [4], "two_weapons.off": [4]},
        ),
        (
            hero("ranger 2", abilities=STRONG, feats=["two_weapon_fighting"], melee_weapons=PAIR, armor=["hide"]),
            {"two_weapons.main": [-1], "two_weapons.off": [-5]},
        ),
        (
            hero("fighter 6", abilities=STRONG, melee_weapons=PAIR, armor=["buckler"]),
            {"melee_weapons.0.attack": 10, "two_weapons.main": [5, 0], "two_weapons.off": [1]},
        ),
        (
            hero("fighter 1", abilities=STRONG, melee_weapons=[{"ref": "rapier", "grip": "two_handed"}]),
            {"melee_weapons.0.damage": "1d6+4"},
        ),
        (
            hero("fighter 1", abilities=STRONG, melee_weapons=["hammer_gnome_hooked"]),
            {
                "melee_weapons.0.damage": "1d8+6",
                "melee_weapons.0.main_end.damage": "1d8+4",
                "melee_weapons.0.other_end.damage": "1d6+2",
                "melee_weapons.0.other_end.critical": "20/×4",
            },
        ),
        (hero("fighter 1", abilities=STRONG, melee_weapons=["net"]), {"melee_weapons.0.damage": "0"}),
        (
            hero("fighter 6", feats=["quick_draw"], melee_weapons=["dagger"]),
            {"melee_weapons.0.thrown.attacks": [6, 1]},
        ),
        (
            hero(
                "fighter 1", feats=[{"ref": "weapon_focus", "choice": "longbow_composite"}], melee_weapons=["longbow"]
            ),
            {"melee_weapons.0.attack": 2},
        ),
        (
            hero(
                "fighter 6",
                feats=[{"ref": "rapid_reload", "choice": "Light crossbow"}],
                melee_weapons=["crossbow_light"],
            ),
            {"melee_weapons.0.attacks": [6, 1]},
        ),
        (hero("fighter 1", armor=[{"name": "Plate", "bonus": 8}]), {"speed": 30}),
        (hero("fighter 1", armor=[{"name": "Plate", "bonus": 8, "bulk": "heavy"}]), {"speed": 20, "run_speed": 60}),
    ],
)
def test_the_sheet(character, expected):
    has(stats(character), expected)


@pytest.mark.parametrize(
    ("character", "conditions", "expected"),
    [
        (hero("monk 5", abilities={"wis": 16}), {"helpless": 1}, {"ac": 5}),
        (hero("monk 5", abilities={"wis": 16}), {"pinned": 1}, {"ac": 6}),
        (hero("monk 5", abilities={"wis": 16}), {"stunned": 1}, {"ac": 12}),
        (hero("fighter 1"), {"unconscious": 1, "paralyzed": 1, "prone": 1}, {"ac_against_melee": 1}),
        (
            hero("fighter 1", feats=["two_weapon_defense"], melee_weapons=PAIR),
            {"fighting_defensively": 1},
            {"ac": 14, "touch_ac": 12},
        ),
        (hero("fighter 1", feats=["two_weapon_defense"], melee_weapons=PAIR), {"total_defense": 1}, {"ac": 16}),
        (
            hero("fighter 4", abilities=STRONG, melee_weapons=["quarterstaff"]),
            {"power_attack_switch": 3},
            {
                "melee_weapons.0.damage": "1d6+12",
                "melee_weapons.0.main_end.damage": "1d6+7",
                "melee_weapons.0.other_end.damage": "1d6+2",
            },
        ),
        (
            hero("wizard 5", abilities={"int": 16}),
            {"negative_level": 3},
            {"spells_per_day.wizard": [4, 4, 2, 0], "caster_level.wizard": 2},
        ),
        (
            hero("sorcerer 1", "wizard 3", abilities={"int": 12, "cha": 11}),
            {"negative_level": 1},
            {"spells_per_day.wizard": [4, 3, 0], "spells_per_day.sorcerer": [5, 3], "caster_level.sorcerer": 1},
        ),
        (
            hero("fighter 6", firearms=["trooper-rifle"]),
            {"rapid_shot_switch": 1},
            {"firearms.0.attacks": [4, 4, -1], "firearms.0.burst": [5, 5, 5]},
        ),
    ],
)
def test_under_conditions(character, conditions, expected):
    has(under(character, **conditions), expected)


def test_a_bonus_slot_waives_the_prerequisites_of_one_feat():
    assert errors(hero("monk 1", feats=["stunning_fist"])) == []
    assert errors(hero("monk 1", feats=["stunning_fist", "improved_grapple"])) == ["Improved Grapple needs Dex 13."]
    assert errors(hero("monk 1", abilities={"dex": 13}, feats=["improved_grapple", "stunning_fist"])) == []


def test_a_bastard_sword_in_one_hand_takes_strength():
    feats = [{"ref": "exotic_weapon_proficiency", "choice": "sword_bastard"}]
    assert errors(hero("fighter 1", feats=feats)) == ["Exotic Weapon Proficiency needs Str 13."]
    assert errors(hero("fighter 1", feats=feats, abilities={"str": 13})) == []


def test_a_ranger_is_told_when_armor_costs_her_style():
    told = messages(hero("ranger 2", "fighter 1", feats=["rapid_shot"], armor=["hide"]))
    assert told == ["Rapid Shot comes from Ranger, and does nothing in medium or heavy armor."]


@pytest.mark.parametrize(
    ("rolls", "hit_points"),
    [("average 6 average", 27), ("6 average", 21), ("6 average average", 27), ("average average 1", 22)],
)
def test_average_hit_dice_among_rolled_ones_keep_their_halves(run, library, rolls, hit_points):
    library.save(record("character", "ann", classes=[{"ref": "fighter"}]))
    for roll in rolls.split():
        assert run(f"level-up ann hit_die={roll}").status == 0
    assert run("show ann --json").stats["hit_points"] == hit_points


def test_each_end_of_a_double_weapon_is_paid_for(run, library):
    library.save(record("character", "ann", classes=[{"ref": "fighter"}], money=1000))
    run("guide ann shop item=quarterstaff quality=masterwork")
    assert run("show ann --json").stats["money"] == 400


def test_the_sheet_has_each_end_of_a_double_weapon(run, library):
    hammer = {"ref": "hammer_gnome_hooked", "grip": "two_handed"}
    library.save(
        record("character", "ann", classes=[{"ref": "fighter"}], abilities={"str": 18}, melee_weapons=[hammer])
    )
    rows = {" ".join(each.split()) for each in run("show ann").out.splitlines()}
    assert any(each.startswith("with two weapons") and "1d8+4 20/×3" in each for each in rows)
    assert any(each.startswith("other end") and "1d6+2 20/×4" in each for each in rows)

"""Where a spell or an item meets size, armor, species or training. Each figure is worked out from the SRD."""

from itertools import pairwise

import pytest

from sheets.engine.state import Condition
from sheets.systems.d20.sizes import SIZES
from tests.making import campaign_with, has, record, stats
from tests.play.table import did, now, set_up
from tests.systems.d20.character.test_picks import hero

BELT = {"gear": [{"ref": "monks_belt"}], "abilities": {"wis": 14}}
BRACERS = {"gear": [{"ref": "bracers_of_archery_greater"}], "melee_weapons": ["longbow"]}
BOOTS = {"ref": "boots_of_striding_and_springing"}
DWARF_BELT = [{"ref": "belt_of_dwarvenkind"}]


@pytest.mark.parametrize(
    ("character", "expected"),
    [
        (
            hero("fighter 6", melee_weapons=["javelin", "shuriken"]),
            {"melee_weapons.0.attacks": [6], "melee_weapons.1.attacks": [2, -3]},
        ),
        (hero("fighter 6", melee_weapons=["javelin"], feats=["quick_draw"]), {"melee_weapons.0.attacks": [6, 1]}),
        (hero("monk 2", **BELT), {"unarmed_damage": "1d8", "ac": 13}),
        (hero("monk 3", **BELT, feats=["stunning_fist"]), {"unarmed_damage": "1d10", "features.stunning_fist": 4}),
        (hero("monk 19", **BELT), {"unarmed_damage": "2d10", "ac": 16}),
        (hero("druid 3", **BELT), {"unarmed_damage": "1d8", "ac": 13}),
        (hero("fighter 1", species_ref="dwarf", gear=DWARF_BELT), {"abilities.con": 12}),
        (hero("fighter 1", species_ref="human", gear=DWARF_BELT), {"abilities.con": 12}),
        (hero("fighter 1", gear=[{"ref": "dark_blue_ioun_stone"}]), {"skills.spot": 2}),
        (hero("fighter 1", gear=[{"ref": "dark_blue_ioun_stone"}], feats=["alertness"]), {"skills.spot": 2}),
        (hero("wizard 3", gear=[{"ref": "orange_ioun_stone"}]), {"caster_level.wizard": 4}),
        (hero("monk 13", gear=[{"ref": "mantle_of_spell_resistance"}]), {"spell_resistance": 23}),
        (hero("monk 6", gear=[BOOTS]), {"speed": 50}),
        (hero("fighter 1", gear=[BOOTS, {"name": "Anvil", "weight": 150}]), {"speed": 5}),
        (
            hero("cleric 1", domains=["fire", "plant"], feats=["extra_turning"]),
            {"features.turn_undead": 7, "features.turn_water_creatures": 7, "features.rebuke_plants": 7},
        ),
        (hero("fighter 2", **BRACERS), {"melee_weapons.0.attack": 4, "melee_weapons.0.damage": "1d8+1"}),
        (hero("wizard 2", **BRACERS), {"melee_weapons.0.attack": 1, "melee_weapons.0.damage": "1d8"}),
        (
            hero("cleric 1", gear=[{"ref": "stone_of_good_luck"}, {"ref": "circlet_of_persuasion"}]),
            {"turning_check": 4},
        ),
    ],
)
def test_the_sheet(character, expected):
    has(stats(character), expected)


def animal(score, *damages, size="medium", **weapon):
    weapons = [{"name": f"Attack {at}", "attack": 5, "damage": each, **weapon} for at, each in enumerate(damages)]
    return record("npc", "beast", creature_type="animal", size=size, abilities={"str": score}, weapons=weapons)


@pytest.mark.parametrize(
    ("creature", "spells", "expected"),
    [
        (
            hero("fighter 1", armor=["leather"], melee_weapons=["longsword"]),
            ["enlarge_person"],
            {"heavy_load": 260, "weight": 38, "ac": 10, "grapple": 6, "skills.hide": -5, "melee_attack": 1},
        ),
        (hero("fighter 1", armor=["leather"]), ["reduce_person"], {"heavy_load": 60, "weight": 7.5, "grapple": -4}),
        (
            hero("fighter 1", species_ref="halfling", melee_weapons=["greatsword"]),
            ["enlarge_person"],
            {"melee_weapons.0.damage": "2d6"},
        ),
        (
            hero("fighter 1", size="large", melee_weapons=["greataxe", {"name": "Maul", "damage": "3d6"}]),
            ["reduce_person"],
            {"melee_weapons.0.damage": "1d12-1", "melee_weapons.1.damage": "2d6-1"},
        ),
        (hero("cleric 9"), ["enlarge_person", "righteous_might"], {"abilities.str": 18, "grapple": 14}),
        (hero("fighter 1", armor=["hide"]), ["expeditious_retreat"], {"speed": 40}),
        (hero("fighter 1", armor=["hide"]), ["haste"], {"speed": 40}),
        (animal(13, "1d6+1", natural=True), ["animal_growth"], {"weapons.0.damage": "1d8+7", "weapons.0.attack": 8}),
        (animal(13, "1d6+1", strength="once"), ["animal_growth"], {"weapons.0.damage": "1d8+5"}),
        (animal(30, "2d6+10", size="huge"), ["animal_growth"], {"weapons.0.attack": 7, "touch_ac": 8}),
        (
            animal(18, "1d6+4", "1d6+2", "1d6+6"),
            ["bulls_strength"],
            {"weapons.0.damage": "1d6+6", "weapons.1.damage": "1d6+3", "weapons.2.damage": "1d6+9"},
        ),
        (animal(18, "1d6+4", ranged=True, thrown=True), ["bulls_strength"], {"weapons.0.damage": "1d6+6"}),
        (animal(18, "1d6", ranged=True), ["bulls_strength"], {"weapons.0.damage": "1d6"}),
        (animal(10), ["animal_growth", "barkskin"], {"ac": 13}),
        (animal(10, "2d6", size="large"), ["reduce_animal"], {"weapons.0.damage": "1d8-1"}),
        (animal(10, "1d10", size="small"), ["animal_growth"], {"weapons.0.damage": "2d6+4"}),
        (animal(10) | {"spell_resistance": 15}, ["spell_resistance"], {"spell_resistance": 21}),
        (animal(10) | {"spell_resistance": 25}, ["spell_resistance"], {"spell_resistance": 25}),
        (hero("monk 20"), ["gaseous_form"], {"dr": 10, "speed": 10}),
        (hero("monk 3"), ["haste"], {"speed": 60}),
        (hero("monk 3"), ["expeditious_retreat"], {"speed": 60}),
        (hero("fighter 1"), ["lullaby", "bane"], {"saves_against.sleep": -2, "saves_against.fear": -1}),
        (hero("wizard 15"), ["iron_body"], {"spell_failure": 50, "skills.climb": -5}),
        (hero("fighter 1"), ["invisibility", "faerie_fire"], {"melee_attack": 1}),
    ],
)
def test_the_sheet_under_spells(library, run, creature, spells, expected):
    set_up(library, others=[creature])
    did(run, f"battle start b {creature['id']}")
    for each in spells:
        did(run, f"battle do b {creature['id']} under spell={each}")
    has(run(f"battle show b {creature['id']} --json").stats, expected)


@pytest.mark.parametrize(("smaller", "larger"), list(pairwise(SIZES)))
def test_one_whose_size_is_changed_has_the_figures_of_one_born_that_size(smaller, larger):
    def figures(size, *traits):
        monk = hero("monk 8", size=size, melee_weapons=["greataxe", "falchion", "longbow", "quarterstaff"])
        return campaign_with(monk).derive(monk, (Condition("spell", traits=traits),)).stats_as_json()

    assert figures(smaller, "one_size_larger") == figures(larger)
    assert figures(larger, "one_size_smaller") == figures(smaller)


def test_a_blow_at_one_who_is_outlined_has_no_miss_chance(library, run):
    set_up(library)
    did(run, "battle start b ann mark")
    for each in ("invisibility", "faerie_fire"):
        did(run, f"battle do b mark under spell={each}")
    assert "Mark takes 7 damage" in did(run, "battle do b ann attack target=mark full=no --dice 15,4")


@pytest.mark.parametrize(("cure", "spell"), [("remove_paralysis", "slow"), ("heal", "feeblemind")])
def test_a_cure_ends_the_spell_that_it_is_for(library, run, cure, spell):
    cleric = record("character", "hero", classes=[{"ref": "cleric", "level": 11}], abilities={"wis": 18})
    set_up(library, others=[cleric | {"spells": [{"ref": cure, "prepared": 1}]}])
    did(run, "battle start b hero ann")
    did(run, f"battle do b ann under spell={spell}")
    did(run, f"battle do b hero spend what={cure} target=ann")
    assert now(run, "ann", "conditions") == ""


@pytest.mark.parametrize(
    ("subtypes", "is_touch", "defense"),
    [(["incorporeal"], True, "touch AC 18"), ([], True, "touch AC 10"), (["incorporeal"], False, "against AC 18")],
)
def test_force_stops_an_incorporeal_touch(library, run, subtypes, is_touch, defense):
    foe = record("npc", "foe", subtypes=subtypes, weapons=[{"name": "Touch", "damage": "1", "touch": is_touch}])
    set_up(library, others=[foe, record("character", "hero", classes=[{"ref": "wizard", "level": 1}])])
    did(run, "battle start b hero foe")
    for each in ("mage_armor", "shield"):
        did(run, f"battle do b hero under spell={each}")
    assert defense in did(run, "battle do b foe attack target=hero --dice 2")


def test_an_npc_made_of_a_character_keeps_each_weapons_share_of_strength(library, run):
    weapons = [{"ref": "greataxe", "enhancement": 1}, {"ref": "longsword", "enhancement": 2}]
    set_up(library, others=[record("character", "hero", abilities={"str": 18}, melee_weapons=weapons)])
    did(run, "make npc from=hero")
    did(run, "battle start b hero-npc")
    did(run, "battle do b hero-npc under spell=bulls_strength")
    has(run("battle show b hero-npc --json").stats, {"weapons.0.damage": "1d12+10", "weapons.1.damage": "1d8+8"})


def wizard(spell):
    return hero("wizard 9", abilities={"int": 18}, spells=[{"ref": spell, "prepared": 1}])


@pytest.mark.parametrize(
    ("user", "foe", "ward", "use", "expected"),
    [
        (wizard("wall_of_fire"), {"creature_type": "undead"}, "", "wall_of_fire --dice 3,4", "takes 32"),
        (wizard("chill_touch"), {}, "death_ward", "chill_touch --dice 15", "It does nothing to"),
        (wizard("slow"), {}, "freedom_of_movement", "slow", "It does nothing to"),
        (wizard("sleep"), {}, "lullaby", "sleep --dice 16", "Foe is helpless"),
        (hero("monk 15"), {"creature_type": "plant"}, "", "'quivering palm' --dice 15,1,1", "It does nothing to"),
        (hero("bard 1"), {"spell_resistance": 15}, "", "fascinate --dice 10,2", "spell resistance"),
    ],
)
def test_what_a_target_is_changes_what_an_ability_does(library, run, user, foe, ward, use, expected):
    set_up(library, others=[user, record("npc", "foe", hit_points=50, **foe)])
    did(run, f"battle start b {user['id']} foe")
    if ward:
        did(run, f"battle do b foe under spell={ward}")
    assert expected in did(run, f"battle do b {user['id']} spend target=foe what={use}")

"""What spells leave behind, and what an edit cannot undo. Each figure is worked out from the SRD."""

import pytest

from sheets.systems.battle.belongings import belongings_of
from sheets.systems.battle.units import units_of
from sheets.systems.d20.npc.from_character import npc_from
from tests.making import has, record
from tests.play.table import did, now, set_up


def figures(run, unit):
    return run(f"battle show b {unit} --json").stats


def wizard(level, spell):
    classes, spells = [{"ref": "wizard", "level": level}], [{"ref": spell, "prepared": 1}]
    return record("character", "hero", classes=classes, abilities={"int": 18}, spells=spells, individual=True)


@pytest.mark.parametrize(
    ("steps", "left"),
    [
        (["under spell=aid --dice 5", "hit damage=3", "condition remove=Aid"], 0),
        (["under spell=aid --dice 5", "under spell=aid --dice 1", "condition remove=Aid"], 0),
        (["under spell=aid --dice 5", "under spell=virtue", "condition remove=Virtue"], 8),
        (["under spell=virtue", "under spell=aid --dice 5", "condition remove=Virtue"], 8),
        (["under spell=aid --dice 5", "heal amount=9 temporary=yes", "condition remove=Aid"], 9),
        (["under spell=false_life --dice 5", "wait hours=2"], 8),
        (["under spell=false_life --dice 5", "wait hours=3"], 0),
        (["under spell=false_life --dice 5", "wait hours=3", "undo"], 8),
        (["under spell=heroes_feast --dice 5", "rest"], 10),
    ],
)
def test_temporary_hit_points_end_with_the_spell_that_gave_them(library, run, steps, left):
    set_up(library, mark={"individual": True})
    for each in steps:
        did(run, f"do mark {each}")
    did(run, "battle start b mark")
    assert (now(run, "mark"), now(run, "mark", "temporary")) == (59, left)


def test_temporary_hit_points_end_with_the_last_round(library, run):
    set_up(library)
    did(run, "battle start b ann mark")
    did(run, "battle do b mark under spell=divine_power rounds=1")
    assert now(run, "mark", "temporary") == 7
    did(run, "battle end-round b")
    assert now(run, "mark", "temporary") == 0


def test_what_a_vampiric_touch_gives_lasts_an_hour(library, run):
    set_up(library, others=[wizard(6, "vampiric_touch")])
    did(run, "battle start b hero mark")
    did(run, "battle do b hero spend what=Vampiric target=mark --dice 10,3,3,3")
    assert now(run, "hero", "temporary") == 9
    did(run, "do hero wait hours=1")
    assert now(run, "hero", "temporary") == 0


@pytest.mark.parametrize(("traits", "left"), [([], 59), (["weapon_finesse"], 57)])
def test_weapon_finesse_covers_an_npcs_touch(library, run, traits, left):
    fields = {"abilities": {"str": 10, "dex": 18}, "special_abilities": [{"spell": "shocking_grasp"}]}
    set_up(library, others=[record("npc", "imp", level=1, base_attack=0, traits=traits, **fields)])
    did(run, "battle start b imp mark")
    did(run, f"battle do b imp spend target=mark --dice {'6,2' if traits else '6'}")
    assert now(run, "mark") == left


def test_weapon_finesse_covers_a_touch_spell(library, run):
    fields = {"classes": [{"ref": "wizard", "level": 2}], "abilities": {"str": 8, "dex": 18, "int": 14}}
    spells = [{"ref": "shocking_grasp", "prepared": 1}]
    set_up(library, others=[record("character", "hero", feats=[{"ref": "weapon_finesse"}], spells=spells, **fields)])
    did(run, "battle start b hero mark")
    did(run, "battle do b hero spend what=Shocking target=mark --dice 5,2,2")
    assert now(run, "mark") == 55


@pytest.mark.parametrize(
    ("fields", "spells", "expected"),
    [
        ({}, ["slow", "chaos_hammer rounds=2"], {"ac": 17, "speed": 15, "reflex": -1}),
        ({}, ["chaos_hammer rounds=2", "haste"], {"ac": 18, "speed": 30}),
        ({}, ["freedom_of_movement", "chaos_hammer rounds=2"], {"ac": 18, "speed": 30}),
        ({}, ["blink", "invisibility"], {"melee_attack": 2}),
        ({}, ["disguise_self", "veil"], {"skills.disguise": 10}),
        ({"natural_armor": 3}, ["transformation"], {"ac": 21, "flat_footed_ac": 17, "touch_ac": 14}),
        ({"natural_armor": 6}, ["transformation"], {"ac": 20}),
        ({"natural_armor": 6}, ["barkskin"], {"ac": 20}),
        ({"natural_armor": 3, "armor": 3}, ["barkskin", "gaseous_form"], {"ac": 12, "flat_footed_ac": 10}),
        ({"armor": 6}, ["mage_armor", "gaseous_form"], {"ac": 16, "touch_ac": 12}),
    ],
)
def test_an_npc_under_spells(library, run, fields, spells, expected):
    typed = {"ac": 18, "touch_ac": 12, "flat_footed_ac": 16, "abilities": {"str": 10, "dex": 14, "cha": 10}}
    library.save(record("npc", "foe", **typed, **fields))
    did(run, "battle start b foe")
    for each in spells:
        did(run, f"battle do b foe under spell={each}")
    has(figures(run, "foe"), expected)


def test_a_character_who_is_gas_keeps_only_armor_of_force(library, run):
    library.save(record("character", "hero", armor=[{"ref": "full_plate"}, {"type": "shield", "bonus": 2}]))
    did(run, "battle start b hero")
    for each in ("mage_armor", "barkskin", "gaseous_form"):
        did(run, f"battle do b hero under spell={each}")
    assert figures(run, "hero")["ac"] == 14


@pytest.mark.parametrize("cause", ["under spell=slow", "hit damage=37", "hit damage=37 nonlethal=yes"])
def test_one_who_is_slowed_disabled_or_staggered_strikes_once(library, run, cause):
    set_up(library)
    did(run, "battle start b ann mark")
    did(run, f"battle do b ann {cause}")
    assert "Blow" not in did(run, "battle do b ann attack target=mark full=yes --dice 15,4")
    assert now(run, "mark") == 52


def test_one_who_blinks_takes_half_from_an_area(library, run):
    set_up(library, others=[wizard(5, "fireball")])
    did(run, "battle start b hero mark")
    did(run, "battle do b mark under spell=blink")
    did(run, "battle do b hero spend what=Fireball target=mark --dice 2,2,2,2,2,2")
    assert now(run, "mark") == 54


@pytest.mark.parametrize(("dice", "left"), [("3,20", 30), ("3,21,4", 23)])
def test_one_who_blinks_strikes_the_unready_and_may_miss(library, run, dice, left):
    set_up(library, others=[record("npc", "foe", hit_points=30, ac=18, flat_footed_ac=14, individual=True)])
    did(run, "battle start b ann foe")
    did(run, "battle do b ann under spell=blink")
    assert "Ann is blinking" in did(run, f"battle do b ann attack target=foe full=no --dice {dice}")
    assert now(run, "foe") == left


def test_a_magic_missile_does_nothing_to_a_vehicle(library, run):
    set_up(library, others=[wizard(1, "magic_missile"), record("automotive", "car")])
    did(run, "battle start b hero car")
    assert "It does nothing to" in did(run, "battle do b hero spend what=Magic target=car")


@pytest.mark.parametrize(("fields", "left"), [({}, 17), ({"caster_level": 3}, 19)])
def test_an_npc_drinks_the_potion_that_it_is_given(library, run, fields, left):
    potions = [{"ref": "potion", "spell": "cure_light_wounds", "quantity": 2, **fields}]
    giver, foe = record("character", "hero", gear=potions), record("npc", "foe", hit_points=30)
    set_up(library, others=[giver | {"individual": True}, foe | {"individual": True}])
    did(run, "battle start b hero foe")
    did(run, "battle do b hero give item=Potion to=foe")
    did(run, "battle do b foe hit damage=20")
    did(run, "battle do b foe spend what=Potion --dice 6")
    assert now(run, "foe") == left
    assert run("battle do b foe spend what=Potion --dice 6").status


def test_a_potion_that_a_copy_has_drunk_is_not_among_its_things(library, run):
    library.save(record("npc", "foe", gear=[{"name": "potion of cure light wounds", "quantity": 3}]))
    did(run, "battle start b foe")
    did(run, "battle do b foe spend --dice 6")
    [potions] = belongings_of(units_of(library.get("b"), library.campaign())["foe"])
    assert potions.count == 2


@pytest.mark.parametrize(
    ("kind", "ruin", "edit", "key"),
    [
        ("tank", "hit damage=100000", "hp=5000", "hp"),
        ("fighter", "hit damage=100000", "hit_boxes=40", "hit_boxes"),
    ],
)
def test_a_sturdier_design_leaves_a_wreck_a_wreck(library, run, kind, ruin, edit, key):
    library.save(record(kind, "it", individual=True))
    did(run, f"do it {ruin}")
    did(run, f"set it {edit}")
    assert run("show it --json").stats[f"current.{key}"] == 0


def test_a_ship_that_has_sunk_stays_down_and_her_people_swim(library, run):
    set_up(library, others=[record("ship", "boat", max_water=100, individual=True)])
    did(run, "battle start b ann boat")
    did(run, "battle do b ann board vehicle=boat")
    did(run, "battle do b boat hit damage=500")
    did(run, "battle end-round b")
    assert "Ann is in the water" in did(run, "battle end-round b")
    did(run, "set boat max_water=900")
    assert now(run, "boat", "sunk") is True
    did(run, "do boat repair")
    assert now(run, "boat", "water") == 0


def test_an_npc_keeps_the_natural_armor_of_its_character_and_of_its_stat_block(library, run, tmp_path):
    hero = record("character", "hero", bonuses=[{"to": "ac", "amount": 3, "type": "natural"}])
    assert npc_from(hero, library.campaign(), "Foe")["natural_armor"] == 3
    block = tmp_path / "block.txt"
    block.write_text(
        "Lurker\nMedium Animal\nHit Dice: 2d8 (9 hp)\nInitiative: +0\nSpeed: 30 ft.\n"
        "Armor Class: 16 (+1 Dex, +5 natural), touch 11, flat-footed 15\nBase Attack/Grapple: +1/+1\n"
        "Attack: Bite +1 melee (1d6)\nSaves: Fort +3, Ref +4, Will +0\n"
        "Abilities: Str 10, Dex 12, Con 10, Int 2, Wis 10, Cha 4\n"
    )
    did(run, f"import {block.as_posix()}")
    assert library.get("lurker")["natural_armor"] == 5

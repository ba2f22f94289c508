"""The one shape of an ability, through class features and a monster's own."""

import pytest

from sheets.play.battles import PlayTable
from sheets.play.log.entries import told_to
from sheets.play.log.knowledge import Viewer
from sheets.systems.battle.panels import panels_of
from sheets.systems.d20.powers.amounts import dice_of
from tests.making import record, sheet
from tests.play.table import did, now, set_up


def of_class(ref, level, **more):
    return record("character", "hero", classes=[{"ref": ref, "level": level}], individual=True, **more)


@pytest.fixture
def fight_with(library, run):
    """A battle of these and of Mark, who has 59 HP, AC 15, touch AC 10 and Reflex +3."""

    def fight_with(*records):
        set_up(library, others=records)
        did(run, f"battle start b mark {' '.join(each['id'] for each in records)}")

    return fight_with


def beast(ability, **entry):
    return record("npc", "beast", level=6, special_abilities=[{"name": "It", "ability": ability, **entry}])


@pytest.mark.parametrize(
    ("amount", "level", "dice"),
    [
        ({"more": "1d6", "most": 10}, 5, "5d6"),
        ({"more": "1d6", "most": 10}, 14, "10d6"),
        ({"more": "1d8", "every": 2}, 1, "1d8"),
        ({"base": "1d8", "more": "1", "most": 5}, 3, "1d8+3"),
        ({"base": "1", "more": "1", "every": 2, "after": 1, "most": 4}, 5, "3"),
        ({"base": "2d6", "more": "1d6+1", "modifier": "cha"}, 2, "4d6+5"),
    ],
)
def test_amounts_go_by_level(amount, level, dice):
    assert (
        str(dice_of({"every": 1, "after": 0} | amount, level, sheet(record("character", abilities={"cha": 16}))))
        == dice
    )


@pytest.mark.parametrize("way", ["spend what=Rage", "switch on=rage"])
def test_a_rage_takes_one_use_and_needs_one(library, run, way):
    library.save(of_class("barbarian", 1, abilities={"con": 14}))
    assert "for 7 rounds" in did(run, f"do hero {way}")
    assert "on already" in run(f"do hero {way}").err
    did(run, "do hero switch off=rage")
    assert "none left" in run(f"do hero {way}").err
    assert run("show hero --json").stats["current.uses.rage"] == 0


def test_the_rage_button_promises_the_rounds_that_a_rage_lasts(library, run, fight_with):
    fight_with(of_class("barbarian", 1, abilities={"con": 14}))
    controls = (each for _, panel in panels_of(PlayTable(library, "b", "").fight().units["hero"]) for each in panel)
    assert next(each.note for each in controls if each.label == "Rage").startswith("Rage for 7 rounds.")
    assert "for 7 rounds" in did(run, "battle do b hero spend what=Rage")


def test_rage_has_one_button_whether_it_is_on_or_off(library, run, fight_with):
    fight_with(of_class("barbarian", 4))
    for action in ("spend", "switch"):
        controls = (each for _, panel in panels_of(PlayTable(library, "b", "").fight().units["hero"]) for each in panel)
        assert [each.action for each in controls if each.label == "Rage"] == [action]
        run("battle do b hero spend what=Rage")


@pytest.mark.parametrize(("ref", "what"), [("paladin", "'Lay on hands'"), ("medic", "'Field dressing'")])
def test_points_of_healing_heal_their_target(run, fight_with, ref, what):
    fight_with(of_class(ref, 4, abilities={"cha": 16}))
    did(run, "battle hit b mark 20")
    did(run, f"battle do b hero spend what={what} amount=7 target=mark")
    assert now(run, "mark") == 46
    assert "left" in run(f"battle do b hero spend what={what} amount=7 target=mark").err


def test_a_stunning_fist_deals_its_damage_and_then_calls_for_a_save(run, fight_with):
    classes = [{"ref": "monk", "level": 2}, {"ref": "fighter", "level": 4}]
    feats = [{"ref": "stunning_fist"}]
    fight_with(record("character", "hero", classes=classes, feats=feats, abilities={"wis": 16}))
    assert now(run, "hero", "uses.stunning_fist") == 3
    assert "against DC 16, and fails" in did(run, "battle do b hero spend what=Stunning target=mark --dice 15,4,8")
    assert (now(run, "mark"), now(run, "mark", "conditions")) == (55, "stunned")


def test_a_song_spends_bardic_music_at_the_strength_of_its_singer(run, fight_with):
    fight_with(of_class("bard", 8))
    did(run, "battle do b hero spend what='Inspire courage' targets=mark")
    assert now(run, "hero", "uses.bardic_music") == 7
    assert run("battle show b mark --json").stats["melee_attack"] == 12


def test_turning_destroys_the_weak_and_turns_as_many_as_it_can(run, fight_with):
    undead = [
        record("npc", name, creature_type="undead", level=level)
        for name, level in (("a", 2), ("c", 9), ("d", 5), ("e", 5))
    ]
    fight_with(of_class("cleric", 4), *undead)
    did(run, "battle do b hero spend what='Turn undead' targets=mark,a,c,d,e --dice 13,2,2")
    assert [now(run, each, "dead") for each in "acde"] == [True, False, False, False]
    assert [now(run, each, "conditions") for each in ("mark", "c", "d", "e")] == ["", "", "turned", ""]


def test_a_weekly_use_comes_back_with_the_seventh_night(library, run):
    library.save(of_class("paladin", 6))
    did(run, "do hero spend what='Remove disease'")
    left = [
        did(run, "do hero rest") and run("show hero --json").stats["current.weekly_uses.remove_disease"]
        for _ in range(7)
    ]
    assert left == [0] * 6 + [1]


def test_a_breath_is_rolled_once_for_all_and_then_recharges(library, run, fight_with):
    breath = {"reaches": "several", "damage": "2d6", "save": "reflex", "save_does": "half"}
    fight_with(beast(breath, recharge="1d4"), of_class("rogue", 2))
    did(run, "battle do b beast spend targets=mark,hero --dice 5,6,10,10,2")
    assert (now(run, "mark"), now(run, "hero")) == (54, run("show hero --json").stats["hit_points"])
    table = PlayTable(library, "b", "")
    told = told_to(Viewer(["hero"]), table.actions(1)[0], table.fight().name_of)
    assert "Hero rolls a Reflex save: 13 (10 + 3), and passes." in " ".join(told.steps)
    assert "2 rounds" in run("battle do b beast spend targets=mark").err


@pytest.mark.parametrize(
    ("ability", "dice", "left", "conditions"),
    [
        ({"attack": "ranged_touch", "damage": "1d6"}, "9", 59, ""),
        ({"attack": "ranged_touch", "damage": "1d6"}, "20,10,3,4", 52, ""),
        ({"attack": "ranged_touch", "damage": "1d6", "shots": "2"}, "10,3,2", 56, ""),
        ({"damage": "9", "save": "will", "save_does": "partial", "condition": "shaken"}, "19", 50, ""),
        ({"damage": "9", "save": "will", "condition": "shaken", "duration": "1d4"}, "2,3", 50, "shaken"),
        ({"kills": True, "save": "fortitude", "damage_on_save": "1d6"}, "19,4", 55, ""),
        ({"condition": "dazed", "most_hit_dice": 4, "attack": "touch"}, "10", 59, ""),
    ],
)
def test_the_dice_come_in_order(run, fight_with, ability, dice, left, conditions):
    fight_with(beast(ability))
    did(run, f"battle do b beast spend target=mark --dice {dice}")
    assert (now(run, "mark"), now(run, "mark", "conditions")) == (left, conditions)


def test_spell_resistance_is_rolled_once_for_all_the_missiles(run, fight_with):
    caster = record("npc", "beast", level=5, special_abilities=[{"spell": "magic_missile"}])
    fight_with(caster, record("npc", "fey", hit_points=30, spell_resistance=15))
    did(run, "battle do b beast spend target=fey --dice 9")
    did(run, "battle do b beast spend target=fey --dice 10,1,2,3")
    assert now(run, "fey") == 21


def test_harm_with_no_target_does_not_fall_on_its_user(run, fight_with):
    fight_with(beast({"damage": "2d6", "save": "reflex", "dc": 17}))
    assert "DC 17" in did(run, "battle do b beast spend")
    assert now(run, "beast") == 5


@pytest.mark.parametrize("way", ["condition add='Shield of Faith' amount=12", "under spell=shield_of_faith level=12"])
def test_anyone_can_be_put_under_a_spell_and_twice_does_not_add_up(run, fight_with, way):
    fight_with()
    for _ in range(2):
        assert "120 rounds" in did(run, f"battle do b mark {way}")
    assert run("battle show b mark --json").stats["ac"] == 19
    did(run, "battle do b mark condition remove='Shield of Faith'")
    assert run("battle show b mark --json").stats["ac"] == 15


@pytest.mark.parametrize(
    ("spell", "dice", "key", "value"),
    [("cause_fear", "19", "conditions", "shaken"), ("power_word_kill", "", "dead", True)],
)
def test_spells_that_go_by_a_save_or_by_hit_points(run, fight_with, spell, dice, key, value):
    fight_with(record("npc", "beast", level=5, special_abilities=[{"spell": spell}]), record("npc", "rat"))
    did(run, f"battle do b beast spend target=rat {dice and '--dice'} {dice}")
    assert now(run, "rat", key) == value


def test_an_ability_whose_check_is_a_skill_that_the_npc_lacks_is_refused(run, library):
    hex = {"name": "Hex", "ability": {"check": "spellcraft", "damage": "1d6"}}
    library.save(record("npc", "crone", special_abilities=[hex]))
    assert "Hex takes a Spellcraft check" in run("do crone spend what=hex").err

"""Abilities, hazards and ways back that most fights never meet."""

import pytest

from sheets.play.battles import PlayTable
from sheets.systems.battle.panels import panels_of
from tests.making import record
from tests.play.table import did, now, set_up


def with_an_item(library, run, ability, **foe):
    """Ann carries a charm with this ability, and faces two thugs with 20 hit points."""
    others = [record("item", "charm", ability=ability), record("npc", "thug", hit_points=20, **foe)]
    set_up(library, shooter={"gear": [{"ref": "charm"}]}, others=others)
    did(run, "battle start b ann thug=2")


def test_an_ability_that_attacks_several_rolls_for_each(library, run):
    with_an_item(library, run, {"reaches": "several", "attack": "ranged_touch", "damage": "1d6"})
    did(run, "battle do b ann spend what=charm targets=thug-1,thug-2 --dice 15,3,15,4")
    assert (now(run, "thug-1"), now(run, "thug-2")) == (17, 16)


def test_fast_healing_from_an_item_stops_with_it_though_hours_pass(library, run):
    with_an_item(library, run, {"is_harmless": True, "effects": [{"to": "fast_healing", "amount": 2}], "duration": "3"})
    whole = now(run, "ann")
    for line in ("hit b ann 20", "do b ann spend what=charm", "wait b hours=1"):
        did(run, f"battle {line}")
    assert now(run, "ann") == whole - 20 + 6


def test_an_ability_removes_the_conditions_that_it_lists_and_no_other(library, run):
    with_an_item(library, run, {"is_harmless": True, "removes": ["shaken", "blinded"]})
    for line in ("condition add=shaken", "condition add=dazzled", "spend what=charm"):
        did(run, f"battle do b ann {line}")
    assert now(run, "ann", "conditions") == "dazzled"


def test_force_needs_no_roll_against_the_incorporeal_and_a_plain_blast_passes_through(library, run):
    with_an_item(library, run, {"damage": "1d6", "damage_type": "force"}, traits=["incorporeal"])
    did(run, "battle do b ann spend what=charm target=thug-1 --dice 5")
    assert "passes through" in did(run, "battle blast b damage=10 targets=thug-2")
    assert (now(run, "thug-1"), now(run, "thug-2")) == (15, 20)


def test_a_bards_perform_check_is_the_dc_to_resist_fascination(library, run):
    bard = {"classes": [{"ref": "bard", "level": 8}], "abilities": {"cha": 16}, "skills": {"perform": 11}}
    set_up(library, shooter=bard)
    did(run, "battle start b ann mark")
    assert "against DC 24, and fails" in did(run, "battle do b ann spend what=fascinate targets=mark --dice 10,19")


def test_a_cleric_never_gives_up_the_domain_spell_for_a_cure(library, run):
    """Sanctuary would fit a plain slot too, but the others are full."""
    spells = [{"ref": "bless", "prepared": 2}, {"ref": "sanctuary", "prepared": 1}]
    cleric = {"classes": [{"ref": "cleric", "level": 1}], "abilities": {"wis": 12}, "domains": ["protection", "good"]}
    set_up(library, shooter=cleric | {"spells": spells})
    cure = "do ann spend what=cure_light_wounds --dice 4"
    assert all("Bless is given up" in did(run, cure) for _ in range(2))
    assert "no spell is left to give up" in run(cure).err


def test_the_button_of_a_breath_says_while_it_is_recharging(library, run):
    breath = {"name": "Breath", "recharge": "1d4", "uses": 3, "ability": {"damage": "2d6", "damage_type": "fire"}}
    library.save(record("npc", "drake", special_abilities=[breath]))
    did(run, "battle start b drake")

    def button():
        panels = panels_of(PlayTable(library, "b", "").fight().units["drake"])
        return next(each for _, controls in panels for each in controls if each.label == "Breath")

    did(run, "battle do b drake spend what=breath --dice 3,4,1")
    assert (button().figure, button().pool) == ("recharging", None)
    did(run, "battle end-round b")
    assert button().pool == (2, 3)


def test_gravity_divides_a_strength_check_before_it_meets_the_dc(library, run):
    set_up(library)
    did(run, "battle start b ann")
    did(run, "battle conditions b gravity=2")
    assert "that is 7. That is short of DC 8" in did(run, "battle do b ann roll stat=modifiers.str dc=8 --dice 12")
    assert "that is 8. That meets DC 8" in did(run, "battle do b ann roll stat=modifiers.str dc=8 --dice 13")


@pytest.mark.parametrize(
    ("first", "later", "left"),
    [
        ("condition add=shaken rounds=3", "condition remove=shaken", ""),
        ("condition add=constitution_damage amount=2", "condition add=constitution_damage amount=3", "3"),
    ],
)
def test_a_condition_is_undone_though_it_has_been_changed_elsewhere(run, campaign, first, later, left):
    for line in ("battle start b vex", f"battle do b vex {first}", f"do vex {later}", "battle undo b"):
        did(run, line)
    assert "".join(str(each["amount"]) for each in campaign.get("vex").get("state", {}).get("conditions", ())) == left


def test_a_condition_that_was_given_again_elsewhere_is_not_undone(run, campaign):
    did(run, "battle start b vex")
    did(run, "battle do b vex condition add=shaken rounds=3")
    did(run, "do vex condition add=shaken rounds=9")
    assert "later change to Vex (shaken)" in run("battle undo b").err


def test_a_drain_that_kills_by_itself_still_kills_once_an_earlier_death_is_undone(run, campaign):
    for line in ("battle start b vex", "battle hit b vex 100", "do vex condition add=constitution_damage amount=30"):
        did(run, line)
    did(run, "battle undo b")
    assert now(run, "vex", "dead")


def test_a_heresies_character_wakes_with_guts_and_dies_of_three_failed_saves(run, campaign):
    did(run, "battle start b orlo")
    did(run, "battle do b orlo hit damage=100 shock=yes")
    assert (now(run, "orlo", "unconscious"), now(run, "orlo", "blood")) == (True, 6)
    did(run, "battle do b orlo heal amount=2")
    assert (now(run, "orlo", "unconscious"), now(run, "orlo", "guts")) == (False, 2)
    did(run, "battle do b orlo bleed")
    assert "does nothing" in did(run, "battle do b orlo first-aid check=5")
    assert ["Orlo is dead" in did(run, "battle hit b orlo 1") for _ in range(3)] == [False, False, True]
    assert (now(run, "orlo", "dead"), now(run, "orlo", "bleeding")) == (True, False)
    assert "is dead" in run("battle do b orlo heal amount=2").err


def test_an_ability_cannot_paralyze_the_undead_and_timed_damage_joins_what_lasts(library, run):
    paralysis, weakness = {"condition": "paralyzed"}, {"condition": "strength_damage", "setting": "2", "duration": "3"}
    charms = [record("item", "hold", ability=paralysis), record("item", "wilt", ability=weakness)]
    bones = record("npc", "bones", creature_type="undead", hit_points=20)
    set_up(library, shooter={"gear": [{"ref": "hold"}, {"ref": "wilt"}]}, others=[*charms, bones])
    did(run, "battle start b ann mark bones")
    assert "does nothing to Bones" in did(run, "battle do b ann spend what=hold target=bones")
    did(run, "battle do b mark condition add=strength_damage amount=3")
    assert "It joins what Mark has" in did(run, "battle do b ann spend what=wilt target=mark")
    for _ in range(4):
        did(run, "battle end-round b")
    assert "strength damage 5" in did(run, "battle show b").lower()


def test_one_who_is_corrected_to_alive_is_dying_at_the_last_hit_point(run, campaign):
    for line in ("start b vex", "hit b vex 100", "set b vex dead=no"):
        did(run, f"battle {line}")
    assert (now(run, "vex"), now(run, "vex", "dead")) == (-9, False)


def test_a_partys_rest_tells_what_came_back_and_what_is_left(run, campaign):
    did(run, "do vex condition add=strength_damage amount=5")
    did(run, "do vex spend what=lucky")
    told = did(run, "do night-shift rest days=2")
    assert "lucky break from 0 to 1" in told and "still has strength damage 3" in told

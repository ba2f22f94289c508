from unittest.mock import Mock

import pytest

from sheets.core.clean_values import new_record
from sheets.systems.battle.units import alone
from sheets.systems.d20.compendium.entries import offered
from sheets.systems.d20.npc.from_character import npc_from
from sheets.systems.d20.npc.mooks import mook
from tests.formats.pdf.reading import pages_of
from tests.making import campaign_with, has, sample
from tests.play.table import did, now, set_up


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ("shaken", {"weapons.0.attacks": [4, 4], "will": 0, "skills.climb": 10, "skills.spot": -1, "grapple": 9}),
        ("fatigued", {"weapons.0.attack": 5, "weapons.0.damage": "1d6+3", "ac": 16, "flat_footed_ac": 15, "reflex": 2}),
        ("stunned", {"ac": 13, "touch_ac": 7}),
        ("helpless", {"ac": 10, "ac_against_melee": 6}),
        ("constitution_damage amount=4", {"hit_points": 28, "fortitude": 5}),
        ("intelligence_damage", {"abilities.int": None, "current.condition": None}),
    ],
)
def test_conditions_work_on_from_the_typed_figures(run, campaign, condition, expected):
    did(run, f"do hull-crawler condition add={condition}")
    has(run("show hull-crawler --json").stats, expected)


def test_a_full_attack_uses_all_that_go_together_and_its_dr_counts(run, campaign):
    set_up(campaign)
    run("battle start b hull-crawler mark ann")
    assert "acid 2" in did(run, "battle do b hull-crawler attack target=mark full=yes --dice 9,1,8,14,1,2")
    did(run, "battle do b hull-crawler attack target=mark weapon=weapons.1 --dice 9,1,4")
    did(run, "battle do b ann attack target=hull-crawler --dice 8,1")
    assert (now(run, "mark"), now(run, "hull-crawler")) == (59 - 5 - (3 + 2) - (3 + 4), 36)


@pytest.mark.parametrize("id", ["vex", "ilo", "brannoch"])
def test_a_character_becomes_an_npc_with_the_same_figures(run, campaign, id):
    hers, its = (run(f"show {each} --json").stats for each in (id, did(run, f"make npc from={id}").strip()))
    shared = {key for key in hers.keys() & its.keys() if not key.endswith("damage_bonus")}
    assert {"ac", "firearms.0.attacks", "skills.hide", "strafe_dr"} <= shared
    assert {key: its[key] for key in shared} == {key: hers[key] for key in shared}


@pytest.mark.parametrize(
    ("species", "class_id", "immunities"),
    [
        ("elf", "fighter", {"sleep"}),
        ("human", "paladin", {"fear", "disease"}),
        ("human", "monk", {"poison", "disease"}),
    ],
)
def test_an_npc_keeps_the_characters_immunities(species, class_id, immunities):
    character = new_record("character", id="a", name="A", species_ref=species, classes=[{"ref": class_id, "level": 11}])
    assert set(npc_from(character, campaign_with(), "Copy")["immune_to"]) == immunities


@pytest.mark.parametrize("entry", list(offered("class", campaign_with())), ids=lambda each: each["id"])
def test_a_mook_of_any_class_is_legal_and_has_spent_its_feats(entry):
    level, gun = (7, sample("carbine")) if len(entry["id"]) % 2 else (2, None)
    built = campaign_with().derive(mook(entry, level, gun, campaign_with()))
    assert (built.problems, built.number("feats_left").amount) == ([], 0)


def test_a_mook_is_made_in_one_step(run, campaign):
    did(run, "make mook class=warrior level=2 gun=carbine name=Goon")
    has(run("show goon --json").stats, {"hit_points": 17, "firearms.0.attack": 4, "ac": 14})
    assert "not on offer" in run("make mook gun=nothing").err


def test_an_encounter_follows_its_designs_and_starts_with_its_sides(run, campaign):
    run("set dock-thug hit_points=20")
    run("do vex hit damage=2")
    assert "Gang" in did(run, "battle start b dockside-ambush")
    assert (now(run, "dock-thug-6"), now(run, "vex")) == (20, 23)
    run("delete dock-thug --force")
    assert "missing" in run("battle start c dockside-ambush").err


@pytest.mark.parametrize("what", ["gang", "--battle b"])
def test_twelve_thugs_print_on_two_pages_at_most(run, campaign, what):
    run("new encounter --name Gang")
    run("set gang units.+.design=dock-thug units.0.count=12 secret_notes=Ambush!")
    run("battle start b gang")
    run(f"print {what} -o it.pdf")
    pages = pages_of("it.pdf")
    text = " ".join(page.text for page in pages)
    assert (len(pages) <= 2, text.count("Crowbar"), "Dock thug 12" in text, "Ambush!" in text) == (True, 1, True, False)
    assert sum(len(page.tick_boxes()) for page in pages) >= 12 * 14


def test_a_swarm_that_lacks_a_save_plays_and_prints(run, campaign):
    set_up(campaign)
    did(run, "set hull-crawler weapons.0.automatic=yes lacks_saves=reflex,fortitude")
    expected = {"weapons.0.attack": None, "weapons.0.damage": "1d6+4", "reflex": None, "will": 2}
    has(run("show hull-crawler --json").stats, expected)
    assert "cannot be rolled" in run("do hull-crawler roll stat=reflex").err
    assert run("do hull-crawler roll stat=weapons.0.damage --dice 3 --json").json["total"] == 7
    did(run, "battle start b hull-crawler ann")
    for command in (
        "battle do b ann grapple target=hull-crawler",
        "battle do b hull-crawler attack target=ann full=yes",
        "battle show b",
        "simulate hull-crawler ann --runs 5",
        "print hull-crawler -o swarm.pdf",
    ):
        did(run, command)
    unit, referee = alone(campaign.require("hull-crawler"), campaign.campaign())["hull-crawler"], Mock()
    assert not unit.save(referee, "fortitude", 1) and not referee.roll.called
    assert ("1d6+4", "no attack roll") in [(each.figure, each.about) for each in unit.controls()]


def test_a_mooks_features_are_labelled_and_leave_out_its_feat_slots(run, campaign):
    for each in ("fighter", "rogue"):
        did(run, f"make mook class={each} level=2 gun=carbine name={each}")
    assert campaign.get("fighter")["special"] == ""
    assert campaign.get("rogue")["special"] == "Its class gives it Sneak attack, Trapfinding, Evasion."

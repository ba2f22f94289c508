from collections import Counter
from pathlib import Path

import pytest

from sheets.engine.references import references
from sheets.library.library import Library
from sheets.library.records import clean_record
from sheets.systems.d20.compendium.entries import built_in_entries, entry_of
from tests.editing.answering import model_of
from tests.formats.pdf.reading import pages_of
from tests.making import campaign_with, has, messages, record, stats, write

KINDS = ("species", "class", "feat", "condition", "item")


@pytest.mark.parametrize("kind", KINDS)
def test_every_entry_is_valid_says_what_it_does_and_names_only_what_exists(kind):
    campaign = campaign_with()
    for ref in built_in_entries(kind):
        entry = entry_of(kind, ref, campaign)
        assert (campaign.derive(entry).problems, list(references(entry))) == ([], []), ref
        assert entry["summary"].startswith("Sample: ") == ("sample" in entry["tags"]), ref
        assert entry["summary"] or kind == "item", ref


def test_the_compendium_is_whole_and_its_ids_are_unique():
    tags = Counter(
        (kind, "sample" in each.get("tags", ())) for kind in KINDS for each in built_in_entries(kind).values()
    )
    has(tags, {("species", False): 7, ("class", False): 16, ("class", True): 6, ("feat", False): 110})
    assert len({ref for kind in KINDS for ref in built_in_entries(kind)}) == tags.total()


@pytest.mark.parametrize("ref", built_in_entries("class"))
def test_every_effect_of_a_class_finds_its_stat(ref):
    hero = record("character", classes=[{"ref": ref, "level": 20}])
    known = {*stats(hero), "saves", "skills", "attack_rolls", "weapon_attacks", "damage_rolls", "own"}
    known.add("skills.knowledge_nature")
    features = entry_of("class", ref, campaign_with())["features"]
    assert {effect["to"] for each in features for effect in each["effects"]} <= known


@pytest.mark.parametrize("typed", ["sword_short", "Short sword", "Sword, short", "SWORD-SHORT"])
def test_a_pick_goes_by_any_usual_spelling(typed):
    assert record("character", melee_weapons=[{"ref": typed}])["melee_weapons"][0]["ref"] == "sword_short"


def test_homebrew_works_and_travels_with_its_holder(run, campaign):
    run("new character --name Ada")
    run("set ada species_ref=Voidborn classes.+.ref=marshal feats.+.ref=steady-aim")
    run("set ada gear.+.ref=mag-boots firearms=carbine")
    run("set voidborn notes=PRIVATE")
    ada = run("show ada --json").json
    has(
        ada[0]["stats"],
        {"abilities.dex": 12, "initiative": 1, "firearms.0.attack": 3, "skills.balance": 3, "weight": 11},
    )
    assert "Steady Aim needs Wis 13 and Point Blank Shot." in [each["message"] for each in ada[0]["problems"]]
    run("print ada -o ada.pdf")
    run("import ada.pdf --library player")
    assert run("show ada --json --library player").json == ada
    assert Library(Path("player")).get("voidborn")["notes"] == ""
    assert "Quicker off the mark" in " ".join(page.text for page in pages_of("ada.pdf"))


def test_homebrew_never_takes_a_built_in_id(run):
    assert run("new feat --name Dodge").out == "dodge-2\n"
    assert "built in" in run(f"import {write('a.json', {'kind': 'class', 'id': 'rogue', 'name': 'Mine'})}").err


def test_a_missing_pick_or_a_stat_that_is_not_there_is_named():
    assert "Did you mean toughness?" in messages(record("character", feats=[{"ref": "tuffness"}]))[0]
    assert "Did you mean reflex?" in messages(record("feat", effects=[{"to": "reflx"}]))[0]
    assert "is no weapon" in messages(record("character", melee_weapons=[{"ref": "mag-boots"}]))[0]
    assert clean_record({"kind": "character", "name": "A", "feats": ["Toughness"]})["feats"][0]["name"] == "Toughness"


def test_a_gm_hides_what_her_campaign_lacks(run, campaign):
    run("new house_rules")
    run("set house-rules hidden=all_magic,monk")
    offered = [each.value for each in model_of(campaign, "vex").options(("classes", 1, "ref"))]
    assert [each in offered for each in ("wizard", "monk", "rogue", "marshal")] == [False, False, True, True]
    assert "Monk is not in this campaign" in run("set vex classes.+.ref=monk").err


def test_the_compendium_is_searched_and_shown(run):
    assert [each["id"] for each in run("compendium feat iron --json").json] == ["iron_will"]
    assert "+2 to will" in run("show iron_will").out

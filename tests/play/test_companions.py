"""A companion or familiar: on its master's sheet, in the guide, in battles, in files and on a player's phone."""

import json
from pathlib import Path

import pytest
from pypdf import PdfReader

from sheets.core.errors import Refusal
from sheets.web.access.libraries import PlayerLibrary
from sheets.web.access.links import Links
from sheets.web.host import Host
from tests.making import has, messages, record, stats
from tests.play.table import did, now

PUP = record("npc", "pup", hit_points=12, secret_notes="Xyzzy")


def master(*classes, **fields):
    levels = [{"ref": ref, "level": level} for ref, level in classes or [("druid", 3)]]
    return record("character", "ann", classes=levels, **{"companions": ["pup"], "individual": True} | fields)


@pytest.fixture(autouse=True)
def _records(library):
    for each in (PUP, master(), record("npc", "thug", hit_points=30)):
        library.save(each)


def units(library):
    return [(each["id"], each["side"], each["individual"]) for each in library.require("b")["units"]]


@pytest.mark.parametrize(
    ("classes", "entry", "expected"),
    [
        ([("druid", 2)], {}, {"hit_dice": 0, "tricks": 1}),
        ([("druid", 4), ("ranger", 5)], {}, {"level": 6, "hit_dice": 4, "strength_and_dexterity": 2, "tricks": 3}),
        ([("druid", 20)], {"levels_less": 3}, {"level": 17, "natural_armor": 10}),
        ([("paladin", 7)], {}, {"level": 7, "hit_dice": 2, "natural_armor": 4, "strength": 1, "intelligence": 6}),
        ([("paladin", 15)], {}, {"hit_dice": 8, "natural_armor": 10, "intelligence": 9, "spell_resistance": 20}),
        ([("druid", 1), ("wizard", 11)], {"bond": "familiar"}, {"intelligence": 11, "spell_resistance": 16}),
    ],
)
def test_the_sheet_says_what_the_level_gives(classes, entry, expected):
    figures = stats(master(*classes, companions=[{"npc": "pup"} | entry]), PUP)
    has(figures, {f"companions.0.{key}": amount for key, amount in expected.items()})


def test_a_familiar_is_due_half_its_masters_hit_points():
    figures = stats(master(("wizard", 3)), PUP)
    assert (figures["hit_points"], figures["companions.0.hit_points"]) == (9, 4)


@pytest.mark.parametrize("named", ["ann", "ann pup", "pup ann"])
@pytest.mark.parametrize("is_individual", [True, False])
def test_it_comes_once_on_its_masters_side_and_keeps_its_wounds(library, run, named, is_individual):
    library.save(PUP | {"individual": is_individual})
    did(run, f"battle start b {named}")
    assert units(library) == [("ann", "Party", "ann"), ("pup", "Party", "pup")]
    assert "here already" in run("battle add b pup").err
    did(run, "battle hit b pup 5")
    did(run, "battle start c ann")
    assert now(run, "pup", battle="c") == 7
    did(run, "battle undo b")
    assert now(run, "pup", battle="c") == 12


def test_copies_of_a_master_bring_copies(library, run):
    did(run, "battle start b ann=2")
    assert units(library) == [(each, "", "") for each in ("ann-1", "ann-2", "pup-1", "pup-2")]


def test_an_encounter_brings_it_and_may_have_a_foe_of_the_same_design(library, run):
    lines = [{"design": "ann", "side": "Wardens"}, {"design": "pup", "side": "Strays"}]
    library.save(record("encounter", "wood", units=lines))
    did(run, "battle start b wood")
    assert [each[1:] for each in units(library)] == [("Wardens", "ann"), ("Wardens", "pup"), ("Strays", "")]


def test_it_fights_in_a_simulation(library, run):
    library.save(PUP | {"hit_points": 500, "weapons": [{"name": "Bite", "attack": 30, "damage": "50"}]})
    assert "Pup" in did(run, "simulate ann thug --runs 5 --seed 1")


def test_a_missing_one_is_a_problem_and_stops_nothing(library, run):
    library.delete("pup")
    assert any("missing from the library" in each for each in messages(master()))
    did(run, "battle start b ann")
    assert units(library) == [("ann", "Party", "ann")]
    did(run, "print ann -o ann.pdf")


def test_it_travels_in_an_export_and_prints_once_after_its_master(run):
    did(run, "export ann -o ann.json")
    text = Path("ann.json").read_text()
    assert [each["id"] for each in json.loads(text)] == ["ann", "pup"] and "Xyzzy" not in text
    did(run, "print pup ann thug -o ann.pdf")
    assert [each.title for each in PdfReader("ann.pdf").outline] == ["Ann", "Pup", "Thug"]


def test_the_guide_offers_one_with_the_level_that_gives_it(library, run):
    library.save(master(("paladin", 4), companions=[]))
    did(run, "level-up ann class=paladin 'companion=new warhorse'")
    [entry] = library.require("ann")["companions"]
    assert (library.require(entry["npc"])["name"], entry["bond"]) == ("Warhorse", "special_mount")


def test_its_masters_player_plays_it_and_cannot_take_over_another_npc(library, run):
    did(run, "battle start b ann thug")
    did(run, "battle set b pup initiative=20")
    did(run, "battle next b")
    links = Links(library)
    link, host = links.invite("Ann", ["ann"]), Host(library, links)
    assert "<b>Pup</b> has the turn" in host.show(link, "sheet", {"id": "ann"}).content
    page = host.show(link, "sheet", {"id": "pup"})
    assert page.status == 200 and "Xyzzy" not in page.content
    host.tap(link, "act", f"{host.run_id}-1", {"id": "b", "unit": "pup", "action": "hit", "values": {"damage": "2"}})
    host.tap(link, "act", f"{host.run_id}-2", {"id": "b", "unit": "", "action": "next", "values": {}})
    assert (now(run, "pup"), library.require("b")["turn"]) == (10, "ann")

    links.set_open(["thug"], True)
    reached = PlayerLibrary(library, "player Ann", links, link.secret)
    with pytest.raises(Refusal, match="Only the GM"):
        reached.save(master(companions=["pup", "thug"]))


def test_its_master_heals_it_outside_a_battle(library, run):
    did(run, "do pup hit damage=9")
    did(run, "do ann loot item='Wand of Cure Light Wounds'")
    did(run, "do ann spend what=wand target=pup --dice 4")
    assert run("show pup --json").stats["current.hit_points"] == 8

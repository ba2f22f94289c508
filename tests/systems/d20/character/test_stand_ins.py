"""Typed bonuses that the sheet comes to work out itself, and those that only look like them."""

import pytest

from tests.making import has, record, stats
from tests.play.table import did

WARRIOR = [{"name": "Soldier of fortune", "level": 4}]


def bonus(to, amount, source, type=""):
    return {"to": to, "amount": amount, "source": source, "type": type}


@pytest.mark.parametrize(
    ("typed", "own"),
    [
        ({"species": "Elf"}, bonus("skills.listen", 2, "Self-taught")),
        ({"feats": [{"name": "Run"}]}, bonus("will", 2, "Rune of warding")),
        ({"classes": [{"name": "Monk", "level": 5}]}, bonus("ac", 1, "Monk's belt")),
        ({"species": "Dwarf"}, bonus("initiative", 2, "Dwarf mentor")),
    ],
)
def test_linking_keeps_a_bonus_that_is_her_own(run, library, typed, own):
    library.save(record("character", "ann", **{"classes": WARRIOR, "bonuses": [own]} | typed))
    assert "Linked" in run("guide ann link").err
    assert [each["source"] for each in library.get("ann")["bonuses"]] == [own["source"]]


def test_linking_keeps_what_was_written_in_brackets(run, library):
    sword = {"name": "Longsword (cold iron)", "damage": "1d8", "bonuses": [bonus("attack", 2, "Longsword +2")]}
    library.save(record("character", "ann", classes=WARRIOR, melee_weapons=[sword]))
    did(run, "guide ann link")
    linked = library.get("ann")["melee_weapons"][0]
    assert (linked["ref"], linked["name"], len(linked["bonuses"])) == ("longsword", sword["name"], 1)


def test_a_feat_for_a_gun_by_name_is_linked_to_its_type(run, campaign):
    gun = {"firearm": "carbine", "bonuses": [bonus("attack", 1, "Weapon Focus")]}
    campaign.save(record("character", "ann", classes=WARRIOR, firearms=[gun], feats=[{"name": "Weapon Focus (AK)"}]))
    before = run("show ann --json").stats["firearms.0.attack"]
    did(run, "guide ann link")
    assert run("show ann --json").stats["firearms.0.attack"] == before
    assert campaign.get("ann")["firearms"][0]["bonuses"] == []


@pytest.mark.parametrize("weight", [0, 50])
def test_format_1_armor_that_was_slowed_by_hand_slows_her_once(weight):
    slowed = [bonus("speed", -10, "Medium armor"), bonus("skills.jump", -6, "Medium armor")]
    old = record("character", format=1, armor=[{"name": "Mail", "weight": weight}], bonuses=slowed)
    has(stats(old), {"speed": 20, "skills.jump": -6 - 3 * bool(weight)})


def test_format_1_bonuses_that_only_sound_alike_stay():
    own = [bonus("skills.jump", 5, "Boots of speed"), bonus("skills.tumble", 5, "Jumpsuit", "competence")]
    old = record("character", format=1, classes=WARRIOR, skills={"jump": 5, "tumble": 5}, bonuses=own)
    has(stats(old), {"skills.jump": 12, "skills.tumble": 12})


@pytest.mark.parametrize(("source", "type"), [("Tumble 5 ranks", "skill"), ("Tumble5", "")])
def test_a_format_1_synergy_under_any_loose_name_counts_once(source, type):
    typed = [bonus("skills.balance", 2, source, type)]
    has(stats(record("character", format=1, skills={"tumble": 5}, bonuses=typed)), {"skills.balance": 2})


def test_a_format_1_figure_for_speed_counts_once_however_it_was_worked_out():
    old = record("character", format=1, speed=15, bonuses=[bonus("skills.jump", -9, "Speed 15 ft")])
    has(stats(old), {"skills.jump": -6})

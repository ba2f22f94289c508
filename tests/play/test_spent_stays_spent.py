"""No edit reloads, repairs or restores anything."""

import json

import pytest

from tests.making import sample


def stats(run, record_id="vex"):
    return run(f"show {record_id} --json").stats


def play(run, *lines):
    for line in lines:
        outcome = run(line)
        assert outcome.status == 0, (line, outcome.err)


@pytest.fixture
def gunner(campaign, run):
    """She has two rifles of one design, and has fired 28 rounds from the second."""
    rifle = {"kind": "firearm", "id": "gun", "name": "Gun", "type": "assault_rifle", "clip": 30, "modes": ["auto"]}
    ann = {"kind": "character", "id": "ann", "name": "Ann", "firearms": ["gun", "gun"], "individual": True}
    (campaign.folder.parent / "in.json").write_text(json.dumps([rifle, ann]))
    play(run, "import in.json", "do ann fire weapon=firearms.1 mode=auto bullets=28 distance=10")
    return campaign


def rounds(run):
    found = stats(run, "ann")
    return [found[key] for key in sorted(found) if key.startswith("current.firearms.") and key.endswith(".ammo")]


def test_a_gun_keeps_its_rounds_when_its_twin_is_removed(gunner, run):
    play(run, "set ann firearms.0=")
    assert rounds(run) == [2]


def test_a_gun_that_is_typed_again_keeps_its_rounds(gunner, run):
    play(run, "set ann firearms.0=", "set ann firearms=gun")
    assert rounds(run) == [2]


def test_a_new_gun_does_not_take_over_a_removed_one(gunner, run):
    play(run, "set ann firearms.1=", "set ann firearms.+=gun")
    assert rounds(run) == [30, 30]


def test_a_larger_clip_adds_no_rounds(gunner, run):
    play(run, "set gun attachments=drum")
    assert (stats(run, "ann")["firearms.1.clip"], rounds(run)[1]) == (60, 2)


def test_a_gun_that_cannot_be_read_for_a_moment_keeps_its_rounds(gunner, run):
    file = gunner.folder / "firearm" / "gun.json"
    written = file.read_bytes()
    file.write_text("{")
    play(run, "do ann hit damage=1")
    file.write_bytes(written)
    assert rounds(run) == [30, 2]


def test_rounds_that_a_release_stored_stay_with_their_gun(gunner, run):
    gunner.update("ann", lambda ann: ann | {"state": {"spent": {"ammo gun 2": 28}}})
    assert rounds(run) == [30, 2]
    play(run, "set ann firearms.0=", "set gun attachments=drum")
    assert rounds(run) == [2]


def test_a_smaller_clip_returns_rounds_to_the_gear(gunner, run):
    def spare():
        return gunner.get("ann")["gear"][0]["quantity"]

    gunner.save(gunner.get("gun") | {"id": "small", "name": "Small", "clip": 10})
    play(run, "set ann gear.0.ref=assault_rifle_ammunition gear.0.quantity=100", "set ann firearms.0.firearm=small")
    assert (rounds(run), spare()) == ([10, 2], 120)
    play(run, "set ann firearms.0.firearm=gun")
    assert (rounds(run), spare()) == ([10, 2], 120)


def test_a_wrecked_part_stays_wrecked_through_a_rename_by_command_or_by_hand(campaign, run):
    name = sample("cormorant")["components"][0]["name"]
    play(run, f"do cormorant hit damage=5000 section='{name}'", "set cormorant components.0.name=Aardvark")
    assert stats(run, "cormorant")["current.components.0.hp"] == 0
    file = campaign.folder / "ship" / "cormorant.json"
    file.write_text(file.read_text().replace("Aardvark", "Zebra"))
    assert stats(run, "cormorant")["current.components.0.hp"] == 0


@pytest.mark.parametrize(
    "edits", [["weapons.{at}.name=Betsy"], ["weapons.{at}.ammo_die=d4", "weapons.{at}.ammo_die={die}"]]
)
def test_a_heresies_gun_keeps_its_ammo_die(campaign, run, edits):
    at, gun = next((at, each) for at, each in enumerate(sample("orlo")["weapons"]) if "ammo_die" in each)
    campaign.update("orlo", lambda orlo: orlo | {"individual": True, "state": {f"ammo {gun['id']}": 6}})
    for edit in edits:
        play(run, f"set orlo {edit.format(at=at, die=gun['ammo_die'])}", "do orlo hit damage=1")
    assert stats(run, "orlo")[f"current.weapons.{at}.ammo_die"] == "d6" != gun["ammo_die"]


@pytest.mark.parametrize(("between", "left"), [("do ann hit damage=1", 0), ("do ann rest", 2)])
def test_a_spell_slot_that_is_lost_and_regained_is_still_spent_until_a_rest(library, run, between, left):
    wizard = {"kind": "character", "name": "Ann", "classes": [{"ref": "wizard", "level": 3}], "abilities": {"int": 14}}
    (library.folder.parent / "in.json").write_text(json.dumps(wizard))
    play(run, "import in.json", "do ann spend what=spell_slots.wizard.2 amount=2")
    play(run, "set ann classes.0.level=1", between, "set ann classes.0.level=3")
    assert stats(run, "ann")["current.spell_slots.wizard.2"] == left

"""No edit reloads, repairs or restores anything."""

import json
from pathlib import Path

import pytest

from sheets.editing.draft import Sums
from sheets.systems.kinds import KINDS
from tests.editing.answering import model_of
from tests.making import sample
from tests.play.table import did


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


def loaded_and_spare(run, library):
    spare = next(each for each in library.get("vex")["gear"] if each["ref"] == "assault_rifle_ammunition")
    return stats(run)["current.firearms.0.ammo"], spare["quantity"]


def test_an_edit_to_a_design_neither_makes_nor_loses_its_holder_s_rounds(campaign, run):
    play(run, "set marksman attachments=drum")
    assert loaded_and_spare(run, campaign) == (30, 90)
    play(run, "do vex reload weapon=Marksman", "set drum capacity=50")
    assert loaded_and_spare(run, campaign) == (50, 70)


def test_a_larger_design_adds_nothing_to_rounds_that_a_release_stored(gunner, run):
    gunner.update("ann", lambda ann: ann | {"state": {"spent": {"ammo gun 2": 28}}})
    play(run, "set gun attachments=drum")
    assert rounds(run)[1] == 2


def test_the_first_digit_of_a_design_s_clip_unloads_nobody_and_undo_takes_all_back(campaign, run):
    model, typing, vex = model_of(campaign, "marksman"), Sums(), campaign.get("vex")
    for clip in (2, 25):
        model.set(("clip",), clip, typing)
    assert loaded_and_spare(run, campaign) == (25, 95)
    model.draft.undo()
    assert campaign.get("vex") == vex


def test_a_clip_that_an_import_resizes_carries_the_rounds_over(campaign, run):
    play(run, "export marksman -o out.json", "import out.json --library hers")
    for clip, due in ((50, (30, 90)), (20, (20, 100))):
        play(run, f"set marksman clip={clip} --library hers", "export marksman -o back.json --library hers")
        play(run, "import back.json --merge")
        assert loaded_and_spare(run, campaign) == due


def test_a_restored_version_of_a_design_adds_no_rounds(campaign, run):
    play(run, "set marksman clip=20", "history marksman --restore 1")
    assert loaded_and_spare(run, campaign) == (20, 100)


def test_a_drum_that_is_written_into_a_file_adds_no_rounds(campaign, run):
    play(run, "export vex -o out.json")
    records = json.loads(Path("out.json").read_text())
    next(each for each in records if each["id"] == "vex")["firearms"][0] = {
        "firearm": "marksman",
        "attachments": ["drum"],
    }
    Path("out.json").write_text(json.dumps(records))
    play(run, "import out.json --merge")
    assert (stats(run)["firearms.0.clip"], loaded_and_spare(run, campaign)) == (60, (30, 90))


@pytest.mark.parametrize(("damage", "lowered", "raised_again"), [(50, -9, 2), (70, -10, -10)])
def test_a_lower_level_kills_nobody_and_heals_nobody(campaign, run, damage, lowered, raised_again):
    play(run, f"do brannoch set hit_points={max(52 - damage, -10)}", "set brannoch classes.0.level=1")
    assert stats(run, "brannoch")["current.hit_points"] == lowered
    play(run, "history brannoch --restore 1")
    assert stats(run, "brannoch")["current.hit_points"] == raised_again


def test_rounds_return_to_the_gear_as_the_sort_that_they_were(campaign, run):
    play(run, "set vex firearms.0.firearm=service-pistol")
    assert loaded_and_spare(run, campaign) == (12, 108)


@pytest.mark.parametrize(
    ("craft", "store"), [("hornet", "weapons.0.ammo"), ("hornet", "missiles"), ("mastiff", "shells")]
)
def test_a_larger_rack_adds_nothing(campaign, run, craft, store):
    play(run, f"set {craft} individual=yes", f"do {craft} set {store}=1", f"set {craft} {store}=50")
    assert stats(run, craft)[f"current.{store}"] == 1


@pytest.fixture
def mailed(campaign, run):
    """The player has a library of her own, and the GM has since fired Vex's rifle."""
    play(run, "export vex drum -o out.json", "import out.json --library hers", "do vex set firearms.0.ammo=2")


def test_a_drum_that_is_fitted_at_home_merges_with_shots_at_the_table(mailed, run):
    play(run, "set vex firearms.0.attachments=drum --library hers", "export vex -o back.json --library hers")
    play(run, "import back.json --merge")
    assert (stats(run)["firearms.0.clip"], stats(run)["current.firearms.0.ammo"]) == (60, 2)


def test_a_conflict_over_rounds_names_the_gun_and_not_its_id(mailed, run):
    play(run, "do vex set firearms.0.ammo=5 --library hers", "export vex -o back.json --library hers")
    assert "Marksman ammo is 2 of 30 here and 5 of 30 in the file" in run("import back.json --merge").err


def test_two_guns_of_one_design_that_are_added_apart_keep_their_own_rounds(mailed, run, campaign):
    for name, left, library in [("Gift", 1, ""), ("Loot", 7, "--library hers")]:
        play(run, f"set vex firearms.+=marksman firearms.2.name={name} {library}")
        play(run, f"do vex set firearms.2.ammo={left} {library}")
    play(run, "export vex -o back.json --library hers", "import back.json --merge")
    guns, found = campaign.get("vex")["firearms"], stats(run)
    assert {guns[at]["name"]: found[f"current.firearms.{at}.ammo"] for at in (2, 3)} == {"Gift": 1, "Loot": 7}


@pytest.mark.parametrize("kind", [name for name, each in KINDS.items() if each.rules.loaded_fields])
def test_an_individual_with_its_optional_fields_empty_can_be_edited_and_hit(run, kind):
    for line in (f"new {kind} --name Yak", "set yak individual=yes", "set yak name=Ox", "do yak hit damage=21"):
        did(run, line)
    assert "Ox takes" in did(run, "do yak log")

"""Sheets that go from one library to another, and back."""

import json
import shutil
import subprocess
from copy import deepcopy
from pathlib import Path

import pytest

from sheets.library.ancestry import content_digest
from sheets.library.library import Library
from tests.making import contents, has, stored, write


def ids(library):
    return sorted(each.id for each in library.listing().summaries)


@pytest.fixture(params=["print", "export"])
def send(request, run):
    """Writes a file from one library, and imports it into another."""

    def send(refs, source, destination, options=""):
        file = "sent.pdf" if request.param == "print" else "sent.json"
        assert run(f"{request.param} {refs} -o {file} --force --library {source}").status == 0
        return run(f"import {file} {options} --library {destination}")

    return send


@pytest.mark.parametrize("options", ["", "--replace", "--merge", "--keep-both"])
def test_namesakes_stay_apart(run, send, library, options):
    for owner, damage in (("library", "2d10"), ("bo", "1d4")):
        run(f"new firearm --name Rifle --library {owner}")
        run(f"set rifle damage={damage} --library {owner}")
    run("new character --name Bo --library bo")
    run("set bo firearms.+.firearm=rifle --library bo")
    assert "Rifle is rifle-2 here" in send("bo", "bo", "library", options).err
    assert "Added 0 records" in send("bo", "bo", "library", options).err
    assert [library.get(id)["damage"] for id in ("rifle", "rifle-2")] == ["2d10", "1d4"]
    assert library.get("bo")["firearms"][0]["firearm"] == "rifle-2"


def test_a_record_is_known_again_under_another_id(run, send):
    for owner in ("library", "bo"):
        run(f"new firearm --name Rifle --library {owner}")
    send("rifle", "bo", "library")
    run("set rifle-2 clip=7")
    send("rifle-2", "library", "bo", "--merge")
    assert (ids(Library(Path("bo"))), Library(Path("bo")).get("rifle")["clip"]) == (["rifle"], 7)


def test_another_kind_never_replaces_a_record(run, campaign):
    write("wasp.json", {"kind": "character", "id": "wasp", "name": "Wasp"})
    for _ in range(2):
        run("import wasp.json --replace")
    assert [campaign.kind_of(id) for id in ("wasp", "wasp-2", "wasp-3")] == ["fighter", "character", None]


def test_edits_on_both_sides_are_merged_from_the_version_that_left(run, send, campaign):
    run("set vex notes=Wanted secret_notes=Doomed tags=party")
    run("set marksman notes=Cursed")
    send("vex", "library", "player")
    run("set vex abilities.str=15 gear.+.name=Map")
    run("set marksman clip=7")
    run("set vex money=1 notes= gear.+.name=Torch --library player")
    run("set marksman weight=9 --library player")
    assert send("vex", "player", "library", "--merge").status == 0
    vex = campaign.get("vex")
    has(vex, {"money": 1, "notes": "", "secret_notes": "Doomed", "tags": ["party"]})
    assert (vex["abilities"]["str"], {each["name"] for each in vex["gear"][-2:]}) == (15, {"Map", "Torch"})
    has(campaign.get("marksman"), {"clip": 7, "weight": 9, "notes": "Cursed"})


def test_a_second_return_merges_from_the_first(run, send, campaign):
    send("vex", "library", "player")
    run("set vex money=1 --library player")
    send("vex", "player", "library", "--merge")
    run("set vex money=2")
    run("set vex abilities.str=17 --library player")
    assert send("vex", "player", "library", "--merge").status == 0
    assert send("vex", "library", "player", "--merge").status == 0
    for library in (campaign, Library(Path("player"))):
        assert (library.get("vex")["money"], library.get("vex")["abilities"]["str"]) == (2, 17)


def test_a_conflict_is_refused_by_name_unless_the_file_wins(run, send, campaign):
    send("vex", "library", "player")
    run("set vex abilities.cha=1 abilities.str=15")
    run("set vex abilities.cha=2 abilities.wis=18 --library player")
    before = contents(campaign.folder)
    for options in ("", "--merge"):
        refused = send("vex", "player", "library", options)
        assert refused.status == 1
        assert "Conflict: Charisma (abilities.cha) is 1 here and 2 in the file." in refused.err
        assert "Changed in the file: wisdom" in refused.err
        assert "Changed here: strength" in refused.err
    assert contents(campaign.folder) == before
    send("vex", "player", "library", "--merge --replace")
    has(campaign.get("vex")["abilities"], {"str": 15, "wis": 18, "cha": 2})


def test_a_player_who_never_saw_a_guns_notes_cannot_clear_them(run, send, campaign):
    run("set marksman notes=Cursed")
    send("vex", "library", "player")
    run("set marksman clip=7 --library player")
    send("marksman", "player", "library", "--replace")
    has(campaign.get("marksman"), {"clip": 7, "notes": "Cursed"})
    assert send("marksman", "library", "player").status == 0
    assert Library(Path("player")).get("marksman")["notes"] == "Cursed"


def test_a_driver_is_linked_again_when_her_car_comes_home(run, send, campaign):
    send("sedan", "library", "player")
    run("set sedan name=Banger --library player")
    run("set ilo abilities.dex=18")
    send("sedan", "player", "library", "--merge")
    has(campaign.get("sedan"), {"name": "Banger", "driver": "ilo"})


def test_an_export_that_was_edited_by_hand_merges(run, campaign):
    run("export wasp -o wasp.json")
    [wasp] = json.loads(Path("wasp.json").read_bytes())
    run("set wasp drive=3")
    run(f"import {write('wasp.json', wasp | {'bpv': 50, '$schema': 'fighter.schema.json'})} --merge")
    has(campaign.get("wasp"), {"drive": 3, "bpv": 50})


def test_a_copy_that_was_given_another_id_is_a_record_of_its_own(run, campaign):
    [wasp] = run("export wasp -o -").json
    run(f"import {write('gnat.json', wasp | {'id': 'gnat', 'bpv': 5})} --replace")
    assert [campaign.get(id)["bpv"] for id in ("wasp", "gnat")] == [22, 5]


def test_a_deleted_record_comes_back_to_those_who_use_it(run, campaign):
    run("export marksman -o gun.json")
    run("delete marksman --force")
    run("import gun.json")
    assert run("check vex").status == 0


def test_a_printed_battle_comes_home_to_its_log(run, campaign):
    run("battle start b vex")
    run("battle hit b vex 3")
    before = stored(campaign, "b")
    run("print --battle b -o b.pdf")
    assert "skipped 1" in run("import b.pdf").err
    run("battle hit b vex 1")
    run("import b.pdf --merge")
    run("battle undo b")
    assert stored(campaign, "b") | {"undone": [], "revision": 1} == before


def test_a_players_house_rules_are_taken_only_when_asked_for(run, send, campaign):
    run("new house_rules --library player")
    run("set house-rules scope=halve --library player")
    run("new tank --name Tank --library player")
    assert "scope is one_fewer here and halve in the file" in send("tank", "player", "library", "--replace").err
    assert campaign.house_rules() is None
    send("tank", "player", "empty")
    send("tank", "player", "library", "--house-rules")
    assert campaign.house_rules()["scope"] == Library(Path("empty")).house_rules()["scope"] == "halve"


def test_a_file_of_house_rules_alone_sets_them(run, campaign):
    run("new house_rules")
    run(f"import {write('rules.json', {'kind': 'house_rules', 'name': 'Theirs', 'scope': 'halve'})}")
    has(campaign.house_rules(), {"id": "house-rules", "scope": "halve"})


def test_a_backup_restores_the_house_rules(run, campaign):
    run("export --all -o plain.json")
    run("new house_rules")
    run("set house-rules scope=halve")
    run("export --all -o halved.json")
    run("import plain.json --replace")
    assert campaign.house_rules()["scope"] == "one_fewer"
    run("import halved.json --replace")
    assert campaign.house_rules()["scope"] == "halve"


@pytest.mark.parametrize(
    "line", ["export vex -o v.json", "print vex -o v.pdf", "battle start b vex", "battle add a vex"]
)
def test_a_missing_gun_is_named(run, campaign, line):
    run("battle start a wasp")
    run("delete marksman --force")
    done = run(line)
    assert 'Vex goes without the firearm "marksman"' in done.out + done.err


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_git_clones_that_edit_different_fields_merge(run, campaign):
    def git(folder, *arguments):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        subprocess.run(["git", "-C", folder, *identity, *arguments], check=True, capture_output=True)

    def commit(folder):
        git(folder, "add", "-A")
        git(folder, "commit", "-m", "Edit")

    run("set vex money=1")
    git("library", "init")
    commit("library")
    git(".", "clone", "library", "clone")
    for folder, edit, paper in (("library", "money=7", "a4"), ("clone", "abilities.str=15", "letter")):
        run(f"set vex {edit} --library {folder}")
        run(f"print vex --paper {paper} --library {folder}")
        commit(folder)
    git("clone", "pull", "--no-rebase", "--no-edit")
    merged = Library(Path("clone"))
    assert (merged.get("vex")["money"], merged.get("vex")["abilities"]["str"]) == (7, 15)
    assert len(merged.history.of("vex")) == 3


def test_house_rules_alone_can_be_merged(run, send, campaign):
    run("new house_rules")
    send("house-rules", "library", "player")
    run("set house-rules auto_fire=flat --library player")
    run("set house-rules scope=halve notes=Mine")
    send("house-rules", "player", "library", "--merge")
    has(campaign.house_rules(), {"auto_fire": "flat", "scope": "halve", "notes": "Mine"})


def test_a_deleted_gun_comes_back_with_what_the_file_left_out(run, send, campaign):
    run("set quiet-pistol secret_notes=Cursed notes=Old")
    send("vex", "library", "player")
    run("delete quiet-pistol --force")
    assert "had been deleted here" in send("vex", "player", "library").err
    has(campaign.get("quiet-pistol"), {"secret_notes": "Cursed", "notes": "Old"})
    assert campaign.bin.contents() == []


def test_a_merge_leaves_deleted_a_gun_that_nothing_uses(run, send, campaign):
    send("vex", "library", "player")
    run("set vex firearms.1=")
    run("delete quiet-pistol")
    assert send("vex", "player", "library", "--merge").status == 0
    assert (len(campaign.get("vex")["firearms"]), "quiet-pistol" in campaign) == (1, False)


def test_a_merge_brings_back_a_deleted_gun_that_the_file_has_taken_up(run, send, campaign):
    send("vex", "library", "player")
    run("set vex firearms.1=")
    run("delete quiet-pistol")
    run("set vex firearms.+.firearm=quiet-pistol --library player")
    assert send("vex", "player", "library", "--merge").status == 0
    assert (campaign.get("vex")["firearms"][-1]["firearm"], "quiet-pistol" in campaign) == ("quiet-pistol", True)


def test_a_players_backup_clears_no_secret_and_resets_no_rule(run, campaign):
    for line in ("new house_rules", "set house-rules scope=halve", "set vex secret_notes=Doomed"):
        run(line)
    for line in ("samples", "set vex money=1", "export --all -o theirs.json"):
        run(f"{line} --library player")
    run("import theirs.json --replace")
    has(campaign.get("vex"), {"money": 1, "secret_notes": "Doomed"})
    assert campaign.house_rules()["scope"] == "halve"


def test_an_entry_that_was_swapped_for_another_takes_none_of_its_edits(run, send, campaign):
    run("set vex gear.+.name='Spare clip'")
    send("vex", "library", "player")
    run("set vex gear.4= --library player")
    run("set vex gear.+.name='Spare cloak' --library player")
    run("set vex gear.4.notes='AP rounds'")
    assert "Conflict: Item Spare clip" in send("vex", "player", "library", "--merge").err


def test_an_entry_that_is_renamed_outright_takes_the_other_sides_edits(run, send, campaign):
    run("set vex gear.+.name='Spare clip'")
    send("vex", "library", "player")
    run("set vex gear.4.name='Lucky charm' --library player")
    run("set vex gear.4.notes='AP rounds'")
    assert send("vex", "player", "library", "--merge").status == 0
    assert [(each["name"], each["notes"]) for each in campaign.get("vex")["gear"][4:]] == [("Lucky charm", "AP rounds")]


def test_a_driver_who_travelled_too_stays_linked(run, send, campaign):
    send("sedan ilo", "library", "player")
    run("set ilo skills.piloting=2 --library player")
    send("sedan", "player", "library", "--merge")
    assert campaign.get("sedan")["driver"] == "ilo"


def merged_back(run, send, ref, here, there):
    send(ref, "library", "player")
    assert run(f"set {ref} {here}").status == run(f"set {ref} {there} --library player").status == 0
    return send(ref, "player", "library", "--merge")


def test_a_pick_that_both_sides_added_is_one_entry(run, send, campaign):
    done = merged_back(run, send, "vex", "classes.+.ref=soldier", "classes.+.ref=soldier classes.1.level=2")
    assert (done.status, "level 1 here" in done.err, len(campaign.get("vex")["classes"])) == (1, True, 2)


def test_a_pick_is_known_again_under_a_name_of_its_own(run, send, campaign):
    assert merged_back(run, send, "vex", "armor.0.name=Lucky", "armor.0.enhancement=1").status == 0
    assert [(each["name"], each["enhancement"]) for each in campaign.get("vex")["armor"]] == [("Lucky", 1)]


def test_an_item_is_not_taken_for_one_whose_name_ends_alike(run, send, campaign):
    run("set vex gear.+.name=Ring")
    assert merged_back(run, send, "vex", "gear.4= gear.+.name=Bowstring", "gear.4.notes=Cursed").status == 1


def test_a_list_of_numbers_is_merged_as_one_value(run, send, campaign):
    run("set dock-thug weapons.0.full=11,6,1")
    done = merged_back(run, send, "dock-thug", "weapons.0.full=16,11,6", "weapons.0.full=12,6,1")
    assert (done.status, "16, 11 and 6 here and 12, 6 and 1 in the file" in done.err) == (1, True)


def test_a_conflict_in_wounds_gives_both_figures(run, send, campaign):
    send("vex", "library", "player")
    run("do vex hit damage=3")
    run("do vex hit damage=5 --library player")
    assert "is 22 of 25 here and 20 of 25 in the file" in send("vex", "player", "library", "--merge").err


@pytest.mark.parametrize(("action", "here"), [("reload weapon=marksman", "30 of 30"), ("sell item=marksman", "gone")])
def test_a_conflict_in_a_clip_reads_as_the_sheet_does(run, send, campaign, action, here):
    run("do vex fire weapon=marksman")
    send("vex", "library", "player")
    run(f"do vex {action}")
    run("do vex fire weapon=marksman --library player")
    assert f"Marksman ammo is {here} here and 28 of 30 in the file" in send("vex", "player", "library", "--merge").err


@pytest.mark.parametrize("sides", [("library", "player"), ("player", "library")])
@pytest.mark.parametrize(
    ("clips", "shots_before", "play", "loaded", "spare"),
    [
        (("drum", "[]"), 0, ["fire mode=burst"], 30, 87),
        (("drum", "[]"), 40, ["reload", "fire mode=burst"], 30, 47),
        (("drum", "[]"), 40, ["reload"], 30, 50),
        (("[]", "drum"), 5, ["reload"], 30, 85),
        (("[]", "drum"), 0, ["fire mode=burst"], 27, 90),
    ],
)
def test_a_merge_keeps_every_round_when_one_side_changes_a_clip(
    run, send, campaign, sides, clips, shots_before, play, loaded, spare
):
    run(f"set vex firearms.0.attachments={clips[0]}")
    run("do vex reload weapon=marksman")
    if shots_before:
        run(f"do vex fire weapon=marksman mode=auto bullets={shots_before}")
    send("vex", "library", "player")
    run(f"set vex firearms.0.attachments={clips[1]} --library {sides[0]}")
    for action in play:
        assert run(f"do vex {action} weapon=marksman --library {sides[1]}").status == 0
    assert send("vex", "player", "library", "--merge").status == 0
    run("set vex firearms.0.attachments=drum")  # It would show any rounds that the smaller clip hid.
    vex = campaign.require("vex")
    in_the_gear = next(each["quantity"] for each in vex["gear"] if each.get("ref") == "assault_rifle_ammunition")
    assert (vex["state"]["rounds marksman"], in_the_gear) == (loaded, spare)


def test_a_battle_leaves_with_an_individuals_figures_of_today(run, send, campaign):
    run("battle start b vex dock-thug")
    run("set vex classes.0.level=10")
    run("battle hit b vex 25")
    send("b", "library", "other")
    here, there = (run(f"battle show b vex --json --library {each}").stats for each in ("library", "other"))
    has(there, {key: here[key] for key in ("hit_points", "current.hit_points")})


@pytest.mark.parametrize("options", ["", "--replace"])
def test_an_edit_to_an_individual_is_no_change_to_her_battle(run, campaign, options):
    run("battle start b vex dock-thug")
    run("export b -o b.json")
    run("set vex money+=5 name=Vexed")
    assert run(f"import b.json {options}").status == 0
    assert campaign.get("b")["units"][0]["individual"] == "vex"


def test_a_field_that_a_later_release_adds_does_not_change_a_records_stamp(campaign):
    thug = campaign.get("dock-thug")
    older = deepcopy(thug)
    del older["lacks_saves"], older["weapons"][0]["automatic"]
    assert content_digest(older) == content_digest(thug) != content_digest(thug | {"lacks_saves": ["will"]})


@pytest.mark.parametrize(("options", "money", "told"), [("--merge", 999, "is back."), ("", 340, "still in the bin")])
def test_a_deleted_record_comes_back_without_losing_its_last_edit(run, campaign, options, money, told):
    for line in ("export vex -o vex.json", "set vex money=999", "delete vex --force"):
        run(line)
    assert told in run(f"import {options} vex.json").err
    assert campaign.get("vex")["money"] == money


def test_anothers_backup_does_not_unseat_a_driver(run, send, campaign):
    send("sedan", "library", "player")
    run("export --all -o theirs.json --library player")
    assert run("import --replace theirs.json").status == 0
    assert campaign.get("sedan")["driver"] == "ilo"


def test_a_missing_gun_is_told_in_text_and_in_a_simulation(run, campaign):
    run("delete marksman --force")
    assert "goes without" in run("export vex -o vex.md").err
    assert "goes without" in run("simulate vex dock-thug --runs 1").out


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("set vex abilities.str=12", "set vex abilities.dex=12"),
        ("set vex notes=a", "set vex secret_notes=b"),
        ("set vex gear.0.quantity=7", "set vex gear.0.weight=2"),
        ("do vex roll stat=will", "do vex roll stat=reflex"),
    ],
)
def test_git_merges_clones_that_changed_neighbouring_fields(run, campaign, one, other):
    def git(folder, line):
        who = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
        subprocess.run(["git", *who, "-C", folder, *line.split()], check=True, capture_output=True)

    for line in ("init", "add -A", "commit -m first", "clone . ../clone"):
        git("library", line)
    for folder, line in (("library", one), ("clone", other)):
        assert run(f"{line} --library {folder}").status == 0
        git(folder, "add -A")
        git(folder, "commit --allow-empty -m next")
    git("clone", "pull --no-rebase --no-edit")
    run(other)
    assert Library(Path("clone")).get("vex") == campaign.get("vex")

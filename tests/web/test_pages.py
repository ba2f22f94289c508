import json
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import get_args

import pytest

from sheets.core.blocks import Block
from sheets.editing.form_parts import Part
from sheets.library.templates import from_template
from sheets.systems.kinds import DESIGN_KINDS
from sheets.web.drawn_classes import CLASSES
from tests.web.tapping import Phone

TEMPLATES = Path(__file__).parents[2] / "sheets" / "web" / "templates"


def hit_points(run, name="vex"):
    return run(f"show {name} --json").stats["current.hit_points"]


@pytest.mark.parametrize(("template", "union"), [("blocks.html", Block), ("form.html", Part)])
def test_every_block_and_form_part_is_drawn(template, union):
    drawn_by = re.search(r"set drawn_by = (.*) %}", (TEMPLATES / template).read_text())[1]
    assert {CLASSES[name] for name in re.findall(r"(\w+):", drawn_by)} == set(get_args(union))


@pytest.mark.parametrize("kind", DESIGN_KINDS)
def test_every_kind_has_a_sheet_and_an_editor_whose_buttons_work(table, gm, kind):
    record_id = (table.library.list_ids([kind]) or [table.library.add(from_template(kind))["id"]])[0]
    tabs = [each.attributes["href"] for each in gm.open(f"edit?id={record_id}").all("a")]
    for address in [f"sheet?id={record_id}", *{each for each in tabs if "tab=" in each and "#" not in each}]:
        buttons = gm.open(address).all("button")
        assert gm.response.status_code == 200
        numbers = [each for each in buttons if "data-key" in each.attributes][:: 7 if "sheet" in address else 1000]
        for button in numbers:
            assert "fault" not in gm.press(button), button
        for button in [each for each in buttons if "data-do" in each.attributes][:30]:
            gm.press(button)
            assert gm.response.status_code in (200, 400) and "not understood" not in gm.response.text, button
    assert gm.client.get(f"pdf?id={record_id}").content.startswith(b"%PDF")


@pytest.mark.parametrize(
    "record_id", ["vex", "sera", "orlo", "dock-thug", "gun-truck", "mastiff", "moray", "wasp", "resolute"]
)
def test_every_action_in_a_battle_has_a_dialog(table, gm, run, record_id):
    run(f"battle start B {record_id} ilo tallow=3 mother-gault sedan cormorant hornet knife")
    gm.open(f"battle?id=b&unit={record_id}")
    gm.tap("More…")
    for action in [each.name for each in gm.dialog.all("button")[1:] if each.name != "Take off the table"]:
        gm.dialog = None
        gm.tap("More…", action)
        if gm.dialog and gm.dialog.all("form"):
            gm.press(gm.dialog.all("form")[0])
        assert gm.response.status_code in (200, 400)
    assert len(table.library.get("b")["log"]) > 4


def test_a_retry_gets_the_same_answer_and_hits_once(ann, run):
    ann.open()
    replies = [
        ann.post("act", f"{ann.run}-1", id="vex", unit="vex", action="hit", values={"damage": "2d4"}) for _ in "12"
    ]
    assert replies[0] == replies[1] and f"is at {hit_points(run)}/25" in replies[0]["notice"][0]


def test_a_dialog_is_answered_once(ann, run):
    ann.open()
    ann.tap("Damage")
    ann.type("input-damage", "4")
    button = ann.find("Take a hit")
    assert ["fault" in ann.press(button) for _ in "12"] == [False, True]
    assert hit_points(run) == 21


def test_many_players_at_once_lose_no_action(table, run):
    run("battle start B vex")

    def play(number):
        phone = Phone(table.invite(f"Player {number}", "vex"))
        return [phone.post("act", id=each, unit="vex", action="xp", values={"amount": 1}) for each in ("vex", "b")]

    before = table.library.get("vex")["xp"]
    with ThreadPoolExecutor(12) as pool:
        assert not [each for replies in pool.map(play, range(12)) for each in replies if "fault" in each]
    assert table.library.get("vex")["xp"] == before + 24


def test_bad_input_in_a_dialog_is_named_and_nothing_is_done(ann, run):
    ann.open()
    ann.tap("Damage")
    ann.type("input-damage", "lots")
    assert "Damage:" in ann.tap("Take a hit")["fault"] and hit_points(run) == 25


def test_two_peoples_edits_merge_and_follow_an_entry_that_moved(table, ann, gm):
    ann.open("edit?id=vex&tab=Gear")
    gm.open("edit?id=vex&tab=Gear")
    before = table.library.get("vex")
    gm.tap("Remove")
    gm.type("money", "+10")
    ann.type("gear.2.quantity", "7")
    ann.type("gear.2.quantity", "8")
    vex = table.library.get("vex")
    assert vex["gear"] == [before["gear"][1], before["gear"][2] | {"quantity": 8}, *before["gear"][3:]]
    assert vex["money"] == before["money"] + 10 and len(table.library.list_ids(["character"])) == 4


def test_two_peoples_sums_both_count(table, ann, gm):
    for each in (ann, gm):
        each.open("edit?id=vex&tab=Gear")
    gm.type("money", "+10")
    ann.type("money", "-3")
    ann.type("money", "-3")
    assert table.library.get("vex")["money"] == 344 and len(table.library.list_ids(["character"])) == 4


def test_neither_side_of_a_conflict_is_lost(table, ann, gm):
    for each in (ann, gm):
        each.open("edit?id=vex&tab=Notes")
    gm.type("notes", "The GM's")
    assert "Your edit stands" in " ".join(ann.type("notes", "Ann's")["notice"])
    earlier = table.library.history.of("vex")[0].record
    assert (table.library.get("vex")["notes"], earlier["notes"]) == ("Ann's", "The GM's")


def test_an_edit_says_what_it_moved_and_can_be_undone(table, ann):
    ann.open("edit?id=vex")
    assert "AC 17→16" in ann.type("abilities.dex", "15")["effects"][0]
    assert "Dexterity" in ann.type("abilities.dex", "lots")["fault"]
    assert table.library.get("vex")["abilities"]["dex"] == 15
    ann.tap("Undo")
    assert table.library.get("vex")["abilities"]["dex"] == 17


@pytest.mark.parametrize(
    ("rules", "kind"), [("d20", "character"), ("Neg", "neg_character"), ("Heresies", "heresies_character")]
)
def test_a_player_builds_a_character_that_is_hers(table, rules, kind):
    cy = Phone(table.invite("Cy"))
    cy.open()
    cy.tap("Build a new", rules, "OK", value="Wren")
    cy.tap("I will type it in")
    assert cy.address == "edit?id=wren-cy" and table.library.get("wren-cy")["kind"] == kind
    assert table.links.players[0].record_ids == ["wren-cy"] and "+ Condition" in cy.open().text


def test_the_gm_sees_who_changed_what_and_takes_one_edit_back(table, ann, gm):
    ann.open("edit?id=vex")
    ann.type("abilities.str", "18")
    ann.type("name", "Vex the Bold")
    ann.open("sheet?id=vex")
    ann.act("Damage", "Take a hit", damage="3")
    text = gm.open("changes").text
    assert "Strength 11 → 18" in text and "Vex the Bold Ann ·" in text
    assert "player Ann Vex the Bold takes 3 damage" in text
    assert "18→11" in gm.post("revert", id="vex", version="1")["notice"][0]
    vex = table.library.get("vex")
    assert (vex["abilities"]["str"], vex["name"], vex["state"]["spent"]) == (11, "Vex the Bold", {"hit_points": 3})


def test_what_a_player_deletes_comes_back_to_her(table, ann, gm):
    ann.open("edit?id=vex")
    ann.tap("Delete", "Move to the bin")
    assert "vex" not in table.library
    gm.open("changes")
    gm.tap("Restore")
    assert "Scoundrel" in ann.open().text


def test_the_gm_searches_by_a_stat(gm):
    text = gm.open("records?q=kind:firearm clip>=100").text
    assert "Squad gun" in text and "Pocket pistol" not in text


def test_the_gm_invites_opens_and_revokes(table, gm):
    gm.open("players")
    gm.tap("Invite a player", "OK", "Ilo", value="Bo")
    bo = Phone(re.search(r"http://\S+/", gm.page.text)[0])
    gm.post("open-to-all", kind="attachment", value=True)
    assert "Tripod" in bo.open("records").text and "Ilo" in bo.page.text
    gm.tap("Revoke", "Revoke")
    assert bo.client.get("").status_code == 403


def test_a_table_is_matched_before_it_is_imported(table, gm):
    gm.open("import")
    gm.post("upload?name=C:%5Cguns.csv", content="Name,Dmg,Range,Magazine\nZip gun,1d6,20,2\n")
    assert "Dmg → Damage" in gm.dialog.text and "zip-gun" not in table.library
    gm.tap("Import 1 row")
    assert table.library.get("zip-gun")["damage"] == "1d6"
    assert "not a sort of file" in gm.post("upload?name=x.exe", content="MZ")["fault"]


def test_a_pasted_stat_block_with_tabs_is_not_taken_for_cells(gm):
    text = "Ghoul\t\nHit Dice:\t2d12 (13 hp)\nInitiative:\t+2\nArmor Class:\t14\n"
    gm.open("import")
    gm.post("upload", content=text)
    assert "Saves: no such line" in gm.dialog.text


def test_an_upload_asks_about_each_conflict(table, gm, run):
    run("export vex -o vex.json")
    run("set vex currency=sp money+=100 notes=Mine")
    theirs = json.loads(Path("vex.json").read_text())
    theirs[0] |= {"currency": "gp", "money": 5}
    gm.open("import")
    gm.post("upload?name=vex.json", content=json.dumps(theirs))
    gm.tap("Merge", "Take the file's")
    vex = table.library.get("vex")
    assert (vex["currency"], vex["money"], vex["notes"]) == ("gp", 105, "Mine")


def test_typing_on_before_the_form_is_redrawn_is_not_taken_for_anothers_edit(table, ann):
    ann.open("edit?id=vex&tab=Gear")
    replies = [ann.type("gear.1.notes", "Frayed"), ann.type("gear.1.quantity", "9"), ann.type("money", "+1")]
    replies.append(ann.tap("Remove"))
    gear = table.library.get("vex")["gear"]
    assert (gear[0]["notes"], gear[0]["quantity"]) == ("Frayed", 9) and "outside" not in str(replies)


def test_a_sum_does_not_move_the_entries_under_her_next_typing(table, ann, gm):
    before = table.library.get("vex")["gear"]
    for each in (ann, gm):
        each.open("edit?id=vex&tab=Gear")
    gm.tap("Remove")
    ann.type("money", "+1")
    ann.type("gear.2.quantity", "7")
    assert table.library.get("vex")["gear"] == [before[1], before[2] | {"quantity": 7}, *before[3:]]


def test_what_was_undone_can_be_typed_again_while_another_edits(table, ann, run):
    ann.open("edit?id=vex")
    ann.type("abilities.dex", "15")
    ann.tap("Undo")
    run("set vex xp=5")
    ann.type("abilities.dex", "15")
    assert table.library.get("vex")["abilities"]["dex"] == 15


def test_a_guides_list_is_skipped_until_it_has_been_picked_from_and_no_choice_is_lit(ann):
    def way_out():
        return next(each.name for each in ann.dialog.all("button") if "give-up" in each.attributes["data-do"])

    ann.open("edit?id=vex")
    ann.tap("Level up", "Choose Rogue", "Take the average")
    assert way_out() == "Skip"
    ann.pick("Hide")
    assert way_out() == "Done"
    ann.tap("Spot")
    assert way_out() == "Skip"


def test_a_turn_that_has_passed_is_not_passed_again_from_an_old_page(table, gm, run):
    run("battle start B vex ilo dock-thug")
    run("battle initiative B --dice 20,10,1")
    gm.open("battle?id=b")
    button = gm.find("Next turn")
    run("battle do B dock-thug hit damage=1")
    assert ["fault" in gm.press(button) for _ in "12"] == [False, True]
    assert table.library.get("b")["turn"] == "ilo"


def test_an_attachment_is_not_removed_by_its_place_on_a_page_that_is_out_of_date(table, gm):
    gm.open("edit?id=vex&tab=Combat")
    button = gm.find("Remove Scope")
    assert "Threatens on 19→20" in str(gm.press(button))
    gm.press(button)
    assert table.library.get("vex")["firearms"][0]["attachments"] == ["silencer"]


def test_a_page_that_shows_a_designs_old_attachments_removes_none(table, gm, run):
    gm.open("edit?id=vex&tab=Combat")
    button = gm.find("Remove Scope")
    run("set marksman attachments=silencer")
    assert "fault" in gm.press(button)
    assert "attachments" not in table.library.get("vex")["firearms"][0]


@pytest.mark.parametrize("picks", [("Vex", "Dockside ambush"), ("Dockside ambush",), ("Vex",)])
def test_a_players_character_cannot_be_deployed_twice_and_so_become_copies(ann, gm, picks):
    gm.open()
    gm.tap("Start a battle", *picks)
    assert "Vex" not in " ".join(each.name for each in gm.dialog.all("button") if "data-also" in each.attributes)
    gm.tap("Deploy", "OK", value="B")
    assert "Battle B" in ann.open().text
    gm.tap("Add units")
    assert "Vex" not in gm.dialog.text
    assert "Sera joins." in gm.tap("Sera", "Deploy")["notice"]


def test_a_rest_offers_to_prepare_spells(table, gm):
    gm.open("sheet?id=yarrow")
    gm.tap("Rest", "Rest", "Web", "Invisibility", "Done")
    prepared = {each["ref"]: each["prepared"] for each in table.library.get("yarrow")["spells"]}
    assert (prepared["web"], prepared["invisibility"]) == (1, 0)

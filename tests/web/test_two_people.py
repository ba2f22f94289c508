"""What one person does while another is half way through something."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.play.table import did
from tests.web.browsing import needs_chromium
from tests.web.tapping import Phone

GEAR = "edit?id=vex&tab=Gear"


def test_a_level_keeps_what_changed_while_she_was_asked(ann, run, campaign):
    ann.open("edit?id=vex")
    ann.tap("Level up")
    ann.pick("Scoundrel")
    did(run, "set vex money+=500")
    did(run, "do vex hit damage=9")
    ann.post(ann.dialog.all("form")[0].attributes["data-do"], value="average")
    vex = campaign.get("vex")
    assert (vex["classes"][0]["level"], vex["money"], vex["state"]["spent"]["hit_points"]) == (6, 840, 9)


def test_taking_an_edit_back_leaves_later_play(gm, run, campaign):
    for line in ("set vex description=Tall", "do vex loot money=500", "do vex xp amount=1000"):
        did(run, line)
    for line in ("set sedan name=Heap", "do sedan hit damage=25"):
        did(run, line)
    xp = campaign.get("vex")["xp"]
    for record_id in ("vex", "sedan"):
        gm.open(f"changes?id={record_id}")
        gm.tap("Take back")
    vex, sedan = campaign.get("vex"), campaign.get("sedan")
    assert (vex["description"] != "Tall", vex["money"], vex["xp"]) == (True, 840, xp)
    assert (sedan["name"], sedan["individual"], len(campaign.history.of("vex"))) == ("Sedan", True, 3)


def test_taking_an_edit_back_leaves_later_edits_of_that_field(gm, run, campaign):
    for line in ("money+=100", "money-=30", "player=Ann", "player=Bo"):
        did(run, f"set vex {line}")
    assert "fault" not in gm.post("revert?id=vex&version=1")
    assert "changed again" in gm.post("revert?id=vex&version=3")["fault"]
    assert [campaign.get("vex")[key] for key in ("money", "player")] == [310, "Bo"]


def test_two_sums_on_one_quantity_both_count(ann, gm, campaign):
    before = campaign.get("vex")["gear"][1]["quantity"]
    for each in (ann, gm):
        each.open(GEAR)
    gm.type("gear.1.quantity", "+30")
    ann.type("gear.1.quantity", "-10")
    assert campaign.get("vex")["gear"][1]["quantity"] == before + 20


def test_a_total_that_is_typed_over_anothers_award_is_told_to_both(ann, gm, campaign):
    for each in (ann, gm):
        each.open("edit?id=vex")
    gm.type("xp", "+800")
    assert ann.type("xp", "11500")["notice"][0].startswith("XP: also changed")
    assert (campaign.get("vex")["xp"], campaign.history.of("vex")[0].record["xp"]) == (11500, 12000)
    assert "at the same time" in gm.open("edit?id=vex").text


def test_notes_that_were_typed_across_a_restart_meet_anothers(table, ann, run, campaign):
    ann.open("edit?id=vex&tab=Notes")
    was = campaign.get("vex")["notes"]
    table.stop()
    did(run, "set vex notes=Theirs")
    table.start()
    assert "fault" not in ann.press(ann.field("notes"), value="- met the duke", was=was)
    assert (campaign.get("vex")["notes"], campaign.history.of("vex")[0].record["notes"]) == ("- met the duke", "Theirs")


def test_a_disguise_holds_in_the_log_and_among_the_targets(ann, run):
    for line in (
        "set hull-crawler individual=yes",
        "battle start b vex hull-crawler",
        "set hull-crawler name=Innkeeper",
        "battle hit b hull-crawler 9",
    ):
        did(run, line)
    ann.open("battle?id=b")
    ann.tap("Marksman")
    assert ("Innkeeper looks" in ann.heard, "crawler" in ann.heard.casefold()) == (True, False)


def test_a_vehicle_that_was_renamed_in_a_battle_is_offered_by_its_new_name(ann, run):
    for line in ("battle start b vex old-mule", "set old-mule name=Hearse"):
        did(run, line)
    dialog = ann.post("act", id="b", unit="vex", action="board", asks="yes")["dialog"]
    assert "Hearse" in dialog and "Old Mule" not in dialog


def test_on_her_turn_undo_takes_back_what_she_last_did(ann, run, campaign):
    for line in ("battle start b vex dock-thug", "battle next b"):
        did(run, line)
    ann.open("sheet?id=vex")
    ann.act("Damage", "Take a hit", damage="7")
    ann.act("Marksman", "Fire")
    assert "Only the GM" in ann.tap("Undo")["fault"]
    assert campaign.get("vex")["state"]["spent"]["hit_points"] == 7


def test_her_log_reaches_past_what_she_cannot_see(ann, run):
    for line in ("battle start b vex dock-thug=20", "battle hit b vex 3", *["battle next b"] * 15):
        did(run, line)
    assert "takes 3 damage" in ann.open("battle?id=b").text


def test_a_player_follows_her_grapple_and_cannot_roll_it_again(ann, run):
    for line in ("battle start b vex dock-thug", "battle do b vex grapple target=dock-thug --dice 19,1"):
        did(run, line)
    ann.open("battle?id=b")
    assert "initiative left" in " ".join(ann.post("act?id=b&unit=vex&action=auction")["notice"])
    ann.open("battle?id=b")
    assert "only the GM" in ann.tap("Undo")["fault"]


@pytest.mark.parametrize(
    ("action", "values"), [("board", {"vehicle": "sedan", "seat": "driver"}), ("surgery", {"healer": "dock-thug"})]
)
def test_a_player_cannot_make_use_of_anothers_unit(ann, run, action, values):
    for line in ("battle start b vex dock-thug sedan", "battle do b dock-thug board vehicle=sedan seat=driver"):
        did(run, line)
    assert "Ask the GM" in ann.post(f"act?id=b&unit=vex&action={action}", values=values)["fault"]


def test_giving_a_design_says_that_a_battle_would_copy_it(run, campaign):
    assert "Sedan is a design" in run("invite Bo sedan").err


def test_a_players_pdf_does_not_clear_the_notes_that_she_never_saw(table, run, campaign):
    did(run, "set knife notes=Mine")
    Path("back.pdf").write_bytes(Phone(table.invite("Bo", "red-raiders")).client.get("pdf?id=red-raiders").content)
    did(run, "import --replace back.pdf")
    assert campaign.get("knife")["notes"] == "Mine"


@needs_chromium
def test_her_typing_goes_to_the_entry_that_she_chose(table, browse, run, campaign):
    gear, page = campaign.get("vex")["gear"], browse(table.invite("Ann", "vex") + GEAR)
    page.locator('[id="gear.2.quantity"]').select_text()
    page.locator('[id="gear.2.quantity"]').focus()
    did(run, "set vex gear.0=")
    expect(page.locator('[id="entry-gear.3"]')).to_have_count(0)
    page.keyboard.type("2")
    page.keyboard.press("Enter")
    page.locator('[id="money"]').focus()
    expect(page.locator('[id="gear.1.quantity"]')).to_have_value("2")
    assert campaign.get("vex")["gear"] == [gear[1], gear[2] | {"quantity": 2}, gear[3]]


@needs_chromium
def test_half_a_sum_is_not_added_when_she_goes_to_another_app(table, browse, campaign):
    page = browse(table.invite("Ann", "vex") + GEAR)
    page.locator('[id="money"]').fill("-1")
    for is_hidden in ("true", "false"):
        page.evaluate(f"Object.defineProperty(document, 'hidden', {{value: {is_hidden}, configurable: true}}), 0")
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    page.keyboard.type("5")
    page.keyboard.press("Enter")
    expect(page.locator('[id="money"]')).to_have_value("325")
    assert campaign.get("vex")["money"] == 325


def test_the_bin_tells_who_deleted_a_record(ann, gm):
    ann.open("edit?id=vex")
    ann.tap("Delete", "Move to the bin")
    assert "Vex Character · Ann ·" in gm.open("bin").text


def test_a_player_is_warned_of_the_open_battle_that_a_deletion_would_leave(ann, run):
    run("battle start Brawl vex dock-thug")
    ann.open("edit?id=vex")
    ann.tap("Delete")
    assert "The open battle Brawl will go on without Vex." in ann.dialog.text

"""Undo, redo and Take back, where several people work on one record."""

from playwright.sync_api import expect

from sheets.editing.draft import Draft
from tests.play.table import did
from tests.web.browsing import needs_chromium
from tests.web.tapping import Phone


def test_an_edit_is_taken_back_once_by_whichever_way(ann, gm, campaign):
    xp = campaign.get("vex")["xp"]
    ann.open("edit?id=vex")
    for amount in ("+1000", "+50"):
        ann.type("xp", amount)
    assert "fault" not in gm.post("revert?id=vex&version=1")
    assert "taken back already" in gm.post("revert?id=vex&version=1")["fault"]
    assert campaign.get("vex")["xp"] == xp + 50
    ann.tap("Undo")
    assert "taken back already" in ann.tap("Undo")["fault"]
    assert campaign.get("vex")["xp"] == xp


def test_a_row_that_is_taken_back_keeps_its_place_and_can_be_put_back(gm, run, campaign):
    did(run, "set vex money+=100")
    page = gm.open("changes?id=vex")
    gm.tap("Take back")
    assert "Take back" not in gm.open("changes?id=vex").text
    gm.tap("Put back")
    assert (gm.open("changes?id=vex").text, campaign.get("vex")["money"]) == (page.text, 440)


def test_an_edit_that_a_restored_version_removed_is_not_taken_back_again(gm, run, campaign):
    for line in ("set vex money+=100", "set vex player=Bo", "history vex --restore 1"):
        did(run, line)
    assert "taken back already" in gm.post("revert?id=vex&version=1")["fault"]
    assert campaign.get("vex")["money"] == 340


def test_both_hear_of_a_clash_and_undo_leaves_the_later_value(ann, gm, campaign):
    for each in (ann, gm):
        each.open("edit?id=vex")
    gm.type("abilities.dex", "14")
    assert "Your edit stands" in " ".join(ann.type("abilities.dex", "19")["notice"])
    assert "changed by player Ann at the same time" in gm.open("edit?id=vex").text
    assert "changed again" in gm.tap("Undo")["fault"]
    assert campaign.get("vex")["abilities"]["dex"] == 19


def test_a_players_undo_brings_back_a_link_to_someone_whom_she_cannot_see(table, campaign):
    bo, before = Phone(table.invite("Bo", "gun-truck")), campaign.get("gun-truck")
    bo.open("edit?id=gun-truck&tab=Weapons")
    bo.post("change?id=gun-truck&path=firearms.0&verb=remove", seen=bo.find("Remove").around["data-seen"])
    assert campaign.get("gun-truck") != before
    bo.tap("Undo")
    assert campaign.get("gun-truck") == before


@needs_chromium
def test_a_slow_double_click_restores_one_record_and_a_clash_is_told(gm, browse, run, campaign):
    did(run, "delete sedan wasp --force")
    page = browse(gm.url + "changes")
    buttons = page.get_by_role("button", name="Restore")
    box = buttons.first.bounding_box()
    for _ in range(2):
        page.mouse.click(box["x"] + 20, box["y"] + box["height"] / 2)
        expect(buttons).to_have_count(1)
        page.wait_for_timeout(500)
    assert len(campaign.bin.contents()) == 1
    page.goto(gm.url + "edit?id=vex")
    draft = Draft(campaign, campaign.get("vex"))
    page.locator('[id="abilities.dex"]').fill("14")
    with page.expect_response(lambda response: response.request.method == "POST"):
        page.keyboard.press("Enter")
    draft.replace(draft.record | {"abilities": draft.record["abilities"] | {"dex": 19}})
    expect(page.locator("#notice")).to_contain_text("That later edit stands")


def test_a_change_to_several_records_is_taken_back_and_put_back_whole(gm, run, campaign):
    def tagged():
        return ["tonight" in campaign.get(each)["tags"] for each in ("vex", "ilo")]

    did(run, "tag vex ilo --add tonight")
    did(run, "set vex money=1")
    gm.open("changes")
    assert gm.tap("Take all back")["notice"] == ["The change to 2 records is taken back."]
    assert (tagged(), campaign.get("vex")["money"]) == ([False, False], 1)
    gm.tap("Put all back")
    assert tagged() == [True, True]

"""Whole tasks in a real Chromium, each to its end: a new player's on a phone, and a GM's at a desktop."""

import pypdf
from playwright.sync_api import expect

from tests.web.browsing import in_front, needs_chromium, on_one_worker, tap, vitals

pytestmark = [needs_chromium, on_one_worker]
GHOUL = """Ghoul
Medium Undead
Hit Dice:\t2d12 (13 hp)
Initiative:\t+2
Speed:\t30 ft.
Armor Class:\t14, touch 12, flat-footed 12
Saves:\tFort +0, Ref +2, Will +5
"""
PASTE_FROM_A_PAGE = """(box) => {
  const clipboardData = new DataTransfer();
  box.value = "Kind Name Damage firearm M162 2d8";
  clipboardData.setData("text/plain", box.value);
  clipboardData.setData("text/html", "<table><tr><th>Kind<th>Name<th>Damage<tr><td>firearm<td>M16<sup>2</sup><td>2d8");
  box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


def follow(page, name):
    with page.expect_navigation():
        page.get_by_role("link", name=name).first.click()


def finish(page, name):
    """Taps a guide's last answer, which leads to the sheet."""
    page.evaluate("window.skippedMs += 360")
    with page.expect_navigation():
        in_front(page).get_by_role("button", name=name).click()


def enter(page, label, text):
    in_front(page).get_by_role("textbox", name=label).first.fill(text)
    page.keyboard.press("Tab")


def named(table, browse, rules, name):
    phone = browse(table.invite("Cy"))
    tap(phone, "Build a new", rules)
    phone.keyboard.type(name)
    tap(phone, "OK")
    return phone


def printed(page, file):
    with page.expect_download() as download:
        page.get_by_role("link", name="PDF").click()
    download.value.save_as(file)
    return " ".join(each.extract_text() for each in pypdf.PdfReader(file).pages)


def notice(page):
    return expect(page.locator("#notice"))


def test_a_player_builds_levels_up_shops_and_fits_an_attachment(table, browse, tmp_path):
    table.links.set_open(["carbine", "scope-x2", "silencer"], True)
    cy = named(table, browse, "The d20", "Wren")
    tap(cy, "Guide me", "Point buy", "OK")
    enter(cy, "Dexterity", "16")
    enter(cy, "Constitution", "14")
    tap(cy, "Go on", "Choose Dwarf", "Back", "Elf", "Take", "OK", "Choose Fighter", "Choose Climb")
    cy.reload()
    expect(cy.locator("dialog")).to_contain_text("Step 5 of 6")
    tap(cy, "Combat", "Choose Weapon Focus", "Choose Longsword", "Choose Dodge", "OK")
    cy.get_by_role("searchbox").last.fill("longs")
    expect(cy.locator(".picks li:visible")).to_have_count(2)
    tap(cy, "Buy Longsword", "A firearm", "Buy Carbine", "Buy Scope X2")
    expect(cy.locator(".purse")).to_contain_text("25 credits")
    tap(cy, "Done")
    finish(cy, "Done")
    notice(cy).to_contain_text("Wren is ready: Elf Fighter 1.")

    follow(cy, "Edit")
    tap(cy, "Level up", "Choose Fighter", "OK", "Raise the skills")
    finish(cy, "Choose Toughness")
    notice(cy).to_contain_text("Hit points 11→20")
    follow(cy, "Edit")
    level = expect(cy.get_by_role("textbox", name="Level of Fighter"))
    tap(cy, "Undo")
    level.to_have_value("1")
    tap(cy, "Redo")
    level.to_have_value("2")

    follow(cy, "Combat")
    cy.locator("summary", has_text="Carbine").click()
    tap(cy, "Add attachment", "Silencer", "Take", "Add it without paying")
    silencer = expect(cy.get_by_role("button", name="Remove Silencer"))
    silencer.to_be_visible()
    tap(cy, "Undo")
    silencer.to_be_hidden()
    gun = table.library.get("wren-cy")["firearms"][0]
    assert len(gun["attachments"]) == 1 and not table.library.get("carbine")["attachments"]
    assert cy.evaluate("document.documentElement.scrollWidth") <= 360
    assert "Longsword" in printed(cy, tmp_path / "wren.pdf")


def test_a_player_builds_a_neg_character_and_plays_her(table, browse):
    cy = named(table, browse, "Neg", "Nix")
    tap(cy, "I will type it in")
    enter(cy, "Health", "20")
    follow(cy, "Weapons")
    tap(cy, "Add weapon group")
    cy.keyboard.type("blades")
    enter(cy, "Level", "3")
    cy.get_by_role("button", name="Add weapon", exact=True).click()
    tap(cy, "Broadsword")
    follow(cy, "Play")
    expect(cy.locator(".attacks")).to_contain_text("Broadsword Slashing +3 1d8")
    tap(cy, "Damage")
    cy.keyboard.type("5\n")
    vitals(cy).to_contain_text("15/20")


def test_a_player_builds_a_heresies_character_and_plays_him(table, browse):
    cy = named(table, browse, "Heresies", "Hob")
    tap(cy, "Guide me")
    enter(cy, "Dexterity", "14")
    tap(cy, "Go on")
    enter(cy, "Blood", "9")
    tap(cy, "Go on", "Beam carbine", "No more", "Flak vest", "None", "OK")
    finish(cy, "None")
    tap(cy, "Beam carbine")
    enter(cy, "Dice", "10, 4, 1")
    tap(cy, "Attack", "Damage")
    expect(cy.locator(".attacks")).to_contain_text("ammo d10")
    cy.keyboard.type("8\n")
    vitals(cy).to_contain_text("7/9")


def test_the_gm_runs_a_fleet_battle(table, browse, tmp_path):
    gm = browse(table.gm_url, is_phone=False)
    tap(gm, "Start a battle", "Home Guard", "Red Raiders", "Deploy", "OK", "Roll initiative", "Roll initiative")
    knife, in_hand = gm.locator(".order li", has_text="Knife 1"), expect(gm.locator(".play h2.name"))
    expect(knife.get_by_role("img", name="Red Raiders")).to_be_visible()
    tap(gm, "Front left Railgun")
    enter(gm, "Dice", "90,2,2,2,2,2")
    tap(gm, "Fire")
    expect(knife).to_contain_text("shields 25")
    follow(gm, "Knife 1")
    in_hand.to_have_text("Knife 1")
    tap(gm, "Next turn")
    in_hand.to_have_text("Blue 1")
    tap(gm, "Twin lasers")
    gm.get_by_label("Target").select_option(label="Red 1")
    tap(gm, "Fire")
    expect(gm.locator("#log")).to_contain_text("Blue 1 fires Twin lasers at Red 1")
    tap(gm, "Undo", "Undo", "Undo")
    expect(knife).to_contain_text("shields 34")
    gm.get_by_label("More for the battle").click()
    assert "Knife 2" in printed(gm, tmp_path / "battle.pdf")


def test_the_gm_runs_a_chase_on_the_tv(table, browse):
    gm, tv = browse(table.gm_url, is_phone=False), browse(table.links.url_of(table.links.screen), is_phone=False)
    tap(gm, "Start a battle", "Sedan", "OK", "Gun truck", "OK", "Deploy", "OK", "On the TV", "Speed 0")
    expect(gm.get_by_role("dialog", name="Speed").get_by_role("textbox")).to_be_focused()
    gm.keyboard.type("60\n")
    vitals(gm).to_contain_text("60")
    follow(gm, "Gun truck")
    gm.locator("#panel-Uses").get_by_role("button", name="Speed").click()
    expect(gm.get_by_role("textbox", name="New speed")).to_be_focused()
    gm.keyboard.type("5\n")
    expect(gm.locator(".order")).to_contain_text("5 MPH")
    tap(gm, "The whole table", "End the round", "End the round")
    for each in (gm, tv):
        expect(each.locator(".chase")).to_have_text("Chase: Sedan at 96 squares, Gun truck 88 behind.")
    follow(gm, "Sedan")
    tap(gm, "Crash", "Crash")
    expect(tv.locator(".order li", has_text="Sedan")).not_to_contain_text("undamaged")


def test_the_gm_edits_a_hull_prints_it_and_imports_the_print(table, browse, tmp_path):
    gm = browse(f"{table.gm_url}edit?id=resolute", is_phone=False)
    tap(gm, "Mount a weapon: Rear left", "Plasma beam", "Take")
    expect(gm.get_by_role("button", name="Mount a weapon: Rear right")).to_have_text("2")
    assert "Plasma beam" in printed(gm, tmp_path / "resolute.pdf")
    as_printed = table.library.get("resolute")["sections"]
    tap(gm, "Delete this capital ship", "Move to the bin")
    gm.wait_for_url("**/records")
    follow(gm, "Import")
    gm.locator("#file").set_input_files(tmp_path / "resolute.pdf")
    expect(gm.locator("h1")).to_have_text("Resolute")
    assert table.library.get("resolute")["sections"] == as_printed


def test_the_gm_pastes_cells_a_stat_block_and_json_into_one_box(table, browse):
    gm = browse(table.gm_url, is_phone=False)
    for name, text, taps in [
        ("Zip gun", "Name\tDmg\tRange\tMagazine\nZip gun\t1d6\t20\t2\n", ["Import 1 row", "Done"]),
        (
            "Ghoul",
            GHOUL,
            ["Import 1 record", "Done"],
        ),
        ("Rat", '{\n\t"kind": "npc", "name": "Rat"}', []),
    ]:
        follow(gm, "Import")
        gm.locator("#pasted").fill(text)
        tap(gm, "Import the text", *taps)
        expect(gm.locator("h1")).to_have_text(name)
        notice(gm).to_contain_text("Added 1")
    follow(gm, "Import")
    gm.locator("#pasted").evaluate(PASTE_FROM_A_PAGE)
    tap(gm, "Import the text", "Import 1 row", "Done")
    expect(gm.locator("h1")).to_have_text("M16")
    follow(gm, "Library")
    gm.get_by_role("searchbox").fill("ghoul")
    expect(gm.locator(".records td > a > b")).to_have_text(["Ghoul"])

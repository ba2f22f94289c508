"""Two people at once in a real Chromium: a player on a phone, and the GM at a desktop."""

import os
import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
pytestmark = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("SHEETS_NEEDS_BROWSER"), reason="There is no Chromium on the PATH."
)
expect.set_options(timeout=30_000)


@pytest.fixture
def browse(table):
    assert CHROMIUM
    errors = []
    with sync_playwright() as playwright:
        is_root = hasattr(os, "geteuid") and os.geteuid() == 0
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET, chromium_sandbox=not is_root)

        def browse(url, is_phone=True):
            size = {"width": 360, "height": 740} if is_phone else {"width": 1280, "height": 800}
            page = browser.new_context(viewport=size, has_touch=is_phone, is_mobile=is_phone).new_page()
            page.on("pageerror", errors.append)
            page.on("console", lambda told: "Content Security" in told.text and errors.append(told.text))
            page.goto(url)
            return page

        yield browse
        browser.close()
    assert not errors


def tap(page, *names):
    for name in names:
        expect(page.locator("body")).not_to_have_attribute("aria-busy", "true")
        within = page.locator("dialog") if page.locator("dialog[open]").count() else page
        # A second tap on the same spot at once is taken for a double tap.
        within.get_by_role("button", name=re.compile(f"^{re.escape(name)}")).first.click(delay=360)
    expect(page.locator("body")).not_to_have_attribute("aria-busy", "true")


def vitals(page):
    return expect(page.locator(".vitals"))


def test_a_wound_reaches_every_screen_once(table, browse, run):
    ann, gm = browse(table.invite("Ann", "vex")), browse(f"{table.gm_url}sheet?id=vex", is_phone=False)
    tap(ann, "Damage")
    ann.keyboard.type("4")
    ann.get_by_role("button", name="Take a hit").dblclick()
    vitals(gm).to_contain_text("21/25")
    run("do vex hit damage=1")
    vitals(ann).to_contain_text("20/25")
    tap(ann, "Total defense")
    expect(gm.get_by_role("button", name="Total defense")).to_have_attribute("aria-pressed", "true")


def test_a_number_shows_its_working_and_rolls_by_keyboard(table, browse):
    ann = browse(table.invite("Ann", "vex"), is_phone=False)
    ann.get_by_role("button", name="Climb: +5").press("Enter")
    expect(ann.get_by_role("dialog", name="Climb")).to_contain_text("6 ranks")
    ann.get_by_label("Dice").fill("12")
    ann.keyboard.press("Enter")
    expect(ann.locator("#log")).to_contain_text("Climb: 17")
    expect(ann.get_by_role("button", name="Climb: +5")).to_be_focused()


def test_typing_is_not_disturbed_by_anothers_edit(table, browse):
    ann = browse(table.invite("Ann", "vex") + "edit?id=vex&tab=Gear")
    gm = browse(f"{table.gm_url}edit?id=vex&tab=Gear", is_phone=False)
    before = table.library.get("vex")["gear"]
    ann.locator('[id="gear.2.quantity"]').fill("7")
    tap(gm, "Remove")
    expect(ann.locator(".entry")).to_have_count(len(before) - 1)
    ann.keyboard.type("5")
    ann.keyboard.press("Enter")
    expect(gm.locator('[id="gear.1.quantity"]')).to_have_value("75")
    expect(ann.locator('[id="gear.2.quantity"]')).to_have_value("1")
    assert table.library.get("vex")["gear"] == [before[1], before[2] | {"quantity": 75}, *before[3:]]


def test_a_phone_that_lost_the_table_says_so_and_catches_up(table, browse, run):
    ann = browse(table.invite("Ann", "vex"))
    table.stop()
    expect(ann.get_by_role("alert")).to_contain_text("Not connected")
    run("do vex hit damage=6")
    table.start()
    vitals(ann).to_contain_text("19/25")
    expect(ann.get_by_role("alert")).to_be_hidden()
    tap(ann, "Fortitude")
    expect(ann.locator("#log")).to_contain_text("Fortitude")
    table.links.revoke("Ann")
    expect(ann.locator("body")).to_have_text(re.compile(r"^\s*This link does not work[^V]*$"))


def test_a_hit_whose_answer_was_lost_is_retried_and_counts_once(table, browse):
    ann, tries = browse(table.invite("Ann", "vex")), []

    def lose_the_first_answer(route):
        tries.append(response := route.fetch())
        route.abort() if len(tries) == 1 else route.fulfill(response=response)

    ann.route("**/answer?*", lose_the_first_answer)
    tap(ann, "Damage")
    ann.keyboard.type("4")
    tap(ann, "Take a hit")
    expect(ann.locator("#notice")).to_contain_text("Now 21/25")
    assert len(tries) == 2 and table.library.get("vex")["state"]["spent"] == {"hit_points": 4}


def test_a_battle_from_its_start_to_her_attack(table, browse):
    ann, gm = browse(table.invite("Ann", "vex")), browse(table.gm_url, is_phone=False)
    tap(gm, "Start a battle", "Vex", "Dock thug", "OK", "Deploy", "OK")
    gm.wait_for_url("**/battle?*")
    tap(gm, "Roll initiative")
    gm.get_by_label("Dice").fill("20,1")
    tap(gm, "Roll initiative")
    ann.get_by_role("link", name="Your turn in").click()
    tap(ann, "Quiet pistol")
    ann.get_by_label("Dice").fill("15")
    ann.get_by_label("Dice").blur()
    ann.get_by_label("Roll the rest").check()
    tap(ann, "Fire", "End turn")
    expect(ann.locator(".order")).not_to_contain_text("unhurt")
    expect(gm.locator("#log")).to_contain_text("player Ann · own dice")


def test_a_new_character_is_built_by_the_guide(table, browse):
    cy = browse(table.invite("Cy"))
    tap(cy, "Build a new", "The d20")
    cy.keyboard.type("Wren")
    tap(cy, "OK", "Guide me")
    while cy.locator("dialog[open]").count() and "edit" not in cy.url:
        title = cy.locator("#asked").inner_text()
        wanted = {"Species": ["Halfling", "Take"]}.get(title.rpartition("· ")[2]) or (
            ["Fighter", "Take"] if "class" in title.lower() else None
        )
        tap(cy, *wanted or [cy.locator("[data-gives-up]").inner_text()])
    cy.wait_for_url("**/edit?*")
    expect(cy.locator("header.title")).to_contain_text("Halfling Fighter 1")
    cy.get_by_role("textbox", name="Constitution").fill("16")
    cy.keyboard.press("Enter")
    expect(cy.locator("#notice")).to_contain_text("Hit points 10→13")
    with cy.expect_download() as download:
        cy.get_by_role("link", name="PDF").click()
    assert download.value.suggested_filename == "wren.pdf"


def test_the_hull_is_seven_sections_and_mirrors(table, browse):
    gm = browse(f"{table.gm_url}edit?id=resolute")
    boxes = {
        name: gm.locator("#form").get_by_role("group", name=name, exact=True)
        for name in ("Front", "Front left", "Front right", "Center", "Rear")
    }
    at = {name: box.bounding_box() for name, box in boxes.items()}
    assert (
        at["Front"]["y"] < at["Center"]["y"] < at["Rear"]["y"]
        and at["Front left"]["x"] < at["Center"]["x"] < at["Front right"]["x"]
    )
    heights = [boxes["Front"].get_by_text(each).bounding_box()["height"] for each in ("Armor", "Ordnance")]
    assert heights[0] == heights[1], "A word is broken over two lines."
    boxes["Front left"].get_by_label("Armor").fill("33")
    gm.keyboard.press("Enter")
    expect(boxes["Front right"].get_by_label("Armor")).to_have_value("33")


def test_the_gm_pastes_and_uploads(table, browse):
    gm = browse(f"{table.gm_url}import", is_phone=False)
    gm.locator("#pasted").fill("Name\tDmg\tRange\tMagazine\nZip gun\t1d6\t20\t2\n")
    tap(gm, "Read cells", "Firearms", "Import 1 row")
    expect(gm.locator("#notice")).to_contain_text("Added 1")
    gm.locator("#file").set_input_files(
        {"name": "a.json", "mimeType": "text/plain", "buffer": b'{"kind": "npc", "name": "Rat"}'}
    )
    other = browse(table.gm_url, is_phone=False)
    other.get_by_role("searchbox").fill("rat")
    expect(other.locator(".rows li")).to_have_text(["Rat"])


def test_users_text_stays_text_and_every_page_fits_a_phone(table, browse, run):
    name = '<img src=x onerror=alert(1)>"' + "W" * 60
    table.library.update("vex", lambda vex: vex | {"name": name, "notes": "</textarea><script>alert(1)</script>"})
    run("battle start B vex resolute")
    table.invite("<b>Ann", "vex")
    gm = browse(table.gm_url)
    for address in [
        "",
        "players",
        "changes",
        "battle?id=b&unit=vex",
        "sheet?id=resolute",
        "sheet?id=vex",
        "edit?id=vex&tab=Notes",
    ]:
        gm.goto(table.gm_url + address)
        assert (name in gm.locator("main").inner_text()) != ("resolute" in address)
        assert gm.locator("main :is(img, script)").count() == 0
        assert gm.evaluate("document.documentElement.scrollWidth") <= 360, address
        expect(gm.get_by_role("button", name=re.compile("^$"))).to_have_count(0)


def test_refused_text_holds_up_its_dialog_and_does_not_outlive_it(table, browse):
    ann = browse(table.invite("Ann", "vex") + "edit?id=vex", is_phone=False)
    tap(ann, "Guides", "Ability scores", "Type them in")
    ann.locator("dialog label", has_text="Strength").click()
    ann.keyboard.type("x")
    tap(ann, "Go on")
    expect(ann.locator("dialog #notice")).to_contain_text("not allowed")
    expect(ann.locator("dialog").get_by_label("Strength")).to_be_focused()
    tap(ann, "Done", "Level up")
    expect(ann.locator(".question")).to_have_count(1)


def test_an_entry_with_refused_text_is_removed_by_keyboard_and_the_focus_stays_near(table, browse):
    ann = browse(table.invite("Ann", "vex") + "edit?id=vex&tab=Gear", is_phone=False)
    count, last = ann.locator(".entry").count(), ann.locator(".entry").last
    last.get_by_label("Quantity").fill("x")
    last.get_by_role("button", name="Remove").press("Enter")
    expect(ann.locator(".entry")).to_have_count(count - 1)
    expect(ann.locator("#form :focus")).to_have_count(1)


def test_a_tap_whose_answer_never_comes_is_sent_again(table, browse):
    ann, tries = browse(table.invite("Ann", "vex")), []
    ann.route("**/act?*", lambda route: tries.append(route) or (len(tries) > 1 and route.continue_()))
    tap(ann, "Total defense")
    expect(ann.get_by_role("button", name="Total defense")).to_have_attribute("aria-pressed", "true")


def test_enter_in_an_actions_dialog_does_the_action(table, browse):
    ann = browse(table.invite("Ann", "vex"), is_phone=False)
    ann.locator(".attacks button").first.press("Enter")
    expect(ann.get_by_role("dialog")).to_be_visible()
    ann.keyboard.press("Enter")
    expect(ann.locator("#log")).to_contain_text("Vex: fire")

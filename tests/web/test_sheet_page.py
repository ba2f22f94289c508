"""What is where on a sheet's page."""

from collections import Counter

from playwright.sync_api import expect

from tests.making import record
from tests.systems.d20.character.test_usable_spells import caster
from tests.web.browsing import needs_chromium, on_one_worker, tap
from tests.web.tapping import Phone


def panes_of_buttons(page):
    """By each button's name, the label of its tab."""
    return {each.name: each.around.get("aria-labelledby") for each in page.all("button")}


def test_each_roll_has_one_row_on_its_tab_with_trained_skills_first(table):
    ann = Phone(table.invite("Ann", "vex"))
    page = ann.open()
    panes = panes_of_buttons(page)
    assert (panes["Fortitude +2"], panes["Climb +5"], panes["Hit points 25/25"]) == ("tab-Fight", "tab-Skills", None)
    assert page.text.index("Spot +10") < page.text.index("Other skills") < page.text.index("Appraise")
    rolls = Counter(each.attributes.get("data-with") for each in page.all("button") if "data-with" in each.attributes)
    assert {count for values, count in rolls.items() if '"stat"' in values} == {1}
    assert not {"hit_points", "ac", "fortitude", "skills.climb"} & {e.attributes.get("data-key") for e in page.elements}
    assert "rolls Climb" in " ".join(ann.tap("Climb +5")["notice"])
    ann.tap("Climb: +5, working and own dice")
    assert "Ranks 6" in ann.dialog.text


def test_an_attack_shows_its_threat_range_attachments_and_rounds(table, run):
    run("do vex set firearms.0.ammo=7")
    page = Phone(table.invite("Ann", "vex")).open()
    assert "Marksman 19-20/×2 · 80 ft · Scope X3 · Silencer" in page.text
    assert ("7", "30") in [(each.attributes["value"], each.attributes["max"]) for each in page.all("progress")]


def test_a_table_is_drawn_anew_when_its_figures_change(table, run):
    ann = Phone(table.invite("Ann", "vex"))
    assert "Single +8 +8 +6" in ann.open().text
    run("do vex condition add=fatigued")
    assert "Single +7 +7 +5" in ann.open().text


def test_a_spell_level_has_pips_for_its_slots(table, run):
    table.library.save(caster("wizard 3", "shield 2", "web", individual=True))
    run("do ann spend what=Shield")
    page = Phone(table.invite("Ann", "ann")).open()
    pips = [each.name for each in page.all("span") if each.attributes.get("class") == "pips"]
    assert pips[1:3] == ["2 of 3 left", "1 of 2 left"]


def test_her_sheet_says_who_is_next_and_what_befell_her_but_nothing_of_the_hidden(table, run):
    run("battle start B vex ilo dock-thug --hidden hull-crawler")
    for unit, count in (("vex", 30), ("hull-crawler", 25), ("dock-thug", 20), ("ilo", 10)):
        run(f"battle set B {unit} initiative={count}")
    run("battle next B")
    run("battle hit B vex 7")
    run("battle hit B dock-thug 1")
    ann = Phone(table.invite("Ann", "vex"))
    text = ann.open().text
    assert "Your turn Next: Dock thug, Ilo" in text and "−7 Vex takes a hit" in text and "crawler" not in text
    ann.tap("End turn")
    assert "Dock thug has the turn Next: Ilo, Vex" in ann.page.text


def test_her_sheet_and_her_battle_tell_the_same_turn_and_the_same_blow(table, run):
    run("battle start B vex dock-thug")
    run("battle initiative B --dice 20,1")
    run("battle hit B vex 7")
    ann = Phone(table.invite("Ann", "vex"))
    ann.open()
    ann.tap("Fortitude +2")
    for address in ("sheet?id=vex", "battle?id=b"):
        text = ann.open(address).text
        assert "Your turn Next: Dock thug End turn" in text and "−7 Vex takes a hit Round 1" in text
    assert "Round 1 · You play Vex" in text


def test_reload_is_under_her_thumb_only_while_a_gun_has_room(table, run):
    ann = Phone(table.invite("Ann", "vex"))
    for rounds, is_offered in ((30, False), (7, True), (30, False)):
        run(f"do vex set firearms.0.ammo={rounds}")
        assert ("Reload" in panes_of_buttons(ann.open())) == is_offered


def test_each_target_has_the_mark_of_its_side(table, run):
    run("battle start B vex ilo dock-thug")
    ann = Phone(table.invite("Ann", "vex"))
    ann.open()
    ann.tap("Marksman")
    marks = [each.attributes["class"] for each in ann.dialog.all("i") if each.attributes.get("role") == "img"]
    assert len(set(marks[:2])) == 2


def test_an_item_that_has_a_button_has_no_line_in_the_gear(table):
    text = Phone(table.invite("Ann", "ilo")).open().text
    assert text.count("Healing stim") == text.count("Toolkit") == 1
    assert text.count("Tables, notes and working") == 1  # Only the attacks have any.


def test_a_companion_leads_back_to_its_master(table):
    table.library.save(record("npc", "pup", hit_points=12))
    table.library.save(record("character", "ann", companions=["pup"], individual=True))
    assert "Companion of Ann" in Phone(table.invite("Ann", "ann")).open("sheet?id=pup").text


def test_the_party_has_a_bar_for_each_member(table, run):
    run("do vex hit damage=5")
    page = Phone(table.gm_url).open("sheet?id=night-shift")
    bars = [(each.attributes["value"], each.attributes["max"]) for each in page.all("progress")]
    assert bars == [("20", "25"), ("27", "27"), ("52", "52"), ("600", "600")]


@needs_chromium
@on_one_worker
def test_her_tab_and_her_strip_stay_and_a_change_shows_its_old_value(table, browse, run):
    ann = browse(table.invite("Ann", "vex"))
    ann.get_by_role("tab", name="Skills").click()
    tap(ann, "Use Rope")
    ann.clock.install()
    run("do vex hit damage=4")
    expect(ann.locator(".vitals [data-was='25']")).to_have_text("21")
    expect(ann.locator(".vitals")).to_be_in_viewport()
    expect(ann.get_by_role("tab", selected=True)).to_have_text("Skills")
    ann.clock.fast_forward(5000)
    expect(ann.locator("[data-was]")).to_have_count(0)
    ann.reload()
    expect(ann.get_by_role("tabpanel")).to_contain_text("Trained skills")

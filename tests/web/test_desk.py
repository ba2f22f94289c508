"""The library, a player's records, the bin, Changes and the invitations."""

import json

import pytest

from sheets.library.finding.figure_finder import FigureFinder
from sheets.library.finding.query import parse
from sheets.library.finding.search import find
from sheets.library.records import identified
from sheets.systems.kinds import KINDS
from tests.play.table import did
from tests.web.tapping import Phone


def _names(page):
    return [each.name.removeprefix("Delete ") for each in page.all("button") if each.name.startswith("Delete ")]


VEHICLES = {name for name, kind in KINDS.items() if kind.is_vehicle}


def _follow(phone, name):
    return phone.open(next(each for each in phone.page.all("a") if each.name.startswith(name)).attributes["href"])


def _kinds_found(library, words):
    return {each.summary.kind for each in find(library, parse(words), print)[1]}


@pytest.mark.parametrize(
    ("words", "kinds"),
    [
        ("guns", {"firearm", "capital_weapon"}),
        ("Vehicle", VEHICLES),
        ("monsters", {"npc"}),
        ("ships", {"ship", "capital_ship"}),
        ("kind:ship", {"ship"}),
        ("kind:monster", {"npc"}),
        ("vehicles -ships -cars", VEHICLES - {"ship", "capital_ship", "automotive"}),
    ],
)
def test_everyday_words_find_kinds(campaign, words, kinds):
    assert _kinds_found(campaign, words) == kinds


def test_a_long_kind_is_paged_and_sorted_and_hides_no_other(gm, campaign, monkeypatch):
    monkeypatch.setattr("sheets.web.pages.library.ROWS_A_PAGE", 5)
    assert {"Carbine", "Arc Flash"} <= set(_names(gm.open("records")))
    assert "Trooper rifle" not in _names(gm.page)
    _follow(gm, "Firearms")
    assert _names(_follow(gm, "Clip"))[:2] == ["Heavy machine gun", "Squad gun"]
    names = _names(gm.page) + _names(_follow(gm, "Next")) + _names(_follow(gm, "Next"))
    assert sorted(names) == sorted(each.name for each in campaign.listing(["firearm"]).summaries)
    assert _names(gm.open("records?kind=firearm&sort=-clip&page=99")) == names[10:]
    assert _names(_follow(gm, "Clip"))[0] == "Hunting rifle"
    assert gm.open("records?kind=nonsense&sort=nonsense&page=-1") and gm.response.status_code == 200


def test_only_the_page_is_worked_out_and_its_figures_follow_an_edit(gm, run, monkeypatch):
    worked_out, work_out = [], FigureFinder.work_out
    monkeypatch.setattr(FigureFinder, "work_out", lambda self, key: worked_out.append(key) or work_out(self, key))
    gm.open("records?kind=tank")
    run("set bulwark hp=1234")
    assert "Bulwark sample 1234" in gm.open("records?kind=tank").text
    assert worked_out[3:] == ["bulwark"]


def test_a_record_is_duplicated_deleted_and_restored_from_the_list(gm, ann, campaign):
    gm.open("records?kind=tank")
    assert gm.tap("Duplicate Terrier")["go_to"] == "edit?id=terrier-copy"
    gm.open("records?kind=tank")
    gm.tap("Delete Terrier (copy)", "Move to the bin")
    assert _names(gm.page) == ["Bulwark", "Mastiff", "Terrier"]
    _follow(gm, "Bin 1")
    gm.tap("Restore Terrier (copy)")
    assert "terrier-copy" in campaign and "The bin is empty" in gm.page.text
    assert "fault" in ann.post("duplicate?id=vex") and ann.client.get("bin").status_code == 404


def test_an_empty_library_welcomes_the_gm(gm, campaign):
    with campaign.transaction():
        for each in campaign.list_ids(KINDS):
            campaign.delete(each)
    assert "Add the sample campaign" in gm.open().text and "Bin" in gm.page.text


@pytest.mark.parametrize("file", ["character/vex.json", "house_rules/house-rules.json"])
def test_a_damaged_file_leaves_the_library_in_use(gm, run, campaign, file):
    gm.post("house-rules")
    for line in ("battle start Raid vex", "battle initiative raid"):
        did(run, line)
    gm.open("records")
    (campaign.folder / file).write_text("{")
    assert "Raid" in gm.open("records").text and "Carbine" in _names(gm.page)


def test_a_players_home_has_her_state_and_her_battle_but_no_hidden_unit(ann, run):
    for line in ("do vex hit damage=5", "battle start Raid vex dock-thug", "battle add raid hull-crawler --hidden"):
        did(run, line)
    text = ann.open("records").text
    assert "20/25 HP" in text and "Raid Round 1 · 2 units" in text


def test_one_import_is_one_item_and_hides_no_players_edit(ann, gm, campaign):
    ann.open("edit?id=vex&tab=Gear")
    ann.type("money", "+5")
    guns = [identified(campaign.get("carbine") | {"name": f"Gun {at}"}, f"gun-{at}") for at in range(22)]
    with campaign.transaction():
        guns = [campaign.add(each) for each in guns]
    gm.post("upload?name=guns.json", content=json.dumps([each | {"clip": 99} for each in guns]))
    gm.tap("Replace")

    def clips():
        return {campaign.get(each["id"])["clip"] for each in guns}

    text = gm.open("changes").text
    assert "Import of guns.json 22 records changed · GM" in text and "Money 340 → 345" in text
    assert "Import of" not in _follow(gm, "Ann").text and "Money 340 → 345" in gm.page.text
    gm.open("changes")
    assert "Page 1 of 2" in _follow(gm, "See all 22").text
    gm.tap("Take back")
    assert "partly taken back" in gm.open("changes").text and clips() == {30, 99}
    button = gm.find("Take all back")
    gm.tap("Take all back")
    assert clips() == {30} and "taken back already" in gm.press(button)["fault"]
    gm.tap("Put all back")
    assert clips() == {99}


def test_a_change_to_many_goes_back_whole_or_not_at_all(gm, run, campaign):
    run("tag wasp hornet --add tonight")
    run("set hornet tags=tomorrow")
    before = campaign.get("wasp")
    gm.open("changes")
    assert "changed again" in gm.tap("Take all back")["fault"] and campaign.get("wasp") == before


def test_a_change_has_titles_for_stats_and_for_links_to_the_deleted(gm, run):
    run("set steady-aim effects.+.to=abilities.str")
    assert "Effect Strength added" in gm.open("changes").text
    run("set vex skills.hide=3")
    assert "Hide 8 → 3" in gm.open("changes").text
    run("set sedan driver=yarrow")
    run("delete yarrow --force")
    assert "Driver Ilo → Yarrow" in gm.open("changes").text


def test_what_is_open_to_all_is_counted_and_listed_for_a_player(table, gm):
    gm.post("open-to-all", id="carbine", value=True)
    assert "Firearms 1/13" in gm.open("players").text
    assert "Carbine 2d8 30" in Phone(table.invite("Bo")).open().text

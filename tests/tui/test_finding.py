import json
from pathlib import Path

from sheets.library.finding.tags import retag
from sheets.library.templates import from_template
from tests.making import samples
from tests.tui.driving import entered, running


async def test_a_search_by_a_stat_shows_it_and_follows_an_edit_to_a_linked_record(campaign):
    async with running(campaign) as tui:
        await tui.keys("slash", *entered("kind:firearm clip>=60 sort:-clip"))
        await tui.until(f"3 of {len(samples())} records ")
        await tui.until("Clip 60")
        assert [each.id for each in tui.app.screen.records.shown] == ["heavy-machine-gun", "squad-gun", "trooper-rifle"]
        campaign.update("drum", lambda drum: drum | {"capacity": 45})
        await tui.until(f"2 of {len(samples())} records ")
        assert "Trooper" not in tui.screen


async def test_a_search_follows_the_house_rules(campaign):
    async with running(campaign) as tui:
        await tui.keys("slash", *entered("carbine auto=-2"))
        await tui.until("Auto fire -2/")
        campaign.add(from_template("house_rules") | {"auto_fire": "first_free"})
        await tui.until("Nothing matches")


async def test_a_half_typed_search_shows_no_error(campaign):
    async with running(campaign) as tui:
        await tui.keys("slash", '=kind:fire tag:"sam" damage>2d')
        assert "Carbine" in tui.screen
        await tui.keys("=6 clp>3")
        await tui.until("Did you mean")
        assert not tui.toasts


async def test_marked_records_are_tagged_and_untagged(campaign):
    async with running(campaign) as tui:
        await tui.keys("space", "space", "T", *entered("[b]sam"))
        await tui.until('Added "[b]sam" to 2 records')
        assert campaign.get("ilo")["tags"] == campaign.get("brannoch")["tags"] == ["sample", "[b]sam"]
        await tui.keys("G")
        await tui.until("[b]sam (2 of 2 marked)")
        await tui.keys("T", *entered("sample"))
        await tui.until('Removed "sample" from 2 records')
    assert campaign.get("ilo")["tags"] == ["[b]sam"]


async def test_a_tag_is_a_folder_that_folds_and_is_marked_and_exported(campaign):
    retag(campaign, ["wasp", "knife"], ["attackers"])
    async with running(campaign) as tui:
        await tui.keys("G")
    async with running(campaign) as tui:
        assert tui.app.screen.records.current.id == "wasp"
        await tui.keys("left")
        assert "▸ attackers (2)" in tui.screen
        assert "Wasp" not in tui.screen
        await tui.keys("delete", "space", "e", "enter")
        await tui.until("Exported")
        assert "2 marked" in tui.screen
    assert {"wasp", "knife"} <= {each["id"] for each in json.loads(Path("exports/records.json").read_bytes())}


async def test_a_battle_starts_from_a_heading(campaign):
    retag(campaign, ["vex", "dock-thug"], ["ambush"])
    async with running(campaign) as tui:
        await tui.keys("G", "home", "b")
        await tui.until("Deploy Vex and Dock thug")


async def test_a_search_looks_inside_folded_folders(campaign):
    async with running(campaign) as tui:
        await tui.keys("left", "slash", "=vex")
        assert tui.app.screen.records.current.id == "vex"
        await tui.until("Level 5")
        await tui.keys("escape")
        assert "▸ Characters (4)" in tui.screen

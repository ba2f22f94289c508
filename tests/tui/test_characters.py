import pytest

from tests.formats.pdf.reading import pages_of
from tests.tui.driving import entered, running


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
async def test_a_level_5_character_with_a_scoped_rifle_is_built_and_printed(campaign, size):
    async with running(campaign, size) as tui:
        await tui.keys("n", "enter", *entered("Rook"), "down", "enter", *entered(12, 16, 14, 10, 14, 8))
        await tui.keys("down", *entered("scoundrel"), "=5")
        await tui.keys("pagedown", "pagedown", *entered("hunting"), "enter")
        tui.app.screen.show_field(("firearms", 0, "attachments"))
        await tui.keys(*entered("scope x3"), "enter")
        assert "20/×2→19-20/×2" in tui.screen
        await tui.keys("f3")
        await tui.until_printed("rook.pdf")
    assert campaign.get("rook")["firearms"][0]["firearm"] == "hunting-rifle"
    assert campaign.get("rook")["firearms"][0]["attachments"] == ["scope-x3"]
    fight = pages_of("exports/rook.pdf")[0].text
    assert "Scoundrel 5" in fight
    assert "Single +6 +6 +4 +2" in fight


async def test_she_is_told_why_an_attachment_does_not_fit(campaign):
    async with running(campaign) as tui:
        await tui.open("ilo")
        await tui.keys("pagedown", "pagedown", "down", "down", "=tripod")
        assert "Tripod does not fit: only a machine gun" in tui.words
        await tui.keys("enter", "enter")
        assert "Tripod does not fit" in tui.words
        await tui.keys("delete")
    assert campaign.get("service-pistol")["attachments"] == ["laser-sight"]


async def test_taking_off_a_scope_shows_the_threat_range_and_leaves_the_design(campaign):
    async with running(campaign) as tui:
        await tui.open("vex")
        tui.app.screen.show_field(("firearms", 0, "attachments", 0))
        await tui.keys("delete")
        assert "19→20" in tui.words
    assert campaign.get("vex")["firearms"][0]["attachments"] == ["silencer"]
    assert campaign.get("marksman")["attachments"] == ["scope-x3", "silencer"]


async def test_a_gun_and_a_driver_are_made_from_where_they_are_needed(campaign):
    async with running(campaign) as tui:
        await tui.open("gun truck")
        await tui.keys("down", "down", "down", *entered("Zed"), "enter", "down", "=18", "escape", "escape")
        assert "Zed" in tui.screen
    assert campaign.get("gun-truck")["driver"] == "zed"
    assert campaign.get("zed")["abilities"]["dex"] == 18


async def test_a_class_and_gear_of_her_own_are_typed_straight_in(campaign):
    async with running(campaign) as tui:
        await tui.keys("n", "enter", *entered("Rook"), "down", "enter", *entered(*[10] * 6))
        await tui.keys("down", *entered("Warden", 3))
        tui.app.screen.show_field(("gear",))
        await tui.keys(*entered("Locket", 2, 1.5))
    rook = campaign.get("rook")
    assert (rook["classes"][0]["name"], rook["classes"][0]["level"]) == ("Warden", 3)
    assert [rook["gear"][0][field] for field in ("name", "quantity", "weight")] == ["Locket", 2, 1.5]

from tests.making import messages, sample
from tests.tui.driving import entered, running


async def test_a_ship_is_designed_and_opened(library):
    async with running(library) as tui:
        await tui.keys("g", "=20")
        assert "It would work with BPV" in tui.words.replace("│ ", "")
        await tui.keys("=00", "enter")
        assert "BPV 2000   Thrust 2   Turn 1" in tui.screen
    assert messages(library.get("brawler-2000")) == []


async def test_one_key_powers_everything(library):
    library.save(sample("knife", {"sections.rear.energy": 3}))
    async with running(library) as tui:
        await tui.keys("enter", "f5")
    assert library.get("knife") == sample("knife")


async def test_a_fleet_is_matched_and_shown_beside_its_rival(campaign):
    async with running(campaign) as tui:
        await tui.keys("slash", *entered("home guard"), "m", "enter")
        assert "TPV 1000 1000" in tui.words
    assert campaign.get("against-home-guard")["units"]


async def test_a_duel_reports_and_can_be_cancelled(campaign):
    async with running(campaign) as tui:
        await tui.keys("x", *entered("knife", "picket"), "down", *entered(50))
        await tui.until("Knife wins")
        await tui.keys("escape", "x", *entered("resolute", "resolute"), "=99", "down", *entered(100_000), "escape")
        await tui.until("Characters")
        assert "wins" not in tui.screen


async def test_odds_follow_the_editor(campaign):
    async with running(campaign) as tui:
        await tui.open("vex")
        await tui.keys("f4")
        assert "70% 6.9" in tui.words
        await tui.keys("down", "=20", "f9", *entered(10))
        assert "AC 10" in tui.screen
        assert "95% 9.4" in tui.words

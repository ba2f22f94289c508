from tests.making import contents, messages, sample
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
        await tui.keys("slash", *entered("home guard"), "m", "down", "down", "down", "down", "down", *entered(2))
        await tui.until("In 2 fights, it won")
        await tui.keys("enter")
        assert "TPV 1000" in tui.words
    assert campaign.get("against-home-guard")["units"]


async def test_a_simulation_sharpens_tells_one_fight_and_can_be_cancelled(campaign):
    before = contents(campaign.folder)
    async with running(campaign) as tui:
        await tui.keys("x", *entered("knife"), "enter", *entered("2 picket"), "enter")
        await tui.until("Who wins")
        await tui.keys("s", "down", *entered(20))
        await tui.until("20 fights at 8 hexes")
        assert " won " in tui.screen.split("Who wins")[0]
        assert "seed" not in tui.screen
        await tui.keys("i")
        assert "Knife wins: " in tui.screen
        assert "with seed" in tui.screen
        await tui.keys("l")
        assert "The first fight" in tui.words
        await tui.keys("escape", "s", "down", *entered(100_000), "escape")
        assert "Characters" in tui.screen
    assert contents(campaign.folder) == before


async def test_an_even_fight_is_found_and_saved(campaign):
    async with running(campaign) as tui:
        await tui.keys("X", *entered("brannoch"), "enter", *entered("dock thug"), "enter", "down", "down", *entered(20))
        await tui.until("Saved as Against Brannoch")
    assert campaign.get("against-brannoch")["units"][0]["count"] in (2, 3, 4)


async def test_odds_follow_the_editor(campaign):
    async with running(campaign) as tui:
        await tui.open("vex")
        await tui.keys("f4")
        assert "70% 6.9" in tui.words
        await tui.keys("down", "=20", "f9", *entered(10))
        assert "AC 10" in tui.screen
        assert "95% 9.4" in tui.words

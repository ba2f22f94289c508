import pytest

from sheets.play.battles import PlayTable
from tests.tui.driving import entered, running

SETTING_UP = ["slash", "=dockside", "enter", "b", "i", "enter"]
A_TURN = ["f", "enter", "n"]


def spent(library, id, key="hit_points"):
    return library.get(id).get("state", {}).get("spent", {}).get(key, 0)


@pytest.mark.parametrize("name", ["Vex", "Brannoch", "Sera", "Orlo", "Hull crawler", "Gun truck", "Mastiff", "Hornet"])
async def test_all_that_play_needs_shows_at_80x24(campaign, name):
    async with running(campaign) as tui:
        await tui.keys("slash", f"={name}", "enter", "y")
        assert all(each in tui.screen for each in ("Vitals", "Attacks", "Rolls", "Conditions", "+ Add"))
        assert tui.app.screen.query_one("Controls").max_scroll_y == 0


async def test_she_rolls_with_her_own_die_is_hurt_and_takes_it_back(campaign):
    async with running(campaign) as tui:
        await tui.open("vex")
        await tui.keys("ctrl+r", "slash", *entered("hid"), "down", *entered(12))
        assert "[12] + 11 = 23" in tui.words
        await tui.keys("l")
        assert "8 ranks + 4 Dex" in tui.words
        await tui.keys("escape", *["down"] * 7, *entered(9))
        assert "[ 9] + 2 = 11" in tui.screen
        await tui.keys("h", *entered("2d1+3"), "o", *entered("shak"), "enter")
        assert all(each in tui.words for each in ("20/25", "Shaken", "Will +1"))
        await tui.keys("u", "u", "escape")
        assert (spent(campaign, "vex"), tui.toasts) == (0, "")


async def test_the_dialog_offers_only_the_weapons_modes_and_shows_the_chance(campaign):
    async with running(campaign) as tui:
        await tui.keys("b", *entered("vex", "2 dock thug"), "enter", "enter", "f")
        assert "Vex fires Marksman at Dock thug 1. At +8 against AC 14: 75% to hit" in tui.words
        await tui.keys(*entered("thug 2"), "space")
        assert "Auto" in tui.screen
        assert "Chain" not in tui.screen
        await tui.keys("escape", "down", "=100", "down", *entered("quiet"))
        assert "Mode" not in tui.screen
        # A die of 2 misses, so the thug is still standing for the next dialog to suggest.
        await tui.keys("ctrl+end", "up", *entered(2))
        assert "MISS" in tui.screen
        await tui.keys("f")
        assert "Quiet pistol at Dock thug 2 (100 ft). At +1 (-6 range)" in tui.words
        assert "Distance 100" in tui.words


async def test_three_rounds_take_three_keys_a_turn(campaign):
    for id in ("vex", "ilo", "brannoch", "dock-thug"):
        campaign.update(id, lambda each: each | {"bonuses": [{"to": "hit_points", "amount": 900}]})
    async with running(campaign) as tui:
        await tui.keys(*SETTING_UP, *A_TURN * 27)
        assert "── Round 4" in tui.screen
        await tui.keys("l")
        assert "Round 4" in tui.screen
        assert "Roll initiative" not in tui.screen
    log = PlayTable(campaign, "battle-1", "").actions()
    assert sum(event["is"] == "attacked" for each in log for event in each["events"]) == 27
    assert campaign.get("vex")["state"]["rounds marksman"] == 30 - 3


async def test_a_hits_source_carries_over_to_the_next_unit(campaign):
    async with running(campaign) as tui:
        await tui.keys("b", *entered("2 knife"), "enter", "enter", "h", "=5", "down", "down", "down")
        assert "Source Capital" not in tui.words
        await tui.keys("space", "down", *entered("fight"), "enter")
        await tui.keys("down", "h")
        assert "Source Fighter" in tui.words


async def test_a_mook_is_made_and_a_survivor_kept(campaign):
    async with running(campaign) as tui:
        await tui.keys("n", *entered("mook"), "enter", *entered(3, "carb", "Goon"), "escape")
        await tui.keys("b", *entered("2 goon"), "enter", "enter", "h", *entered(4), "K", *entered("Lefty"), "k")
        assert "Calculators" in tui.screen
    assert (spent(campaign, "lefty"), campaign.get("goon")["level"]) == (4, 3)


async def test_a_die_of_two_digits_keeps_its_first(campaign):
    async with running(campaign) as tui:
        await tui.keys("slash", "=vex", "enter", "y")
        await tui.keys(*["down"] * 7, "=1")
        await tui.keys("=4", "enter")
        assert "[14] + 2 = 16" in tui.words


async def test_a_rest_offers_to_prepare_spells(campaign):
    async with running(campaign) as tui:
        await tui.keys("slash", "=Yarrow", "enter", "y", "z", "enter")
        await tui.until("every slot is filled")
        await tui.keys(*entered("drop haste"))
        await tui.until("slots left: 1 of level 3")
        await tui.keys(*entered("done"))
        await tui.until("Fireball ●●")
        assert [each["prepared"] for each in campaign.get("yarrow")["spells"] if each["ref"] == "haste"] == [0]


async def test_a_level_gained_from_the_play_screen_can_have_its_ranks_typed_in(campaign, run):
    run("set vex xp=50000")
    async with running(campaign) as tui:
        await tui.keys("slash", "=vex", "enter", "y")
        await tui.click_on("Level up")
        await tui.keys("enter", "enter", *entered("type the ranks"))
        assert "A cross-class skill is dim" in tui.words

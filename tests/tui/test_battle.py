from sheets.play.fight import Fight
from tests.tui.driving import entered, running


def unit(library, id):
    return Fight(library.get("battle-1"), library.campaign()).units[id]


async def test_three_rounds_between_the_sample_fleets(campaign):
    async with running(campaign) as tui:
        await tui.keys("b", *entered("home", "red"), "enter", "enter")
        for _ in range(3):
            await tui.keys("home", "m", "enter", "f", "=20", "down", "down", "down", "down", *entered(2))
            await tui.keys("end", "h", *entered(5), "e")
        assert "Round 4" in tui.screen
    assert unit(campaign, "resolute").values["front.ordnance"] == 5
    assert unit(campaign, "hornet-2").values["hit_boxes"] == 27 - 3 * 2


async def test_own_dice_are_asked_for_one_by_one_and_undo_works_after_a_restart(campaign):
    async with running(campaign) as tui:
        await tui.keys("b", *entered("knife"), "enter", "enter", "h", "=60", "down", "down", "down", "=2")
        assert "Nothing there to hit on 2. Next: a d8 for 6 damage in the front." in tui.words.replace("│ ", "")
        await tui.keys("enter")
        assert "Too few dice" in tui.screen
        await tui.keys("=,3", "enter")
        assert "87/113t" in tui.screen
        await tui.keys("c", *entered("rear engines", 9))
    assert unit(campaign, "knife").changed_values == {
        "shields": 0,
        "front.armor": 0,
        "front.sensors": 34,
        "rear.engines": 9,
    }
    async with running(campaign) as tui:
        await tui.open("battle 1")
        await tui.keys("u", "u")
    assert unit(campaign, "knife").changed_values == {}

import pytest

from tests.formats.pdf.reading import pages_of
from tests.making import sample
from tests.tui.driving import entered, running


async def test_an_empty_library_says_what_to_press(library):
    async with running(library) as tui:
        assert "s adds a sample campaign" in tui.screen
        assert "n makes a new record" in tui.screen
        await tui.keys("s")
        await tui.open("resolute")
        assert "BPV 766   Thrust 2   Turn 2" in tui.screen


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
async def test_the_800_ton_ship_from_nothing_to_a_printed_fleet(library, size):
    library.save(sample("wasp"))
    async with running(library, size) as tui:
        await tui.keys("n", "=capital s", "enter", *entered("Resolute"))
        await tui.keys(*entered(30, 20, 10, 0, 2, 50, 25, 0, 20), *entered(15, 4, 10, 25, 1, 20, 13, 0, 10))
        await tui.keys(*entered(0, 0, 10, 0, 3, 0, 5, 45, 30), *entered(10, 0, 5, 25, 1, 10, 13, 0, 10))
        await tui.keys(*entered(16, 0, 10, 150, 1, 0), "=75")
        assert "BPV 642→716   Thrust 0→2   Turn 2" in tui.screen
        await tui.keys("enter", *entered(0, 10, "disr", "rail", "laser"), "home")
        await tui.keys(*entered("silent", "Defense turret", 6, 4), "escape")
        turret = {"sections.front.fighter_weapons": [{"name": "Defense turret", "cost": 6, "gunnery": 4}]}
        built = library.get("resolute")["sections"]
        turret["sections.front.fighter_weapons"][0]["id"] = built["front"]["fighter_weapons"][0]["id"]
        assert built == sample("resolute", turret)["sections"]

        await tui.keys("n", *entered("fleet", "Blue", 1000, "reso"), "down")
        await tui.keys(*entered("wasp", 4), "f3")
        await tui.until_printed("blue.pdf")
    assert [(each["design"], each["count"]) for each in library.get("blue")["units"]] == [("resolute", 1), ("wasp", 4)]
    roster, ship, *fighters = pages_of("exports/blue.pdf")
    assert "TPV 890" in roster.text
    assert "BPV 766" in ship.text
    assert "Wasp 4" in fighters[-1].text


async def test_mirroring_can_be_turned_off_and_copies_left_over_right_when_turned_on(campaign):
    def armor():
        return [campaign.get("knife")["sections"][side]["armor"] for side in ("front_left", "front_right")]

    async with running(campaign) as tui:
        await tui.open("knife")
        await tui.keys("right", "=12")
        assert armor() == [12, 12]
        await tui.keys("up", "space", "down", "right", "=14")
        assert armor() == [14, 12]
        await tui.keys("up", "space")
        assert armor() == [14, 12]
        await tui.keys("enter")
        assert armor() == [14, 14]


async def test_a_track_is_spread_from_the_editor(campaign):
    async with running(campaign) as tui:
        await tui.open("wasp")
        await tui.keys("pagedown", "pagedown", "ctrl+end", "enter")
    assert [step["drive"] for step in campaign.get("wasp")["track"]] == [16, 13, 11, 8, 6, 3]


async def test_a_calculator_answers_as_you_type(library):
    async with running(library) as tui:
        await tui.keys("k", *entered("capital-hit", 7, 2), "=30")
        assert "Chance to hit 54%" in tui.words


async def test_sides_that_differ_stay_apart_while_typing_passes_through_equal(library):
    library.save(sample("picket", {"sections.front_left.armor": 9}))
    async with running(library) as tui:
        await tui.keys("enter", "right", "=60")
    assert [library.get("picket")["sections"][side]["armor"] for side in ("front_left", "front_right")] == [60, 6]

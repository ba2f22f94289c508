from tests.stat_blocks import LURKER
from tests.tui.driving import entered, running


async def test_a_paste_shows_what_was_read_and_enter_adds_it(library):
    async with running(library) as tui:
        await tui.paste(f"{LURKER}[b]Smell[/b]".replace("\n", "\r"))
        await tui.until("Bilge Lurker")
        await tui.keys("end")
        await tui.until("[b]Smell[/b]")
        assert "36 19" in tui.words and "bilge-lurker" not in library
        await tui.keys("home", "enter")
        await tui.until("What came in")
        await tui.keys("enter")
        await tui.until("Fortitude")
    assert library.get("bilge-lurker")["initiative"] == 3


async def test_escape_adds_nothing(library):
    async with running(library) as tui:
        await tui.paste(LURKER)
        await tui.until("Import 1 record")
        await tui.keys("escape")
    assert "bilge-lurker" not in library


async def test_a_refused_block_can_be_mended_in_the_box(library):
    async with running(library) as tui:
        await tui.keys("V")
        await tui.paste(LURKER.replace("Saves:\tFort +1, Ref +7, Will –2\n", "").replace("\n", "\r"))
        await tui.keys("ctrl+s")
        await tui.until("Nothing can be imported yet")
        await tui.keys("enter")
        await tui.until("Saves: no such line")
        await tui.keys(*["pagedown"] * 3)
        await tui.paste("Saves: Fort +1, Ref +2, Will +3")
        await tui.keys("ctrl+s")
        await tui.until("Import 1 record")
        await tui.keys("home", "enter")
        await tui.until("What came in")
        await tui.keys("enter")
        await tui.until("Fortitude")
    assert library.get("bilge-lurker")["will"] == 3


async def test_a_paste_into_the_search_only_searches(campaign):
    async with running(campaign) as tui:
        await tui.keys("slash")
        await tui.paste("wasp")
        assert "Paste stat blocks" not in tui.screen


async def test_copying_a_record(campaign):
    async with running(campaign) as tui:
        await tui.keys("slash", *entered("dock thug"), "C")
        await tui.until("Hit Dice: 2 (14 hp)")
        assert tui.app.clipboard.startswith("Dock thug\n")

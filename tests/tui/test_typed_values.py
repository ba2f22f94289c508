"""What is typed or pasted in the editor is what is meant."""

from contextlib import asynccontextmanager

import pytest

from tests.making import record
from tests.tui.driving import running


@asynccontextmanager
async def editing(library, *path, **fields):
    library.add(record("character", "ann", **fields))
    async with running(library) as tui:
        await tui.open("ann")
        tui.app.screen.show_field(path)
        await tui.keys()
        yield tui


async def test_a_signed_entry_in_money_shows_the_sum_and_is_one_edit(library):
    async with editing(library, "money", money=500) as tui:
        assert "+5 adds, -5 takes away" in tui.words
        await tui.keys("=+")
        assert library.get("ann")["money"] == 500
        await tui.keys("=120")
        assert "500 + 120 = 620" in tui.words
        await tui.keys("enter", "up", "=-30")
        assert "620 - 30 = 590" in tui.words
        assert library.get("ann")["money"] == 590
        await tui.keys("ctrl+z")
        assert library.get("ann")["money"] == 620


@pytest.mark.parametrize(
    ("start", "keys", "money"),
    [
        (500, ["=120"], 120),
        (500, ["==-30"], -30),
        (500, ["=\u201330"], 470),
        (500, ["=+1,000-2,5"], 1497.5),
        (500, ["=+125", "backspace"], 512),
        (500, ["=+12x"], 500),
        (500, ["enter", "=+120"], 620),
        (-30, ["enter", "backspace", "=5"], -35),
        (0.1, ["=+0.2"], 0.3),
    ],
)
async def test_what_money_becomes(library, start, keys, money):
    async with editing(library, "money", money=start) as tui:
        await tui.keys(*keys, "enter")
    assert library.get("ann")["money"] == money


async def test_a_quantity_cannot_be_taken_below_nothing(library):
    async with editing(library, "gear", 0, "quantity", gear=[{"name": "Arrow", "quantity": 20}]) as tui:
        await tui.keys("=-3")
        assert library.get("ann")["gear"][0]["quantity"] == 17
        await tui.keys("=0")
        assert "20 - 30 = -10 Not taken" in tui.words
    assert library.get("ann")["gear"][0]["quantity"] == 20


async def test_an_empty_total_is_not_taken_for_nothing(library):
    async with editing(library, "rolled_hit_points") as tui:
        await tui.keys("=+6")
        assert "It is empty" in tui.words
    assert "rolled_hit_points" not in library.get("ann")


async def test_a_sign_still_sets_a_number_that_is_no_running_total(library):
    async with editing(library, "bonuses", 0, "amount", bonuses=[{"to": "ac", "amount": 5}]) as tui:
        await tui.keys("=-2")
    assert library.get("ann")["bonuses"][0]["amount"] == -2


async def test_an_ambiguous_number_leaves_the_old_one(library):
    async with editing(library, "speed", speed=40) as tui:
        await tui.keys("=1.000")
        assert "ambiguous" in tui.words
    assert library.get("ann")["speed"] == 40


async def test_a_tag_keeps_its_comma_through_an_edit(library):
    async with editing(library, "tags", tags=["Smith, Jo"]) as tui:
        await tui.keys("enter", '=, npc, "red, white"', "enter")
    assert library.get("ann")["tags"] == ["Smith, Jo", "npc", "red, white"]


@pytest.mark.parametrize(("notes", "after"), [("", "One.\nTwo."), ("Old.", "Old.\nOne.\nTwo.")])
async def test_a_paste_onto_closed_notes_is_added_to_them(library, notes, after):
    async with editing(library, "notes", notes=notes) as tui:
        await tui.paste("One.\r\nTwo.")
        assert library.get("ann")["notes"] == after
        await tui.paste("!")
        await tui.keys("escape")
        assert library.get("ann")["notes"] == f"{after}!"
        await tui.keys("ctrl+z")
    assert library.get("ann")["notes"] == notes


async def test_a_paste_onto_a_choice_searches_for_it(library):
    async with editing(library, "size") as tui:
        await tui.paste("Large\n")
        await tui.keys("enter")
    assert library.get("ann")["size"] == "large"


async def test_a_paste_onto_the_end_of_a_list_starts_an_entry(library):
    async with editing(library, "gear") as tui:
        await tui.paste("Locket, silver")
        await tui.keys("enter")
    assert [each["name"] for each in library.get("ann")["gear"]] == ["Locket, silver"]

"""Every action has a way without the keys that VS Code keeps or that a Mac lacks."""

import re
import sys
from importlib.resources import files

import pytest
from textual.widget import Widget

from sheets.tui.stats_pane import StatsPane
from tests.tui.driving import running


def weapons(library):
    return [each["name"] for each in library.get("hornet")["weapons"]]


@pytest.mark.parametrize("way_in", [[], ["enter"], ["y"], ["b", "=vex", "enter", "enter", "enter"]])
async def test_a_question_mark_opens_and_closes_help(campaign, way_in):
    before = campaign.get("brannoch")
    async with running(campaign) as tui:
        await tui.keys(*way_in)
        assert "? Help" in tui.words
        await tui.pilot.press("?")
        await tui.until("Enter does it")
        await tui.pilot.press("?")
        await tui.settle()
        assert "Enter does it" not in tui.words
    assert campaign.get("brannoch") == before


async def test_a_question_mark_is_text_while_typing(campaign):
    async with running(campaign) as tui:
        await tui.open("hornet")
        await tui.keys("pagedown", "=Gun")
        await tui.pilot.press("?")
        await tui.settle()
    assert weapons(campaign)[0] == "Gun?"


async def test_help_does_what_a_taken_key_would(campaign):
    async with running(campaign) as tui:
        await tui.open("wasp")
        await tui.keys("question_mark")
        while tui.app.focused.target.keys != "F3":
            await tui.keys("down")
        await tui.keys("enter")
        await tui.until_printed("wasp.pdf")


@pytest.mark.parametrize("way_in", [["ctrl+t"], ["ctrl+p"], ["question_mark", "enter"]])
async def test_the_ways_to_find_a_command(campaign, way_in):
    async with running(campaign) as tui:
        await tui.keys(*way_in)
        await tui.until("Make a new record")
        await tui.keys("=open wasp")
        await tui.until("Open Wasp")


async def test_entries_move_without_shift(campaign):
    async with running(campaign) as tui:
        await tui.open("hornet")
        await tui.keys("pagedown", "ctrl+d")
        assert weapons(campaign) == ["Turret lasers", "Plasma gun"]
        await tui.keys("ctrl+u")
        assert weapons(campaign) == ["Plasma gun", "Turret lasers"]


async def test_backspace_removes_one_entry_however_long_it_is_held(campaign):
    async with running(campaign) as tui:
        await tui.open("hornet")
        await tui.keys("pagedown", "backspace", "down", "enter", "=Ram", "escape")
        assert weapons(campaign) == ["Ram", "Turret lasers"]
        await tui.keys(*["backspace"] * 5, "enter")
        assert weapons(campaign) == ["Turret lasers"]


async def test_backspace_deletes_a_record_after_asking(campaign):
    async with running(campaign) as tui:
        await tui.keys("slash", "=sera", "enter", "backspace", "backspace", "escape")
        assert campaign.get("sera")
        await tui.keys("backspace", "enter")
        assert not campaign.get("sera")


async def test_the_hull_has_its_headings_on_the_way_back_from_the_weapons(campaign):
    async with running(campaign) as tui:
        await tui.open("resolute")
        await tui.keys(*["down"] * 20)
        assert "F.L" not in tui.screen
        while tui.app.focused.slot.action != "mount":
            await tui.keys("up")
        assert "Front F.L F.R Ctr R.L R.R Rear" in tui.words


@pytest.mark.parametrize("way_in", [[], ["enter"], ["b", "=vex", "enter", "enter", "enter"]])
async def test_notices_leave_the_stats_in_view(campaign, way_in):
    async with running(campaign) as tui:
        await tui.keys(*way_in)
        tui.app.notify("A notice that is long enough to need a second line, wherever on the screen it may be put.")
        await tui.until("A notice")
        stats = tui.app.screen.query_one(StatsPane).region
        assert not any(each.region.overlaps(stats) for each in tui.app.screen.query("Toast"))


@pytest.mark.skipif(sys.platform != "linux", reason="It stands in for xdg-open.")
@pytest.mark.parametrize("status", [0, 3, None])
async def test_a_pdf_opener_is_silent_and_its_failure_is_reported(campaign, tmp_path, monkeypatch, capfd, status):
    if status is not None:
        (tmp_path / "xdg-open").write_text(f"#!/bin/sh\necho scrawl\necho scrawl >&2\nexit {status}\n")
        (tmp_path / "xdg-open").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    async with running(campaign) as tui:
        await tui.keys("p")
        await tui.until("Your PDF")
        await tui.keys("o")
        await tui.until("Hit points" if status == 0 else "No PDF viewer")
        while status == 0 and "Your PDF" in tui.screen:
            await tui.pilot.pause(0.05)
        assert bool(tui.toasts) == (status != 0)
    assert "scrawl" not in "".join(capfd.readouterr())


async def test_help_leaves_out_what_this_record_cannot_do(campaign):
    async with running(campaign, (140, 40)) as tui:
        await tui.open("resolute")
        await tui.keys("question_mark")
        assert "Print this sheet" in tui.words
        assert "Gain a level" not in tui.words


def test_every_widget_that_the_styles_name_exists():
    def with_heirs(cls):
        return [cls, *(each for heir in cls.__subclasses__() for each in with_heirs(heir))]

    styles = re.sub(r"/\*.*?\*/", "", (files("sheets.tui") / "app.tcss").read_text("utf-8"))
    widgets = with_heirs(Widget)
    focused = {getattr(each, "AUTO_FOCUS", None) for each in widgets if each.__module__.startswith("sheets.")}
    named = set(re.findall(r"\b[A-Z]\w+", " ".join([styles, *filter(None, focused)])))
    assert "StatsPane" in named and named <= {each.__name__ for each in widgets}

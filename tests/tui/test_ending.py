"""How the app ends, by a key or by a crash."""

import errno
import sys
from functools import partialmethod

import pytest

from sheets.cli.main import main
from sheets.tui.app import SheetsApp
from sheets.tui.library_screen import LibraryScreen
from tests.tui.driving import running

SECRET = "The duke is the traitor"


def fail(*_):
    notes = SECRET
    raise KeyError(notes)


@pytest.fixture
def open_app(monkeypatch, capfd):
    """Runs `sheets` with no command, and returns its exit status and all that it printed."""

    def open_app(act):
        async def auto_pilot(pilot):
            act(pilot.app)

        for stream in ("stdin", "stdout"):
            monkeypatch.setattr(getattr(sys, stream), "isatty", lambda: True)
        monkeypatch.setattr(SheetsApp, "run", partialmethod(SheetsApp.run, headless=True, auto_pilot=auto_pilot))
        with pytest.raises(SystemExit) as exit:
            main([])
        return exit.value.code, "".join(capfd.readouterr())

    return open_app


@pytest.mark.parametrize(
    "crash",
    [
        pytest.param(lambda app: app.screen.call_later(fail), id="handler"),
        pytest.param(lambda app: app.set_timer(0.01, fail), id="timer"),
        pytest.param(lambda app: app.run_worker(fail, thread=True), id="worker"),
    ],
)
def test_a_crash_exits_1_and_shows_no_private_text(open_app, crash):
    status, printed = open_app(crash)
    assert status == 1
    assert "sheets met a fault of its own and stopped: KeyError" in printed
    assert "traitor" not in printed
    assert len(printed.splitlines()) == 1


def test_a_crash_on_opening_names_its_place(open_app, monkeypatch):
    monkeypatch.setattr(LibraryScreen, "query_one", fail)
    status, printed = open_app(lambda app: None)
    assert status == 1
    assert "KeyError in " in printed and "_screen.py, line " in printed
    assert "traitor" not in printed


def test_a_crash_from_the_system_gives_its_reason(open_app):
    def fill_disk():
        raise OSError(errno.ENOSPC, "No space left on device")

    assert open_app(lambda app: app.call_later(fill_disk)) == (1, "sheets stopped. No space left on device.\n")


def test_quitting_exits_0(open_app):
    assert open_app(lambda app: app.exit()) == (0, "")


async def test_ctrl_c_says_how_to_quit_in_plain_words(campaign):
    async with running(campaign) as app:
        await app.keys("ctrl+c")
        assert app.toasts == "Press Ctrl+Q to quit, or q in the library."
        await app.until("Press Ctrl+Q to quit")

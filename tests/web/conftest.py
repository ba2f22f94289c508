import os
from threading import Thread

import pytest
from playwright.sync_api import sync_playwright

from sheets.library.library import Library
from sheets.web.listener import Listener
from tests.web.browsing import CHROMIUM, FRUGAL, QUIET, SKIPPABLE_EVENT_TIMES
from tests.web.tapping import Phone


class Table:
    """A real server on a free port of this machine."""

    def __init__(self, library):
        self.library, self.port = library, 0
        self.start()

    def start(self):
        self._serving = Listener(Library(self.library.folder), self.port, is_shared=False)
        self.links = self._serving.links
        self.port = int(self.links.url_of(self.links.gm).split(":")[2].split("/")[0])
        self._thread = Thread(target=self._serving.run, daemon=True)
        self._thread.start()

    def stop(self):
        self._serving.stop()
        self._thread.join()

    @property
    def gm_url(self):
        return self.links.url_of(self.links.gm)

    def invite(self, name, *record_ids):
        return self.links.url_of(self.links.invite(name, record_ids))


@pytest.fixture
def table(campaign, caplog, monkeypatch):
    monkeypatch.setattr("sheets.web.gate.REQUESTS_AT_ONCE", 100_000)
    table = Table(campaign)
    yield table
    table.stop()
    assert not [each.exc_text for each in caplog.get_records("call") if each.levelname == "ERROR"]


@pytest.fixture
def gm(table):
    return Phone(table.gm_url)


@pytest.fixture
def ann(table):
    return Phone(table.invite("Ann", "vex"))


@pytest.fixture(scope="module")
def _browser():
    """It lasts only for a module, because Playwright holds the event loop that the app's tests need."""
    assert CHROMIUM
    with sync_playwright() as playwright:
        is_root = hasattr(os, "geteuid") and os.geteuid() == 0
        browser = playwright.chromium.launch(
            executable_path=CHROMIUM, args=QUIET + FRUGAL, chromium_sandbox=not is_root
        )
        yield browser
        browser.close()


@pytest.fixture
def browse(table, _browser):
    """Opens an address on a device of its own, which shares nothing with any other."""
    errors = []

    def browse(url, is_phone=True):
        size = {"width": 360, "height": 740} if is_phone else {"width": 1280, "height": 800}
        page = _browser.new_context(viewport=size, has_touch=is_phone, is_mobile=is_phone).new_page()
        page.add_init_script(SKIPPABLE_EVENT_TIMES)
        page.on("pageerror", errors.append)
        page.on("console", lambda told: "Content Security" in told.text and errors.append(told.text))
        page.goto(url)
        return page

    yield browse
    for device in _browser.contexts:
        device.close()
    assert not errors

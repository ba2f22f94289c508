"""Drives a real Chromium."""

import os
import re
import shutil

import pytest
from playwright.sync_api import expect

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
needs_chromium = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("SHEETS_NEEDS_BROWSER"), reason="There is no Chromium on the PATH."
)
expect.set_options(timeout=30_000)


def in_front(page):
    return page.locator("dialog") if page.locator("dialog[open]").count() else page


def tap(page, *names):
    for name in names:
        expect(page.locator("body")).not_to_have_attribute("aria-busy", "true")
        # A second tap on the same spot at once is taken for a double tap.
        in_front(page).get_by_role("button", name=re.compile(f"^{re.escape(name)}")).first.click(delay=360)
    expect(page.locator("body")).not_to_have_attribute("aria-busy", "true")


def vitals(page):
    return expect(page.locator(".vitals"))

"""Remakes the pictures of the browser in docs/pictures/. It needs Chromium and the test extras."""

import io
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from threading import Thread

from PIL import Image
from playwright.sync_api import sync_playwright

from sheets.library.library import Library
from sheets.web.listener import Listener

PICTURES = Path(__file__).resolve().parent.parent / "docs" / "pictures"
SHEETS = Path(sys.executable).with_name("sheets")
PHONE, DESKTOP = {"width": 390, "height": 720}, {"width": 1280, "height": 760}
GAP = 24
BEFORE_THE_FIGHT = ["samples", "do vex hit damage=6"]
# The dice are typed in, so that the pictures are the same each time.
THE_FIGHT = [
    "battle start Docks night-shift dock-thug=3",
    "battle initiative Docks --dice 12,4,19,15,9,3",
    "battle do Docks brannoch fire target=dock-thug-3 weapon=trooper mode=burst --dice 20,15,1,2,1,2,3,14,2,3",
    "battle next Docks",
    "battle do Docks dock-thug-1 fire target=vex --dice 18,2,3",
    "battle next Docks",
]


def run(folder, lines):
    for line in lines:
        subprocess.run([SHEETS, "--library", folder, *shlex.split(line)], check=True, capture_output=True)


def picture_of(browser, url, size, button="", scheme="light"):
    page = browser.new_page(viewport=size, color_scheme=scheme, has_touch=size is PHONE)
    page.goto(url)
    if button:
        page.get_by_role("button", name=button).first.click()
        page.locator("dialog[open]").wait_for()
    page.evaluate("document.fonts.ready")
    return Image.open(io.BytesIO(page.screenshot(animations="disabled")))


def side_by_side(pictures):
    width, height = pictures[0].size
    row = Image.new("RGBA", (len(pictures) * (width + GAP) - GAP, height))
    for at, picture in enumerate(pictures):
        row.paste(picture, (at * (width + GAP), 0))
    return row


with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
    os.environ["XDG_STATE_HOME"] = scratch
    folder = Path(scratch, "library")
    run(folder, BEFORE_THE_FIGHT)
    serving = Listener(Library(folder), 0, is_shared=False)
    Thread(target=serving.run, daemon=True).start()
    gm, player = (serving.links.url_of(each) for each in (serving.links.gm, serving.links.invite("Player", ["vex"])))
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    sheet = picture_of(browser, f"{player}sheet?id=vex", PHONE)
    run(folder, THE_FIGHT)
    battle = picture_of(browser, f"{player}battle?id=docks", PHONE, scheme="dark")
    attack = picture_of(browser, f"{player}battle?id=docks", PHONE, "Marksman")
    side_by_side([sheet, battle, attack]).save(PICTURES / "phone.png", optimize=True)
    picture_of(browser, f"{gm}battle?id=docks", DESKTOP).save(PICTURES / "desktop.png", optimize=True)
    serving.stop()

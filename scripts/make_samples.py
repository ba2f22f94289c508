"""Remakes exports/samples/ and the pictures in docs/pictures/ from the sample campaign and the real app."""

import asyncio
import re
import tempfile
from pathlib import Path

import pdfplumber

from sheets.formats.chosen_records import choose
from sheets.formats.file_format import WriteRequest
from sheets.formats.known_formats import PDF
from sheets.library.library import Library
from sheets.library.samples import add_samples
from sheets.tui.app import SheetsApp

ROOT = Path(__file__).resolve().parent.parent
PDFS = ROOT / "exports" / "samples"
PICTURES = ROOT / "docs" / "pictures"
BOOKS = {
    "capital-ship": ["resolute"],
    "character": ["vex", "marksman", "scope-x3"],
    "fleet": ["home-guard"],
    "vehicles": ["gun-truck", "mastiff", "cormorant"],
    "neg-and-heresies": ["sera", "orlo"],
}
SCREENS = {
    "ship-editor": ["slash", *"resolute", "enter", "enter", "end", "down", "down", "down", *"190"],
    "character-editor": ["slash", *"vex", "enter", "enter", "pagedown", "pagedown", "down", "delete"],
    "play-screen": ["slash", *"vex", "enter", "y", "h", *"7", "enter", "o", *"shaken", "enter", "enter"],
    # The dice are typed in, so that the picture is the same each time.
    "battle": ["slash", *"dockside", "enter", "b", "i", "down", "down", *"17,9,12,6", "enter", "f"],
    "working": ["slash", *"resolute", "enter", "tab", "enter"],
}


async def screenshot(library, keys, path):
    app = SheetsApp(library)
    async with app.run_test(size=(120, 34)) as pilot:
        await pilot.press(*keys)
        await app.keys.waiting.join()
        await pilot.pause()
        without_web_fonts = re.sub(r"@font-face \{.*?\}", "", app.export_screenshot(simplify=True), flags=re.DOTALL)
        path.write_text(without_web_fonts, encoding="utf-8")


def fresh_library(scratch, name):
    library = Library(Path(scratch, name))
    add_samples(library)
    return library


with tempfile.TemporaryDirectory() as scratch:
    PICTURES.mkdir(exist_ok=True)
    samples = fresh_library(scratch, "paper")
    for name, ids in BOOKS.items():
        (PDFS / f"{name}.pdf").write_bytes(PDF.write(samples, WriteRequest(choose(samples, ids))).data)
    for name in ("capital-ship", "character"):
        with pdfplumber.open(PDFS / f"{name}.pdf") as pdf:
            pdf.pages[0].to_image(resolution=100, antialias=True).save(PICTURES / f"{name}.png")
    for name, keys in SCREENS.items():
        asyncio.run(screenshot(fresh_library(scratch, name), keys, PICTURES / f"{name}.svg"))

"""Tries an installed copy of sheets from the current folder: the commands, a print and the app's first screen."""

import asyncio
import subprocess
import sys
from pathlib import Path

import sheets
from sheets.library.library import Library
from sheets.tui.app import SheetsApp


def run(*arguments):
    command = [Path(sys.executable).with_name("sheets"), "--library", "library", *arguments]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


async def first_screen():
    app = SheetsApp(Library(Path("library")))
    async with app.run_test() as pilot:
        await pilot.pause()
        return len(app.screen.records.shown)


assert Path(sheets.__file__).is_relative_to(sys.prefix), "this is a clone, not an installed copy"
run("samples")
run("new", "capital_ship")
run("check", "--all")
assert Path(run("print", "--all")).read_bytes().startswith(b"%PDF")
assert asyncio.run(first_screen()) == len(run("list").splitlines())
print("The installed wheel works.")

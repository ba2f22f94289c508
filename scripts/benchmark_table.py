"""Times the browser's table on loopback, with a real server and screens that behave as the page's script does.

    python scripts/benchmark_table.py [--taps COUNT] [SECTION...]

It prints the table in docs/limits.md. For Linux and macOS.
"""

import argparse
import asyncio
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import asynccontextmanager
from itertools import cycle, islice
from pathlib import Path

import httpx
from websockets.asyncio.client import connect

from sheets.formats.chosen_records import choose
from sheets.library.library import Library
from sheets.library.records import identified
from sheets.library.samples import add_samples
from sheets.play.battles import start_battle
from sheets.web.access.links import Links

SHEETS = Path(sys.executable).with_name("sheets")
TIMED_TAPS = 60
SECONDS_BETWEEN_TAPS = 0.2
SEARCH = "records?q=fortitude>=1+sort:-hp"
"""One of its stats is not in the index, and every tap changes a record that it lists."""


class Screen:
    def __init__(self, url, page, record_id=""):
        self.record_id, self.page, self.html = record_id, page, ""
        limits = httpx.Limits(keepalive_expiry=1)  # Or a request may race the server's closing of an idle connection.
        self.client = httpx.AsyncClient(base_url=url, trust_env=False, timeout=300, verify=False, limits=limits)
        self.events_url = f"ws{url.removeprefix('http')}events"
        self.has_refreshed = asyncio.Event()

    async def watch(self):
        async with connect(self.events_url, proxy=None, ping_interval=None) as events:
            async for event in events:
                if event == "changed":
                    self.html = (await self.client.get(self.page, headers={"X-Refresh": "yes"})).text
                    self.has_refreshed.set()

    async def until(self, text):
        while text not in self.html:
            self.has_refreshed.clear()
            await self.has_refreshed.wait()

    async def tap(self, table_id, action, **values):
        run_id = re.search(r'data-run="(\w+)"', self.html)[1]
        asked = {"id": table_id, "unit": self.record_id, "action": action, "values": values}
        response = await self.client.post("act", json=asked, headers={"X-Tap": f"{run_id}-{uuid.uuid4()}"})
        response.raise_for_status()


@asynccontextmanager
async def watching(screens):
    tasks = [asyncio.create_task(each.watch()) for each in screens]
    await asyncio.gather(*(each.until('id="page"') for each in screens))
    yield
    for each in tasks:
        each.cancel()


class Game:
    """A library and a server of its own. Each player has a copy of a sample character, and all are in one battle."""

    def __init__(self, folder, players, records=0):
        self.library = library = Library(Path(folder, "library"))
        add_samples(library)
        samples = list(library.records())
        with library.transaction():
            for at, record in enumerate(islice(cycle(samples), max(records - len(samples), 0))):
                library.save(identified(record | {"name": f"{record['name']} {at}"}, f"copy-{at}"))
        party = cycle([library.require(each) for each in ("vex", "ilo", "brannoch")])
        ids = [library.add(next(party) | {"name": f"Player {at}"})["id"] for at in range(players)]
        self.battle_id = start_battle(library, "Night", choose(library, [*ids, "dock-thug", "hull-crawler"]))["id"]
        command = [SHEETS, "--library", library.folder, "serve", "--port", "0"]
        self.server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.server.stdout.readline()
        self.links, page = Links(library), f"battle?id={self.battle_id}"
        self.screens = [Screen(self.links.url_of(self.links.invite(each, [each])), page, each) for each in ids]
        self.taps = 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.server.terminate()
        self.server.communicate()

    async def tap(self):
        """The players take turns. All take a point of damage, and then all are healed."""
        lap, seat = divmod(self.taps, len(self.screens))
        self.taps += 1
        action, values = ("heal", {"amount": "1"}) if lap % 2 else ("hit", {"damage": "1"})
        await self.screens[seat].tap(self.battle_id, action, **values)

    async def timed_taps(self, count):
        """For each, the milliseconds from its sending until every player's screen has the new page."""
        waits = []
        for _ in range(count):
            await asyncio.sleep(SECONDS_BETWEEN_TAPS)
            start, shown = time.perf_counter(), f"revision={self.taps + 1}&"
            await asyncio.gather(self.tap(), *(each.until(shown) for each in self.screens))
            waits.append(1000 * (time.perf_counter() - start))
        return waits

    def megabytes(self):
        """That the server holds in memory now."""
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.server.pid)])) / 2**10


def report(what, result):
    print(f"| {what} | {result} |", flush=True)


async def eight_screens(folder, _):
    with Game(folder, players=8) as game:
        async with watching(game.screens):
            waits = await game.timed_taps(TIMED_TAPS)
            result = f"median {statistics.median(waits):.0f} ms, slowest {max(waits):.0f} ms"
            report("A tap reaches all of 8 players' screens", result)
            screen = game.screens[0]
            files = [f"sheet?id={screen.record_id}", *re.findall(r'"(static/[^"]+)"', screen.html)]
            loaded = [await screen.client.get(each) for each in files]
    sent, whole = sum(each.num_bytes_downloaded for each in loaded), sum(len(each.content) for each in loaded)
    result = f"{sent / 1000:.0f} KB sent, {whole / 1000:.0f} KB unpacked"
    report("A sheet's first load, with its styles and scripts", result)


async def open_search(folder, _):
    """The search is opened and closed in turns, so that both figures meet the same load."""
    with Game(folder, players=8, records=500) as game:
        gm_url, searching, not_searching = game.links.url_of(game.links.gm), [], []
        async with watching(game.screens):
            for _ in range(3):
                not_searching += await game.timed_taps(TIMED_TAPS // 3)
                async with watching([Screen(gm_url, SEARCH)]):
                    searching += await game.timed_taps(TIMED_TAPS // 3)
    slow, quick = statistics.median(searching), statistics.median(not_searching)
    result = f"median {slow:.0f} ms and {quick:.0f} ms, {slow / quick:.2f}×"
    report("The same with the GM's stat search of 500 records open, and with none", result)


async def long_night(folder, taps):
    """The players all tap at once, again and again, so a screen may take in several taps with one refresh.

    Half of them watch the battle, and half their own sheets.
    """
    with Game(folder, players=20) as game:
        for screen in game.screens[::2]:
            screen.page = f"sheet?id={screen.record_id}"
        async with watching(game.screens):
            sizes = [game.megabytes()]
            while game.taps < taps:
                await asyncio.gather(*(game.tap() for _ in range(min(len(game.screens), taps - game.taps))))
                sizes.append(game.megabytes())
    result = f"{sizes[0]:.0f} MB at first, {sizes[len(sizes) // 2]:.0f} MB half way, {max(sizes):.0f} MB at most"
    report(f"The server's memory, with 20 players and {taps:,} taps", result)


async def crowd(folder, _):
    with Game(folder, players=50) as game:

        def all_xp():
            return sum(game.library.require(each.record_id)["xp"] for each in game.screens)

        async with watching(game.screens):
            before, start = all_xp(), time.perf_counter()
            await asyncio.gather(*(each.tap(game.battle_id, "xp", amount=1) for each in game.screens for _ in range(4)))
            seconds = time.perf_counter() - start
    report(
        "50 players send 200 taps at once", f"{all_xp() - before} are kept, and the last is done after {seconds:.0f} s"
    )


SECTIONS = {"screens": eight_screens, "search": open_search, "memory": long_night, "crowd": crowd}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--taps", type=int, default=10_000, help="how many the memory section sends")
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    options = parser.parse_args()
    print("| What | Result |\n| --- | --- |")
    for section in options.sections or SECTIONS:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ |= {"XDG_STATE_HOME": f"{scratch}/state", "XDG_CACHE_HOME": f"{scratch}/cache"}
            asyncio.run(SECTIONS[section](scratch, options.taps))

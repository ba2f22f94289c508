"""Times the browser's table on loopback, with a real server and screens that behave as the page's script does."""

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
from pathlib import Path

import httpx

from sheets.formats.choosing import choose
from sheets.library.library import Library
from sheets.library.templates import add_samples
from sheets.play.battles import start_battle
from sheets.web.access.links import Links

TAPS = 60


class Screen:
    def __init__(self, url, record_id, page):
        self.record_id, self.page, self.html = record_id, page, ""
        self.client = httpx.AsyncClient(base_url=url, trust_env=False, timeout=300, verify=False)
        self.has_refreshed = asyncio.Event()

    async def watch(self):
        async with self.client.stream("GET", "events") as events:
            async for chunk in events.aiter_text():
                if "changed" in chunk:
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


async def seated(library, count, name):
    """Each plays a copy of a sample character, and all watch one battle."""
    party = [library.require(each) for each in ("vex", "ilo", "brannoch")]
    ids = [library.add(party[at % 3] | {"name": f"{name} {at}"})["id"] for at in range(count)]
    battle = start_battle(library, name, choose(library, [*ids, "dock-thug", "hull-crawler"]))
    links = Links(library)
    screens = [Screen(links.url_of(links.invite(each, [each])), each, f"battle?id={battle['id']}") for each in ids]
    watching = [asyncio.create_task(each.watch()) for each in screens]
    await asyncio.gather(*(each.until("data-run") for each in screens))
    return battle["id"], screens, watching


async def measure(library):
    battle_id, screens, watching = await seated(library, 8, "Eight")
    waits = []
    for number in range(TAPS):
        await asyncio.sleep(0.2)
        start = time.perf_counter()
        tapping = screens[number % 8].tap(battle_id, "hit", damage="1")
        await asyncio.gather(tapping, *(each.until(f"revision={number + 1}&") for each in screens))
        waits.append(1000 * (time.perf_counter() - start))
    print(
        f"8 players, a tap reaches every screen: median {statistics.median(waits):.0f} ms, slowest {max(waits):.0f} ms"
    )
    files = [f"sheet?id={screens[0].record_id}", "table.css", "table.js", "live.js", "morph.js", "icon.svg"]
    loaded = [await screens[0].client.get(each) for each in files]
    sent, whole = sum(each.num_bytes_downloaded for each in loaded), sum(len(each.content) for each in loaded)
    print(f"A sheet's first load: {sent / 1000:.0f} KB sent, {whole / 1000:.0f} KB unpacked")
    for each in watching:
        each.cancel()

    battle_id, screens, watching = await seated(library, 50, "Fifty")
    before, start = sum(library.require(each.record_id)["xp"] for each in screens), time.perf_counter()
    await asyncio.gather(*(each.tap(battle_id, "xp", amount=1) for each in screens for _ in range(4)))
    kept = sum(library.require(each.record_id)["xp"] for each in screens) - before
    print(f"50 players, 200 taps at once: {kept} kept, in {time.perf_counter() - start:.1f} s")
    for each in watching:
        each.cancel()


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_STATE_HOME"] = f"{folder}/state"
        library = Library(Path(folder, "library"))
        add_samples(library)
        command = [Path(sys.executable).with_name("sheets"), "--library", library.folder, "serve", "--port", "0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
            try:
                server.stdout.readline()
                asyncio.run(measure(library))
            finally:
                server.terminate()

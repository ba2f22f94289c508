"""Times whole processes side by side, and prints the tables in docs/limits.md. For Linux and macOS.

    python scripts/benchmark.py [--peer PATH_TO_MAKESHEETS] [SECTION...]
    python scripts/benchmark.py --against PATH_TO_ANOTHER_SHEETS [commands] [keys] [fights]

The peer is dungeonsheets 0.19.0 with pdftk-java, installed anywhere else. Without it, its rows are left out.
"""

import argparse
import compileall
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from comparing import compare_with
from timed_terminal import Terminal

from sheets import __file__ as sheets_file
from sheets.core.resources import TEMPLATES
from sheets.engine.referee import Referee
from sheets.library.library import Library
from sheets.play.battles import PlayTable, referee_for

SHEETS = str(Path(sys.executable).with_name("sheets"))
SAMPLES = [each for path in sorted((TEMPLATES / "samples").glob("*.json")) for each in json.loads(path.read_bytes())]
EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("Characters")
Empty().run()
"""
PEER_CHARACTER = """
dungeonsheets_version = "0.19.0"
name, classes, levels, race, background = "Vex", ["Rogue"], [5], "Human", "Criminal"
weapons, armor = ["dagger", "shortbow"], "Leather Armor"
"""


def timed(command):
    """Seconds and peak megabytes."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return time.perf_counter() - start, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def side_by_side(measures, runs):
    """Takes turns, so that both meet the same load. Gives each one's median time and highest peak."""
    rounds = [[measure() for measure in measures] for _ in range(runs)]
    return [(statistics.median(t for t, _ in each), max(mb for _, mb in each)) for each in zip(*rounds, strict=True)]


def sheets(library, *arguments):
    return lambda: timed([SHEETS, "--library", library, *arguments])


def records_file(count):
    copies = (each | {"id": f"copy-{at}", "name": f"{each['name']} {at}"} for at, each in enumerate(cycle(SAMPLES)))
    Path(f"{count}.json").write_text(json.dumps([*SAMPLES, *islice(copies, count - len(SAMPLES))]))
    return f"{count}.json"


def library_of(count):
    if not Path(f"library-{count}").exists():
        sheets(f"library-{count}", "import", records_file(count))()
    return f"library-{count}"


def report(what, figures, result):
    shown = " and ".join(f"{seconds:.2f} s" + f", {peak:.0f} MB" * bool(peak) for seconds, peak in figures)
    print(f"| {what} | {shown} | {result} |", flush=True)


def first_frame(command):
    def measure():
        terminal = Terminal(command)
        seconds = terminal.wait_for("Characters")
        terminal.close()
        return seconds, 0

    return measure


def app(_):
    for count in (200, 2000):
        ours, empty = [SHEETS, "--library", library_of(count)], [sys.executable, "-c", EMPTY_APP]
        figures = side_by_side([first_frame(ours), first_frame(empty)], 9)
        report(
            f"First frame with {count:,} records, and an empty Textual app",
            figures,
            f"{figures[0][0] / figures[1][0]:.2f}×",
        )
    sheets("samples", "samples")()
    for name in ("Brannoch", "Resolute", "Sera"):
        terminal = Terminal([SHEETS, "--library", "samples"])
        terminal.wait_for("Characters")
        terminal.send(f"/{name}\r\r")
        terminal.wait_for("Back")
        waits = []
        for digit in "2468" * 6:
            terminal.send(digit)
            waits.append(terminal.wait_for("→"))
            terminal.send("\x1b[B\x1b[A")
        terminal.close()
        median, slowest = 1000 * statistics.median(waits), 1000 * max(waits)
        print(f"| Key to updated stats on {name}, saved too | median {median:.0f} ms, slowest {slowest:.0f} ms | |")


def finding(_):
    terminal = Terminal([SHEETS, "--library", library_of(2000)])
    terminal.wait_for("Characters")

    def typing(what, typed, keys):
        """A key is timed until the box shows it."""
        waits = []
        for key in keys:
            typed = typed[:-1] if key == "\x7f" else typed + key
            terminal.send(key, patience=0.25)
            waits.append(terminal.wait_for(f"{typed} "))
        median, slowest = 1000 * statistics.median(waits), 1000 * max(waits)
        print(f"| Key in a search of 2,000 records, {what} | median {median:.0f} ms, slowest {slowest:.0f} ms | |")

    query = "fortitude>=1 sort:-will ac>1"
    terminal.send("/")
    typing("while their stats are being derived", "", query)
    terminal.send("\r", patience=0)
    terminal.send("/\x1b[F", quiet=2)  # The screen falls still when the search has ended.
    typing("once they are", query, "5\x7f" * 8)
    terminal.close()
    for what, search in (("AC", "ac>1"), ("TPV", "tpv>1"), ("a figure that is not in the index", "fortitude>=1")):
        measures = [sheets(library_of(2000), "list", *each) for each in ([search], [])]
        measures[0]()
        figures = side_by_side(measures, 1 if "fortitude" in search else 7)
        ratio = f"{figures[0][0] / figures[1][0]:.1f}×"
        report(f"`list` of 2,000 records by {what} a second time, and with no query", figures, ratio)


def growth(_):
    small, large = library_of(200), library_of(2000)
    for ref, how in (("wasp", "id"), ("Wasp", "name")):
        values = cycle(range(20, 40))

        def set_in(library, ref=ref, values=values):
            return lambda: sheets(library, "set", ref, f"bpv={next(values)}")()

        figures = side_by_side([set_in(library_of(10_000)), set_in(small)], 9)
        report(f"`set` by {how}, with 10,000 records and with 200", figures, f"{figures[0][0] / figures[1][0]:.2f}×")

    def importing(count):
        def measure():
            shutil.rmtree("fresh", ignore_errors=True)
            return sheets("fresh", "import", f"{count}.json")()

        return measure

    jobs = {
        "`list`": [sheets(each, "list") for each in (large, small)],
        "`import`": [importing(2000), importing(200)],
        "`print --all`": [sheets(each, "print", "--all", "-o", "all.pdf", "--force") for each in (large, small)],
    }
    for name, measures in jobs.items():
        figures = side_by_side(measures, 3)
        report(f"{name}, with 2,000 records and with 200", figures, f"{figures[0][0] / figures[1][0]:.1f}×")


def storage(_):
    def importing(name):
        fighters = [{"kind": "fighter", "name": name.format(at), "bpv": at} for at in range(400)]

        def measure():
            shutil.rmtree("fresh", ignore_errors=True)
            Path("fighters.json").write_text(json.dumps(fighters))
            return sheets("fresh", "import", "fighters.json")()

        return measure

    figures = side_by_side([importing("Gnat"), importing("Gnat {}")], 3)
    report("Importing 400 fighters with one name, and with 400", figures, f"{figures[0][0] / figures[1][0]:.2f}×")
    sheets("edited", "samples")()
    library = Library(Path("edited"))
    for money in range(10_000):
        library.update("vex", lambda vex, money=money: vex | {"money": money})
    size = sum(file.stat().st_blocks * 512 for file in Path("edited/.history").rglob("*"))
    print(f"| The history of 10,000 edits to a character | {size / 2**20:.1f} MB on disk | |")


def battles(_):
    def hit(table):
        def measure():
            start = time.perf_counter()
            table.play(lambda fight: fight.do("mastiff", "hit", {"damage": 1}, Referee()))
            return time.perf_counter() - start, 0

        return measure

    def typing(table):
        fight = table.fight()
        unit = fight.unit("resolute")
        action = fight.action(unit, "fire")

        def measure():
            start = time.perf_counter()
            fight.rehearse(unit, action, {"distance": 2, "target": "knife"}, referee_for([], seed=1))
            return time.perf_counter() - start, 0

        return measure

    sheets("battles", "samples")()
    sheets("battles", "set", "home-guard", "units.1.count=1000")()
    for name in ("long", "short", "large"):
        sheets(
            "battles", "battle", "start", name, "mastiff", "knife", "home-guard" if name == "large" else "resolute"
        )()
    long, short, large = (PlayTable(Library(Path("battles")), name, "") for name in ("long", "short", "large"))
    for _ in range(2000):
        hit(long)()
    for what, measures in (
        ("An action after 2,000 others, and among the first, in process", [hit(long), hit(short)]),
        ("A dialog's preview with 1,000 units, and with 3, in process", [typing(large), typing(short)]),
    ):
        (slow, _), (quick, _) = side_by_side(measures, 25)
        print(f"| {what} | {1000 * slow:.1f} ms and {1000 * quick:.1f} ms | {slow / quick:.2f}× |", flush=True)


def paper(peer):
    vex = next(each for each in SAMPLES if each["id"] == "vex")
    party = [vex | {"id": f"vex-{at}"} for at in range(20)]
    Path("party.json").write_text(json.dumps([*SAMPLES, *party]))
    sheets("party", "import", "party.json")()
    for count in (1, 20):
        measures = [sheets("party", "print", *(each["id"] for each in party[:count]), "-o", "party.pdf", "--force")]
        files = [f"peer{at}.py" for at in range(count)]
        for file in files:
            Path(file).write_text(PEER_CHARACTER)
        measures += [lambda files=files: timed([peer, *files])] if peer else []
        figures = side_by_side(measures, 7 if count == 1 else 3)
        ratio = f"{figures[1][0] / figures[0][0]:.1f}× as fast" if peer else ""
        report(f"{count} character{'s' * (count > 1)} to PDF" + ", and dungeonsheets" * bool(peer), figures, ratio)


def planning(_):
    sheets("samples", "samples")()
    jobs = {
        "1,000 duels of Knife against Knife": ["duel", "knife", "knife", "--runs", "1000", "--seed", "1"],
        "Designing a ship of 100,000 BPV": ["design", "--bpv", "100000", "-o", "ship.json"],
    }
    for what, arguments in jobs.items():
        report(what, side_by_side([sheets("samples", *arguments)], 5), "")


SECTIONS = {
    "app": app,
    "finding": finding,
    "planning": planning,
    "paper": paper,
    "growth": growth,
    "storage": storage,
    "battles": battles,
}

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("--peer", type=os.path.abspath)
parser.add_argument("--against", type=os.path.abspath)
parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
options = parser.parse_args()
compileall.compile_dir(Path(sheets_file).parent, quiet=1)  # As pip does when it installs.
with tempfile.TemporaryDirectory() as scratch:
    os.chdir(scratch)
    os.environ["XDG_CACHE_HOME"] = f"{scratch}/cache"
    if options.against:
        compare_with(SHEETS, options.against, options.sections)
        sys.exit()
    print("| What | Time and peak memory | Ratio |\n| --- | --- | --- |")
    for section in options.sections or SECTIONS:
        SECTIONS[section](options.peer)

"""Times this copy of sheets against another, such as the last release. Each makes its own library from its samples."""

import json
import os
import resource
import statistics
import subprocess
import time
from pathlib import Path

from timed_terminal import Terminal

_DOWN, _UP, _RIGHT, _NEXT_TAB = "\x1b[B", "\x1b[A", "\x1b[C", "\x1b[6~"
_PARTY = [f"vex-{at}" for at in range(20)]


class Copy:
    def __init__(self, program, library, env):
        self._command, self._env = [program, "--library", library], env
        self.run("samples")
        vex, brannoch = (json.loads(Path(library, "character", f"{n}.json").read_bytes()) for n in ("vex", "brannoch"))
        gear = [{"name": f"Thing {at}", "quantity": 1, "weight": 0.25} for at in range(1000)]
        added = [vex | {"id": each} for each in _PARTY] + [brannoch | {"id": "mule", "name": "Packmule", "gear": gear}]
        Path("added.json").write_text(json.dumps(added))
        self.run("import", "added.json")

    def run(self, *arguments):
        """Seconds on the clock and on the processor."""
        Path("out.pdf").unlink(missing_ok=True)
        start, used = time.perf_counter(), _processor_seconds()
        subprocess.run([*self._command, *arguments], env=self._env, capture_output=True, check=True)
        return time.perf_counter() - start, _processor_seconds() - used

    def first_frame(self):
        used, terminal = _processor_seconds(), Terminal(self._command, self._env)
        seconds = terminal.wait_for("Characters")
        terminal.close()
        return seconds, _processor_seconds() - used

    def editor(self, name, keys):
        terminal = Terminal(self._command, self._env)
        terminal.wait_for("Characters")
        terminal.send(f"/{name}\r\r")
        terminal.wait_for("Back")
        for key in keys:
            terminal.send(key, quiet=1)
        return terminal


def _processor_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _compare(what, ours, theirs, runs):
    """Takes turns, so that both meet the same load."""
    rounds = [(*ours(), *theirs()) for _ in range(runs)]
    clock, processor, their_clock, their_processor = map(statistics.median, zip(*rounds, strict=True))
    print(
        f"| {what} | {clock:.2f} s | {their_clock:.2f} s | {clock / their_clock:.2f}× "
        f"| {processor / their_processor:.2f}× |",
        flush=True,
    )


def commands(ours, theirs):
    for what, arguments in {
        "`set` on a character": ["set", "vex", "money+=1"],
        "`set` on a fighter": ["set", "wasp", "bpv+=1"],
        "`print` of one character": ["print", "vex", "-o", "out.pdf"],
        "`print` of twenty": ["print", *_PARTY, "-o", "out.pdf"],
        "`show` of a character": ["show", "vex"],
        "`show` of a capital ship": ["show", "resolute"],
    }.items():
        _compare(what, *(lambda copy=copy, given=arguments: copy.run(*given) for copy in (ours, theirs)), 11)
    _compare("First frame", ours.first_frame, theirs.first_frame, 11)


def keys(ours, theirs):
    for what, name, way in (
        ("Brannoch's Strength", "Brannoch", []),
        ("Resolute", "Resolute", []),
        ("Sera", "Sera", []),
        ("Strength, with 1,000 lines of gear", "Packmule", []),
        ("a quantity among those lines", "Packmule", [*[_NEXT_TAB] * 3, _RIGHT]),
    ):
        terminals, waits = [copy.editor(name, way) for copy in (ours, theirs)], ([], [])
        for digit in "2468" * 6:
            for terminal, times in zip(terminals, waits, strict=True):
                terminal.send(digit)
                times.append(1000 * terminal.wait_for("→"))
                terminal.send(_DOWN + _UP, quiet=0.1)
                terminal.send("", quiet=0.1)
        for terminal in terminals:
            terminal.close()
        shown = " | ".join(f"{statistics.median(each):.0f} ms, slowest {max(each):.0f}" for each in waits)
        ratio = statistics.median(waits[0]) / statistics.median(waits[1])
        print(f"| Key on {what} | {shown} | {ratio:.2f}× | |", flush=True)


def fights(ours, theirs):
    for what, arguments in {
        "1,000 duels of Knife against Knife": ["duel", "knife", "knife", "--runs", "1000"],
        "1,000 fights of the sample fleets": ["simulate", "home-guard", "red-raiders", "--runs", "1000"],
        "1,000 fights of Vex against 3 dock thugs": ["simulate", "vex", "dock-thug=3", "--runs", "1000"],
    }.items():
        _compare(
            what, *(lambda copy=copy, given=arguments: copy.run(*given, "--seed", "1") for copy in (ours, theirs)), 5
        )


SECTIONS = {"commands": commands, "keys": keys, "fights": fights}


def compare_with(our_program, their_program, sections):
    # PYTHONPATH would make the other program run this copy's code.
    their_env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    copies = Copy(our_program, "ours", os.environ), Copy(their_program, "theirs", their_env)
    print("| What | This version | The other | Ratio | Ratio of processor time |\n| --- | --- | --- | --- | --- |")
    for section in sections or SECTIONS:
        SECTIONS[section](*copies)

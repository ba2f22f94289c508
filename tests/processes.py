"""Runs the command in a process of its own, where a fault can really be caused."""

import subprocess
import sys
from pathlib import Path

from sheets.library.ancestry import without_ancestry
from sheets.library.library import Library

TELL_MODULES = "import atexit; atexit.register(lambda: print(*sys.modules, file=sys.stderr))"
KILL_AT_STEP = """
import os
steps = iter(range({step}))
def kill_in_time(event, arguments):
    touches_disk = event in ("os.rename", "os.remove", "os.mkdir") or (event == "open" and arguments[1] != "r")
    if touches_disk and "library" in str(arguments[0]) and next(steps, None) is None:
        os.kill(os.getpid(), 9)
sys.addaudithook(kill_in_time)
"""


def sheets(line, first="", stdout=subprocess.PIPE):
    script = f"import sys\nfrom sheets.cli.main import main\n{first}\nmain({line.split()!r})"
    return subprocess.Popen([sys.executable, "-B", "-c", script], stdout=stdout, stderr=subprocess.PIPE, text=True)


def finished(process):
    _, errors = process.communicate(timeout=120)
    assert "fault of its own" not in errors and "Traceback" not in errors, errors
    return process.returncode, errors


def records_in(folder):
    faults = []
    found = {each["id"]: without_ancestry(each) for each in Library(Path(folder)).records(on_fault=faults.append)}
    assert faults == []
    return found

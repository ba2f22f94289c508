"""Runs the command in a process of its own, where a fault can really be caused."""

import multiprocessing
import os
import subprocess
import sys
from pathlib import Path

from sheets.cli.main import main
from sheets.library.ancestry import without_ancestry
from sheets.library.library import Library

TELL_MODULES = "import atexit; atexit.register(lambda: print(*sys.modules, file=sys.stderr))"
_KILL = 9

# Where it can, a process that is to be killed starts as a copy of one that has imported the commands already.
_PROCESSES = multiprocessing.get_context("forkserver" if os.name == "posix" else "spawn")
_PROCESSES.set_forkserver_preload(
    [__name__, "pytest", "filelock", "jsonschema", "sheets.cli.edits", "sheets.cli.files"]
)


def sheets(line, first="", stdout=subprocess.PIPE):
    script = f"import sys\nfrom sheets.cli.main import main\n{first}\nmain({line.split()!r})"
    return subprocess.Popen([sys.executable, "-B", "-c", script], stdout=stdout, stderr=subprocess.PIPE, text=True)


def finished(process):
    _, errors = process.communicate(timeout=120)
    assert "fault of its own" not in errors and "Traceback" not in errors, errors
    return process.returncode, errors


def is_killed(line, step):
    """Runs the command, and kills it when it has touched the library's files `step` times. False if it ends first."""
    process = _PROCESSES.Process(target=_run_until_killed, args=(line, step, dict(os.environ)))
    process.start()
    process.join(timeout=120)
    assert process.exitcode in (0, -_KILL, _KILL)  # Windows gives the signal's number without the minus.
    return process.exitcode != 0


def _run_until_killed(line, step, environment):
    steps = iter(range(step))

    def kill_in_time(event, arguments):
        touches_disk = event in ("os.rename", "os.remove", "os.mkdir") or (event == "open" and arguments[1] != "r")
        if touches_disk and "library" in str(arguments[0]) and next(steps, None) is None:
            os.kill(os.getpid(), _KILL)

    os.environ.update(environment)
    sys.dont_write_bytecode = True
    sys.addaudithook(kill_in_time)
    main(line.split())


def records_in(folder):
    faults = []
    found = {each["id"]: without_ancestry(each) for each in Library(Path(folder)).records(on_fault=faults.append)}
    assert faults == []
    return found

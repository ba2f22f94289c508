"""Prints the path of the newest Python installed, if it is a later version than the one that runs this.

It looks on the PATH, and among the versions that pyenv and uv manage.
"""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

# Fails for builds that the dependencies have no wheels for: previews, free-threaded builds and other implementations.
_ASK_VERSION = """
import ensurepip, sys, sysconfig, venv
assert sys.implementation.name == "cpython" and sys.version_info.releaselevel == "final"
assert not sysconfig.get_config_var("Py_GIL_DISABLED")
print(*sys.version_info[:3])
"""


def _output(*command: str | Path) -> str:
    """Empty if the command fails, as pyenv's shims do for a version that is not selected."""
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=30, check=True)
    except (OSError, subprocess.SubprocessError):
        return ""
    return done.stdout.strip()


def _folders() -> Iterator[Path]:
    yield from (Path(each) for each in os.get_exec_path() if each)
    if shutil.which("pyenv") and (root := _output("pyenv", "root")):
        yield from Path(root).glob("versions/*/bin")
    if shutil.which("uv") and (root := _output("uv", "python", "dir")):
        yield from Path(root).glob("*/bin")


def _pythons() -> set[Path]:
    found = (path for folder in _folders() for path in folder.glob("python3*"))
    return {path.resolve() for path in found if re.fullmatch(r"python3(\.\d+)?", path.name)}


def _version(python: Path) -> tuple[int, ...]:
    return tuple(map(int, _output(python, "-I", "-c", _ASK_VERSION).split()))


def main() -> None:
    version, python = max(((_version(each), each) for each in _pythons()), default=((), None))
    if version[:2] > sys.version_info[:2]:
        print(python)


if __name__ == "__main__":
    main()

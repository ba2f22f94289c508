"""Checks that the program installs from wheels alone, so that no user is asked for a compiler.

It resolves the dependencies, and theirs, for each Python and each sort of computer that the program is meant for.
"""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

PYPROJECT = Path(__file__).parents[1] / "pyproject.toml"
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
PLATFORMS = {
    "x64 Windows": "x86_64-pc-windows-msvc",
    "Apple silicon": "aarch64-apple-darwin",
    "x64 Linux": "x86_64-unknown-linux-gnu",
    "Arm Linux": "aarch64-unknown-linux-gnu",
}


def fault(python: str, computer: str) -> str:
    """Empty if all is well."""
    target = ["--python-version", python, "--python-platform", PLATFORMS[computer]]
    options = ["--quiet", "--no-python-downloads", "--only-binary", ":all:"]
    command = [sys.executable, "-m", "uv", "pip", "compile", *options, *target, str(PYPROJECT)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    return f"On {computer} with Python {python}:\n{done.stderr}" if done.returncode else ""


def main() -> None:
    with ThreadPoolExecutor(len(PYTHONS)) as pool:
        checks = [pool.submit(fault, python, computer) for computer, python in product(PLATFORMS, PYTHONS)]
    if faults := [each.result() for each in checks if each.result()]:
        sys.exit("\n".join(faults))
    print(f"Every dependency has a wheel for Python {PYTHONS[0]} to {PYTHONS[-1]} on {', '.join(PLATFORMS)}.")


if __name__ == "__main__":
    main()

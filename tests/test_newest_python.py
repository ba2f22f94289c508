import os
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parent.parent / "scripts" / "newest_python.py"

pytestmark = pytest.mark.skipif(os.name == "nt", reason="The stand-ins are shell scripts.")


def program(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return str(path.resolve())


def newest(folder):
    done = subprocess.run([sys.executable, SCRIPT], env={"PATH": str(folder)}, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_the_newest_python_that_runs_is_found(tmp_path):
    folder = tmp_path / "bin"
    program(folder / "python3.101", "exit 127")
    on_path = program(folder / "python3.99", "echo 3 99 0")
    assert newest(folder) == on_path
    program(folder / "pyenv", "echo managed")
    managed = program(tmp_path / "managed/versions/3.100.0/bin/python3", "echo 3 100 0")
    assert newest(folder) == managed


def test_a_later_patch_of_the_same_version_is_not_newer(tmp_path):
    assert newest(tmp_path) == ""
    program(tmp_path / "python3", f"echo 3 {sys.version_info.minor} 999")
    assert newest(tmp_path) == ""

"""Opens a file or a link in the program that the desktop has for it."""

import subprocess
import sys
from pathlib import Path

import click

_SECONDS_TO_FAIL = 3


def open_in_viewer(path: Path | str) -> bool:
    """Whether a viewer started. It may wait a few seconds to find out."""
    try:
        return click.launch(str(path)) == 0 if sys.platform in ("win32", "cygwin", "darwin") else _xdg_open(path)
    except OSError:
        return False


def _xdg_open(path: Path | str) -> bool:
    """Click would lend it our terminal to write over, and would not say that it failed."""
    nowhere = subprocess.DEVNULL
    opener = subprocess.Popen(["xdg-open", path], stdin=nowhere, stdout=nowhere, stderr=nowhere, start_new_session=True)
    try:
        return opener.wait(_SECONDS_TO_FAIL) == 0
    except subprocess.TimeoutExpired:  # On some desktops it runs for as long as the viewer does.
        return True

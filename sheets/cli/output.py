"""What the commands write: data to standard output, and messages to standard error."""

import json
import os
import shutil
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

import click

from sheets.core.words import printable

if TYPE_CHECKING:
    from sheets.terminal.lines import Line

_STYLES: dict[str, dict[str, Any]] = {
    "title": {"bold": True, "fg": "cyan"},
    "figure": {"bold": True},
    "faint": {"dim": True},
    "error": {"fg": "red"},
    "hint": {"fg": "green"},
    "warning": {"fg": "yellow"},
}


def say(message: str) -> None:
    """A message that cannot be written never changes how a command ends."""
    try:
        click.echo(printable(message), err=True)
    except OSError:
        abandon(sys.stderr)


def abandon(stream: TextIO) -> None:
    """Throws away the stream's unwritten text, which Python would try again at exit and then fail for."""
    with suppress(OSError), Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())


def terminal_width() -> int:
    return min(shutil.get_terminal_size().columns, 110)


def echo_json(data: object) -> None:
    """It is written as ASCII, since PowerShell garbles anything else."""
    click.echo(json.dumps(data, indent=2))


def echo_lines(lines: Iterable["Line"]) -> None:
    styles = _STYLES if sys.stdout.isatty() and not os.environ.get("NO_COLOR") else {}
    texts = []
    for line in lines:
        parts = (click.style(span.text, **styles[span.role]) if span.role in styles else span.text for span in line)
        texts.append("".join(parts).rstrip() + "\n")
    click.echo("".join(texts), nl=False)


def echo_columns(rows: Sequence[Sequence[str]]) -> None:
    from rich.cells import cell_len, set_cell_size

    rows = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    if rows:
        click.echo("\n".join("  ".join(map(set_cell_size, row, widths)).rstrip() for row in rows))

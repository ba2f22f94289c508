"""The library that a command works on. Its code is imported late, once `main` has slowed the garbage collector."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sheets.cli.output import say

if TYPE_CHECKING:
    from sheets.library.library import Library


def _remember_library(context: click.Context, _: click.Parameter, folder: Path | None) -> None:
    if folder:
        context.meta["library"] = folder


library_option = click.option(
    "--library",
    type=click.Path(path_type=Path),
    metavar="DIR",
    expose_value=False,
    callback=_remember_library,
    help="The folder of records. Default: $SHEETS_LIBRARY, else your user data folder.",
)


def open_library(context: click.Context | None = None) -> "Library":
    from sheets.library.library import Library, default_folder

    context = context or click.get_current_context()
    if "opened" not in context.meta:
        folder = context.meta.get("library") or os.environ.get("SHEETS_LIBRARY") or default_folder()
        context.meta["opened"] = opened = Library(Path(folder).expanduser())
        if opened.migration_notice and not context.resilient_parsing:
            say(opened.migration_notice)
    library: Library = context.meta["opened"]
    return library


def note_done() -> None:
    """Notes that the command has done its work, though not by changing the library."""
    click.get_current_context().meta["done"] = True


def is_done(context: click.Context) -> bool:
    return "done" in context.meta or ("opened" in context.meta and context.meta["opened"].has_saved)

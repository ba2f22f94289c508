"""The battle that a command names."""

from typing import TYPE_CHECKING

import click

from sheets.cli.actions import ACTOR
from sheets.cli.chosen_library import open_library
from sheets.library.library import Library
from sheets.library.lookup import stored_id

if TYPE_CHECKING:
    from sheets.play.battles import PlayTable

name_argument = click.argument("name")


def table_named(name: str, library: Library | None = None) -> "PlayTable":
    from sheets.play.battles import PlayTable

    library = library or open_library()
    return PlayTable(library, stored_id(library, name, ["battle"]), ACTOR)

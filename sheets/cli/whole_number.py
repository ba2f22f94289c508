"""An option that takes a whole number, read as it is in any field."""

import click

from sheets.core.errors import Refusal
from sheets.core.numbers import read_whole_number


def whole_number(typed: str | int) -> int:
    try:
        return read_whole_number(str(typed))
    except Refusal as refusal:
        raise click.BadParameter(str(refusal)) from None

"""Options and arguments that the commands share."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

import click
from click.shell_completion import CompletionItem

from sheets.cli.chosen_library import open_library
from sheets.cli.output import say
from sheets.core.errors import Refusal
from sheets.core.numbers import read_whole_number
from sheets.core.words import printable
from sheets.engine.chosen import Chosen
from sheets.formats.chosen_records import choose
from sheets.library.library import Library
from sheets.library.lookup import choose_all
from sheets.systems.kinds import DESIGN_KINDS

Command = TypeVar("Command", bound=Callable[..., Any])


json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for scripts.")
force_option = click.option("--force", is_flag=True, help="Replace the file even if that would lose what is in it.")


def whole_number(typed: str | int) -> int:
    """The type of an option that takes a whole number, read as it is in any field."""
    try:
        return read_whole_number(str(typed))
    except Refusal as refusal:
        raise click.BadParameter(str(refusal)) from None


def how_many_given(*arguments: object) -> int:
    return len([each for each in arguments if each])


def complete_ref(context: click.Context, _: click.Parameter, start: str) -> list[CompletionItem]:
    summaries = open_library(context).listing().summaries
    found = [CompletionItem(each.id, help=each.name) for each in summaries if each.id.startswith(start)]
    return found or [CompletionItem(start, type="file")]


def completing(names: Callable[[], Iterable[str]]) -> Callable[[click.Context, click.Parameter, str], list[str]]:
    return lambda _context, _parameter, start: [name for name in names() if name.startswith(start)]


ref_argument = click.argument("ref", shell_complete=complete_ref)


def refs_or_all(command: Command) -> Command:
    refs = click.argument("refs", nargs=-1, metavar="[REF]...", shell_complete=complete_ref)
    everything = click.option("--all", "everything", is_flag=True, help="Every record. Only export includes battles.")
    return refs(everything(command))


def chosen_records(
    library: Library,
    refs: Sequence[str],
    everything: bool,
    on_fault: Callable[[str], None] = say,
    kinds: Iterable[str] = DESIGN_KINDS,
) -> list[Chosen]:
    if bool(refs) == everything:
        raise click.UsageError("Name one or more records, or give --all.")
    return choose_all(library, on_fault, kinds) if everything else choose(library, refs)


def pairs(arguments: Sequence[str], form: str) -> list[tuple[str, str]]:
    for argument in arguments:
        if "=" not in argument[1:]:
            raise click.UsageError(f"{printable(argument)} is not in the form {form}.")
    return [(key, value) for key, _, value in (argument.partition("=") for argument in arguments)]


def keyed(arguments: Sequence[str]) -> dict[str, str]:
    values: dict[str, str] = {}
    for key, value in pairs(arguments, "KEY=VALUE"):
        if values.setdefault(key, value) != value:
            raise Refusal(f"{key} is given twice. Keep one.")
    return values

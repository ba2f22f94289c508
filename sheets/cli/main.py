"""The `sheets` command."""

import atexit
import gc
import io
import os
import sys
from typing import Any

import click

from sheets import __version__
from sheets.cli.chosen_library import is_done, library_option, open_library
from sheets.cli.lazy_commands import LazyCommands
from sheets.cli.output import abandon, say
from sheets.cli.wildcards import with_files_found
from sheets.core.errors import Refusal, describe

COMMANDS = {
    "battles": "battle",
    "bin_and_history": "delete bin history",
    "dice_and_calculators": "calc roll",
    "edits": "samples new set tool",
    "files": "import export print",
    "lists_and_tags": "list tag",
    "guides": "guide level-up level-down make compendium",
    "plans": "design match odds",
    "actions": "do",
    "server": "serve invite",
    "simulations": "simulate duel balance",
    "text": "text",
    "sheet_views": "show check compare templates fields",
}
"""The names of the commands, by the module in this folder that has them."""


class _Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        """Work that is saved ends with 0 even if telling of it fails, or a script would do it again."""
        try:
            return super().invoke(context)
        except OSError as error:
            if not is_done(context):
                raise
            abandon(sys.stdout)
            say(f"It is done and saved, but the output could not be written. {describe(error)}")
            return None


@click.group(
    cls=_Commands,
    commands=LazyCommands(COMMANDS),
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@library_option
@click.version_option(__version__, prog_name="sheets")
@click.pass_context
def cli(context: click.Context) -> None:
    """Character and vehicle sheets for tabletop games. With no command, opens the app.

    A REF is a record's id or name, or the path of a record file.

    \b
    To look around:
      sheets samples
      sheets show resolute
      sheets print "Home Guard"
    """
    if context.invoked_subcommand is None:
        if not (sys.stdin.isatty() and sys.stdout.isatty()):
            raise Refusal("The app needs a terminal. `sheets --help` lists the commands for scripts.")
        from sheets.tui.app import SheetsApp

        gc.freeze()  # A full collection would otherwise go through all that is imported, in the middle of a key.
        if crash := SheetsApp(open_library()).run_to_end():
            say(crash)
            sys.exit(1)


@cli.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def completion(shell: str) -> None:
    """Print a script that completes commands and records.

    \b
    bash: eval "$(sheets completion bash)"   in ~/.bashrc
    zsh:  eval "$(sheets completion zsh)"    in ~/.zshrc
    fish: sheets completion fish | source    in config.fish
    """
    from click.shell_completion import get_completion_class

    completer = get_completion_class(shell)
    assert completer
    click.echo(completer(cli, {}, "sheets", "_SHEETS_COMPLETE").source())


def main(args: list[str] | None = None) -> None:
    if args is None:
        gc.set_threshold(50_000, 2, 100)  # Workings are many small objects, and frequent collecting stalls typing.
        atexit.register(gc.freeze)  # Python's last collection would take a tenth of a command's time.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    if args is None and os.name == "nt":
        args = with_files_found(sys.argv[1:])
    try:
        cli(args, prog_name="sheets", windows_expand_args=False)
    except (Refusal, OSError) as error:
        say(describe(error))
        _flush_output()
        sys.exit(1)
    except Exception as error:
        from sheets.terminal.crash import crash_message

        say(crash_message(error))
        sys.exit(1)


def _flush_output() -> None:
    try:
        sys.stdout.flush()
    except OSError:
        abandon(sys.stdout)

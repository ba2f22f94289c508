"""Commands that create and change records."""

import click

from sheets.cli.chosen_library import library_option, open_library
from sheets.cli.options import completing, pairs, ref_argument
from sheets.cli.output import say
from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.core.sheet import Sheet
from sheets.core.words import quoted
from sheets.editing.moved_stats import moved_in_words
from sheets.editing.path_edits import assign
from sheets.library.library import Library
from sheets.library.lookup import stored_record
from sheets.library.templates import from_template, starters
from sheets.systems.kinds import KINDS


@click.command()
@library_option
def samples() -> None:
    """Add the sample campaign to the library.

    Samples that are already there, edited or not, are left alone.
    """
    from sheets.library.samples import add_samples  # It loads all the code of importing.

    say(str(add_samples(open_library())))


@click.command()
@click.argument("template", metavar="KIND_OR_TEMPLATE", shell_complete=completing(starters))
@click.option("--name", help="The new record's name.")
@library_option
def new(template: str, name: str | None) -> None:
    """Create a record and print its id.

    `sheets templates` lists the kinds and templates.

    \b
      sheets new capital_ship --name Resolute
    """
    click.echo(open_library().add(from_template(template, name))["id"])


@click.command("set")
@ref_argument
@click.argument("assignments", nargs=-1, required=True, metavar="PATH=VALUE...")
@library_option
def set_fields(ref: str, assignments: tuple[str, ...]) -> None:
    """Edit fields: all of them, or none.

    List entries are numbered from 0, and + adds one. An empty value resets a field or removes an entry.
    PATH+=N adds to a number, and PATH-=N takes from it. `sheets fields KIND` lists the paths.

    \b
      sheets set resolute sections.rear.engines=150
      sheets set resolute sections.front.weapons=railgun,laser
      sheets set home-guard units.+.design=wasp
      sheets set vex money+=120
    """
    edits = pairs(assignments, "PATH=VALUE")
    library = open_library()
    record = stored_record(library, ref)
    before = library.campaign().derive(record)
    report_saved(library, assign(library, record["id"], edits), before)


@click.command()
@ref_argument
@click.argument("name", required=False)
@library_option
def tool(ref: str, name: str | None) -> None:
    """Make an edit that the rules can work out.

    Without a NAME, lists the tools for that record.

    \b
      sheets tool wasp spread-track
      sheets tool resolute power
    """
    library = open_library()
    record = stored_record(library, ref)
    kind = KINDS[record["kind"]]
    tools = {each.name: each for each in kind.rules.tools}
    if not tools:
        raise Refusal(f"There are no tools for {kind.plural_noun}.")
    if name is None:
        click.echo("\n".join(f"{each.name}: {each.title}" for each in tools.values()))
    elif name not in tools:
        raise Refusal(f"There is no tool {quoted(name)} for {kind.plural_noun}. Use {', '.join(tools)}.")
    elif tools[name].apply(record, library.campaign()) == record:
        say(f"{record['name']} needs no change.")
    else:
        report_saved(library, library.update(record["id"], lambda old: tools[name].apply(old, library.campaign())))


def report_saved(library: Library, record: Record, before: Sheet | None = None) -> None:
    sheet = library.campaign().derive(record)
    say(f"Saved {sheet.name}: {sheet.summary}.")
    if before and (moved := moved_in_words(before, sheet)):
        say(f"Moved: {moved}.")
    for problem in [*sheet.problems, *sheet.hints]:
        say(f"{problem.level}: {problem.message}")

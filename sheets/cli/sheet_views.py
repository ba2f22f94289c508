"""Commands that only look."""

import sys
from collections.abc import Iterator

import click

from sheets.cli.chosen_library import library_option, open_library
from sheets.cli.options import chosen_records, complete_ref, completing, json_option, refs_or_all
from sheets.cli.output import echo_columns, echo_json, echo_lines, say, terminal_width
from sheets.core.fields import Field
from sheets.core.sheet import Sheet
from sheets.core.words import counted, listed, printable
from sheets.formats.chosen_records import choose, choose_one
from sheets.systems.battle.current_sheet import sheet_as_it_stands
from sheets.systems.kinds import KINDS, kind_named
from sheets.terminal.lines import Span, wrapped
from sheets.terminal.sheet_text import SheetText
from sheets.terminal.working import explanation


@click.command()
@refs_or_all
@json_option
@click.option("--explain", is_flag=True, help="Show the working of every stat, and the rulings behind it.")
@click.option("--secret-notes", is_flag=True, help="Show the GM's secret notes too.")
@library_option
def show(refs: tuple[str, ...], everything: bool, as_json: bool, explain: bool, secret_notes: bool) -> None:
    """Show the stats and problems of records."""
    library = open_library()
    if refs and not everything:
        chosen = choose(library, refs, or_built_in=True)
    else:
        chosen = chosen_records(library, refs, everything)
    as_data = []
    for at, each in enumerate(chosen):
        sheet = sheet_as_it_stands(each)
        secret = {"secret_notes": each.record["secret_notes"]} if secret_notes else {}
        if as_json:
            as_data.append(sheet_as_json(sheet, explain) | secret)
            continue
        if at:
            echo_lines([[], []])
        echo_sheet(sheet, explain)
        if secret.get("secret_notes"):
            click.echo(printable(f"\nSecret notes\n{secret['secret_notes']}"))
    if as_json:
        echo_json(as_data)


def sheet_as_json(sheet: Sheet, explain: bool = False) -> dict[str, object]:
    entry: dict[str, object] = {"id": sheet.id, "kind": sheet.kind, "name": sheet.name}
    entry |= {"stats": sheet.stats_as_json(), "problems": [problem._asdict() for problem in sheet.problems]}
    entry |= {"hints": [each.message for each in sheet.hints]} if sheet.hints else {}
    return entry | {"working": sheet.working_as_json()} if explain else entry


def echo_sheet(sheet: Sheet, explain: bool = False) -> None:
    text = SheetText(terminal_width())
    heading = [Span(sheet.name, "title"), Span(f"({sheet.caption}, {sheet.id})" if sheet.id else "")]
    echo_lines([*wrapped(heading, text.width), []])
    if explain:
        echo_lines([*text.problems(sheet.problems), *([[]] if sheet.problems else []), *explanation(sheet, text.width)])
    else:
        echo_lines(text.lines(sheet))


@click.command()
@refs_or_all
@library_option
def check(refs: tuple[str, ...], everything: bool) -> None:
    """List problems. Exit 1 if a record is malformed or illegal."""
    faults: list[str] = []
    chosen = chosen_records(open_library(), refs, everything, faults.append)
    for fault in faults:
        say(fault)
    illegal = 0
    for each in chosen:
        sheet = each.sheet()
        if not sheet.legal:
            illegal += 1
        for problem in sheet.problems:
            click.echo(printable(f"{sheet.id}: {problem.level}: {problem.message}"))
    say(f"Checked {counted(len(chosen) + len(faults), 'record')}: {len(faults)} malformed, {illegal} illegal.")
    if faults or illegal:
        sys.exit(1)


@click.command()
@click.argument("one", metavar="REF", shell_complete=complete_ref)
@click.argument("other", metavar="REF", shell_complete=complete_ref)
@click.option("--differences", is_flag=True, help="Leave out what is the same.")
@library_option
def compare(one: str, other: str, differences: bool) -> None:
    """Show two records side by side."""
    from sheets.terminal.comparison import comparison  # `show` shares this file, and needs none of that code.

    library = open_library()
    first, second = (choose_one(library, ref).sheet() for ref in (one, other))
    echo_lines(comparison(first, second, terminal_width(), differences))


@click.command()
def templates() -> None:
    """List what `sheets new` can make."""
    from sheets.library.templates import starters  # `show` shares this file, and needs none of that code.

    rows = [
        (name, KINDS[name].schema.description if name in KINDS else f"{KINDS[record['kind']].title}: {record['name']}")
        for name, record in starters().items()
    ]
    echo_columns(rows)


@click.command()
@click.argument("kind", shell_complete=completing(KINDS.keys))
def fields(kind: str) -> None:
    """List the fields of a kind, and what each takes."""
    for path, field in _leaves(kind_named(kind).schema, ""):
        takes = f"the id of any {listed(field.refers, 'or')}" if field.refers else field.allowed
        if "x-built-in" in field.schema:
            takes = "an id from `sheets compendium`" + "".join(
                f", or {each}" for each in field.schema.get("x-labels", ())
            )
        elif field.refers and field.choices:
            takes += f", or {', '.join(field.choices)}"
        click.echo(f"{path}: {takes}{f' ({field.unit})' if field.unit else ''}. {field.description}")


def _leaves(field: Field, path: str) -> Iterator[tuple[str, Field]]:
    if field.type == "array":
        yield from _leaves(field.item, f"{path}.N")
    elif field.is_scalar:
        yield path, field
    elif field.widget == "hull":
        yield from _leaves(next(iter(field.children.values())), f"{path}.SECTION")
    else:
        for name, child in field.shown_children.items():
            if path or name not in ("kind", "format", "id", "ancestry", "state"):
                yield from _leaves(child, f"{path}.{name}".lstrip("."))

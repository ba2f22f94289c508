"""Commands that bring records in, or send them to files and paper."""

import sys
from pathlib import Path

import click

from sheets.cli.chosen_library import library_option, open_library
from sheets.cli.destination import is_piped, send
from sheets.cli.options import chosen_records, completing, force_option, how_many_given, pairs, refs_or_all
from sheets.cli.output import say
from sheets.core.errors import BadEntries, Refusal
from sheets.core.files import LARGEST_FILE_MB
from sheets.core.words import counted, listed
from sheets.engine.chosen import Chosen
from sheets.formats.file_format import WriteRequest
from sheets.formats.input_files import read_bundles
from sheets.formats.known_formats import PDF, export_format
from sheets.formats.namesakes import Namesakes
from sheets.formats.output_files import check_place, free_path
from sheets.formats.pdf.blanks import blank_sheet
from sheets.formats.tables.found_tables import ImportChoices
from sheets.formats.text_files import PASTED
from sheets.library.lookup import choose_all, stored_record
from sheets.systems.kinds import KINDS, SYSTEMS, kind_named
from sheets.systems.reference import reference_sheet

_FILE = click.Path(path_type=Path, readable=False)


@click.command("import")
@click.argument("files", nargs=-1, type=_FILE, metavar="FILE...")
@click.option("--merge", is_flag=True, help="Take the file's changes to a record, and keep those made here.")
@click.option("--replace", is_flag=True, help="The file's version wins. With --merge, only where both changed a field.")
@click.option("--keep-both", is_flag=True, help="The file's version becomes a record of its own.")
@click.option("--house-rules", is_flag=True, help="Play by the house rules that came in the file.")
@click.option("--kind", metavar="KIND", shell_complete=completing(KINDS.keys), help="For a table with no kind column.")
@click.option(
    "--column", "columns", multiple=True, metavar="HEADING=FIELD", help="What a column holds: a field, notes or ignore."
)
@click.option("--sheet", "sheets", multiple=True, metavar="NAME", help="Read only this sheet, or this table of a page.")
@click.option("--skip-bad", is_flag=True, help="Leave out bad rows, stat blocks or records, and add the rest.")
@click.option("--undo", is_flag=True, help="With no file: take back all of the latest import.")
@click.option("--redo", is_flag=True, help="With no file: put back the import that was last undone.")
@library_option
def import_files(
    files: tuple[Path, ...],
    merge: bool,
    replace: bool,
    keep_both: bool,
    house_rules: bool,
    kind: str | None,
    columns: tuple[str, ...],
    sheets: tuple[str, ...],
    skip_bad: bool,
    undo: bool,
    redo: bool,
) -> None:
    """Add the records in files: all of them, or none.

    A file is JSON, a PDF that sheets printed, a table in CSV, TSV, XLSX or ODS, or tables and stat blocks in .md,
    .html or .txt. - reads pasted text from standard input. A record that is already in the library is skipped. If the
    library has a different version of it, the differences are listed, and the options say what to do.
    """
    from sheets.library.sharing.import_plan import OnClash, Plan
    from sheets.library.sharing.import_report import Clash
    from sheets.library.sharing.imports import import_bundles

    if how_many_given(files, undo, redo) != 1:
        raise click.UsageError("Give one or more files, or --undo or --redo alone.")
    if not files:
        say(_undo_or_redo_the_latest_import(puts_back=redo))
        return
    if keep_both and (replace or merge):
        raise click.UsageError(f"Give {'--replace' if replace else '--merge'} or --keep-both, not both.")
    flags: dict[OnClash, bool] = {"merge": merge, "replace": replace, "keep_both": keep_both}
    on_clash: OnClash = next((way for way, is_given in flags.items() if is_given), "refuse")
    headings = dict(pairs(columns, "HEADING=FIELD"))
    choices = ImportChoices(
        _table_kind(kind) if kind else "", headings, sheets, matches_names=merge or replace, skips_bad=skip_bad
    )
    sources = [(PASTED, _standard_input()) if str(file) == "-" else (file, None) for file in files]
    library = open_library()
    try:
        bundles = [bundle for file, content in sources for bundle in read_bundles(file, library, choices, content)]
    except BadEntries as bad:
        raise Refusal(f"{bad}\nNothing was imported. Add --skip-bad to import the rest without these.") from None
    left_out = [line for each in bundles for line in each.left_out]
    if left_out and not any(each.records for each in bundles):
        raise Refusal(f"{BadEntries(left_out, 'ones')}\nNothing was imported, since nothing else is there.")
    namesakes = {(each["kind"], each["name"]) for each in Namesakes(library).among(bundles)}
    plan, title = Plan(on_clash, lambda *_: replace or None, house_rules), listed((e.name for e, _ in sources), most=3)
    try:
        report = import_bundles(library, bundles, plan, title=title)
    except Clash as clash:
        advice = (
            "Add --replace to let the file win the conflicts, or import it in the app to choose for each."
            if merge
            else "Add --merge to keep the changes of both sides, or --replace, or --keep-both."
        )
        raise Refusal(f"{clash}\nNothing was imported. {advice}") from None
    say(str(report))
    if doubles := [f"{e['name']} ({e['id']})" for e in report.added if (e["kind"], e["name"]) in namesakes]:
        say(f"Added beside a different record of the same name: {listed(doubles, most=10)}.")
        if on_clash == "refuse":
            say("To update yours instead, run `sheets import --undo`, and import it again with --replace.")
    if report.declined_rules:
        say("To take the file's house rules, import it again with --house-rules.")


def _standard_input() -> bytes:
    content = sys.stdin.buffer.read(LARGEST_FILE_MB * 2**20 + 1)
    if len(content) > LARGEST_FILE_MB * 2**20:
        raise Refusal(f"Standard input is over the limit of {LARGEST_FILE_MB} MB.")
    if not content.strip():
        raise Refusal("There is nothing on standard input to import.")
    return content


def _undo_or_redo_the_latest_import(puts_back: bool) -> str:
    from sheets.library.sharing.past_imports import past_imports, redo_import, undo_import

    library = open_library()
    imports = [each for each in past_imports(library) if bool(each.undone_at) == puts_back]
    if not imports:
        raise Refusal(f"There is no import to {'put back' if puts_back else 'undo'}.")
    latest = max(imports, key=lambda each: each.undone_at or each.when)
    return redo_import(library, latest.id) if puts_back else undo_import(library, latest.id)


def _table_kind(name: str) -> str:
    from sheets.formats.tables.headings import TABLE_KINDS

    if (kind := kind_named(name)).name not in TABLE_KINDS:
        raise Refusal(f"A table cannot hold {kind.plural_noun}.")
    return kind.name


@click.command()
@refs_or_all
@click.option("--kind", metavar="KIND", shell_complete=completing(KINDS.keys), help="Every record of this kind.")
@click.option("-o", "--output", type=_FILE, required=True, metavar="FILE", help="Where to write. - is standard output.")
@force_option
@library_option
def export(refs: tuple[str, ...], everything: bool, kind: str | None, output: Path, force: bool) -> None:
    """Write records to a file.

    A name that ends in .csv or .xlsx makes a table, .md makes stat blocks, and any other JSON. That also holds what the
    records need, without its notes and tags. Secret notes stay at home, except that --all as JSON is a whole backup.
    """
    if how_many_given(refs, everything, kind) != 1:
        raise click.UsageError("Name one or more records, or give --all or --kind.")
    library, file_format = open_library(), export_format(output)
    check_place(library, output, file_format)
    faults: list[str] = []
    if kind:
        chosen = choose_all(library, faults.append, [kind_named(kind).name])
        if not chosen and not faults:
            raise Refusal(f"There is nothing to export: the library has no {kind_named(kind).plural_noun}.")
    else:
        chosen = chosen_records(library, refs, everything, faults.append, KINDS)
    if faults and (output.exists() or not chosen):
        refusal = f"An export without these will not replace {output}. Give a new file name."
        raise Refusal("\n".join([*faults, refusal if chosen else "There is nothing else to export."]))
    document = file_format.write(library, WriteRequest(chosen, is_backup=everything))
    send(library, document, output, force)
    if faults:
        raise Refusal("\n".join([*faults, f"The export lacks {counted(len(faults), 'file')} that could not be read."]))


@click.command("print")
@refs_or_all
@click.option("-o", "--output", type=_FILE, metavar="FILE", help="Default: under exports/. - is standard output.")
@click.option("--paper", type=click.Choice(["a4", "letter"], case_sensitive=False), help="Remembered for next time.")
@click.option("--blank", metavar="KIND", shell_complete=completing(KINDS.keys), help="An empty sheet, for a pencil.")
@click.option("--battle", metavar="NAME", help="The units of a battle, with their damage marked.")
@click.option("--reference", type=click.Choice(list(SYSTEMS), case_sensitive=False), help="A rule set on one page.")
@force_option
@library_option
def print_sheets(
    refs: tuple[str, ...],
    everything: bool,
    output: Path | None,
    paper: str | None,
    blank: str | None,
    battle: str | None,
    reference: str | None,
    force: bool,
) -> None:
    """Write sheets as one PDF, and print its path.

    A party or a fleet prints its own page, and then a sheet for each member.
    The PDF carries its records for `sheets import`.
    """
    from sheets.formats.pdf.printout import printed_loose

    if how_many_given(refs or everything, blank, battle, reference) > 1:
        raise click.UsageError("Give only one of records, --blank, --battle and --reference.")
    library = open_library()
    if is_piped(output):
        if sys.stdout.isatty():
            raise Refusal("A PDF is not text, so it would garble the terminal. Send it on with > FILE or | COMMAND.")
    elif output:
        check_place(library, output, PDF)
    size = paper or library.settings.paper
    if blank:
        sheet = blank_sheet(kind_named(blank).name, library)
        document = printed_loose(sheet, f"Blank {sheet.caption}", size)
    elif battle:
        document = PDF.write(
            library, WriteRequest([Chosen(stored_record(library, battle, ["battle"]), library.campaign())], paper=size)
        )
    elif reference:
        sheet = reference_sheet(reference, library.campaign())
        document = printed_loose(sheet, f"{sheet.name} reference", size)
    else:
        document = PDF.write(library, WriteRequest(chosen_records(library, refs, everything), paper=size))
    path = output or free_path(document, PDF)
    send(library, document, path, force)
    if paper:
        library.settings.remember("paper", paper)
    if not is_piped(path):
        click.echo(path)

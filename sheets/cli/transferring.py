"""Commands that bring records in, or send them to files and paper."""

from pathlib import Path

import click

from sheets.cli.options import chosen_records, completing, library_option, open_library, refs_or_all, say
from sheets.core.errors import Refusal
from sheets.core.files import write_whole
from sheets.core.words import counted
from sheets.library.blanks import blank_sheet
from sheets.library.carrying import read_for_import
from sheets.library.choosing import Chosen, stored_record
from sheets.library.exporting import export_bytes, with_references
from sheets.library.importing import Clash, OnClash, import_records
from sheets.rules.kinds import KINDS, SYSTEMS, kind_named
from sheets.rules.reference import reference_sheet

_FILE = click.Path(path_type=Path, readable=False)


@click.command("import")
@click.argument("files", nargs=-1, required=True, type=_FILE, metavar="FILE...")
@click.option("--replace", is_flag=True, help="On a clash of ids, the file's record wins.")
@click.option("--keep-both", is_flag=True, help="On a clash of ids, the file's record gets a new id.")
@library_option
def import_files(files: tuple[Path, ...], replace: bool, keep_both: bool) -> None:
    """Add the records in files: all of them, or none.

    A file is JSON, or a PDF that sheets printed. A record that is already in the library is skipped.
    """
    if replace and keep_both:
        raise click.UsageError("Give --replace or --keep-both, not both.")
    on_clash: OnClash = "replace" if replace else "keep_both" if keep_both else "refuse"
    library = open_library()
    records = [read_for_import(library, file) for file in files]
    try:
        say(str(import_records(library, records, on_clash)))
    except Clash as clash:
        raise Refusal(f"{clash} Nothing was imported. Add --replace or --keep-both.") from None


@click.command()
@refs_or_all
@click.option("-o", "--output", type=_FILE, required=True, metavar="FILE", help="Where to write. - is standard output.")
@library_option
def export(refs: tuple[str, ...], everything: bool, output: Path) -> None:
    """Write records, and all they refer to, as JSON."""
    library = open_library()
    library.check_output(output, ".json")
    faults: list[str] = []
    chosen = chosen_records(library, refs, everything, faults.append, KINDS)
    if faults and output.exists():
        raise Refusal("\n".join([*faults, f"An export without these will not replace {output}. Give a new file name."]))
    records = [each.record for each in chosen] if everything else with_references(chosen)
    if str(output) == "-":
        click.echo(export_bytes(records), nl=False)
    else:
        write_whole(output, export_bytes(records))
        say(f"Wrote {counted(len(records), 'record')} to {output}.")
    if faults:
        raise Refusal("\n".join([*faults, f"The export lacks {counted(len(faults), 'file')} that could not be read."]))


@click.command("print")
@refs_or_all
@click.option("-o", "--output", type=_FILE, metavar="FILE", help="Default: a file under exports/.")
@click.option("--paper", type=click.Choice(["a4", "letter"], case_sensitive=False), help="Remembered for next time.")
@click.option("--blank", metavar="KIND", shell_complete=completing(KINDS.keys), help="An empty sheet, for a pencil.")
@click.option("--battle", metavar="NAME", help="The units of a battle, with their damage marked.")
@click.option("--reference", type=click.Choice(list(SYSTEMS), case_sensitive=False), help="A rule set on one page.")
@library_option
def print_sheets(
    refs: tuple[str, ...],
    everything: bool,
    output: Path | None,
    paper: str | None,
    blank: str | None,
    battle: str | None,
    reference: str | None,
) -> None:
    """Write sheets as one PDF, and print its path.

    A fleet prints its roster and then a sheet for each unit. The PDF carries its records for `sheets import`.
    """
    from sheets.pdf.printing import print_loose, print_records

    if sum(map(bool, (refs or everything, blank, battle, reference))) > 1:
        raise click.UsageError("Give only one of records, --blank, --battle and --reference.")
    library = open_library()
    if output:
        library.check_output(output, ".pdf")
    size = paper or library.settings.paper
    if blank:
        sheet = blank_sheet(kind_named(blank).name, library)
        printed = print_loose(sheet, f"Blank {sheet.caption}", output, size)
    elif battle:
        printed = print_records([Chosen(stored_record(library, battle, ["battle"]), library.campaign())], output, size)
    elif reference:
        sheet = reference_sheet(reference, library.campaign())
        printed = print_loose(sheet, f"{sheet.name} reference", output, size)
    else:
        printed = print_records(chosen_records(library, refs, everything), output, size)
    if paper:
        library.settings.remember("paper", paper)
    for remark in printed.remarks:
        say(remark)
    click.echo(printed.path)

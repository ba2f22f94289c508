"""Commands that delete records and bring them back."""

import click

from sheets.cli.chosen_library import library_option, open_library
from sheets.cli.options import complete_ref, ref_argument
from sheets.cli.output import echo_columns, say
from sheets.core.errors import Refusal
from sheets.core.words import listed
from sheets.editing.deletion import Deletion
from sheets.library.history.edits import comparable
from sheets.library.lookup import stored_id, stored_record
from sheets.library.merging.alterations import alterations_in_brief


@click.command()
@click.argument("refs", nargs=-1, required=True, metavar="REF...", shell_complete=complete_ref)
@click.option("--force", is_flag=True, help="Even if other records use them.")
@library_option
def delete(refs: tuple[str, ...], force: bool) -> None:
    """Move records to the bin."""
    library = open_library()
    with library.transaction():
        deletion = Deletion(library, (stored_id(library, ref) for ref in refs))
        if deletion.objection and not force:
            raise Refusal(f"{deletion.warning} Add --force to delete anyway.")
        deletion.carry_out()
    say(f"Moved {deletion.what} to the bin. `sheets bin` lists it. {deletion.warning_of_battles}".strip())


@click.command("bin")
@click.option("--restore", metavar="KEY", help="Bring this one back, and print its id.")
@library_option
def show_bin(restore: str | None) -> None:
    """List deleted records, or restore one."""
    library = open_library()
    if restore:
        click.echo(library.restore(restore)["id"])
    elif binned := library.bin.contents():
        echo_columns([(each.key, each.time, each.record["kind"], each.record["name"]) for each in binned])
    else:
        say("The bin is empty.")


@click.command()
@ref_argument
@click.option("--restore", metavar="NUMBER", help="Go back to this version. The present one is kept too.")
@library_option
def history(ref: str, restore: str | None) -> None:
    """List the earlier versions of a record, or restore one."""
    library = open_library()
    gone = [] if ref in library else library.history.of(ref)
    record = gone[0].record if gone else stored_record(library, ref)
    versions = {each.key: each for each in library.history.of(record["id"])}
    if not versions:
        raise Refusal(f"{record['name']} has no earlier versions.")
    if restore is None:
        campaign = library.campaign()
        told = {key: alterations_in_brief(record, comparable(record, each), campaign) for key, each in versions.items()}
        echo_columns([(key, each.time, told[key]) for key, each in versions.items()])
    elif restore in versions:
        say(f"Restored {library.restore_version(versions[restore])['name']}.")
    else:
        raise Refusal(f"{record['name']} has no version {restore}. Use {listed(versions, 'or', most=12)}.")

"""Commands that open the table to browsers, and say who may join."""

from contextlib import suppress

import click

from sheets.cli.chosen_library import library_option, open_library
from sheets.cli.options import complete_ref
from sheets.cli.output import echo_columns, say
from sheets.core.words import listed
from sheets.library.lookup import stored_record


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="Default: 8420. With 0, any free port.")
@click.option("--share", is_flag=True, help="Let phones on the local network join, and not only this computer.")
@click.option(
    "--address",
    metavar="ADDRESS",
    help="The address that links and QR codes carry. Default: the one chosen last time, or else the likeliest.",
)
@click.option("--new-link", is_flag=True, help="Replace the GM's link, if somebody else has seen it.")
@library_option
def serve(port: int | None, share: bool, address: str | None, new_link: bool) -> None:
    """Open the table in a browser. The first line of output is the GM's link."""
    from sheets.web.access.links import USUAL_PORT
    from sheets.web.addresses import own_addresses
    from sheets.web.listener import NOT_SHARING, SHARING, Listener

    listener = Listener(open_library(), USUAL_PORT if port is None else port, share, address)
    if new_link:
        listener.links.renew("gm")
    click.echo(listener.links.url_of(listener.links.gm))
    say("That is your own link. It reaches everything, so keep it to yourself. Invite players from its Players page.")
    say(SHARING if share else f"{NOT_SHARING} For that, add --share.")
    if share:
        carried = listener.links.address
        say(f"Links carry the address {carried}. If a phone cannot open one, give another with --address.")
        for own in own_addresses():
            if own.address != carried:
                say(f"  This computer also has {own.address} ({own.about}).")
    say("Ctrl+C closes the table.")
    with suppress(KeyboardInterrupt):
        listener.run()


@click.command()
@click.argument("name", required=False)
@click.argument("refs", nargs=-1, metavar="[REF]...", shell_complete=complete_ref)
@click.option("--revoke", metavar="NAME", help="End that player's link. The records stay in the library.")
@library_option
def invite(name: str | None, refs: tuple[str, ...], revoke: str | None) -> None:
    """Print a link that gives one player these records. With no NAME, list the players.

    A player who is invited already keeps the link, and gains the records. With no REF, the player builds a character.
    """
    from sheets.web.access.links import Links
    from sheets.web.invitations import why_not_in_battles

    if revoke is not None and name is not None:
        raise click.UsageError("Give a player to invite, or --revoke, not both.")
    library = open_library()
    links = Links(library)
    if revoke is not None:
        links.revoke(revoke)
        say(f"The link of {revoke} no longer works.")
    elif name is not None:
        records = [stored_record(library, ref) for ref in refs]
        click.echo(links.url_of(links.invite(name, [each["id"] for each in records])))
        for record in filter(why_not_in_battles, records):
            say(f"{why_not_in_battles(record)} To change that: sheets set {record['id']} individual=yes")
        say(
            "It works while `sheets serve` runs."
            + (" A phone needs `sheets serve --share`." if not links.is_shared else "")
        )
    elif links.players:
        echo_columns([(each.name, listed(each.record_ids)) for each in links.players])
    else:
        say("Nobody is invited yet. `sheets invite NAME REF...` makes a link.")

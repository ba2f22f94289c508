"""The questions by which the GM invites a player, in the app or in a browser."""

from sheets.core.paths import Record
from sheets.engine.questions import Decide, Flow, Option, Pick, Write, confirming
from sheets.library.library import Library
from sheets.systems.kinds import KINDS
from sheets.web.access.links import NEVER_SHARED, USUAL_PORT, Link, Links, player_name
from sheets.web.addresses import origin_for, own_addresses


def inviting(library: Library, links: Links) -> Flow[Link | None]:
    name = yield Write("The player's name", player_name)
    return (yield from _seating(library, links, name)) if name else None


def giving(library: Library, links: Links, name: str) -> Flow[None]:
    yield from _seating(library, links, name)


def _seating(library: Library, links: Links, name: str) -> Flow[Link | None]:
    """Nothing is stored until the last question is answered, so giving up leaves nothing behind."""
    summaries = library.listing(each for each in KINDS if each not in NEVER_SHARED).summaries
    options = [Option(each.id, each.name, KINDS[each.kind].title, group=KINDS[each.kind].plural) for each in summaries]
    picked = yield Pick(f"What does {name} play?", [Option(None, "Nothing yet", "to build a character"), *options])
    if not picked:
        return None
    if not (record_id := picked.option.value):
        return links.invite(name)
    if not (warning := why_not_in_battles(library.require(record_id))):
        return links.invite(name, [record_id])
    ways = [Option(True, "Make it one of a kind"), Option(False, "Give it as a design")]
    if not (answer := (yield Decide("Make it one of a kind?", warning, ways))):
        return None
    link = links.invite(name, [record_id])
    if answer.value:
        library.update(record_id, lambda record: record | {"individual": True})
    return link


def why_not_in_battles(record: Record) -> str:
    told = f"{record['name']} is a design. A battle takes a copy of it, which the player cannot see or play."
    return told if record.get("individual") is False else ""


def revoking(links: Links, name: str) -> Flow[None]:
    message = f"The link of {name} stops working at once. The records stay in the library."
    if (yield from confirming(message, "Revoke")):
        links.revoke(name)


def choosing_address(links: Links) -> Flow[None]:
    options = [Option(each.address, each.address, each.about) for each in own_addresses()]
    if links.address not in (each.value for each in options):
        options.append(Option(links.address, links.address, "in use now"))
    options.append(Option("", "Another address…", "for WSL, Docker or a tunnel", always=True))
    if not (picked := (yield Pick("Which address can the phones reach?", options, current=links.address))):
        return
    about = (
        "Inside WSL or Docker, give the Wi-Fi address of the computer itself, and have it pass the table's port on. "
        "Add a port, as in 192.168.1.20:9000, only if the phones must use a different one."
    )
    if address := picked.option.value or (yield Write("The address", _checked_address, links.address, about)):
        links.choose_address(address)


def _checked_address(text: str) -> str:
    origin_for(text, USUAL_PORT)
    return text

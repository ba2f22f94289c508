"""The questions by which the GM invites a player, in the app or in her browser."""

from sheets.core.paths import Record
from sheets.engine.questions import Flow, Option, Pick, Write, confirming
from sheets.library.library import Library
from sheets.systems.kinds import KINDS
from sheets.web.access.links import NEVER_SHARED, Link, Links


def inviting(library: Library, links: Links) -> Flow[Link | None]:
    link: Link | None = yield Write("The player's name", links.invite)
    if link:
        yield from giving(library, links, link.name)
    return link


def giving(library: Library, links: Links, name: str) -> Flow[None]:
    summaries = library.listing(each for each in KINDS if each not in NEVER_SHARED).summaries
    options = [Option(each.id, each.name, KINDS[each.kind].title) for each in summaries]
    picked = yield Pick(f"What does {name} play?", [Option(None, "Nothing yet", "to build a character"), *options])
    if picked and picked.option.value:
        links.invite(name, [picked.option.value])
        warning = why_not_in_battles(library.require(picked.option.value))
        if warning and (yield from confirming(warning, "Make it one of a kind")):
            library.update(picked.option.value, lambda record: record | {"individual": True})


def why_not_in_battles(record: Record) -> str:
    told = f"{record['name']} is a design. A battle takes a copy of it, which the player cannot see or play."
    return told if record.get("individual") is False else ""


def revoking(links: Links, name: str) -> Flow[None]:
    message = f"The link of {name} stops working at once. The records stay in the library."
    if (yield from confirming(message, "Revoke")):
        links.revoke(name)

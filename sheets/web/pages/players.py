"""The GM's invitations, and what is open to all."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import segno
from markupsafe import Markup

from sheets.library.finding.folders import folders_of
from sheets.library.storage.index import Summary
from sheets.systems.kinds import KINDS
from sheets.web.access.links import MOST_PLAYERS, Link
from sheets.web.conversations import WebFlow
from sheets.web.invitations import choosing_address, giving, inviting, revoking
from sheets.web.list_pages import paged
from sheets.web.replies import Page, Reply
from sheets.web.visit import Visit

_OFFERED_TO_ALL = ("firearm", "attachment", "capital_weapon", "species", "class", "feat", "spell", "condition", "item")
_TICKS_A_PAGE = 60


class RecordsToGive(NamedTuple):
    kind: str
    title: str
    plural_noun: str
    summaries: Sequence[Summary]
    open_count: int


@lru_cache(maxsize=MOST_PLAYERS + 1)  # The page is drawn again after every change at the table.
def _qr_code(url: str, name: str) -> Markup:
    return Markup(segno.make(url, error="l").svg_inline(omitsize=True, light="#fff", title=f"QR code for {name}"))


def players_page(visit: Visit) -> Page:
    links, summaries = visit.links, visit.whole_library.listing().summaries
    names = {each.id: each.name for each in summaries}

    def card(link: Link) -> dict[str, object]:
        url = links.url_of(link)
        records = [(each, names[each]) for each in link.record_ids if each in names]
        return {"name": link.name, "url": url, "code": _qr_code(url, link.name), "records": records}

    on_screen = (each for each in visit.visitor.battles() if each.id == links.on_screen and not each.has_ended)
    values = {
        "players": list(map(card, reversed(links.players))),  # A new invitation comes first, to be scanned.
        "screen": card(links.screen),
        "on_screen": next(on_screen, None),
        "is_shared": links.is_shared,
        "links_address": links.address,
        "screen_secret": links.screen.secret,
    }
    return Page("players.html", "Players", values | _offers(visit, summaries))


def _offers(visit: Visit, summaries: Sequence[Summary]) -> dict[str, object]:
    """What can be opened to all, a kind at a time."""
    open_ids = set(visit.links.open_ids)
    offers = [
        RecordsToGive(
            folder.summaries[0].kind,
            folder.title,
            KINDS[folder.summaries[0].kind].plural_noun,
            folder.summaries,
            sum(each.id in open_ids for each in folder.summaries),
        )
        for folder in folders_of([each for each in summaries if each.kind in _OFFERED_TO_ALL], "kind")
    ]
    chosen = next((each for each in offers if each.kind == visit.text("kind")), offers[0] if offers else None)
    page = paged(chosen.summaries if chosen else [], _TICKS_A_PAGE, visit.text("page"))
    return {"offers": offers, "chosen": chosen, "page": page, "open_ids": open_ids}


def invite(visit: Visit) -> Reply:
    def asking() -> WebFlow:
        yield from inviting(visit.whole_library, visit.links)
        return None

    return visit.start(asking())


def give(visit: Visit) -> Reply:
    return visit.start(giving(visit.whole_library, visit.links, visit.text("name")))


def take_record_back(visit: Visit) -> Reply:
    visit.links.remove_record(visit.text("name"), visit.text("id"))
    return Reply()


def revoke(visit: Visit) -> Reply:
    return visit.start(revoking(visit.links, visit.text("name")))


def choose_address(visit: Visit) -> Reply:
    return visit.start(choosing_address(visit.links))


def renew_screen_link(visit: Visit) -> Reply:
    visit.links.renew("screen")
    return Reply(["The TV has a new link, and the old one has stopped working."])


def set_open(visit: Visit) -> Reply:
    """Opens or closes one record, or all of a kind, to every player."""
    kind = visit.text("kind")
    record_ids = visit.whole_library.list_ids([kind]) if kind in _OFFERED_TO_ALL else [visit.text("id")]
    visit.links.set_open(record_ids, visit.given.get("value") is True)
    return Reply()

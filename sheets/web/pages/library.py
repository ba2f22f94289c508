"""The GM's library, and a player's own records: what is in play first, and then a table for each kind."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from sheets.library.finding.figure_finder import FigureFinder
from sheets.library.finding.folders import folders_of
from sheets.library.finding.query import Query, SearchTerm, SortOrder, parse
from sheets.library.finding.search import Hit, Search
from sheets.library.storage.index import Summary
from sheets.systems.kinds import PARTIES
from sheets.web.list_pages import paged
from sheets.web.pages.guides import unfinished_guides
from sheets.web.record_cards import battle_glance, party_glance, record_glances
from sheets.web.record_tables import LibrarySection, LibraryTable, tables_of
from sheets.web.replies import Page
from sheets.web.visit import Visit

ROWS_A_PAGE = 50
_ROWS_IN_BRIEF = 6
_MOST_BATTLE_CARDS, _MOST_PARTY_CARDS = 4, 2


def records_page(visit: Visit) -> Page:
    listing, query = visit.library.listing(), parse(visit.text("q"))
    is_gm, is_searching = visit.visitor.link.role == "gm", bool(visit.text("q").strip())
    finder = visit.session.finder = visit.session.finder or FigureFinder(visit.library)
    search = Search(query, finder, is_typing=True)
    hits = _listed(visit, search.finished())
    summaries = [each.summary for each in hits]
    cards = _cards(visit, [] if is_searching or visit.text("kind") else summaries)
    sections = sections_of(hits if is_gm or is_searching else _open_to_all(visit, hits))
    chosen = next((each for each in sections if each.key == visit.text("kind")), None)
    is_whole = bool(chosen) or (is_searching and len(sections) == 1)
    if is_whole:
        tables = _whole_table(visit, chosen or sections[0], query, search, finder)
    else:
        size = ROWS_A_PAGE if sum(len(each.hits) for each in sections) <= ROWS_A_PAGE else _ROWS_IN_BRIEF
        on_cards = {*(each.id for each in cards["battles"]), *(each.party.id for each in cards["parties"])}
        unseen = [each for each in sections if not on_cards.issuperset(hit.summary.id for hit in each.hits)]
        tables = tables_of([(each, paged(each.hits, size)) for each in unseen], search.columns, finder)
    values = cards | {
        "wanted": visit.text("q"),
        "sort": visit.text("sort"),
        "faults": listing.faults,
        "is_empty": not hits and not is_searching,
        "sections": sections,
        "chosen": chosen.key if chosen else "",
        "is_whole": is_whole,
        "tables": tables,
        "in_the_bin": len(visit.whole_library.bin.newest_keys()) if is_gm else 0,
    }
    values["unfinished"] = unfinished_guides(visit)
    return Page("records.html", "Library", values) if is_gm else Page("my_records.html", "My records", values)


def sections_of(hits: Sequence[Hit]) -> list[LibrarySection]:
    by_id = {each.summary.id: each for each in hits}
    return [
        LibrarySection(folder.key.removeprefix("kind:"), folder.title, [by_id[each.id] for each in folder.summaries])
        for folder in folders_of((each.summary for each in hits), "kind")
    ]


def _listed(visit: Visit, hits: Iterable[Hit]) -> list[Hit]:
    """A player's index also has the records that sheets are worked out from, which the player may not open."""
    return [each for each in hits if visit.visitor.may_open(each.summary.id)]


def _open_to_all(visit: Visit, hits: Iterable[Hit]) -> list[Hit]:
    """Leaves out the player's own records and parties, which are on cards."""
    return [each for each in hits if not (visit.library.may_change(each.summary.id) or each.summary.kind in PARTIES)]


def _cards(visit: Visit, summaries: Sequence[Summary]) -> dict[str, Any]:
    visitor, campaign = visit.visitor, visit.library.campaign()
    is_gm = visitor.link.role == "gm"
    battles = [each for each in visitor.battles() if not each.has_ended] if summaries else []
    battles.sort(key=lambda each: each.recency, reverse=True)
    parties = [each.id for each in summaries if each.kind in PARTIES]
    if is_gm:  # The GM's tables have the rest.
        battles, parties = battles[:_MOST_BATTLE_CARDS], parties[:_MOST_PARTY_CARDS]
    own = [] if is_gm else [each.id for each in summaries if visit.library.may_change(each.id)]
    return {
        "battles": [battle_glance(each, visitor) for each in battles],
        "parties": [party_glance(visit.library.require(each), campaign, shows_members=is_gm) for each in parties],
        "own": record_glances(own, campaign),
    }


def _whole_table(
    visit: Visit, section: LibrarySection, query: Query, search: Search, finder: FigureFinder
) -> list[LibraryTable]:
    """Sorting by a figure works out the records of this kind alone."""
    if (order := SortOrder.parse(visit.text("sort"))).key:
        of_its_kind = SearchTerm("kind", ":", section.hits[0].summary.kind)
        search = Search(replace(query, terms=(*query.terms, of_its_kind), orders=(order,)), finder, is_typing=True)
        in_the_section = {each.summary.id for each in section.hits}
        section = section._replace(hits=[each for each in search.finished() if each.summary.id in in_the_section])
    return tables_of([(section, paged(section.hits, ROWS_A_PAGE, visit.text("page")))], search.columns, finder)

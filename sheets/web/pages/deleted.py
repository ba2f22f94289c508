"""The bin."""

from collections.abc import Iterable
from typing import NamedTuple

from sheets.library.finding.search import Hit
from sheets.library.history.kept_versions import KeptVersion
from sheets.library.library import Library
from sheets.systems.kinds import KINDS
from sheets.web.list_pages import paged
from sheets.web.pages.library import ROWS_A_PAGE, sections_of
from sheets.web.replies import Page, Reply
from sheets.web.visit import Visit


class Deleted(NamedTuple):
    kept: KeptVersion
    kind_title: str
    by: str


def deleted_under(library: Library, keys: Iterable[str]) -> list[Deleted]:
    def deleter_of(binned: KeptVersion) -> str:
        last = library.history.of(binned.record.get("id", ""))[:1]
        return next((each.by for each in last if each.record == binned.record), "")

    return [Deleted(each, KINDS[each.record["kind"]].title, deleter_of(each)) for each in library.bin.under(keys)]


def bin_page(visit: Visit) -> Page:
    library = visit.whole_library
    page = paged(library.bin.newest_keys(), ROWS_A_PAGE, visit.text("page"))
    values = {
        "sections": sections_of([Hit(each) for each in library.listing().summaries]),
        "in_the_bin": page.total,
        "page": page,
        "deleted": deleted_under(library, page.shown),
    }
    return Page("bin.html", "Bin", values)


def restore(visit: Visit) -> Reply:
    return Reply([f"{visit.whole_library.restore(visit.text('key'))['name']} is back in the library."])

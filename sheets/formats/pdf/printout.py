"""Makes a PDF of records, or of a loose sheet."""

from collections.abc import Sequence
from dataclasses import replace

from sheets.core.errors import Refusal
from sheets.core.progress import Progress, unwatched
from sheets.core.sheet import Sheet
from sheets.core.words import listed, printable, quoted
from sheets.engine.chosen import Chosen
from sheets.formats.file_format import Document, Printout, WriteRequest
from sheets.formats.pdf.bonus_sources import with_bonus_sources
from sheets.formats.pdf.book import Book
from sheets.formats.pdf.cargo import Cargo, printed_with
from sheets.formats.pdf.fonts import MISSING_MARK
from sheets.library.sharing.linked_people import companions_of
from sheets.library.sharing.outgoing_copies import Departure, missing_parts
from sheets.systems.kinds import KINDS

MOST_UNIT_SHEETS = 2_000


def printed(departure: Departure, request: WriteRequest) -> Document:
    if not (chosen := request.chosen):
        raise Refusal("There is nothing to print. `sheets samples` adds a campaign to try.")
    title = chosen[0].record["name"] + (f" and {len(chosen) - 1} more" if len(chosen) > 1 else "")
    chosen = _with_companions(_with_members(chosen))
    book, cargo = Book(title, request.paper), Cargo(departure, chosen)
    names = []
    for done, each in enumerate(chosen):
        enclosed = printed_with(each)
        for depth, sheet in _with_enclosures(_sheet_of(each)):
            request.progress(done, len(chosen))
            names.append(sheet.name if sheet.craft_count == 1 else f"{sheet.name} ({sheet.craft_count:,} craft)")
            if subject := enclosed.get(sheet.id) if depth else each:
                # A fleet's sheets are copies of a design, so what is filled in there is not the design's.
                owner = "" if depth else subject.record["id"]
                cargo.load(subject, book.add(with_bonus_sources(sheet, subject), depth, owner))
            else:
                book.add(sheet, depth, "")
    if len(chosen) == 1 and "individual" in chosen[0].record and sheet.size != "page" and not depth:
        book.add_lines_for_notes()  # No other sheet will share its page.
    data = book.finish(*cargo.files(book.page_count))
    return Document(
        data,
        title,
        cargo.printed,
        cargo.parts,
        [*missing_parts(chosen), *cargo.remarks, *_remarks(book)],
        cargo.departure,
        printout=Printout(names, book.page_count, request.paper),
    )


def printed_loose(sheet: Sheet, title: str, paper: str, progress: Progress = unwatched) -> Document:
    """Prints a sheet that has no record to attach, such as a blank one."""
    book = Book(title, paper)
    for depth, each in _with_enclosures(sheet):
        progress(0, 0)
        book.add(each, depth)
    printout = Printout([quoted(title)], book.page_count, paper)
    return Document(book.finish(), title, remarks=_remarks(book), printout=printout)


def _with_members(chosen: Sequence[Chosen]) -> list[Chosen]:
    """A party's members follow it, unless they were asked for and so have a place of their own."""
    placed, ordered = {each.record["id"] for each in chosen}, []
    for each in chosen:
        members = KINDS[each.record["kind"]].rules.own_members(each.record, each.campaign)
        ordered += [each, *(replace(each, record=record) for key, record in members.items() if key not in placed)]
        placed |= set(members)
    return ordered


def _with_companions(chosen: Sequence[Chosen]) -> list[Chosen]:
    """Each companion prints once, after its first master, even if the user also asked for it."""
    following: dict[str, Chosen] = {}
    ordered = []
    for each in chosen:
        found = (record for record in companions_of(each.record, each.campaign) if record["id"] not in following)
        new = {record["id"]: replace(each, record=record) for record in found}
        following |= new
        ordered += [each, *new.values()]
    return [each for each in ordered if following.get(each.record["id"], each) is each]


def _sheet_of(chosen: Chosen) -> Sheet:
    sheet, for_paper = _marked_sheet(chosen), chosen.campaign.catalog.for_paper(chosen.record["kind"])
    return for_paper(sheet, chosen.record, chosen.campaign, ()) if for_paper else sheet


def _marked_sheet(chosen: Chosen) -> Sheet:
    """The sheet with its wounds marked. For a record with no state, the battle code is not loaded."""
    if not chosen.record.get("state"):
        return chosen.sheet()
    from sheets.systems.battle.current_sheet import sheet_as_it_stands

    return sheet_as_it_stands(chosen, for_paper=True)


def _with_enclosures(sheet: Sheet) -> list[tuple[int, Sheet]]:
    """The sheet and those that print after it, each with its depth among the bookmarks."""
    enclosures = sheet.enclosures()
    if (count := sum(each.craft_count for each in enclosures)) > MOST_UNIT_SHEETS:
        raise Refusal(f"{sheet.name} has {count:,} units, and at most {MOST_UNIT_SHEETS:,} can print.")
    return [(0, sheet), *((1, enclosure) for enclosure in enclosures)]


def _remarks(book: Book) -> list[str]:
    missing = [f"{printable(each)} (U+{ord(each):04X})" for each in dict.fromkeys(book.pen.missing)]
    return [f"No font has {listed(missing, 'or', most=10)}. Each prints as {MISSING_MARK}."] if missing else []

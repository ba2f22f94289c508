"""Prints records to a PDF file."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from sheets.core.errors import Refusal
from sheets.core.files import EXPORTS, write_whole
from sheets.core.paths import Record
from sheets.core.progress import Progress, unwatched
from sheets.core.sheet import Sheet
from sheets.core.words import listed, printable, slug
from sheets.library.choosing import Chosen
from sheets.library.exporting import names_of, told_of_parts
from sheets.library.library import Library
from sheets.library.outgoing import missing_parts
from sheets.library.outputs import check_replaceable
from sheets.pdf.bonus_sources import with_bonus_sources
from sheets.pdf.book import Book
from sheets.pdf.cargo import Cargo, printed_with
from sheets.pdf.fonts import MISSING_MARK

MOST_UNIT_SHEETS = 2_000


@dataclass(frozen=True)
class Printed:
    path: Path
    remarks: list[str]


@dataclass(frozen=True)
class Target:
    paper: str
    path: Path | None = None
    """None is a new file under exports/."""
    force: bool = False


def print_records(
    library: Library, chosen: Sequence[Chosen], target: Target, progress: Progress = unwatched
) -> Printed:
    if not chosen:
        raise Refusal("There is nothing to print. `sheets samples` adds a campaign to try.")
    title = chosen[0].record["name"] + (f" and {len(chosen) - 1} more" if len(chosen) > 1 else "")
    book, cargo = Book(title, target.paper), Cargo(library, chosen)
    for done, each in enumerate(chosen):
        enclosed = printed_with(each)
        for depth, sheet in _with_enclosures(each.sheet()):
            progress(done, len(chosen))
            if subject := enclosed.get(sheet.id) if depth else each:
                cargo.load(subject, book.add(with_bonus_sources(sheet, subject), depth))
            else:
                book.add(sheet, depth)
    path = _written(library, book.finish(cargo.files(book.page_count)), title, target, cargo.records)
    told = [f"It carries {names_of(cargo.printed)}, to be imported."]
    told += [told_of_parts(cargo.parts)] if cargo.parts else []
    return Printed(path, [*told, *missing_parts(chosen), *_remarks(book), *cargo.departure.finish()])


def print_loose(library: Library, sheet: Sheet, title: str, target: Target, progress: Progress = unwatched) -> Printed:
    """A sheet that has no record to carry, such as a blank one."""
    book = Book(title, target.paper)
    for depth, each in _with_enclosures(sheet):
        progress(0, 0)
        book.add(each, depth)
    return Printed(_written(library, book.finish(), title, target, []), _remarks(book))


def _with_enclosures(sheet: Sheet) -> list[tuple[int, Sheet]]:
    """Each with its depth among the bookmarks."""
    enclosures = sheet.enclosures()
    if len(enclosures) > MOST_UNIT_SHEETS:
        raise Refusal(f"{sheet.name} has {len(enclosures):,} units, and at most {MOST_UNIT_SHEETS:,} can print.")
    return [(0, sheet), *((1, enclosure) for enclosure in enclosures)]


def _written(library: Library, data: bytes, title: str, target: Target, records: Sequence[Record]) -> Path:
    path = target.path or _free_path(slug(title, "sheet"), data)
    if not _holds(path, data):  # A viewer may have it open, and Windows then refuses to replace it.
        if not target.force:
            check_replaceable(library, path, records)
        write_whole(path, data)
    return path


def _holds(path: Path, data: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data


def _free_path(stem: str, data: bytes) -> Path:
    """An earlier print is never overwritten, unless with the very same bytes."""
    paths = (EXPORTS / (f"{stem}.pdf" if number == 1 else f"{stem}.{number}.pdf") for number in count(1))
    return next(path for path in paths if not path.exists() or _holds(path, data))


def _remarks(book: Book) -> list[str]:
    missing = [f"{printable(each)} (U+{ord(each):04X})" for each in dict.fromkeys(book.pen.missing)]
    return [f"No font has {listed(missing, 'or', most=10)}. Each prints as {MISSING_MARK}."] if missing else []

"""Prints records to a PDF file."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path

from sheets.core.errors import Refusal
from sheets.core.files import EXPORTS, write_whole
from sheets.core.progress import Progress, unwatched
from sheets.core.sheet import Sheet
from sheets.core.words import listed, printable, slug
from sheets.library.carrying import carried
from sheets.library.choosing import Chosen
from sheets.library.exporting import export_bytes
from sheets.library.reading import ATTACHMENT_NAME
from sheets.pdf.book import Book
from sheets.pdf.fonts import MISSING_MARK

MOST_UNIT_SHEETS = 2_000


@dataclass(frozen=True)
class Printed:
    path: Path
    remarks: list[str]


def print_records(chosen: Sequence[Chosen], output: Path | None, paper: str, progress: Progress = unwatched) -> Printed:
    if not chosen:
        raise Refusal("There is nothing to print. `sheets samples` adds a campaign to try.")
    title = chosen[0].record["name"] + (f" and {len(chosen) - 1} more" if len(chosen) > 1 else "")
    book = Book(title, paper)
    book.attach(ATTACHMENT_NAME, export_bytes(carried(chosen)))
    for done, each in enumerate(chosen):
        _add(book, each.sheet(), partial(progress, done, len(chosen)))
    return _written(book, title, output)


def print_loose(sheet: Sheet, title: str, output: Path | None, paper: str, progress: Progress = unwatched) -> Printed:
    """A sheet that has no record to carry, such as a blank one."""
    book = Book(title, paper)
    _add(book, sheet, partial(progress, 0, 0))
    return _written(book, title, output)


def _add(book: Book, sheet: Sheet, report: Callable[[], None]) -> None:
    enclosures = sheet.enclosures()
    if len(enclosures) > MOST_UNIT_SHEETS:
        raise Refusal(f"{sheet.name} has {len(enclosures):,} units, and at most {MOST_UNIT_SHEETS:,} can print.")
    for depth, each in [(0, sheet), *((1, enclosure) for enclosure in enclosures)]:
        report()
        book.add(each, depth)


def _written(book: Book, title: str, output: Path | None) -> Printed:
    data = book.finish()
    path = output or _free_path(slug(title, "sheet"), data)
    write_whole(path, data)
    return Printed(path, _remarks(book))


def _free_path(stem: str, data: bytes) -> Path:
    """An earlier print is never overwritten, unless with the very same bytes."""
    paths = (EXPORTS / (f"{stem}.pdf" if number == 1 else f"{stem}.{number}.pdf") for number in count(1))
    return next(path for path in paths if not path.exists() or (path.is_file() and path.read_bytes() == data))


def _remarks(book: Book) -> list[str]:
    missing = [f"{printable(each)} (U+{ord(each):04X})" for each in dict.fromkeys(book.pen.missing)]
    return [f"No font has {listed(missing, 'or', most=10)}. Each prints as {MISSING_MARK}."] if missing else []

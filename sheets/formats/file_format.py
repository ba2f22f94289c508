"""How a sort of file is declared."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.core.progress import Progress, unwatched
from sheets.engine.chosen import Chosen
from sheets.engine.kinds import BadBlock, ReadBlock
from sheets.formats.tables.grid import Grid
from sheets.library.library import Library
from sheets.library.sharing.bundle import Bundle
from sheets.library.sharing.outgoing_copies import Departure

PAPER_NAMES = {"letter": "Letter", "a4": "A4"}


class UnreadEntry(Refusal):
    """The program wrote this file, but something that was typed into it makes no sense."""


@dataclass(frozen=True)
class Contents:
    bundles: list[Bundle]
    is_ours: bool = True
    """It is false if the file holds anything that the program did not write, which replacing it would lose."""
    unimported: str = ""
    """What someone has added to a file that the program wrote, and that no import takes, such as comments."""
    grids: Sequence[Grid] = ()
    """A table file has grids in place of bundles. A page with stat blocks and tables has both."""
    blocks: Sequence[ReadBlock | BadBlock] = ()
    """What became of each stat block. The file's bundle has only the blocks that were read."""
    remarks: Sequence[str] = ()
    """What to tell the user about a file of stat blocks as a whole."""


@dataclass(frozen=True)
class WriteRequest:
    chosen: Sequence[Chosen]
    is_backup: bool = False
    paper: str = "letter"
    progress: Progress = unwatched


@dataclass(frozen=True)
class Printout:
    """What a PDF has on its pages."""

    sheet_names: Sequence[str]
    page_count: int
    paper: str


@dataclass(frozen=True)
class Document:
    """A file that is made, and not yet written."""

    data: bytes
    title: str = ""
    named: Sequence[Record] = ()
    parts: Sequence[Record] = ()
    """Records that came along only because the named ones need them."""
    remarks: Sequence[str] = ()
    departure: Departure | None = field(default=None, compare=False)
    is_backup: bool = False
    printout: Printout | None = None


@dataclass(frozen=True)
class Format:
    title: str
    suffixes: tuple[str, ...]
    """A file is read under any of these endings, and written under the first."""
    read: Callable[[bytes, Path], Contents]
    write: Callable[[Library, WriteRequest], Document]
    signature: bytes = b""
    """What such a file starts with, whatever its name."""

    @property
    def suffix(self) -> str:
        return self.suffixes[0]

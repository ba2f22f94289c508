"""Prints from the TUI, and offers to open the result."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, ClassVar

import click
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.dom import DOMNode
from textual.widgets import Static

from sheets.core.progress import Progress
from sheets.core.sheet import Sheet
from sheets.core.words import in_sentence
from sheets.library.blanks import blank_sheet
from sheets.library.choosing import choose
from sheets.library.library import Library
from sheets.rules.kinds import KINDS, SYSTEMS, Kind
from sheets.rules.reference import reference_sheet
from sheets.tui.dialogs import Dialog, Option, Picker, plain
from sheets.tui.flows import ask
from sheets.tui.progress import with_progress

if TYPE_CHECKING:
    from sheets.pdf.printing import Printed

PrintJob = Callable[[str, Progress], "Printed"]

_PAPER_NAMES = {"letter": "Letter", "a4": "A4"}


class PrintedDialog(Dialog[bool]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("o", "open", "Open"),
        Binding("p", "other_paper", "Other paper"),
        Binding("enter", "close", "Close"),
    ]

    def __init__(self, printed: "Printed", paper: str, other: str) -> None:
        super().__init__(f"Your PDF, for {paper} paper", f"o opens it · p remakes it as {other} · Esc closes")
        self._printed = printed

    def compose_body(self) -> ComposeResult:
        yield Static(plain("\n\n".join([str(self._printed.path.resolve()), *self._printed.remarks])))

    def action_open(self) -> None:
        if click.launch(str(self._printed.path.resolve())):
            self.notify("No PDF viewer would start. Open the file from its folder.", severity="warning")
        else:
            self.finish(False)

    def action_other_paper(self) -> None:
        self.finish(True)


async def print_with(node: DOMNode, library: Library, job: PrintJob) -> None:
    paper = library.settings.paper
    while printed := await with_progress(node, "Printing", partial(job, paper)):
        other = next(each for each in _PAPER_NAMES if each != paper)
        if not await ask(node, PrintedDialog(printed, _PAPER_NAMES[paper], _PAPER_NAMES[other])):
            return
        paper = other
        library.settings.remember("paper", paper)


async def print_ids(node: DOMNode, library: Library, record_ids: Sequence[str]) -> None:
    def job(paper: str, progress: Progress) -> "Printed":
        from sheets.pdf.printing import Target, print_records  # Slow to import, so not before it is needed.

        return print_records(library, choose(library, record_ids), Target(paper), progress)

    await print_with(node, library, job)


async def print_blank_or_reference(node: DOMNode, library: Library) -> None:
    options = [Option(kind, f"Blank {in_sentence(kind.title)}") for kind in KINDS.values()]
    options += [Option(system, f"{title}: table reference") for system, title in SYSTEMS.items()]
    if not (option := await ask(node, Picker("Print", options))):
        return
    is_blank = isinstance(option.value, Kind)
    sheet = blank_sheet(option.value.name, library) if is_blank else reference_sheet(option.value, library.campaign())
    await print_sheet(node, library, sheet, option.label)


async def print_sheet(node: DOMNode, library: Library, sheet: Sheet, title: str) -> None:
    def job(paper: str, progress: Progress) -> "Printed":
        from sheets.pdf.printing import Target, print_loose

        return print_loose(library, sheet, title, Target(paper), progress)

    await print_with(node, library, job)

"""Prints from the TUI, and offers to open the result."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.dom import DOMNode
from textual.widgets import Static

from sheets.core.progress import Progress
from sheets.core.sheet import Sheet
from sheets.engine.kinds import Kind
from sheets.engine.questions import Option
from sheets.formats.chosen_records import choose
from sheets.formats.file_format import PAPER_NAMES, Document, WriteRequest
from sheets.formats.known_formats import PDF
from sheets.formats.output_files import free_path, write_document
from sheets.formats.pdf.blanks import blank_sheet
from sheets.library.library import Library
from sheets.systems.kinds import KINDS, SYSTEMS
from sheets.systems.reference import reference_sheet
from sheets.tui.dialogs import Dialog, Picker, plain
from sheets.tui.flows import ask, with_progress
from sheets.tui.viewer import open_in_viewer

PrintJob = Callable[[str, Progress], Document]


class PrintedDialog(Dialog[bool]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("o", "open", "Open"),
        Binding("p", "other_paper", "Other paper"),
        Binding("enter", "close", "Close"),
    ]

    def __init__(self, path: Path, told: Sequence[str], paper: str, other: str) -> None:
        super().__init__(f"Your PDF, for {paper} paper", f"o opens it · p remakes it as {other} · Esc closes")
        self._path, self._told = path, told

    def compose_body(self) -> ComposeResult:
        yield Static(plain("\n\n".join(self._told)))

    def action_open(self) -> None:
        async def open_it() -> None:
            if await asyncio.to_thread(open_in_viewer, self._path.resolve()):
                self.finish(False)
            else:
                self.notify("No PDF viewer would start. Open the file from its folder.", severity="warning")

        self.run_worker(open_it())

    def action_other_paper(self) -> None:
        self.finish(True)


async def print_with(node: DOMNode, library: Library, job: PrintJob) -> None:
    def write(paper: str, progress: Progress) -> tuple[Path, list[str]]:
        document = job(paper, progress)
        path = free_path(document, PDF)
        return path, write_document(library, document, path)

    paper = library.settings.paper
    while printed := await with_progress(node, "Printing", partial(write, paper)):
        other = next(each for each in PAPER_NAMES if each != paper)
        if not await ask(node, PrintedDialog(*printed, PAPER_NAMES[paper], PAPER_NAMES[other])):
            return
        paper = other
        library.settings.remember("paper", paper)


async def print_ids(node: DOMNode, library: Library, record_ids: Sequence[str]) -> None:
    def job(paper: str, progress: Progress) -> Document:
        return PDF.write(library, WriteRequest(choose(library, record_ids), paper=paper, progress=progress))

    await print_with(node, library, job)


async def print_blank_or_reference(node: DOMNode, library: Library) -> None:
    options = [Option(kind, f"Blank {kind.noun}") for kind in KINDS.values()]
    options += [Option(system, f"{title}: table reference") for system, title in SYSTEMS.items()]
    if not (option := await ask(node, Picker("Print", options))):
        return
    is_blank = isinstance(option.value, Kind)
    sheet = blank_sheet(option.value.name, library) if is_blank else reference_sheet(option.value, library.campaign())
    await print_sheet(node, library, sheet, option.label)


async def print_sheet(node: DOMNode, library: Library, sheet: Sheet, title: str) -> None:
    def job(paper: str, progress: Progress) -> Document:
        from sheets.formats.pdf.printout import printed_loose  # Slow to import, so not before it is needed.

        return printed_loose(sheet, title, paper, progress)

    await print_with(node, library, job)

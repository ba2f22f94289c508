"""Importing and exporting from the TUI."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from textual.dom import DOMNode
from textual.suggester import Suggester

from sheets.core.errors import Refusal
from sheets.core.files import EXPORTS
from sheets.core.progress import Progress
from sheets.core.words import counted, slug
from sheets.editing.imports.source import ImportSource
from sheets.engine.questions import Option
from sheets.formats.chosen_records import choose
from sheets.formats.file_format import Format, WriteRequest
from sheets.formats.known_formats import JSON, export_format
from sheets.formats.output_files import WouldLoseWork, check_place, write_document
from sheets.library.library import Library
from sheets.library.lookup import choose_all
from sheets.library.storage.index import Summary
from sheets.systems.kinds import KINDS
from sheets.tui.dialogs import DecisionDialog, Prompt
from sheets.tui.flows import ask, confirm, with_progress
from sheets.tui.imports import import_source


class PathSuggester(Suggester):
    def __init__(self) -> None:
        super().__init__(use_cache=False, case_sensitive=True)

    async def get_suggestion(self, value: str) -> str | None:
        folder, start = os.path.split(value)
        try:
            names = sorted(path.name for path in Path(folder).expanduser().iterdir() if path.name.startswith(start))
        except (OSError, RuntimeError, ValueError):
            return None
        return value + names[0][len(start) :] if names and start else None


def _typed_path(text: str) -> Path:
    """A file that is dragged onto a terminal arrives in quotes, or with its spaces escaped."""
    if not (name := text.strip().strip("'\"").replace("\\ ", " ")):
        raise Refusal("Type the path of a file.")
    return Path(os.path.expanduser(name))  # noqa: PTH111 (Path.expanduser raises on an unknown user)


def _existing_file(text: str) -> Path:
    if not (path := _typed_path(text)).is_file():
        raise Refusal(f"There is no file at {path.absolute()}.")
    return path


async def import_file(node: DOMNode, library: Library) -> str | None:
    """Gives the id of a record that came in."""
    text, about = "", "Type the path of a sheet or spreadsheet, or drop it here. → takes the suggestion."
    while path := await ask(node, Prompt("Import a file", _existing_file, text, about, PathSuggester())):
        try:
            return await import_source(node, library, ImportSource(path))
        except Refusal as refusal:
            text, about = str(path), str(refusal)
    return None


async def export_file(node: DOMNode, library: Library, summaries: Sequence[Summary]) -> None:
    name = slug(summaries[0].name, "record") if len(summaries) == 1 else "records"
    about = "End it in .json to send all that they need, .csv or .xlsx for a table, or .md for text. No secrets go."
    title = f"Export {summaries[0].name if len(summaries) == 1 else counted(len(summaries), 'record')}"
    if path := await _ask_where(node, library, title, name, about, export_format):
        await _write_export(node, library, path, lambda: WriteRequest(choose(library, [each.id for each in summaries])))


async def back_up(node: DOMNode, library: Library) -> None:
    def order() -> WriteRequest:
        faults: list[str] = []
        everything = choose_all(library, faults.append, KINDS)
        if faults:
            raise Refusal("\n".join(["A backup would lack these files. Mend them, or move them out.", *faults]))
        return WriteRequest(everything, is_backup=True)

    about = "The file holds everything, secret notes included. Keep it from the players."
    if path := await _ask_where(node, library, "Back up the library", "backup", about, lambda _: JSON):
        await _write_export(node, library, path, order)


async def _ask_where(
    node: DOMNode, library: Library, title: str, name: str, about: str, format_for: Callable[[Path], Format]
) -> Path | None:
    def accept(text: str) -> Path:
        check_place(library, _typed_path(text), format_for(_typed_path(text)))
        return _typed_path(text)

    return await ask(node, Prompt(title, accept, str(EXPORTS / f"{name}.json"), about, PathSuggester()))


async def _write_export(node: DOMNode, library: Library, path: Path, order: Callable[[], WriteRequest]) -> None:
    def job(force: bool, progress: Progress) -> list[str]:
        document = export_format(path).write(library, order())
        progress(1, 2)
        return write_document(library, document, path, force)

    if path.exists() and not await confirm(node, f"{path} exists.", "Replace it"):
        return
    try:
        told = await with_progress(node, "Exporting", partial(job, False))
    except WouldLoseWork as risk:
        options = [Option(False, "Keep the file"), Option(True, "Replace it anyway")]
        answer = await ask(node, DecisionDialog("Lose what is in it?", str(risk), options))
        told = await with_progress(node, "Exporting", partial(job, True)) if answer and answer.value else None
    if told:
        node.app.notify("\n".join(told), timeout=15)

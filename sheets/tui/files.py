"""Importing and exporting from the TUI."""

import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from textual.dom import DOMNode
from textual.suggester import Suggester

from sheets.core.errors import Refusal
from sheets.core.files import EXPORTS, write_whole
from sheets.core.progress import Progress
from sheets.core.words import counted, slug
from sheets.library.carrying import read_for_import
from sheets.library.choosing import choose
from sheets.library.exporting import export_bytes, with_references
from sheets.library.importing import Clash, OnClash, Report, import_records
from sheets.library.library import Library
from sheets.library.summaries import Summary
from sheets.tui.dialogs import Option, Prompt, Question
from sheets.tui.flows import ask, confirm
from sheets.tui.progress import with_progress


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
    text, about = "", "Type its path, or drop it here. → takes the suggestion."
    while path := await ask(node, Prompt("Import a file", _existing_file, text, about, PathSuggester())):
        try:
            return await _import(node, library, path)
        except Refusal as refusal:
            text, about = str(path), str(refusal)
    return None


async def _import(node: DOMNode, library: Library, path: Path) -> str | None:
    def job(on_clash: OnClash, progress: Progress) -> Report:
        own = Library(library.folder)
        return import_records(own, [read_for_import(own, path)], on_clash, progress)

    try:
        report = await with_progress(node, "Importing", partial(job, "refuse"))
    except Clash as clash:
        options = [Option("keep_both", "Keep both"), Option("replace", "Replace mine", "it stays in its history")]
        answer = await ask(node, Question("Different versions", str(clash), options))
        report = await with_progress(node, "Importing", partial(job, answer.value)) if answer else None
    if report is None:
        return None
    node.app.notify(str(report), timeout=12)
    return next((record["id"] for record in report.added + report.replaced), None)


async def export_file(node: DOMNode, library: Library, summaries: Sequence[Summary]) -> None:
    name = slug(summaries[0].name, "record") if len(summaries) == 1 else "records"
    about = "The file also holds all that they refer to."
    title = f"Export {summaries[0].name if len(summaries) == 1 else counted(len(summaries), 'record')}"

    def accept(text: str) -> Path:
        library.check_output(_typed_path(text), ".json")
        return _typed_path(text)

    path = await ask(node, Prompt(title, accept, str(EXPORTS / f"{name}.json"), about, PathSuggester()))
    if path is None:
        return
    if path.exists() and not await confirm(node, f"{path} exists.", "Replace it"):
        return

    def job(progress: Progress) -> int:
        records = with_references(choose(Library(library.folder), [each.id for each in summaries]))
        progress(1, 2)
        write_whole(path, export_bytes(records))
        return len(records)

    if written := await with_progress(node, "Exporting", job):
        node.app.notify(f"Wrote {counted(written, 'record')} to {path.absolute()}", timeout=10)

"""Runs the flows that import a file or pasted text, and that take an import back."""

from textual.dom import DOMNode

from sheets.editing.imports.flows import importing, undoing_or_redoing
from sheets.editing.imports.source import ImportSource
from sheets.library.library import Library
from sheets.tui.flows import answered


async def import_source(node: DOMNode, library: Library, source: ImportSource) -> str | None:
    """Gives the id of a record that came in."""
    if not (imported := await answered(node, importing(library, source))):
        return None
    told, report = imported
    node.app.notify("\n".join([*told, "U undoes it."] if report and report.import_id else told), timeout=12)
    came_in = [*report.merged, *report.replaced, *report.added] if report else []
    return came_in[-1]["id"] if came_in else None


async def undo_an_import(node: DOMNode, library: Library) -> None:
    if told := await answered(node, undoing_or_redoing(library)):
        node.app.notify(told, timeout=12)

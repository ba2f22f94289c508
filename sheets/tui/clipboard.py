"""Stat blocks and tables that are pasted into the app, and blocks of text that are copied out of it."""

from collections.abc import Sequence

from textual.dom import DOMNode

from sheets.core.errors import Refusal
from sheets.editing.imports.source import LONGEST_TO_EDIT, ImportSource
from sheets.engine.chosen import Chosen
from sheets.formats.short_text import short_text
from sheets.formats.text_files import PASTED
from sheets.library.library import Library
from sheets.terminal.lines import Span
from sheets.tui.flows import ask
from sheets.tui.imports import import_source
from sheets.tui.paragraphs import TextDialog
from sheets.tui.text_box import TextBox


async def import_pasted(node: DOMNode, library: Library, pasted: str = "") -> str | None:
    """Opens the box if nothing is pasted yet, or if the text needs mending. Gives the id of a record that came in."""
    text = pasted or await _typed(node)
    while text:
        try:
            return await import_source(node, library, ImportSource.pasted(text))
        except Refusal as refusal:
            if len(text) > LONGEST_TO_EDIT:
                raise
            text = await _typed(node, text, str(refusal).replace(f"{PASTED}: ", ""))
    return None


async def _typed(node: DOMNode, text: str = "", fault: str = "") -> str | None:
    return await ask(node, TextBox("Paste stat blocks or a table", text, fault))


async def copy_blocks(node: DOMNode, library: Library, record_ids: Sequence[str]) -> None:
    """The text is shown too, since some terminals do not let a program set the clipboard."""
    campaign = library.campaign()
    text = "\n\n".join(short_text(Chosen(library.require(each), campaign)) for each in record_ids)
    node.app.copy_to_clipboard(text)
    await ask(node, TextDialog("Copied to the clipboard", map(Span, text.splitlines()), from_the_top=True))

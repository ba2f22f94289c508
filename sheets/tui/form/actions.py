"""Passes a key at a slot on to the editing layer, and draws whatever that asks."""

from textual.dom import DOMNode

from sheets.core.paths import Path
from sheets.editing.done import Done
from sheets.editing.edits import Edits
from sheets.editing.form_model import FormModel
from sheets.editing.record_model import RecordModel
from sheets.tui.dialogs import NotesDialog
from sheets.tui.flows import answered, ask, reporting
from sheets.tui.form.slots import Slot


async def act(node: DOMNode, model: FormModel, slot: Slot, typed: str) -> Done | None:
    edits, path = Edits(model), slot.path
    match slot.action:
        case "pick":
            return await answered(node, edits.pick(path, typed))
        case "type":
            return await answered(node, edits.find_in_grid(path[:-1], typed))
        case "add":
            return await answered(node, edits.add(path, typed))
        case "mount":
            return await answered(node, edits.mount(path, typed))
        case "mirror":
            return await answered(node, edits.toggle_mirror(path))
        case "tick":
            edits.tick(path)
        case "member":
            edits.toggle_member(path, slot.choice)
        case "select":
            model.set(path, slot.choice)
        case "notes":
            await _write_notes(node, model, path, typed)
        case "tool" if isinstance(model, RecordModel) and isinstance(slot.choice, int):
            model.use(model.tools[slot.choice])
    return None


def opening_text(slot: Slot, character: str) -> str | None:
    """A letter opens a picker or the notes with that letter already in. None if the key does nothing here."""
    if slot.action in ("pick", "notes", "mount") or (slot.action == "add" and character.isalnum()):
        return character
    return "" if slot.action in ("tick", "member") and character == "x" else None


def pasted_text(model: FormModel, slot: Slot, text: str) -> str | None:
    """Multi-line text takes the paste on a new line at its end. A picker searches for it."""
    if text.strip() and slot.action == "notes":
        is_mid_line = (model.value(slot.path) or "\n")[-1] != "\n"
        return ("\n" if is_mid_line else "") + text.replace("\r\n", "\n").replace("\r", "\n")
    return " ".join(text.split()) if text.strip() and slot.action in ("pick", "add", "mount") else None


async def _write_notes(node: DOMNode, model: FormModel, path: Path, typed: str) -> None:
    group = object()

    def save(text: str) -> None:
        with reporting(node):
            model.set(path, text, group)

    text = (model.value(path) or "") + typed
    save(text)
    await ask(node, NotesDialog(model.field(path).title, text, save))

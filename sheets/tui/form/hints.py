"""The line of help under a form, about the place where the cursor is."""

from textual.content import Content

from sheets.core.paths import dotted
from sheets.core.words import in_sentence
from sheets.editing.forms import about_cell, is_in_hull
from sheets.tui.dialogs import plain
from sheets.tui.form.slots import Slot
from sheets.tui.form.view import FormView

_LONG_FORM = 20
_HINTS = {
    "expand": "Enter shows or hides the other fields.",
    "mirror": "While this is on, an edit to either side is made to both. Turning it on copies left over right.",
    "mount": "Enter mounts a weapon in this section. Mounted weapons are listed under the grid.",
    "tool": "Enter does it. Ctrl+Z takes it back.",
}


def hint_for(form: FormView, slot: Slot, can_remove_entry: bool) -> Content:
    about = _advice(form, slot) or _description(form, slot, can_remove_entry)
    typed_sum = form.typing and form.typing.field.sum
    return plain(f"{typed_sum}  ", "bold") + about if typed_sum and typed_sum.changes else about


def _advice(form: FormView, slot: Slot) -> Content | None:
    if slot.path in form.mistakes:
        return plain(f"Not taken. {form.mistakes[slot.path].reason}", "$text-error")
    sheet, path = form.model.sheet, dotted(slot.path)
    for problem in [*sheet.problems, *sheet.hints] if sheet else ():
        if problem.path == path:
            return plain(problem.message, "$text-success" if problem.level == "hint" else f"$text-{problem.level}")
    return plain(_HINTS[slot.action]) if slot.action in _HINTS else None


def _description(form: FormView, slot: Slot, can_remove_entry: bool) -> Content:
    model, path, field = form.model, slot.path, form.model.field(slot.path)
    title = f"{model.field(path[:2]).title}: {in_sentence(field.title)}" if is_in_hull(model, path) else field.title
    unit = f" ({field.unit})" if field.unit else ""
    about = (model.sheet and model.sheet.field_notes.get(dotted(path))) or about_cell(model, path)
    keys = " Del removes it. Ctrl+U and Ctrl+D move it." if can_remove_entry else ""
    if model.field(path[:-1]).widget == "grid" and len(form.places) > _LONG_FORM:
        keys += " Type a name to go to it."
    return plain(f"{title}{unit}. ", "bold") + plain(about) + plain(keys, "dim")

"""The form itself: moving about, and typing into cells."""

from collections.abc import Awaitable, Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from rich.cells import cell_len
from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message

from sheets.core.errors import Refusal
from sheets.core.paths import Path, dotted
from sheets.core.words import in_sentence
from sheets.editing.edits import Done, Edits
from sheets.editing.form_model import FormModel
from sheets.editing.forms import about_cell, form_parts, typed_text
from sheets.editing.moved_stats import moved_in_words
from sheets.editing.typed_field import TypedField
from sheets.engine.questions import Option
from sheets.terminal.lines import Line
from sheets.tui.dialogs import Question, plain, reason_for
from sheets.tui.flows import answered, ask, start_flow
from sheets.tui.form.actions import act, opening_text, pasted_text
from sheets.tui.form.cells import Cells
from sheets.tui.form.layout import DrawnEntry, FormLayout
from sheets.tui.form.slots import Mistake, Slot
from sheets.tui.form.typed_text import TypedText
from sheets.tui.lines_view import CursorSpot, LinesView

_HINTS = {
    "expand": "Enter shows or hides the other fields.",
    "mirror": "While this is on, an edit to either side is made to both. Turning it on copies left over right.",
    "mount": "Enter mounts a weapon in this section. Mounted weapons are listed under the grid.",
    "tool": "Enter does it. Ctrl+Z takes it back.",
}


@dataclass
class OpenRecord(Message):
    record_id: str


class Form(LinesView):
    SHOWS_RESTING_CURSOR = True
    PAINTS_ONLY_CHANGES = True
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "along(-1)", show=False),
        Binding("right", "along(1)", show=False),
        Binding("home", "along(-99)", show=False),
        Binding("end", "along(99)", show=False),
        Binding("ctrl+home", "jump(0)", show=False),
        Binding("ctrl+end", "jump(-1)", show=False),
        Binding("tab", "step(1)", "Next field", show=False),
        Binding("shift+tab", "step(-1)", "Previous field", show=False),
        Binding("delete", "remove", "Remove", show=False),
        Binding("backspace", "clear", "Clear", show=False),
        Binding("ctrl+u,shift+up,ctrl+up", "reorder(-1)", "Move up", show=False),
        Binding("ctrl+d,shift+down,ctrl+down", "reorder(1)", "Move down", show=False),
        Binding("ctrl+o", "open_link", "Open"),
    ]

    @dataclass
    class Hint(Message):
        text: Content

    class Finished(Message):
        """Enter was pressed in the last field."""

    class LeftByTheTop(Message):
        pass

    def __init__(self, model: FormModel, names: Sequence[str]) -> None:
        super().__init__()
        self.model, self.names = model, names
        self.mistakes: dict[Path, Mistake] = {}
        self.expanded: set[Path] = set()
        self.typing: TypedText | None = None
        self._left_at: dict[str, CursorSpot | None] = {}
        self._edits = Edits(model)
        self._drawn: dict[Path, DrawnEntry] = {}
        self._keys_shown_for: object = None

    @property
    def slot(self) -> Slot | None:
        return self.target if isinstance(self.target, Slot) else None

    def build(self) -> Iterable[Line]:
        parts = form_parts(self.model, self.names, self.expanded)
        return FormLayout(Cells(self.mistakes), self._drawn).lines(parts, self.text_width)

    def rebuild(self) -> None:
        super().rebuild()
        if self.typing and self.typing.slot != self.slot:
            self.typing = None
        self._say_hint()

    def line_at(self, y: int) -> Line:
        typing, line = self.typing, self.lines[y]
        if typing is None:
            return line
        return [
            new for old in line for new in (typing.spans(cell_len(old.text)) if old.target == typing.slot else [old])
        ]

    def show_fields(self, names: Sequence[str]) -> None:
        """Each set of fields keeps its place."""
        self._left_at[self.names[0]] = self.cursor
        self.names, self.cursor, self.typing = names, self._left_at.get(names[0]), None
        self.rebuild()
        self.scroll_home(animate=False, immediate=True)
        if self.cursor:
            self.move_to(self.cursor)

    def go_to(self, path: Path) -> None:
        """To the field, opening entries on the way, or else to the nearest thing to it."""
        self.rebuild()
        for end in range(1, len(path)):
            if self._place_of(path) is None and isinstance(path[end - 1], int):
                self.expanded.add(path[:end])
                self.rebuild()
        places = (self._place_of(path[:end]) for end in range(len(path), 0, -1))
        if place := next(filter(None, places), None):
            self.move_to(place)

    def _place_of(self, path: Path) -> CursorSpot | None:
        return next((p for p in self.places if isinstance(p.target, Slot) and p.target.path[: len(path)] == path), None)

    def move_to(self, place: CursorSpot) -> None:
        self.typing = None
        super().move_to(place)
        self._keep_hull_headings(place)
        self._say_hint()

    def _keep_hull_headings(self, place: CursorSpot) -> None:
        """Scrolls back to the names of the sections, which are on the line under the mirror's tick box."""
        slot = self.slot
        if slot is None or slot.action == "add" or not (slot.action == "mount" or self._is_in_hull(slot)):
            return
        mirror = next(each for each in self.places if isinstance(each.target, Slot) and each.target.action == "mirror")
        headings = mirror.top + 1
        if headings < self.scroll_offset.y and place.bottom < headings + self.size.height:
            self.scroll_to(y=headings, animate=False, immediate=True)

    def _is_in_hull(self, slot: Slot) -> bool:
        return len(slot.path) == 3 and self.model.field(slot.path[:1]).widget == "hull"

    def past_the_end(self, direction: int) -> None:
        if self.cursor:
            self.move_to(self.cursor)
        if direction < 0:
            self.post_message(self.LeftByTheTop())

    def clicked(self, place: CursorSpot) -> None:
        again = place is self.cursor
        self.move_to(place)
        if again or (self.slot and self.slot.action != "type"):
            self.action_choose()

    def on_focus(self) -> None:
        self._say_hint()

    def on_blur(self) -> None:
        self.typing = None

    def on_lines_view_moved(self, message: LinesView.Moved) -> None:
        message.stop()

    def on_key(self, event: events.Key) -> None:
        if self._take_key(event.key, event.character if event.is_printable else None):
            event.stop()
            event.prevent_default()

    def on_paste(self, event: events.Paste) -> None:
        if self.slot and self.slot.action != "type":
            self._start(self.slot, pasted_text(self.model, self.slot, event.text))
        else:
            self.type_in(" ".join(event.text.split()))

    def type_in(self, text: str) -> None:
        if self.slot and self.slot.action == "type":
            self._type(self.slot, text)

    def _take_key(self, key: str, character: str | None) -> bool:
        slot = self.slot
        if slot is None:
            return False
        if self.typing and self.typing.press(key):
            self._save_typing(self.typing)
        elif key == "escape" and (self.typing or slot.path in self.mistakes):
            self.typing = None
            self.mistakes.pop(slot.path, None)
            self.rebuild()
        elif character is None or (character == "?" and not self.typing and not self.screen.is_modal):
            return False
        elif character == " " and not self.typing:
            self.action_choose()
        elif character.isalpha() and not self.typing and self.model.field(slot.path[:-1]).widget == "grid":
            self._start(slot, character)
        elif slot.action == "type":
            self._type(slot, character)
        else:
            self._start(slot, opening_text(slot, character))
        return True

    def _type(self, slot: Slot, characters: str) -> None:
        is_number = self.model.field(slot.path).is_number
        self.typing = self.typing or TypedText(slot, TypedField(self.model, slot.path), "", 0, is_number)
        self.typing.insert(characters)
        self._save_typing(self.typing)

    def _save_typing(self, typing: TypedText) -> None:
        self.mistakes.pop(typing.slot.path, None)
        try:
            typing.field.save(typing.text)
        except (Refusal, OSError) as error:
            self.mistakes[typing.slot.path] = Mistake(typing.text, reason_for(error))
            self.rebuild()

    def _start(self, slot: Slot, typed: str | None) -> None:
        if slot.action == "expand":
            self.expanded ^= {slot.path} if typed is not None else set()
            self.rebuild()
        elif typed is not None:
            self._run(act(self, self.model, slot, typed))

    def _run(self, edit: Awaitable[Done | None], notice: str = "") -> None:
        """A notice is followed by the stats that the edit moved."""

        async def run() -> None:
            before = self.model.sheet
            if done := await edit:
                self._show(done)
                if notice:
                    moved = moved_in_words(before, self.model.sheet) if before and self.model.sheet else ""
                    self.notify(f"{notice}\n{moved}".strip(), timeout=6 if moved else 3)
            self.rebuild()

        self.typing = None
        start_flow(self, run())

    def _show(self, done: Done) -> None:
        if shifted := done.shifted:  # What was noted under the entries' old numbers no longer holds.
            self.expanded = {each for each in self.expanded if each[: len(shifted)] != shifted}
            self.mistakes = {at: each for at, each in self.mistakes.items() if at[: len(shifted)] != shifted}
        self.expanded |= {done.expand} if done.expand else set()
        self.go_to(done.go_to)
        if done.to_end:
            self.move_to(next(each for each in self.places if each.target == Slot("add", done.go_to)))
        if done.type_in:
            self.type_in(done.type_in)
        if done.advance:
            self.advance()
        if done.open_record:
            self.post_message(OpenRecord(done.open_record))

    def action_choose(self) -> None:
        slot = self.slot
        if slot is None:
            return
        if self.typing:
            if slot.path not in self.mistakes:
                self.advance()
        elif slot.action == "type":
            value = self.model.value(slot.path)
            value = self.model.inherited(slot.path) if value is None else value
            # A bare minus would take the figure away from itself.
            start = "=" if self.model.field(slot.path).is_running_total and (value or 0) < 0 else ""
            text = self.mistakes[slot.path].text if slot.path in self.mistakes else start + typed_text(value)
            self.typing = TypedText(slot, TypedField(self.model, slot.path), text, len(text), arrows_leave=False)
            self.refresh()
        else:
            self._start(slot, "")

    def advance(self) -> None:
        if self.cursor is None or self.slot is None:
            return
        if self.slot.turn is None:
            self.action_climb(1)
            return
        turns = {place.target.turn: place for place in self.places if isinstance(place.target, Slot)}
        if self.slot.turn + 1 not in turns:
            self.post_message(self.Finished())
        self.move_to(turns.get(self.slot.turn + 1, self.cursor))

    def action_along(self, steps: int) -> None:
        if self.cursor:
            row = [place for place in self.places if place.top == self.cursor.top]
            self.move_to(row[max(0, min(row.index(self.cursor) + steps, len(row) - 1))])

    def _removes_entry(self, slot: Slot) -> bool:
        return slot.action != "add" and isinstance(self._edits.removed_by(slot.path)[-1], int)

    def action_remove(self) -> None:
        if self.slot and self._removes_entry(self.slot):
            removal = self._edits.remove(self._edits.removed_by(self.slot.path))
            self._run(answered(self, removal), "Removed. Ctrl+Z brings it back.")
        elif self.slot and self.slot.action in ("type", "pick"):
            self.mistakes.pop(self.slot.path, None)
            self._run(answered(self, self._edits.remove(self.slot.path)))

    def action_clear(self) -> None:
        """A Mac's delete key sends Backspace. It asks before removing, as it is often held down to rub out text."""
        slot = self.slot
        if slot and self._removes_entry(slot):
            start_flow(self, self._offer_removal(slot))
        elif slot and slot.action == "pick":
            self.action_remove()
        else:
            self.type_in("")

    async def _offer_removal(self, slot: Slot) -> None:
        options = [Option(True, "Remove it"), Option(False, "Retype it" if slot.action == "type" else "Keep it")]
        if answer := await ask(self, Question("Remove this entry?", "Ctrl+Z would bring it back.", options)):
            if answer.value:
                self.action_remove()
            else:
                self.type_in("")

    def action_reorder(self, direction: int) -> None:
        if self.slot and self.slot.action != "add":
            self._run(answered(self, self._edits.reorder(self.slot.path, direction)))

    def action_open_link(self) -> None:
        if self.slot:
            self._run(answered(self, self._edits.open_link(self.slot.path)))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "open_link":
            return (
                self.slot is not None and self.slot.action == "pick" and self.model.linked(self.slot.path) is not None
            )
        return super().check_action(action, parameters)

    def _say_hint(self) -> None:
        if self.slot and self.is_attached:
            self.post_message(self.Hint(self._hint(self.slot)))
            # The footer is mounted anew each time, which takes as long as the rest of a key.
            if self._keys_shown_for != (now := (self.slot, self.check_action("open_link", ()))):
                self._keys_shown_for = now
                self.refresh_bindings()

    def _hint(self, slot: Slot) -> Content:
        if self.typing and self.typing.field.sum and self.typing.field.sum.changes:
            return plain(f"{self.typing.field.sum}  ", "bold") + self._about(slot)
        return self._about(slot)

    def _about(self, slot: Slot) -> Content:
        field = self.model.field(slot.path)
        if slot.path in self.mistakes:
            return plain(f"Not taken. {self.mistakes[slot.path].reason}", "$text-error")
        for problem in [*self.model.sheet.problems, *self.model.sheet.hints] if self.model.sheet else ():
            if problem.path == dotted(slot.path):
                return plain(problem.message, "$text-success" if problem.level == "hint" else f"$text-{problem.level}")
        if slot.action in _HINTS:
            return plain(_HINTS[slot.action])
        keys = " Del removes it. Ctrl+U and Ctrl+D move it." if self._removes_entry(slot) else ""
        keys += (
            " Type a name to go to it."
            if self.model.field(slot.path[:-1]).widget == "grid" and len(self.places) > 20
            else ""
        )
        unit = f" ({field.unit})" if field.unit else ""
        in_hull = self._is_in_hull(slot)
        title = f"{self.model.field(slot.path[:2]).title}: {in_sentence(field.title)}" if in_hull else field.title
        return (
            plain(f"{title}{unit}. ", "bold")
            + plain(
                (self.model.sheet and self.model.sheet.field_notes.get(dotted(slot.path)))
                or about_cell(self.model, slot.path)
            )
            + plain(keys, "dim")
        )

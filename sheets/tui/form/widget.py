"""The form that takes keys: typing into cells, and starting the edits that other keys stand for."""

from collections.abc import Awaitable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message

from sheets.core.errors import Refusal
from sheets.editing.done import Done
from sheets.editing.edits import Edits
from sheets.editing.form_model import FormModel
from sheets.editing.forms import typed_text
from sheets.editing.moved_stats import moved_in_words
from sheets.editing.typed_field import TypedField
from sheets.engine.questions import Option
from sheets.tui.dialogs import DecisionDialog, reason_for
from sheets.tui.flows import answered, ask, start_flow
from sheets.tui.form.actions import act, opening_text, pasted_text
from sheets.tui.form.hints import hint_for
from sheets.tui.form.slots import Mistake, Slot
from sheets.tui.form.typed_text import TypedText
from sheets.tui.form.view import FormView
from sheets.tui.lines_view import CursorSpot, LinesView


@dataclass
class OpenRecord(Message):
    record_id: str


class Form(FormView):
    BINDINGS: ClassVar[list[BindingType]] = [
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
        super().__init__(model, names)
        self._edits = Edits(model)
        self._keys_shown_for: object = None

    def rebuild(self) -> None:
        super().rebuild()
        self._say_hint()

    def move_to(self, place: CursorSpot) -> None:
        super().move_to(place)
        self._say_hint()

    def past_the_end(self, direction: int) -> None:
        if self.cursor:
            self.move_to(self.cursor)
        if direction < 0:
            self.post_message(self.LeftByTheTop())

    def clicked(self, place: CursorSpot) -> None:
        is_second_click = place is self.cursor
        self.move_to(place)
        if is_second_click or (self.slot and self.slot.action != "type"):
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
            if typed is not None:
                self.expanded ^= {slot.path}
            self.rebuild()
        elif typed is not None:
            self._run(act(self, self.model, slot, typed))

    def _run(self, edit: Awaitable[Done | None], notice: str = "") -> None:
        """Once the edit is done, it shows the `notice` and the stats that moved."""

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
        if done.expand:
            self.expanded.add(done.expand)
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
            value = self.model.value_in_force(slot.path)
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
        if answer := await ask(self, DecisionDialog("Remove this entry?", "Ctrl+Z would bring it back.", options)):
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
            self.post_message(self.Hint(hint_for(self, self.slot, self._removes_entry(self.slot))))
            # The footer is mounted anew each time, which takes as long as the rest of a key.
            if self._keys_shown_for != (now := (self.slot, self.check_action("open_link", ()))):
                self._keys_shown_for = now
                self.refresh_bindings()

"""What Enter, Delete and the other keys do at each kind of slot."""

from collections.abc import Coroutine
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from textual.message import Message

from sheets.core.fields import Field
from sheets.core.paths import Path, entries_along, with_value
from sheets.core.words import in_sentence
from sheets.library.library import used_by
from sheets.library.templates import from_template
from sheets.rules.kinds import KINDS, Tool
from sheets.tui.creating import name_and_add
from sheets.tui.dialogs import NotesDialog, Option, Picker, Question
from sheets.tui.flows import ask, confirm, reporting, start_flow
from sheets.tui.form.cells import action_for
from sheets.tui.form.model import NewRecord
from sheets.tui.form.record_model import RecordModel
from sheets.tui.form.slots import Slot

if TYPE_CHECKING:
    from sheets.tui.form.widget import Form

_OTHER_WEAPON = Option(object(), "Silent Death weapon…", "typed in")


@dataclass
class OpenRecord(Message):
    record_id: str


class FormActions:
    def __init__(self, form: "Form") -> None:
        self._form = form
        self._model = form.model

    def start(self, slot: Slot, typed: str = "") -> None:
        self._run(self._act(slot, typed))

    def type_at(self, slot: Slot, character: str) -> None:
        """A letter opens a picker or the notes with that letter already in."""
        if slot.action in ("pick", "notes", "arm") or (slot.action == "add" and character.isalnum()):
            self.start(slot, character)
        elif slot.action in ("tick", "member") and character == "x":
            self.start(slot)

    def paste_at(self, slot: Slot, text: str) -> None:
        """Multi-line text takes the paste on a new line at its end. A picker searches for it."""
        if not text.strip():
            return
        if slot.action == "notes":
            is_mid_line = (self._model.value(slot.path) or "\n")[-1] != "\n"
            self.start(slot, "\n" * is_mid_line + text.replace("\r\n", "\n").replace("\r", "\n"))
        elif slot.action in ("pick", "add", "arm"):
            self.start(slot, " ".join(text.split()))

    def _run(self, flow: Coroutine[Any, Any, None]) -> None:
        self._form.typing = None
        start_flow(self._form, flow)

    async def _act(self, slot: Slot, typed: str) -> None:
        model, path = self._model, slot.path
        match slot.action:
            case "tick":
                model.set(path, not model.value(path))
            case "select":
                model.set(path, slot.choice)
            case "member":
                chosen = set(model.value(path)) ^ {slot.choice}
                model.set(path, [value for value in model.field(path).item.choices if value in chosen])
            case "expand":
                self._form.expanded ^= {path}
            case "pick":
                if await self._pick(path, typed):
                    self._form.advance()
            case "type":
                await self._find_in_grid(path[:-1], typed)
            case "add":
                await self._add(path, typed)
            case "arm":
                await self._arm(path, typed)
            case "notes":
                await self._write_notes(path, typed)
            case "tool" if isinstance(model, RecordModel) and isinstance(slot.choice, Tool):
                model.use(slot.choice)
            case "mirror" if isinstance(model, RecordModel):
                if model.is_symmetric(path) or await confirm(self._form, "The sides differ.", "Copy left over right"):
                    model.toggle_mirror(path)
        self._form.rebuild()

    async def _write_notes(self, path: Path, typed: str) -> None:
        group = object()

        def save(text: str) -> None:
            with reporting(self._form):
                self._model.set(path, text, group)

        text = (self._model.value(path) or "") + typed
        save(text)
        await ask(self._form, NotesDialog(self._model.field(path).title, text, save))

    async def _choose(self, path: Path, typed: str, more: tuple[Option, ...] = ()) -> Option | None:
        model, field = self._model, self._model.field(path)
        may_be_empty = not field.required and "default" not in field.schema
        options = [*model.options(path), *more, *[Option(None, "(none)")] * may_be_empty]

        def detail(value: Any) -> str:
            return "" if value is _OTHER_WEAPON.value else model.preview(path, value) or field.description

        picker = Picker(field.title, options, model.value(path), typed, detail)
        option = await ask(self._form, picker)
        if option and isinstance(option.value, NewRecord):
            return replace(option, value=replace(option.value, name=picker.name_typed_for(option)))
        return option

    async def _pick(self, path: Path, typed: str) -> bool:
        option = await self._choose(path, typed)
        return option is not None and await self._take(path, option)

    async def _take(self, path: Path, option: Option) -> bool:
        if not (isinstance(option.value, NewRecord) and isinstance(self._model, RecordModel)):
            return await self._set(path, option.value)
        library, template = self._model.library, option.value.template
        if template not in KINDS:
            return await self._set(path, library.add(from_template(template))["id"])
        record = await name_and_add(self._form, library, template, option.value.name)
        if record is None or not await self._set(path, record["id"]):
            return False
        self._form.post_message(OpenRecord(record["id"]))
        return True

    async def _add(self, path: Path, typed: str) -> None:
        field = self._model.field(path)
        item, entry = field.item, (*path, len(self._model.value(path)))
        needed = [name for name, child in item.children.items() if child.required and action_for(child) == "pick"]
        if item.is_scalar or needed:
            if await self._pick((*entry, *needed[:1]), typed):
                self._form.go_to((*entry, *needed[:1]))
                if len(field.schema.get("x-columns", item.children)) > 1:
                    self._form.advance()
            return
        if not entry[-1] and "x-starts-from" in field.schema and isinstance(self._model, RecordModel):
            link, name = field.schema["x-starts-from"]
            if inherited := (self._model.linked((*path[:-1], link)) or {}).get(name):
                self._model.set(path, inherited)
                self._form.go_to(entry)
                return
        values = item.schema.get("x-next", {}) if entry[-1] else {}
        preset = None
        if presets := item.schema.get("examples"):
            options = [
                *(Option(each, each["name"], _preset_note(item, each)) for each in presets),
                Option(None, "Type in my own", always=True),
            ]
            picker = Picker(item.title, options, typed=typed)
            if not (option := await ask(self._form, picker)):
                return
            preset, typed = option.value, "" if option.value else picker.name_typed_for(option)
        self._model.set(entry, preset or values)
        if item.schema.get("x-opens") and not preset:
            self._form.expanded.add(entry)
        self._form.go_to(entry)
        if typed:
            self._form.type_in(typed)
        if preset or (presets and typed):
            self._form.advance()

    async def _arm(self, section: Path, typed: str) -> None:
        path = (*section, "weapons", len(self._model.value((*section, "weapons"))), "weapon")
        option = await self._choose(path, typed, (_OTHER_WEAPON,))
        if option is _OTHER_WEAPON:
            await self._add((*section, "fighter_weapons"), "")
        elif option and await self._take(path, option):
            self._form.advance()

    async def _find_in_grid(self, grid: Path, typed: str) -> None:
        field = self._model.field(grid)
        options = [Option(name, child.title) for name, child in field.children.items()]
        if option := await ask(self._form, Picker("Go to", options, typed=typed)):
            self._form.go_to((*grid, option.value))

    async def _set(self, path: Path, value: Any) -> bool:
        """Asks first if the edit would reach a linked record that others hold too."""
        model = self._model
        if isinstance(model, RecordModel) and (link := model.link_in(path)):
            own_copy = await self._wants_own_copy(model, link)
            if own_copy is None:
                return False
            if own_copy:
                model.take_own_copy(link, path, value)
                return True
        model.set(path, value)
        return True

    async def _wants_own_copy(self, model: RecordModel, link: Path) -> bool | None:
        others = model.other_holders(link)
        if not others or "x-inline" not in model.field(link).schema:
            return False
        message = f"{model.label(link)} is also used by {used_by(others)}."
        options = [Option(True, f"Give {model.values['name']} a copy of it"), Option(False, "Change it for everyone")]
        answer = await ask(self._form, Question(f"A shared {in_sentence(model.field(link).title)}", message, options))
        return answer.value if answer else None

    def remove(self, slot: Slot) -> None:
        """At the start or end of an entry's row, removes the entry. Elsewhere, resets the field."""
        entry = _entry_of(slot)
        if entry and self.removes_entry(slot):
            self._run(self._restructure(entry, None))
        elif slot.action in ("type", "pick"):
            self._form.mistakes.pop(slot.path, None)
            self._run(self._restructure(slot.path, None))

    def removes_entry(self, slot: Slot) -> bool:
        if not (entry := _entry_of(slot)) or slot.path == entry:
            return bool(entry)
        field = self._model.field(entry[:-1])
        return bool(slot.path[len(entry) :] == (next(iter(field.schema.get("x-columns", field.item.children))),))

    def reorder(self, slot: Slot, direction: int) -> None:
        if not (entry := _entry_of(slot)):
            return
        entries, here = self._model.value(entry[:-1]), int(entry[-1])
        if 0 <= (there := here + direction) < len(entries):
            swapped = with_value(with_value(entries, (here,), entries[there]), (there,), entries[here])
            self._run(self._restructure(entry[:-1], swapped, (*entry[:-1], there, *slot.path[len(entry) :])))

    async def _restructure(self, path: Path, value: Any, then_go_to: Path = ()) -> None:
        if not await self._set(path, value):
            return
        if value is None and isinstance(path[-1], int):
            self._form.notify("Removed. Ctrl+Z brings it back.", timeout=3)
        # Entries have shifted, so what was noted under their old numbers no longer holds.
        shifted = path[:-1] if isinstance(path[-1], int) else path
        self._form.expanded = {each for each in self._form.expanded if each[: len(shifted)] != shifted}
        self._form.mistakes = {at: each for at, each in self._form.mistakes.items() if at[: len(shifted)] != shifted}
        self._form.go_to(then_go_to)

    def has_link(self, slot: Slot) -> bool:
        return isinstance(self._model, RecordModel) and slot.action == "pick" and bool(self._model.linked(slot.path))

    def open_link(self, slot: Slot) -> None:
        if isinstance(self._model, RecordModel):
            self._run(self._open(self._model, slot.path))

    async def _open(self, model: RecordModel, link: Path) -> None:
        own_copy = await self._wants_own_copy(model, link)
        if own_copy:
            model.take_own_copy(link)
        if own_copy is not None:
            self._form.post_message(OpenRecord(model.value(link)))


def _entry_of(slot: Slot) -> Path:
    """The innermost list entry that the slot belongs to."""
    entries = entries_along(slot.path)
    return entries[-1] if entries and slot.action != "add" else ()


def _preset_note(item: Field, preset: dict[str, Any]) -> str:
    fields = ((item.children[name], value) for name, value in preset.items() if name != "name")
    figures = [
        f"{in_sentence(field.title)} {field.choices.get(value, value)}" for field, value in fields if field.is_scalar
    ]
    return f"sample: {', '.join(figures[:3])}"

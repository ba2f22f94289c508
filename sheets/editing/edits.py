"""What choosing, removing or moving does at each sort of cell. An edit that must ask is a flow of questions."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, ParamSpec

from sheets.core.fields import Field
from sheets.core.paths import Path, entries_along, with_value
from sheets.core.words import in_sentence
from sheets.editing.done import Done
from sheets.editing.entry_picks import EntryPicks
from sheets.editing.field_picks import FieldPicks, NoValue, TypedIn
from sheets.editing.form_model import FormModel
from sheets.editing.forms import action_for, columns_of
from sheets.editing.record_model import RecordModel
from sheets.engine.guides import AskForExtras
from sheets.engine.questions import Flow, Option, Pick, confirming


@dataclass(frozen=True)
class _OtherList(NoValue):
    name: str


_Given = ParamSpec("_Given")


def _asks_nothing(edit: Callable[_Given, Done | None]) -> Callable[_Given, Flow[Done | None]]:
    """Makes a flow with no questions, so that a front end runs every edit in the same way."""

    def flow(*args: _Given.args, **kwargs: _Given.kwargs) -> Flow[Done | None]:
        yield from ()
        return edit(*args, **kwargs)

    return flow


class Edits:
    def __init__(
        self, model: FormModel, group: object = None, picks_only: bool = False, extras: AskForExtras | None = None
    ) -> None:
        """A guide gives its own `group`, and wants nothing that must then be typed into the form."""
        self._model, self._group = model, group
        self._fields = FieldPicks(model, group, picks_only, extras)
        self._entries = EntryPicks(self._fields)

    def tick(self, path: Path) -> None:
        self._model.set(path, not self._model.value_in_force(path))

    def toggle_member(self, path: Path, member: object) -> None:
        chosen = set(self._model.value_in_force(path)) ^ {member}
        self._model.set(path, [value for value in self._model.field(path).item.choices if value in chosen])

    def toggle_mirror(self, path: Path) -> Flow[Done | None]:
        model = self._model
        assert isinstance(model, RecordModel)
        if not model.is_symmetric(path) and not (yield from confirming("The sides differ.", "Copy left over right")):
            return None
        model.toggle_mirror(path)
        return Done()

    def pick(self, path: Path, typed: str = "") -> Flow[Done | None]:
        if self._model.is_name_of_pick(path):
            return (yield from self._entries.pick_again(path[:-1], typed))
        picked = yield self._fields.question(path, typed)
        return picked and (yield from self._fields.take(path, picked))

    def mount(self, section: Path, typed: str = "") -> Flow[Done | None]:
        """Picks for the section's first list. Its other lists are typed in."""
        first, *others = (each for each in self._model.field(section).children.values() if each.type == "array")
        path = (*section, first.name, len(self._model.value((*section, first.name))), columns_of(first)[0])
        more = [Option(_OtherList(each.name), f"{each.item.title}…", "typed in", asks_more=True) for each in others]
        picked = yield self._fields.question(path, typed, *more)
        if picked and isinstance(picked.option.value, _OtherList):
            return (yield from self.add((*section, picked.option.value.name)))
        return picked and (yield from self._fields.take(path, picked))

    def find_in_grid(self, grid: Path, typed: str) -> Flow[Done | None]:
        options = [Option(name, child.title) for name, child in self._model.field(grid).children.items()]
        picked = yield Pick("Go to", options, typed=typed)
        return picked and Done((*grid, picked.option.value))

    def add(self, path: Path, typed: str = "") -> Flow[Done | None]:
        model, field = self._model, self._model.field(path)
        item, entry = field.item, (*path, len(model.value(path) or ()))
        if "ref" in item.children:
            return (yield from self._entries.add(entry, typed))
        needed = [name for name, child in item.children.items() if child.required and action_for(child) == "pick"]
        if item.is_scalar or needed:
            picked = yield self._fields.question((*entry, *needed[:1]), typed)
            done = picked and (yield from self._fields.take((*entry, *needed[:1]), picked, is_added=True))
            has_more = len(field.schema.get("x-columns", item.shown_children)) > 1
            return done and replace(done, go_to=(*entry, *needed[:1]), advance=has_more)
        if not entry[-1] and "x-starts-from" in field.schema and isinstance(model, RecordModel):
            link, name = field.schema["x-starts-from"]
            if inherited := (model.linked((*path[:-1], link)) or {}).get(name):
                model.set(path, inherited)
                return Done(entry)
        return (yield from self._add_typed(entry, typed))

    def _add_typed(self, entry: Path, typed: str) -> Flow[Done | None]:
        """Adds an entry whose fields are typed in. It may start from one of the schema's examples."""
        model, item, preset = self._model, self._model.field(entry), None
        if presets := item.schema.get("examples"):
            options = [Option(each, each["name"], _preset_note(item, each)) for each in presets]
            own = Option(TypedIn(), "Type in my own", always=True)
            if (picked := (yield Pick(item.title, [*options, own], typed=typed))) is None:
                return None
            preset, typed = (None, picked.new_name) if picked.option is own else (picked.option.value, "")
        model.set(entry, preset or (item.schema.get("x-next", {}) if entry[-1] else {}))
        opens = item.schema.get("x-opens") and (not preset or any(isinstance(each, dict) for each in preset.values()))
        return Done(entry, typed, advance=bool(preset or (presets and typed)), expand=entry if opens else ())

    def removed_by(self, path: Path) -> Path:
        """What Del acts on: the entry at the start or end of its row, and elsewhere the field, which is reset."""
        if not (entry := next(reversed(entries_along(path)), ())):
            return path
        first_cell = (*entry, *columns_of(self._model.field(entry[:-1]))[:1])
        return entry if path in (entry, first_cell) else path

    @_asks_nothing
    def remove(self, path: Path) -> Done | None:
        self._model.set(path, None, self._group)
        return Done(shifted=path[:-1] if isinstance(path[-1], int) else path)

    @_asks_nothing
    def reorder(self, path: Path, direction: int) -> Done | None:
        """Moves the innermost entry that the path runs through."""
        if not (entry := next(reversed(entries_along(path)), ())):
            return None
        entries, here = self._model.value(entry[:-1]), int(entry[-1])
        if not 0 <= (there := here + direction) < len(entries):
            return None
        swapped = with_value(with_value(entries, (here,), entries[there]), (there,), entries[here])
        self._model.set(entry[:-1], swapped, self._group)
        return Done((*entry[:-1], there, *path[len(entry) :]), shifted=entry[:-1])

    @_asks_nothing
    def open_link(self, link: Path) -> Done | None:
        return Done(open_record=self._model.value(link))


def _preset_note(item: Field, preset: dict[str, Any]) -> str:
    fields = ((item.children[name], value) for name, value in preset.items() if name != "name")
    figures = [
        value if field.name in ("notes", "summary") else f"{in_sentence(field.title)} {field.choices.get(value, value)}"
        for field, value in fields
        if field.is_scalar and field.type != "boolean"
    ]
    return f"sample: {', '.join(figures[:3])}" if figures else "sample"

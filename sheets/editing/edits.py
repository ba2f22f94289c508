"""What choosing, removing or moving does at each sort of cell. An edit that must ask is a flow of questions."""

from dataclasses import dataclass, replace
from typing import Any

from sheets.core.fields import Field
from sheets.core.paths import Path, entries_along, undotted, with_value
from sheets.core.words import in_sentence
from sheets.editing.creating import naming
from sheets.editing.form_model import FormModel, NewRecord
from sheets.editing.forms import action_for, columns_of
from sheets.editing.record_model import RecordModel
from sheets.engine.questions import Decide, Flow, Option, Pick, Picked, confirming
from sheets.library.library import used_by
from sheets.library.templates import from_template
from sheets.systems.kinds import KINDS


@dataclass(frozen=True)
class Done:
    """What the user would want to see next. An edit that was given up gives None in place of this."""

    go_to: Path = ()
    type_in: str = ""
    advance: bool = False
    expand: Path = ()
    open_record: str = ""
    shifted: Path = ()
    """A list whose entries have changed places."""
    to_end: bool = False
    """Of the list in `go_to`, where the next entry is added."""


class _TypedIn:
    pass


@dataclass(frozen=True)
class _OtherList:
    name: str


class Edits:
    def __init__(self, model: FormModel, group: object = None, picks_only: bool = False) -> None:
        """A guide gives its own `group`, and wants nothing that must then be typed into the form."""
        self._model, self._group, self._picks_only = model, group, picks_only

    def tick(self, path: Path) -> None:
        self._model.set(
            path, not (self._model.inherited(path) if self._model.value(path) is None else self._model.value(path))
        )

    def toggle_member(self, path: Path, member: object) -> None:
        chosen = set(self._model.inherited(path) if self._model.value(path) is None else self._model.value(path)) ^ {
            member
        }
        self._model.set(path, [value for value in self._model.field(path).item.choices if value in chosen])

    def toggle_mirror(self, path: Path) -> Flow[Done | None]:
        model = self._model
        assert isinstance(model, RecordModel)
        if not model.is_symmetric(path) and not (yield from confirming("The sides differ.", "Copy left over right")):
            return None
        model.toggle_mirror(path)
        return Done()

    def pick(self, path: Path, typed: str = "") -> Flow[Done | None]:
        picked = yield self._question(path, typed)
        return picked and (yield from self._take(path, picked))

    def mount(self, section: Path, typed: str = "") -> Flow[Done | None]:
        """Picks for the section's first list. Its other lists are typed in."""
        first, *others = (each for each in self._model.field(section).children.values() if each.type == "array")
        path = (*section, first.name, len(self._model.value((*section, first.name))), columns_of(first)[0])
        more = [Option(_OtherList(each.name), f"{each.item.title}…", "typed in") for each in others]
        picked = yield self._question(path, typed, *more)
        if picked and isinstance(picked.option.value, _OtherList):
            return (yield from self.add((*section, picked.option.value.name)))
        return picked and (yield from self._take(path, picked))

    def find_in_grid(self, grid: Path, typed: str) -> Flow[Done | None]:
        options = [Option(name, child.title) for name, child in self._model.field(grid).children.items()]
        picked = yield Pick("Go to", options, typed=typed)
        return picked and Done((*grid, picked.option.value))

    def add(self, path: Path, typed: str = "") -> Flow[Done | None]:
        model, field = self._model, self._model.field(path)
        item, entry = field.item, (*path, len(model.value(path)))
        if "ref" in item.children:
            return (yield from self._add_pick(entry, typed))
        needed = [name for name, child in item.children.items() if child.required and action_for(child) == "pick"]
        if item.is_scalar or needed:
            done = yield from self.pick((*entry, *needed[:1]), typed)
            has_more = len(field.schema.get("x-columns", item.shown_children)) > 1
            return done and replace(done, go_to=(*entry, *needed[:1]), advance=has_more)
        if not entry[-1] and "x-starts-from" in field.schema and isinstance(model, RecordModel):
            link, name = field.schema["x-starts-from"]
            if inherited := (model.linked((*path[:-1], link)) or {}).get(name):
                model.set(path, inherited)
                return Done(entry)
        preset = None
        if presets := item.schema.get("examples"):
            options = [Option(each, each["name"], _preset_note(item, each)) for each in presets]
            own = Option(_TypedIn(), "Type in my own", always=True)
            if (picked := (yield Pick(item.title, [*options, own], typed=typed))) is None:
                return None
            preset, typed = (None, picked.new_name) if picked.option is own else (picked.option.value, "")
        model.set(entry, preset or (item.schema.get("x-next", {}) if entry[-1] else {}))
        opens = item.schema.get("x-opens") and not preset
        return Done(entry, typed, bool(preset or (presets and typed)), entry if opens else ())

    def _add_pick(self, entry: Path, typed: str) -> Flow[Done | None]:
        model, own = self._model, Option(_TypedIn(), "Type in my own", always=True)
        question = self._question((*entry, "ref"), typed)
        options = [each for each in question.options if each.value is not None]
        options.insert(sum(not each.always for each in options), own)
        picked = yield replace(
            question,
            title=model.field(entry).title,
            options=[each for each in options if not (self._picks_only and each.always)],
        )
        if picked is None:
            return None
        if picked.option is own:
            model.set(entry, {"name": picked.new_name})
            opens = model.field(entry).schema.get("x-opens")
            return Done(entry, advance=bool(picked.new_name), expand=entry if opens else ())
        if not (done := (yield from self._take((*entry, "ref"), picked))):
            return None
        yield from self._ask_what_it_is_for(entry, picked.option.label)
        has_figure = any(
            model.field((*entry, name)).is_number and not model.field((*entry, name)).is_from_pick
            for name in columns_of(model.field(entry[:-1]))[1:2]
        )
        return replace(done, go_to=entry if has_figure else entry[:-1], advance=has_figure, to_end=not has_figure)

    def _ask_what_it_is_for(self, entry: Path, name: str) -> Flow[None]:
        """A pick may hint at a choice that it needs, as a feat does for its weapon."""
        model = self._model
        wanted = (undotted(each.path) for each in (model.sheet.hints if model.sheet else ()))
        for path in [each for each in wanted if each[:-1] == entry and model.field(each).widget == "offered"]:
            question = replace(self._question(path, ""), options=model.options(path))
            if chosen := (yield replace(question, title=f"{name} for", key=str(path[-1]), follows=True)):
                model.set(path, chosen.option.value, self._group)

    def removed_by(self, path: Path) -> Path:
        """At the start or end of an entry's row, the entry. Elsewhere, the field, which is reset."""
        entry = next(reversed(entries_along(path)), ())
        return (
            entry
            if entry and path[len(entry) :] in ((), tuple(columns_of(self._model.field(entry[:-1]))[:1]))
            else path
        )

    def remove(self, path: Path) -> Flow[Done | None]:
        is_done = yield from self._set(path, None)
        return Done(shifted=path[:-1] if isinstance(path[-1], int) else path) if is_done else None

    def reorder(self, path: Path, direction: int) -> Flow[Done | None]:
        """Moves the innermost entry that the path runs through."""
        if not (entry := next(reversed(entries_along(path)), ())):
            return None
        entries, here = self._model.value(entry[:-1]), int(entry[-1])
        if not 0 <= (there := here + direction) < len(entries):
            return None
        swapped = with_value(with_value(entries, (here,), entries[there]), (there,), entries[here])
        is_done = yield from self._set(entry[:-1], swapped)
        return Done((*entry[:-1], there, *path[len(entry) :]), shifted=entry[:-1]) if is_done else None

    def open_link(self, link: Path) -> Flow[Done | None]:
        model = self._model
        assert isinstance(model, RecordModel)
        if (own_copy := (yield from _wants_own_copy(model, link))) is None:
            return None
        if own_copy:
            model.take_own_copy(link)
        return Done(open_record=model.value(link))

    def _question(self, path: Path, typed: str, *more: Option) -> Pick:
        model, field = self._model, self._model.field(path)
        may_be_empty = not field.required and "default" not in field.schema
        options = [*model.options(path), *more, *[Option(None, "(none)")] * may_be_empty]

        def preview(value: Any) -> str:
            if isinstance(value, _OtherList | _TypedIn):
                return ""
            is_described = any(each.about for each in options if each.value == value)
            return model.preview(path, value) or ("" if is_described else field.description)

        return Pick(field.title, options, model.value(path), typed, preview)

    def _take(self, path: Path, picked: Picked) -> Flow[Done | None]:
        model, value, opened = self._model, picked.option.value, ""
        if isinstance(value, NewRecord) and isinstance(model, RecordModel):
            if value.template not in KINDS:
                value = model.library.add(from_template(value.template))["id"]
            elif record := (yield from naming(model.library, value.template, picked.new_name)):
                value = opened = record["id"]
            else:
                return None
        return Done(advance=True, open_record=opened) if (yield from self._set(path, value)) else None

    def _set(self, path: Path, value: Any) -> Flow[bool]:
        """Asks first if the edit would reach a linked record that others hold too."""
        model = self._model
        if isinstance(model, RecordModel) and (link := model.link_in(path)):
            if (own_copy := (yield from _wants_own_copy(model, link))) is None:
                return False
            if own_copy:
                model.take_own_copy(link, path, value)
                return True
        model.set(path, value, self._group)
        return True


def _wants_own_copy(model: RecordModel, link: Path) -> Flow[bool | None]:
    if not model.library.may_change(model.value(link)):
        return True
    others = model.other_holders(link)
    if not others or "x-inline" not in model.field(link).schema:
        return False
    message = f"{model.label(link)} is also used by {used_by(others)}."
    options = [Option(True, f"Give {model.values['name']} a copy of it"), Option(False, "Change it for everyone")]
    answer = yield Decide(f"A shared {in_sentence(model.field(link).title)}", message, options)
    return bool(answer.value) if answer else None


def _preset_note(item: Field, preset: dict[str, Any]) -> str:
    fields = ((item.children[name], value) for name, value in preset.items() if name != "name")
    figures = [
        value if field.name == "notes" else f"{in_sentence(field.title)} {field.choices.get(value, value)}"
        for field, value in fields
        if field.is_scalar and field.type != "boolean"
    ]
    return f"sample: {', '.join(figures[:3])}"

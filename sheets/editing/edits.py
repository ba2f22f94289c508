"""What choosing, removing or moving does at each sort of cell. An edit that must ask is a flow of questions."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, ParamSpec

from sheets.core.clean_values import clean
from sheets.core.fields import Field
from sheets.core.paths import Path, Record, entries_along, undotted, with_value
from sheets.core.words import in_sentence
from sheets.editing.form_model import FormModel, NewRecord
from sheets.editing.forms import action_for, columns_of
from sheets.editing.new_records import naming
from sheets.editing.record_model import RecordModel
from sheets.engine.guides import AskForExtras, Extras
from sheets.engine.payments import affording, money_after, offering_to_pay
from sheets.engine.questions import Flow, Option, Pick, Picked, Write, confirming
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


class _Later:
    pass


@dataclass(frozen=True)
class _Chosen:
    value: Any
    is_to_open: bool = False
    """It is the id of a record that has just been made, and has yet to be filled in."""
    price: Fraction = Fraction(0)
    """What the user agreed to pay."""
    extras: Extras | None = None


@dataclass(frozen=True)
class _OtherList:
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
        self._model, self._group, self._picks_only = model, group, picks_only
        self._ask_for_extras = extras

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
        if self._model.is_name_of_pick(path):
            return (yield from self._pick_again(path[:-1], typed))
        picked = yield self._question(path, typed)
        return picked and (yield from self._take(path, picked))

    def _pick_again(self, entry: Path, typed: str) -> Flow[Done | None]:
        """Typing on a pick searches the picks. Another name alone would leave it with the old pick's numbers."""
        model, rename = self._model, Option(_TypedIn(), "Rename it…", "it keeps its numbers", always=True)
        question = self._question_about_entry(entry, typed, rename)

        def preview(ref: Any) -> str:
            if isinstance(ref, str):
                return model.preview(entry, self._with_pick(entry, ref))
            return model.preview((*entry, "ref"), ref) if isinstance(ref, NewRecord) else ""

        if not (picked := (yield replace(question, preview=preview))):
            return None
        if picked.option is not rename:
            return (yield from self._take_pick(entry, picked))
        path = (*entry, "name")
        name = yield Write(
            "Rename it",
            lambda text: text.strip() and clean(model.field(path), text),
            picked.new_name or model.value(path) or model.inherited(path),
            "Leave it empty for the name of the pick.",
        )
        if name is None:
            return None
        model.set(path, name or None, self._group)
        return Done(advance=True)

    def mount(self, section: Path, typed: str = "") -> Flow[Done | None]:
        """Picks for the section's first list. Its other lists are typed in."""
        first, *others = (each for each in self._model.field(section).children.values() if each.type == "array")
        path = (*section, first.name, len(self._model.value((*section, first.name))), columns_of(first)[0])
        more = [Option(_OtherList(each.name), f"{each.item.title}…", "typed in", asks_more=True) for each in others]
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
        item, entry = field.item, (*path, len(model.value(path) or ()))
        if "ref" in item.children:
            return (yield from self._add_pick(entry, typed))
        needed = [name for name, child in item.children.items() if child.required and action_for(child) == "pick"]
        if item.is_scalar or needed:
            picked = yield self._question((*entry, *needed[:1]), typed)
            done = picked and (yield from self._take((*entry, *needed[:1]), picked, is_added=True))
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
        opens = item.schema.get("x-opens") and (not preset or any(isinstance(each, dict) for each in preset.values()))
        return Done(entry, typed, bool(preset or (presets and typed)), entry if opens else ())

    def _question_about_entry(self, entry: Path, typed: str, own_name: Option) -> Pick:
        question = self._question((*entry, "ref"), typed)
        options = [each for each in question.options if each.value is not None]
        options.insert(sum(not each.always for each in options), own_name)
        options = [each for each in options if not (self._picks_only and each.always)]
        return replace(question, title=self._model.field(entry).title, options=options)

    def _add_pick(self, entry: Path, typed: str) -> Flow[Done | None]:
        model, own = self._model, Option(_TypedIn(), "Type in my own", always=True)
        picked = yield self._question_about_entry(entry, typed, own)
        if picked is None:
            return None
        if picked.option is own:
            model.set(entry, {"name": picked.new_name})
            opens = model.field(entry).schema.get("x-opens")
            return Done(entry, advance=bool(picked.new_name), expand=entry if opens else ())
        if not (done := (yield from self._take_pick(entry, picked))):
            return None
        has_figure = any(
            model.field((*entry, name)).is_number and not model.field((*entry, name)).is_from_pick
            for name in columns_of(model.field(entry[:-1]))[1:2]
        )
        return replace(done, go_to=entry if has_figure else entry[:-1], advance=has_figure, to_end=not has_figure)

    def _take_pick(self, entry: Path, picked: Picked) -> Flow[Done | None]:
        """Nothing is set until the last question is answered."""
        model, is_added = self._model, self._model.value(entry) is None
        ref, choices = picked.option.value, None
        if isinstance(ref, str):  # A record that is about to be made is still empty, and so needs no choice.
            choices = yield from self._what_it_is_for(entry, self._with_pick(entry, ref), picked.option.label)
            if choices is None:
                return None
        if not (chosen := (yield from self._chosen((*entry, "ref"), picked, is_added, choices))):
            return None
        group = self._group or object()
        model.set(entry, self._with_pick(entry, chosen.value) | (choices or {}), group)
        self._pay(chosen.price, group)
        return Done(advance=True, open_record=chosen.value if chosen.is_to_open else "")

    def _with_pick(self, entry: Path, ref: str) -> dict[str, Any]:
        """What was typed over the old pick, or chosen for it, goes with it."""
        held, fields = self._model.value(entry) or {}, self._model.field(entry).children
        of_the_pick = [name for name, each in fields.items() if each.is_from_pick or each.widget == "offered"]
        kept = {name: value for name, value in held.items() if name not in of_the_pick or held["ref"] == ref}
        return kept | {"ref": ref}

    def _what_it_is_for(self, entry: Path, with_pick: dict[str, Any], name: str) -> Flow[dict[str, Any] | None]:
        """A pick may hint at a choice that it needs, as a feat does for its weapon."""
        assert isinstance(self._model, RecordModel)
        model, choices = self._model.supposing(entry, with_pick), {}
        later = Option(_Later(), "Choose later", always=True)
        wanted = (undotted(each.path) for each in model.sheet.hints)
        for path in [each for each in wanted if each[:-1] == entry and model.field(each).widget == "offered"]:
            options = [each for each in model.options(path) if not isinstance(each.value, NewRecord)]
            question = replace(Edits(model)._question(path, ""), options=[*options, later])
            chosen = yield replace(question, title=f"{name} for", key=str(path[-1]), usual=later.value, follows=True)
            if not chosen:
                return None
            if chosen.option is not later:
                choices[str(path[-1])] = chosen.option.value
        return choices

    def removed_by(self, path: Path) -> Path:
        """At the start or end of an entry's row, the entry. Elsewhere, the field, which is reset."""
        entry = next(reversed(entries_along(path)), ())
        return (
            entry
            if entry and path[len(entry) :] in ((), tuple(columns_of(self._model.field(entry[:-1]))[:1]))
            else path
        )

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

    def _question(self, path: Path, typed: str, *more: Option) -> Pick:
        model, field = self._model, self._model.field(path)
        may_be_empty = not field.required and "default" not in field.schema
        is_in_a_set = isinstance(path[-1], int) and model.field(path[:-1]).schema.get("uniqueItems")
        taken = [each for each in model.value(path[:-1]) or () if each != model.value(path)] if is_in_a_set else []
        offered = [each for each in model.options(path) if each.value not in taken]
        options = [*offered, *more, *([Option(None, "(none)")] if may_be_empty else [])]

        def preview(value: Any) -> str:
            if isinstance(value, _OtherList | _TypedIn | _Later):
                return ""
            is_described = any(each.about for each in options if each.value == value)
            return model.preview(path, value) or ("" if is_described else field.description)

        return Pick(field.title, options, model.value(path), typed, preview)

    def _take(self, path: Path, picked: Picked, is_added: bool = False) -> Flow[Done | None]:
        if not (chosen := (yield from self._chosen(path, picked, is_added))):
            return None
        group = self._group or object()
        self._model.set(path, chosen.value, group)
        for name, value in chosen.extras.fields.items() if chosen.extras else ():
            self._model.set((*path[:-1], name), value, group)
        self._pay(chosen.price, group)
        return Done(advance=True, open_record=chosen.value if chosen.is_to_open else "")

    def _chosen(
        self, path: Path, picked: Picked, is_added: bool, choices: Record | None = None
    ) -> Flow[_Chosen | None]:
        """Asks about paying for a priced thing that is added, and then makes the record if a new one was picked."""
        model, value = self._model, picked.option.value
        if not isinstance(model, RecordModel):
            return _Chosen(value)
        if isinstance(value, NewRecord) and value.template in KINDS:
            record = yield from naming(value.template, picked.new_name)
            return _Chosen(model.draft.add(model.suited_to(path, record)), is_to_open=True) if record else None
        extras = (yield from self._ask_for_extras(picked.option.label)) if self._ask_for_extras else Extras()
        if extras is None:
            return None
        price = model.price_of(path, value, choices) + extras.price if is_added else Fraction(0)
        if (to_pay := (yield from self._agreed_price(picked.option.label, price))) is None:
            return None
        if isinstance(value, NewRecord):
            value = model.draft.add(model.suited_to(path, from_template(value.template)))
        return _Chosen(value, price=to_pay, extras=extras)

    def _agreed_price(self, name: str, price: Fraction) -> Flow[Fraction | None]:
        """A guide's shop always charges. In the editor, the thing may have been found or given."""
        if not price:
            return price
        if self._picks_only:
            return price if (yield from affording(self._model.values, name, price)) else None
        return (yield from offering_to_pay(self._model.values, name, price))

    def _pay(self, price: Fraction, group: object) -> None:
        if price:
            self._model.set(("money",), money_after(self._model.values, price), group)


def _preset_note(item: Field, preset: dict[str, Any]) -> str:
    fields = ((item.children[name], value) for name, value in preset.items() if name != "name")
    figures = [
        value if field.name in ("notes", "summary") else f"{in_sentence(field.title)} {field.choices.get(value, value)}"
        for field, value in fields
        if field.is_scalar and field.type != "boolean"
    ]
    return f"sample: {', '.join(figures[:3])}" if figures else "sample"

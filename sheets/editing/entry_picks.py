"""Adding or changing a list entry that is a pick from the compendium, such as a feat or an item."""

from dataclasses import dataclass, replace
from typing import Any

from sheets.core.clean_values import clean
from sheets.core.paths import Path, undotted
from sheets.editing.done import Done
from sheets.editing.field_picks import FieldPicks, NoValue, TypedIn
from sheets.editing.form_model import NewRecord
from sheets.editing.forms import columns_of
from sheets.editing.record_model import RecordModel
from sheets.engine.questions import Flow, Option, Pick, Picked, Write


@dataclass(frozen=True)
class _Later(NoValue):
    pass


class EntryPicks:
    def __init__(self, fields: FieldPicks) -> None:
        self._fields, self._model, self._group = fields, fields.model, fields.group

    def pick_again(self, entry: Path, typed: str) -> Flow[Done | None]:
        """Typing on a pick searches the picks. Another name alone would leave it with the old pick's numbers."""
        model, rename = self._model, Option(TypedIn(), "Rename it…", "it keeps its numbers", always=True)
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

    def _question_about_entry(self, entry: Path, typed: str, own_name: Option) -> Pick:
        question = self._fields.question((*entry, "ref"), typed)
        options = [each for each in question.options if each.value is not None]
        at_the_foot = [] if self._fields.picks_only else [own_name, *(each for each in options if each.always)]
        options = [*(each for each in options if not each.always), *at_the_foot]
        return replace(question, title=self._model.field(entry).title, options=options)

    def add(self, entry: Path, typed: str) -> Flow[Done | None]:
        model, own = self._model, Option(TypedIn(), "Type in my own", always=True)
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
            choices = yield from self._choices_needed(entry, self._with_pick(entry, ref), picked.option.label)
            if choices is None:
                return None
        if not (chosen := (yield from self._fields.settle((*entry, "ref"), picked, is_added, choices))):
            return None
        group = self._group or object()
        model.set(entry, self._with_pick(entry, chosen.value) | (choices or {}), group)
        self._fields.pay(chosen.price, group)
        return Done(advance=True, open_record=chosen.value if chosen.is_to_open else "")

    def _with_pick(self, entry: Path, ref: str) -> dict[str, Any]:
        """The entry with this pick. Whatever was typed over an earlier pick, or chosen for it, is dropped."""
        held, fields = self._model.value(entry) or {}, self._model.field(entry).children
        of_the_pick = [name for name, each in fields.items() if each.is_from_pick or each.widget == "offered"]
        kept = {name: value for name, value in held.items() if name not in of_the_pick or held["ref"] == ref}
        return kept | {"ref": ref}

    def _choices_needed(self, entry: Path, with_pick: dict[str, Any], name: str) -> Flow[dict[str, Any] | None]:
        """A pick may hint at a choice that it needs, as a feat does for its weapon."""
        assert isinstance(self._model, RecordModel)
        model, choices = self._model.supposing(entry, with_pick), {}
        later = Option(_Later(), "Choose later", always=True)
        wanted = (undotted(each.path) for each in model.sheet.hints)
        for path in [each for each in wanted if each[:-1] == entry and model.field(each).widget == "offered"]:
            options = [each for each in model.options(path) if not isinstance(each.value, NewRecord)]
            question = replace(FieldPicks(model).question(path, ""), options=[*options, later])
            chosen = yield replace(question, title=f"{name} for", key=str(path[-1]), usual=later.value, follows=True)
            if not chosen:
                return None
            if chosen.option is not later:
                choices[str(path[-1])] = chosen.option.value
        return choices

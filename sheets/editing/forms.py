"""Works out a form from a schema: which fields show, how each is edited, and what it says."""

from collections.abc import Container, Iterator, Sequence
from typing import Any

from sheets.core.comma_lists import join_entries
from sheets.core.fields import Field
from sheets.core.growing_amounts import amount_text
from sheets.core.paths import Path, dotted, undotted, value_at
from sheets.core.stat import Stat
from sheets.core.words import in_sentence
from sheets.editing.form_model import FormModel
from sheets.editing.form_parts import (
    Cell,
    CellAction,
    CellContents,
    Choice,
    ChoiceList,
    EntryList,
    EntryRow,
    FieldGroup,
    HullColumn,
    HullGrid,
    Notes,
    NumberGrid,
    Part,
    Stepper,
    ToolButton,
)
from sheets.editing.record_model import RecordModel

_MOST_OF_A_SMALL_NUMBER = 1000


def form_parts(model: FormModel, names: Sequence[str], expanded: Container[Path] | None = None) -> list[Part]:
    """`expanded` has the entries that are open. With None, all are."""
    return _Form(model, expanded).parts((), names)


def entry_at(model: FormModel, path: Path) -> EntryRow:
    """One entry of a list, closed."""
    return _Form(model, ()).entry(path, model.field(path[:-1]))


def action_for(field: Field) -> CellAction:
    if field.choices or field.refers or field.widget in ("stat", "offered") or "x-names-from" in field.schema:
        return "pick"
    return "tick" if field.type == "boolean" else "type"


def columns_of(field: Field) -> list[str]:
    """The fields in the row of a list's entry."""
    return field.schema.get("x-columns") or [name for name, each in field.item.shown_children.items() if each.is_scalar]


def typed_text(value: object) -> str:
    if value is None:
        return ""
    return join_entries(value) if isinstance(value, list) else str(value)


def about(field: Field) -> str:
    text = field.description or (f"Takes {field.allowed}." if field.is_number else "")
    if field.is_running_total:
        return text + " +5 adds, -5 takes away" + (", and =-5 sets it to -5." if field.schema["minimum"] < 0 else ".")
    if field.type == "array" and _is_one_row(field) and field.item.type == "string" and not field.item.choices:
        return text + ' Put one that has a comma in quotes: "Smith, Jo".'
    return text


def about_cell(model: FormModel, path: Path) -> str:
    return "Pick another, or rename this one." if model.is_name_of_pick(path) else about(model.field(path))


def is_in_hull(model: FormModel, path: Path) -> bool:
    """Whether the path is that of a field in one of a hull's sections."""
    return len(path) == 3 and model.field(path[:1]).widget == "hull"


def _contents_of(field: Field) -> CellContents:
    if field.type == "boolean" or "enum" in field.schema:
        return "choice"
    if field.is_number:
        return "number"
    return "dice" if "format" in field.schema else "text"


def _steps(field: Field) -> Stepper | None:
    if not field.is_number or field.choices or "maximum" not in field.schema:
        return None
    is_small = field.schema["maximum"] <= _MOST_OF_A_SMALL_NUMBER and not field.unit
    if not field.schema.get("x-stepped", is_small):
        return None
    may_be_empty = not field.required and "default" not in field.schema
    return Stepper(field.schema["minimum"], field.schema["maximum"], may_be_empty)


def _is_one_row(field: Field) -> bool:
    """Whether a list is edited in one row. Records are picked one by one, since nobody knows their ids."""
    return (bool(field.schema.get("uniqueItems")) and not field.item.refers) or field.widget == "inline"


class _Form:
    def __init__(self, model: FormModel, expanded: Container[Path] | None) -> None:
        self._model, self._expanded = model, expanded
        self._problems = {each.path: each for each in reversed(model.sheet.problems if model.sheet else [])}
        self._notes = model.sheet.field_notes if model.sheet else {}

    def parts(self, parent: Path, names: Sequence[str]) -> list[Part]:
        return [self._part(path) for name in names if self._model.is_shown(path := (*parent, name))]

    def _shown(self, path: Path) -> Any:
        value = self._model.value(path)
        inherited = self._model.inherited(path) if value in (None, "") else None
        return value if inherited is None else inherited

    def _part(self, path: Path) -> Part:
        field, value = self._model.field(path), self._shown(path)
        if field.widget == "hull" and isinstance(self._model, RecordModel):
            return self._hull(path, field, self._model.is_mirrored)
        if field.widget == "notes":
            return Notes(path, field.title, value or "")
        if field.widget == "explained":
            default, explanations = field.schema["default"], field.schema["x-explanations"]
            choices = [
                Choice(v, label, v == value, v == default, explanations[v]) for v, label in field.choices.items()
            ]
            return ChoiceList(path, field.title, choices, takes_several=False)
        if field.widget == "grid":
            stats, shows = self._model.sheet.stats if self._model.sheet else {}, field.schema.get("x-shows", "")
            cells = [self._cell((*path, name), stats.get(shows.format(name))) for name in field.children]
            short_title, problem = field.schema.get("x-short", field.title), self._problems.get(dotted(path))
            return NumberGrid(path, field.title, short_title, cells, problem, self._left_to_spend(field))
        if field.type == "object" and not field.is_growing_amount:
            return self._group(path, field)
        if field.type == "array" and not _is_one_row(field):
            return self._entries(path, field.title)
        if field.type == "array" and field.item.choices and field.widget != "inline":
            choices = [Choice(each, label, each in (value or ())) for each, label in field.item.choices.items()]
            return ChoiceList(path, field.title, choices, takes_several=True)
        return self._cell(path)

    def _left_to_spend(self, field: Field) -> Stat | None:
        stat = self._model.sheet.stats.get(field.schema.get("x-left", "")) if self._model.sheet else None
        return stat if stat and stat.applies else None

    def _group(self, path: Path, field: Field) -> FieldGroup:
        rare = [name for name, each in field.children.items() if each.is_rare]
        usual = [name for name in field.children if name not in rare]
        in_use = [name for name in rare if self._model.is_filled_in((*path, name))]
        if rare and self._is_open(path):
            return FieldGroup(path, field.title, self.parts(path, usual), True, self.parts(path, rare), bool(in_use))
        return FieldGroup(path, field.title, self.parts(path, [*usual, *in_use]), bool(rare))

    def _cell(self, path: Path, gives: Stat | None = None, applies: bool = True) -> Cell:
        field, value = self._model.field(path), self._shown(path)
        action = action_for(field)
        if field.is_growing_amount:
            text = amount_text(value) if value else ""
        elif action == "type":
            text = f"{value:+}" if field.schema.get("x-signed") and value is not None else typed_text(value)
        elif action == "pick":
            text = self._model.label(path)
        else:
            text = "yes" if value else ""
        if self._model.is_name_of_pick(path):
            action = "pick"
        own = self._model.sheet.stats.get(dotted(path)) if gives and self._model.sheet else None
        return Cell(
            path,
            field.title,
            short_title=field.schema.get("x-short", field.title),
            action=action,
            text=text,
            holds=_contents_of(field),
            unit=field.unit,
            about=about_cell(self._model, path),
            problem=self._problems.get(dotted(path)),
            gives=gives,
            applies=applies,
            is_inherited=value != self._model.value(path),
            drawback=self._notes.get(dotted(path), ""),
            becomes=own.figure if own and own is not gives and own.figure != text else "",
            can_open=isinstance(self._model, RecordModel) and self._model.can_open(path),
            is_never_signed=field.is_number and field.schema.get("minimum", 0) >= 0 and not field.is_running_total,
            is_running_total=field.is_running_total,
            steps=_steps(field),
        )

    def _entries(self, path: Path, title: str) -> EntryList:
        field = self._model.field(path)
        entries = list(self._rows(path, field))
        label = f"Add {in_sentence(field.item.title)}"
        problem = self._problems.get(dotted(path))
        return EntryList(path, title, label, entries, self._tools(path), problem, self._left_to_spend(field))

    def _rows(self, path: Path, field: Field) -> Iterator[EntryRow]:
        """A closed row that picks nothing, and that the sheet says nothing of, depends on its own values alone."""
        model = self._model
        columns = [field.item.children[name] for name in columns_of(field)] or [field.item]
        is_plain = all(action_for(each) != "pick" for each in columns)
        said_of = [*self._problems, *self._notes, *(each.path for each in (model.sheet.hints if model.sheet else ()))]
        remarked = {undotted(each)[: len(path) + 1] for each in said_of}
        inherited = model.inherited(path)
        for at, value in enumerate(model.value(path) or ()):
            here = (*path, at)
            if not is_plain or here in remarked or self._is_open(here):
                yield self.entry(here, field)
                continue
            source, known = (field, value, value_at(inherited, (at,))), model.plain_rows.get(here)
            if known is None or known[0] != source:
                known = model.plain_rows[here] = source, self.entry(here, field)
            yield known[1]

    def _is_open(self, path: Path) -> bool:
        return self._expanded is None or path in self._expanded

    def entry(self, path: Path, field: Field) -> EntryRow:
        columns = columns_of(field)
        in_view = [name for name, child in field.item.children.items() if child.follows_design]
        on_forms = [name for name, child in field.item.shown_children.items() if child.is_on_forms]
        rest = [name for name in on_forms if name not in (*columns, *in_view)]
        paths = [(*path, name) for name in columns] or [path]
        cells = [self._cell(cell, applies=cell == path or self._applies(cell)) for cell in paths]
        more = self.parts(path, rest) if self._is_open(path) else None
        return EntryRow(path, cells, self.parts(path, in_view), bool(rest), more)

    def _applies(self, path: Path) -> bool:
        """An empty field whose options come from the rules is left out of its row, unless a hint asks for it."""
        is_idle = self._model.field(path).widget == "offered" and not self._model.value(path)
        is_wanted = self._model.sheet is not None and any(each.path == dotted(path) for each in self._model.sheet.hints)
        return self._model.is_shown(path) and (is_wanted or not is_idle)

    def _tools(self, path: Path) -> list[ToolButton]:
        return [ToolButton(at, tool.title) for at, tool in enumerate(self._model.tools) if (tool.field,) == path]

    def _hull(self, path: Path, hull: Field, is_mirrored: bool) -> HullGrid:
        pairs = hull.schema["x-mirror"] if is_mirrored else {}
        columns = []
        for name, section in hull.children.items():
            here = (*path, name)
            lists = [each for each in section.children.values() if not each.is_scalar]
            columns.append(
                HullColumn(
                    here,
                    section.title,
                    section.schema["x-short"],
                    [self._cell((*here, each.name)) for each in section.children.values() if each.is_scalar],
                    sum(len(self._model.value((*here, each.name))) for each in lists),
                    name in pairs.values(),
                    name not in hull.schema["x-takes-no-mounts"],
                    self._problems.get(dotted((*here, lists[0].name))),
                )
            )
        lists_in_use = list(self._mounted_lists(path, hull, pairs))
        return HullGrid(path, is_mirrored, columns, hull.schema["x-mounts"], self._tools(path), lists_in_use)

    def _mounted_lists(self, path: Path, hull: Field, pairs: dict[str, str]) -> Iterator[EntryList]:
        """The lists of mounted things that are not empty. A mirrored pair shows once."""
        for name, section in hull.children.items():
            for field in section.children.values():
                if (
                    field.type == "array"
                    and name not in pairs.values()
                    and self._model.value((*path, name, field.name))
                ):
                    sides = f"{section.title} and right" if name in pairs else section.title
                    yield self._entries((*path, name, field.name), f"{sides}: {in_sentence(field.title)}")

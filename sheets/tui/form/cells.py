"""Draws single values as the cells of a form."""

from collections.abc import Mapping
from itertools import count
from typing import Literal

from sheets.core.comma_lists import join_entries
from sheets.core.fields import Field
from sheets.core.paths import Path, dotted
from sheets.terminal.lines import Role, Span, clipped, padded
from sheets.tui.form.model import FormModel
from sheets.tui.form.slots import Action, Mistake, Slot


class Cells:
    def __init__(self, model: FormModel, mistakes: Mapping[Path, Mistake]) -> None:
        self._model, self._mistakes = model, mistakes
        problems = model.sheet.problems if model.sheet else []
        self._levels: dict[str, Role] = {problem.path: problem.level for problem in reversed(problems)}
        self._turns = count()

    def slot(self, action: Action, path: Path, choice: object = None, in_turn: bool = True) -> Slot:
        return Slot(action, path, choice, next(self._turns) if in_turn else None)

    def role(self, path: Path, usual: Role) -> Role:
        return "error" if path in self._mistakes else self._levels.get(dotted(path), usual)

    def text(self, path: Path) -> str:
        field, value = self._model.field(path), self._model.value(path)
        if path in self._mistakes:
            return self._mistakes[path].text
        if field.type == "boolean":
            return tick_box(value)
        if action_for(field) == "pick":
            return self._model.label(path)
        if field.schema.get("x-signed") and value is not None:
            return f"{value:+}"
        return typed_text(value)

    def cell(self, path: Path, width: int, align: Literal["left", "right"] = "left", in_turn: bool = True) -> Span:
        action = action_for(self._model.field(path))
        role = self.role(path, "field")
        mark = "✗" if path in self._mistakes else "▾" if action == "pick" else ""
        text = fitted(self.text(path), width - len(mark), align) + mark
        return Span(text, role, self.slot(action, path, in_turn=in_turn))


def action_for(field: Field) -> Action:
    if field.choices or field.refers or field.widget == "stat" or "x-names-from" in field.schema:
        return "pick"
    return "tick" if field.type == "boolean" else "type"


def typed_text(value: object) -> str:
    return "" if value is None else join_entries(value) if isinstance(value, list) else str(value)


def tick_box(ticked: object) -> str:
    return "[x]" if ticked else "[ ]"


def fitted(text: str, width: int, align: Literal["left", "right", "center"] = "left") -> str:
    return "".join(span.text for span in padded([Span(clipped(text, width))], width, align))

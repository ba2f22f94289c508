"""Draws single values as the cells of a form."""

from collections.abc import Mapping, Sequence
from typing import Literal

from sheets.core.paths import Path
from sheets.core.sheet import Problem
from sheets.editing.form_parts import Cell, ToolButton
from sheets.terminal.lines import Line, Role, Span, fitted, flowed
from sheets.terminal.meters import tick_box
from sheets.tui.form.slots import TOOL_KEYS, Mistake, Slot, SlotAction


class Cells:
    def __init__(self, mistakes: Mapping[Path, Mistake]) -> None:
        self._mistakes = mistakes
        self.turns = 0
        """How many slots have been given a turn, in the order in which Enter goes through them."""

    def slot(self, action: SlotAction, path: Path, choice: object = None, in_turn: bool = True) -> Slot:
        if not in_turn:
            return Slot(action, path, choice)
        self.turns += 1
        return Slot(action, path, choice, self.turns - 1)

    def has_mistake_in(self, path: Path) -> bool:
        return bool(self._mistakes) and any(each[: len(path)] == path for each in self._mistakes)

    def text(self, cell: Cell) -> str:
        if cell.path in self._mistakes:
            return self._mistakes[cell.path].text
        return tick_box(cell.text) if cell.action == "tick" else cell.text

    def span(self, cell: Cell, width: int, align: Literal["left", "right"] = "left", in_turn: bool = True) -> Span:
        if cell.path in self._mistakes:
            role: Role = "error"
            mark = "✗"
        else:
            role = role_for(cell.problem, "inherited" if cell.is_inherited else "field")
            mark = "▾" if cell.action == "pick" else ""
        text = fitted(self.text(cell), width - len(mark), align) + mark
        return Span(text, role, self.slot(cell.action, cell.path, in_turn=in_turn))

    def tools(self, path: Path, tools: Sequence[ToolButton], width: int) -> list[Line]:
        offered = []
        for tool in tools:
            slot = self.slot("tool", path, tool.number, in_turn=False)
            offered.append([Span(f"{TOOL_KEYS[tool.number].upper()} {tool.title}", "action", slot)])
        return flowed(offered, width, between=3) if offered else []


def role_for(problem: Problem | None, usual: Role) -> Role:
    return problem.level if problem else usual

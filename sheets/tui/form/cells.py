"""Draws single values as the cells of a form."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Literal

from sheets.core.paths import Path
from sheets.core.sheet import Problem
from sheets.terminal.lines import Line, Role, Span, clipped, flowed, padded
from sheets.tui.form.slots import TOOL_KEYS, Action, Mistake, Slot

if TYPE_CHECKING:  # The first screen uses this module, and has no form.
    from sheets.editing.form_parts import Cell, ToolButton


class Cells:
    def __init__(self, mistakes: Mapping[Path, Mistake]) -> None:
        self._mistakes = mistakes
        self.turns = 0
        """How many have been given out."""

    def slot(self, action: Action, path: Path, choice: object = None, in_turn: bool = True) -> Slot:
        self.turns += in_turn
        return Slot(action, path, choice, self.turns - 1 if in_turn else None)

    def has_mistake_in(self, path: Path) -> bool:
        return bool(self._mistakes) and any(each[: len(path)] == path for each in self._mistakes)

    def text(self, cell: "Cell") -> str:
        if cell.path in self._mistakes:
            return self._mistakes[cell.path].text
        return tick_box(cell.text) if cell.action == "tick" else cell.text

    def span(self, cell: "Cell", width: int, align: Literal["left", "right"] = "left", in_turn: bool = True) -> Span:
        is_mistyped = cell.path in self._mistakes
        mark = "✗" if is_mistyped else "▾" if cell.action == "pick" else ""
        text = fitted(self.text(cell), width - len(mark), align) + mark
        role = "error" if is_mistyped else role_for(cell.problem, "inherited" if cell.is_inherited else "field")
        return Span(text, role, self.slot(cell.action, cell.path, in_turn=in_turn))

    def tools(self, path: Path, tools: Sequence["ToolButton"], width: int) -> list[Line]:
        offered = [
            [
                Span(
                    f"{TOOL_KEYS[tool.number].upper()} {tool.title}",
                    "action",
                    self.slot("tool", path, tool.number, False),
                )
            ]
            for tool in tools
        ]
        return flowed(offered, width, between=3) if offered else []


def role_for(problem: Problem | None, usual: Role) -> Role:
    return problem.level if problem else usual


def tick_box(ticked: object) -> str:
    return "[x]" if ticked else "[ ]"


def fitted(text: str, width: int, align: Literal["left", "right", "center"] = "left") -> str:
    return "".join(span.text for span in padded([Span(clipped(text, width))], width, align))

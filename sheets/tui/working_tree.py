"""The working of one stat, as a tree that opens down to the fields and rulings."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from sheets.core.stat import Stat
from sheets.core.value import Value
from sheets.terminal.lines import Line, Span, gap, wrapped
from sheets.terminal.working import step_line
from sheets.tui.dialogs import Dialog
from sheets.tui.lines_view import LinesView


@dataclass(frozen=True)
class Branch:
    key: tuple[int, ...]


class WorkingTree(LinesView):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,space", "choose", "Open or close", show=False),
        Binding("right", "set_open(True)", show=False),
        Binding("left", "set_open(False)", show=False),
    ]

    def __init__(self, stat: Stat) -> None:
        super().__init__()
        self._stat = stat
        self._open: set[Branch] = {Branch(())}

    def build(self) -> Iterable[Line]:
        return self._lines(self._stat.value, Branch(()))

    def _lines(self, value: Value, branch: Branch) -> Iterator[Line]:
        indent = 2 * len(branch.key)
        has_more = value.sources or value.rulings
        mark = "·" if not has_more else "▾" if branch in self._open else "▸"
        title, *rest = step_line(value, None if branch.key else self._stat)
        spans = [Span(mark, "label", branch), replace(title, target=branch), *rest]
        yield from ([gap(indent), *line] for line in wrapped(spans, self.text_width - indent, 4))
        if branch in self._open:
            for ruling in value.rulings:
                spans = [Span(f"Ruling, {ruling.title}:", "title"), Span(ruling.text, "label")]
                yield from ([gap(indent + 2), *line] for line in wrapped(spans, self.text_width - indent - 2, 2))
            for at, source in enumerate(value.sources):
                yield from self._lines(source, Branch((*branch.key, at)))

    def action_choose(self) -> None:
        self.action_set_open(self.target not in self._open)

    def action_set_open(self, is_open: bool) -> None:
        if isinstance(self.target, Branch):
            (self._open.add if is_open else self._open.discard)(self.target)
            self.rebuild()


class WorkingScreen(Dialog[None]):
    def __init__(self, stat: Stat) -> None:
        super().__init__(stat.title, "↑↓ move · Enter opens a step · Esc closes", "large")
        self._stat = stat

    def compose_body(self) -> ComposeResult:
        yield WorkingTree(self._stat)

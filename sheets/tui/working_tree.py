"""The working of one stat, as a tree that opens down to the fields and rulings."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from sheets.core.stat import Stat
from sheets.core.value import Value
from sheets.terminal.lines import Line, Span, gap, wrapped
from sheets.terminal.working import step_line
from sheets.tui.dialogs import Dialog
from sheets.tui.lines_view import LinesView

_SMALL_TREE = 8
_TEXT_WIDTH = 80


@dataclass(frozen=True)
class Branch:
    key: tuple[int, ...]
    value: Value = field(compare=False)


def _branches(branch: Branch) -> Iterator[Branch]:
    yield branch
    for at, source in enumerate(branch.value.sources):
        yield from _branches(Branch((*branch.key, at), source))


class WorkingTree(LinesView):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,space", "choose", "Open or close", show=False),
        Binding("right", "set_open(True)", show=False),
        Binding("left", "set_open(False)", show=False),
    ]

    def __init__(self, stat: Stat) -> None:
        super().__init__()
        self._stat = stat
        everything = list(islice(_branches(Branch((), stat.value)), _SMALL_TREE + 1))
        self._open = set(everything if len(everything) <= _SMALL_TREE else everything[:1])

    def build(self) -> Iterable[Line]:
        return self._lines(Branch((), self._stat.value))

    def _lines(self, branch: Branch) -> Iterator[Line]:
        value, indent = branch.value, 2 * len(branch.key)
        arrow = "▾" if branch in self._open else "▸"
        mark = arrow if value.sources or value.rulings else "·"
        title, *rest = step_line(value, None if branch.key else self._stat)
        spans = [Span(mark, "label", branch), replace(title, target=branch), *rest]
        yield from ([gap(indent), *line] for line in wrapped(spans, self.text_width - indent, 4))
        if branch in self._open:
            for ruling in value.rulings:
                spans = [Span(f"Ruling, {ruling.title}:", "title"), Span(ruling.text, "label")]
                yield from ([gap(indent + 2), *line] for line in wrapped(spans, self.text_width - indent - 2, 2))
            for at, source in enumerate(value.sources):
                yield from self._lines(Branch((*branch.key, at), source))

    def action_choose(self) -> None:
        if isinstance(self.target, Branch) and not self.target.value.sources and self.target.value.entered_at:
            self.post_message(self.Chosen(self.target.value))
        else:
            self.action_set_open(self.target not in self._open)

    def action_set_open(self, is_open: bool) -> None:
        if isinstance(self.target, Branch):
            if is_open:
                self._open.add(self.target)
            else:
                self._open.discard(self.target)
            self.rebuild()


class WorkingScreen(Dialog[Value]):
    """Closes with a typed-in value, if the user asks to go to its field."""

    def __init__(self, stat: Stat) -> None:
        super().__init__(
            stat.title, "↑↓ move · Enter opens a step or goes to its field · Esc closes", "text", _TEXT_WIDTH
        )
        self._stat = stat

    def compose_body(self) -> ComposeResult:
        yield WorkingTree(self._stat)

    def on_lines_view_chosen(self, message: LinesView.Chosen) -> None:
        if isinstance(message.target, Value):
            self.finish(message.target)

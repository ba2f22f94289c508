"""A question about more text than may fit on the screen."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import OptionList, Static

from sheets.engine.questions import Option
from sheets.terminal.lines import Span
from sheets.tui.dialogs import Dialog, plain


class LongQuestion(Dialog[Option]):
    AUTO_FOCUS = "OptionList"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("pagedown", "turn(1)", show=False, priority=True),
        Binding("pageup", "turn(-1)", show=False, priority=True),
    ]

    def __init__(self, title: str, paragraphs: Iterable[Span], options: Sequence[Option]) -> None:
        super().__init__(title, "Enter picks · PgUp PgDn scroll · Esc cancels", "long-question")
        self._paragraphs, self._options = paragraphs, options

    def compose_body(self) -> ComposeResult:
        styles = {"title": "bold", "warning": "$text-warning"}
        with VerticalScroll(can_focus=False):
            yield Static(Content("\n").join(plain(each.text, styles.get(each.role, "")) for each in self._paragraphs))
        yield OptionList(*(plain(each.label) + plain(f"  {each.note}", "dim") for each in self._options), compact=True)

    def action_turn(self, direction: int) -> None:
        text = self.query_one(VerticalScroll)
        text.scroll_relative(y=direction * (text.size.height - 1), animate=False)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.finish(self._options[event.option_index])

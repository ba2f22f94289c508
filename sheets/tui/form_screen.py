"""A screen with a form on one side and live stats on the other."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Footer, Static

from sheets.core.paths import Path, undotted
from sheets.core.sheet import Problem
from sheets.tui.base_screen import BaseScreen
from sheets.tui.form.widget import Form
from sheets.tui.lines_view import LinesView
from sheets.tui.stats_pane import StatsPane


class FormScreen(BaseScreen):
    AUTO_FOCUS = "Form"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "back", "Back", tooltip="Go back"),
        Binding("f2", "switch_pane", "Stats", tooltip="Move to the stats, where Enter shows any number's working"),
    ]
    GUIDE: ClassVar[Sequence[tuple[str, str]]] = (
        ("Arrows, Tab", "Move between fields"),
        ("Just type", "Replace the value. It is saved as you type"),
        ("Enter", "Edit in place, open a list of choices or tick a box. After typing, go to the next field"),
        ("Del", "Remove a list entry, or reset a field"),
    )
    form: Form

    def compose(self) -> ComposeResult:
        yield Static(id="title")
        yield from self.compose_above()
        with Horizontal(id="panes"):
            yield self.form
            yield StatsPane()
        yield Static(id="hint")
        yield Footer(compact=True, show_command_palette=False)

    def compose_above(self) -> ComposeResult:
        return ()

    def on_form_hint(self, message: Form.Hint) -> None:
        self.query_one("#hint", Static).update(message.text, layout=False)

    def on_lines_view_chosen(self, message: LinesView.Chosen) -> None:
        if isinstance(message.target, Problem):
            self.show_field(undotted(message.target.path))

    def show_field(self, path: Path) -> None:
        self.form.focus()
        self.form.go_to(path)

    def action_switch_pane(self) -> None:
        stats = self.query_one(StatsPane)
        self.set_focus(self.form if stats.has_focus else stats)

    def action_back(self) -> None:
        if self.query_one(StatsPane).has_focus:
            self.set_focus(self.form)
        else:
            self.leave()

    def leave(self) -> None:
        self.dismiss()

"""A screen with a form on one side and live stats on the other."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Static

from sheets.core.paths import Path, undotted
from sheets.core.stat import Stat
from sheets.terminal.working import working
from sheets.tui.base_screen import BaseScreen
from sheets.tui.dialogs import plain, rewrite
from sheets.tui.form.widget import Form
from sheets.tui.key_bar import KeyBar
from sheets.tui.stats_pane import SheetView, StatsPane


class FormScreen(BaseScreen):
    AUTO_FOCUS = "Form"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "back", "Back", tooltip="Go back"),
        Binding(
            "f2", "to_stats", "Stats", tooltip="Move to the stats. Enter shows a number's working or mends a problem"
        ),
        Binding("f2", "back", "Form"),
    ]
    GUIDE: ClassVar[Sequence[tuple[str, str]]] = (
        ("Arrows, Tab", "Move between fields"),
        ("Just type", "Replace the value. It is saved as you type, and Ctrl+Z takes it back"),
        ("Enter", "Edit in place, open a list of choices or tick a box. After typing, go to the next field"),
        ("Del, ⌫", "Remove a list entry, or reset a field"),
    )
    form: Form

    def compose(self) -> ComposeResult:
        yield Static(id="title")
        yield from self.compose_above()
        with Horizontal(id="panes"):
            yield self.form
            yield StatsPane()
        yield Static(id="hint")
        yield KeyBar()

    def compose_above(self) -> ComposeResult:
        return ()

    def on_form_hint(self, message: Form.Hint) -> None:
        rewrite(self.query_one("#hint", Static), message.text)

    def on_sheet_view_field_wanted(self, message: SheetView.FieldWanted) -> None:
        self.show_field(undotted(message.path))

    def on_sheet_view_pointed(self, message: SheetView.Pointed) -> None:
        target = message.target
        if isinstance(self.focused, StatsPane):
            text = f"{target.title}: {target.text} {working(target.value)}" if isinstance(target, Stat) else ""
            rewrite(self.query_one("#hint", Static), plain(text))

    def show_field(self, path: Path) -> None:
        self.form.focus()
        self.form.go_to(path)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "to_stats" or not isinstance(self.focused, StatsPane)

    def action_to_stats(self) -> None:
        if (stats := self.query_one(StatsPane)).display:
            self.set_focus(stats)

    def action_back(self) -> None:
        if self.query_one(StatsPane).has_focus:
            self.set_focus(self.form)
        else:
            self.leave()

    def leave(self) -> None:
        self.dismiss()

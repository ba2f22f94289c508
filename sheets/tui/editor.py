"""Edits one record."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Tab, Tabs

from sheets.core.errors import Refusal
from sheets.core.paths import Path, Record
from sheets.core.words import listed
from sheets.editing.draft import Drafts, Edit
from sheets.editing.journey import Journey
from sheets.editing.moved_stats import moved_stats
from sheets.editing.record_model import RecordModel
from sheets.editing.workbench import choosing_guide, guide_named
from sheets.engine.guides import Guide
from sheets.engine.odds import RecordWithSheet
from sheets.library.merging.entry_pairs import followed
from sheets.systems.kinds import KINDS
from sheets.systems.odds import odds_for, odds_sheet
from sheets.tui.battle.group_screen import own_play_screen
from sheets.tui.flows import answered, ask, reporting, start_flow
from sheets.tui.form.dialog import FormDialog
from sheets.tui.form.slots import TOOL_KEYS
from sheets.tui.form.typed_text import TypedText
from sheets.tui.form.widget import Form, OpenRecord
from sheets.tui.form_screen import FormScreen
from sheets.tui.guides import follow
from sheets.tui.print_dialogs import print_ids
from sheets.tui.stats_pane import Headline, StatsPane


class EditorScreen(FormScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("pagedown", "turn_tab(1)", "Tab", tooltip="Go to the next tab", priority=True),
        Binding("pageup", "turn_tab(-1)", "Previous tab", show=False, tooltip="Go to the previous tab", priority=True),
        Binding("ctrl+z", "undo", "Undo", show=False, tooltip="Undo the last edit"),
        Binding("ctrl+y", "redo", "Redo", show=False, tooltip="Redo it"),
        Binding(
            "ctrl+g", "guide", "Guide", tooltip="Go through a step of building: abilities, skills, feats, shopping"
        ),
        Binding("ctrl+l", "guide('level-up')", "Level up", tooltip="Gain a level"),
        Binding("ctrl+r", "play", "Play", tooltip="Play from this sheet: roll, fire, take damage, rest"),
        Binding("f3", "print", "Print", tooltip="Print this sheet to a PDF"),
        Binding("f4", "odds", "Odds", tooltip="Switch between the stats and charts of the odds"),
        Binding("f9", "odds_against", "Against", tooltip="Choose what the odds are against"),
        *(Binding(key, f"tool({at})", show=False) for at, key in enumerate(TOOL_KEYS)),
        Binding("ctrl+s", "reassure", show=False),
        Binding("down,enter", "to_form", show=False),
    ]
    GUIDE = (
        *FormScreen.GUIDE,
        ("Ctrl+U, Ctrl+D", "Move a list entry up or down. So does Shift+↑↓"),
        ("Ctrl+O", "Open the record that a field refers to"),
    )

    def __init__(self, drafts: Drafts, record: Record, first_guide: Guide | None = None) -> None:
        super().__init__(drafts.library)
        self._first_guide = first_guide
        self._drafts = drafts
        self._kind = KINDS[record["kind"]]
        self._tabs: dict[str, list[str]] = self._kind.schema.schema["x-tabs"]
        self.model = RecordModel(drafts.of(record), self._show_edit)
        self.form = Form(self.model, next(iter(self._tabs.values())))
        self._shown = self._baseline = self.model.sheet
        self._values = self.model.values
        self._group: object = None
        self._odds_against: dict[str, Any] = {}
        self._shows_odds = False

    def compose_above(self) -> ComposeResult:
        yield Headline()
        yield Tabs(*(Tab(title, id=f"tab{at}") for at, title in enumerate(self._tabs)))

    def on_mount(self) -> None:
        self.query_one(StatsPane).brief = True
        self._show_edit(None)
        if self.form.names[0] == "name":
            self.form.advance()  # A stray key would otherwise replace the name.
        else:
            self.form.add_class("alone")  # House rules explain themselves, and have no stats.
            self.query_one(StatsPane).display = False
        self.poll_for_changes(self._show_outside_edits)
        if self._first_guide:
            self._follow_guide(self._first_guide)

    def action_guide(self, name: str = "") -> None:
        self._follow_guide(guide_named(self._kind.name, name) if name else None)

    def _follow_guide(self, named: Guide | None) -> None:
        async def choose_and_follow() -> None:
            if guide := named or await answered(self, choosing_guide(self.model.sheet)):
                await follow(self, Journey(self.model, guide))

        self.form.typing = None
        start_flow(self, choose_and_follow())

    def on_screen_resume(self) -> None:
        with reporting(self):
            # Only linked records are read again. Reloading this one would move what a dialog is about to change.
            if self.model.is_behind:
                self.model.saved()
            self.form.rebuild()

    def _show_outside_edits(self) -> None:
        """Whatever is being typed carries on. In a list it waits for the next key, as its entry may be gone."""
        if self.form.typing and any(isinstance(step, int) for step in self.form.typing.slot.path):
            return
        self.model.catch_up()

    def _show_edit(self, group: object) -> None:
        """What moved is measured from before the first digit of a number."""
        if group is None or group is not self._group:
            self._baseline = self._shown
        earlier, notices = self._values, self.model.draft.take_notices()
        self._shown, self._group, self._values = self.model.sheet, group, self.model.values
        moved = moved_stats(self._baseline, self._shown)
        self.set_title(self._shown.name, "" if self._kind.title == self._shown.name else self._kind.title)
        self.query_one(Headline).show(self._shown, moved)
        self._show_pane(moved)
        self.form.rebuild()
        if notices and (typing := self.form.typing):
            self._follow(typing, followed(typing.slot.path, earlier, self._values))
        for notice in notices:
            self.notify(notice, severity="warning", timeout=15)

    def _follow(self, typing: TypedText, path: Path) -> None:
        """An outside edit may have moved the entry that is being typed in."""
        if path != typing.slot.path:
            self.form.go_to(path)
            if self.form.slot and self.form.slot.path == path:
                typing.slot, typing.field.path, self.form.typing = self.form.slot, path, typing

    def _show_pane(self, moved: Mapping[str, str]) -> None:
        pane = self.query_one(StatsPane)
        if not self._shows_odds:
            pane.show(self._shown, moved)
            return
        try:
            subject = RecordWithSheet(self.model.values, self._shown)
            pane.show(odds_sheet(subject, self.library.campaign(), self._odds_against))
        except Refusal as refusal:
            pane.show_message(refusal.in_words)

    def action_odds(self) -> None:
        self._shows_odds = not self._shows_odds
        self._show_pane({})
        self.query_one(StatsPane).scroll_home(animate=False)
        self.refresh_bindings()

    def action_odds_against(self) -> None:
        async def choose() -> None:
            dialog = FormDialog("Odds against", odds_for(self._kind.name).form, self._odds_against, dict)
            if (values := await ask(self, dialog)) is not None:
                self._odds_against = values
                self._show_pane({})

        start_flow(self, choose())

    def action_tool(self, at: int) -> None:
        with reporting(self):
            if at < len(self.model.tools):
                self.form.typing = None
                self.model.use(self.model.tools[at])

    def on_form_hint(self, message: Form.Hint) -> None:
        if self.form.slot and self.form.has_focus:
            self.query_one(StatsPane).reveal(self.form.slot.path)

    def on_tabs_tab_activated(self, message: Tabs.TabActivated) -> None:
        self._show_tab(int(message.tabs.active.removeprefix("tab")))

    def _show_tab(self, at: int) -> None:
        names = list(self._tabs.values())[at]
        if names is not self.form.names:
            self.form.show_fields(names)
            self.query_one(Tabs).active = f"tab{at}"

    def action_turn_tab(self, direction: int) -> None:
        self._show_tab((list(self._tabs.values()).index(list(self.form.names)) + direction) % len(self._tabs))
        self.set_focus(self.form)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        allowed = {
            "turn_tab": not isinstance(self.focused, StatsPane),
            "odds": self._kind.forecasts.odds is not None,
            "guide": any(parameters in ((), (each.name,)) for each in self._kind.guidance.guides),
            "play": self._kind.is_played,
            "odds_against": self._shows_odds,
        }
        return allowed.get(action, True) and super().check_action(action, parameters)

    def on_form_left_by_the_top(self) -> None:
        self.set_focus(self.query_one(Tabs))

    def action_to_form(self) -> None:
        self.set_focus(self.form)

    def on_click(self) -> None:
        if isinstance(self.focused, Tabs):
            self.action_to_form()

    def show_field(self, path: Path) -> None:
        for at, names in enumerate(self._tabs.values()):
            if path and path[0] in names:
                self._show_tab(at)
        super().show_field(path)

    def places(self) -> Iterator[tuple[str, Callable[[], object]]]:
        schema = self._kind.schema
        for path in ((name,) for names in self._tabs.values() for name in names):
            inner = schema.at(path).shown_children if schema.at(path).widget in ("", "grid") else ()
            for each in filter(self.model.is_shown, [path, *((*path, name) for name in inner)]):
                yield f"Go to {schema.at(each).title}", partial(self.show_field, each)
        for stat in self._shown.stats.values():
            yield f"Working of {stat.title}", partial(self.query_one(StatsPane).show_working, stat)

    def on_open_record(self, message: OpenRecord) -> None:
        with reporting(self):
            self.app.push_screen(EditorScreen(self._drafts, self.library.require(message.record_id)))

    def action_undo(self) -> None:
        self._undo_or_redo(self.model.draft.undo, "Nothing to undo.")

    def action_redo(self) -> None:
        self._undo_or_redo(self.model.draft.redo, "Nothing to redo.")

    def _undo_or_redo(self, step: Callable[[], Edit | None], if_nothing: str) -> None:
        self.form.typing = None
        if self.form.slot and self.form.mistakes.pop(self.form.slot.path, None):
            self.form.rebuild()
            return
        self.app.clear_notifications()
        with reporting(self):
            if edit := step():
                self.form.mistakes.clear()
                self.model.saved()
                self.show_field(edit.path)
            else:
                self.notify(if_nothing)

    def action_reassure(self) -> None:
        self.notify("Every edit is saved as you make it.")

    def action_play(self) -> None:
        async def play() -> None:
            await ask(self, own_play_screen(self.library, self._shown.id))
            self.model.catch_up()
            self.app.clear_notifications()

        self.form.typing = None
        start_flow(self, play())

    def action_print(self) -> None:
        start_flow(self, print_ids(self, self.library, [self._shown.id]))

    def leave(self) -> None:
        if self.form.mistakes:
            titles = listed(self.model.field(path).title for path in self.form.mistakes)
            self.notify(f"What was typed for {titles} was not valid, so the earlier value stands.", severity="warning")
        super().leave()

"""One unit's sheet to play from, in a battle or out of one."""

from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Static

from sheets.core.panels import Panel
from sheets.core.sheet import Sheet
from sheets.core.stat import Stat
from sheets.engine.controls import Control
from sheets.library.library import Library
from sheets.play.battles import PlayTable
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.current_sheet import sheet_in_play
from sheets.systems.battle.panels import panels_of
from sheets.terminal.working import working
from sheets.tui.battle.controls_view import Controls
from sheets.tui.battle.results_pane import ResultsPane
from sheets.tui.battle.table_screen import TableScreen
from sheets.tui.dialogs import plain
from sheets.tui.key_bar import KeyBar
from sheets.tui.lines_view import LinesView
from sheets.tui.stats_pane import StatsPane
from sheets.tui.working_tree import WorkingScreen

WIDE_SCREEN = 124
_OTHER_LINES = 3
_LEAST_LOG = 5


class RollingSheet(StatsPane):
    """The whole sheet, where Enter rolls whatever can be rolled."""

    def show_working(self, stat: Stat) -> None:
        screen = self.screen
        if isinstance(screen, PlayScreen) and screen.unit and stat.key in screen.unit.rolls():
            screen.action_at_once("roll", screen.unit.id, {"stat": stat.key})
        else:
            super().show_working(stat)


class PlayScreen(TableScreen):
    AUTO_FOCUS = "Controls"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("w", "working", "Working", tooltip="Show the working of this number"),
        Binding("a", "more", "All actions", tooltip="Everything else: first aid, loot, XP, a buff and so on"),
        Binding("e", "end_round", show=False, tooltip="End the round: durations count down, and the dying roll"),
        Binding("z", "unit('rest')", show=False, tooltip="Rest for a night"),
    ]
    GUIDE = (
        ("Arrows", "Move"),
        ("Enter", "Roll it, fire it or switch it"),
        ("A digit", "Type the table's own dice for it"),
    )
    FIRST_HINT = "Enter rolls the number under the cursor, or type your own die. / finds a skill."

    def __init__(self, library: Library, table: PlayTable, unit_id: str) -> None:
        super().__init__(library, table)
        self._unit_id, self._controls = unit_id, Controls()

    def compose(self) -> ComposeResult:
        yield Static(id="title")
        with Horizontal(id="panes"):
            yield self._controls
            yield RollingSheet()
        yield Static(id="hint")
        yield ResultsPane(self.FIRST_HINT)
        yield KeyBar()

    @property
    def unit(self) -> Combatant | None:
        return self.fight.units.get(self._unit_id)

    def on_resize(self) -> None:
        self.share_out_the_room()

    def share_out_the_room(self) -> None:
        """On a narrow screen, the log takes whatever room the sheet leaves."""
        self.query_one(RollingSheet).display = is_wide = self.app.size.width >= WIDE_SCREEN
        spare = self.app.size.height - len(self._controls.lines) - _OTHER_LINES
        self.query_one(ResultsPane).styles.height = "30%" if is_wide else max(spare, _LEAST_LOG)

    def draw(self) -> None:
        super().draw()
        unit = self.unit
        sheet = self.sheet_of(unit) if unit else None
        self.set_title(*(unit.name, self.caption_of(unit)) if unit else ("", "It has left the table."))
        self._controls.panels = panels_of(unit) if unit else ()
        self._controls.rebuild()
        self.query_one(RollingSheet).show(sheet)
        self.on_lines_view_moved()
        self.call_after_refresh(self.share_out_the_room)

    def sheet_of(self, unit: Combatant) -> Sheet:
        return sheet_in_play(unit, for_screen=True)

    def caption_of(self, unit: Combatant) -> str:
        return unit.sheet.caption

    @property
    def _control(self) -> Control | None:
        return self._controls.target if isinstance(self._controls.target, Control) else None

    def on_lines_view_moved(self) -> None:
        control = self._control
        told = control.note if control else ""
        if control and control.stat:
            told = f"{control.stat.title}: {control.stat.text} {working(control.stat.value)}"
        self.query_one("#hint", Static).update(plain(told), layout=False)

    def on_lines_view_chosen(self, message: LinesView.Chosen) -> None:
        if isinstance(message.target, Control):
            self._use(message.target)

    def on_key(self, event: events.Key) -> None:
        control = self._control
        digit, takes_dice = event.character or "", (Panel.ATTACKS, Panel.ROLLS)
        if digit.isdecimal() and self._controls.has_focus and control and control.panel in takes_dice:
            event.stop()
            self.action_unit(control.action, control.values, digit)

    def _use(self, control: Control) -> None:
        if control.guide and self.unit:
            self.then_show(self.runner.follow_guide(self.unit, control.guide))
        elif not (control.action and self.unit):
            self.action_working()
        elif control.action == "correct":
            self.then_show(self.runner.correct(self.unit, control.values["key"]))
        elif control.action == "condition" and control.asks:
            self.action_condition()
        elif control.asks:
            self.action_unit(control.action, control.values)
        else:
            self.action_at_once(control.action, self._unit_id, control.values)

    def action_working(self) -> None:
        sheet = self.query_one(RollingSheet)
        stat = sheet.target if sheet.has_focus else self._control and self._control.stat
        if isinstance(stat, Stat):
            self.app.push_screen(WorkingScreen(stat))

    def action_end_round(self) -> None:
        self.action_at_once("end-round", None if self.table.IS_BATTLE else self._unit_id)

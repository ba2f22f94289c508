"""The initiative list, the chosen unit with its damage, and the log."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Static

from sheets.library.library import Library
from sheets.library.records import clean_record
from sheets.play.battles import PlayTable
from sheets.play.ending.form import EndingForm
from sheets.play.recruits import reinforcing
from sheets.play.survivors import keeping
from sheets.systems.battle import rulings
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.headings import chase_line, heading_of, newcomers_line, outcome_line
from sheets.systems.battle.sides import side_numbers
from sheets.systems.battle.turns import by_initiative
from sheets.terminal.lines import Span
from sheets.tui.battle.action_dialog import ActionDialog
from sheets.tui.battle.play_screen import WIDE_SCREEN, PlayScreen
from sheets.tui.battle.results_pane import ResultsPane
from sheets.tui.battle.table_screen import TableScreen
from sheets.tui.battle.unit_list import UnitList
from sheets.tui.battle.unit_pane import UnitPane
from sheets.tui.dialogs import NotesDialog
from sheets.tui.flows import answered, ask, reporting, start_flow
from sheets.tui.key_bar import KeyBar
from sheets.tui.paragraphs import TextDialog
from sheets.tui.print_dialogs import print_ids


class BattleScreen(TableScreen):
    AUTO_FOCUS = "UnitList"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n,space", "at_once('next')", "Next", tooltip="Pass the turn. After the last, the round ends"),
        Binding("N", "table('next')", show=False, tooltip="Pass the turn, with the table's own dice for the upkeep"),
        Binding("enter", "more", "More", priority=True, tooltip="Everything that this unit can do"),
        Binding("y,ctrl+r", "play", show=False, tooltip="Open this unit's play screen"),
        Binding("i", "table('initiative')", show=False, tooltip="Roll initiative, and begin the turns"),
        Binding("d", "delay", show=False, tooltip="Delay, or stop delaying and act now"),
        Binding("b", "table('blast')", show=False, tooltip="A blast on several units, with their saves"),
        Binding("e", "at_once('end-round')", show=False, tooltip="End the round, with all its upkeep"),
        Binding("E", "table('end-round')", show=False, tooltip="End the round with the table's own dice"),
        Binding("g", "table('conditions')", show=False, tooltip="Set gravity and air"),
        Binding("w", "table('wait')", show=False, tooltip="Let hours pass"),
        Binding("z", "table('rest')", show=False, tooltip="Everyone rests for a night"),
        Binding("a", "reinforce", show=False, tooltip="Add units"),
        Binding("delete,backspace", "remove", show=False, tooltip="Take this unit off the table"),
        Binding("X", "at_once('remove-absent')", show=False, tooltip="Take off those whose records are missing"),
        Binding("K", "keep", show=False, tooltip="Keep this survivor as an individual in the library"),
        Binding("F", "end", show=False, tooltip="Finish: end the battle, with its XP, loot and survivors"),
        Binding("s", "secret_notes", show=False, tooltip="Write secret notes on this battle"),
        Binding("r", "rulings", show=False, tooltip="Read the rulings for battles"),
        Binding("p,f3", "print", show=False, tooltip="Print the sheets with their damage"),
    ]
    GUIDE = (("↑↓", "Choose a unit"), ("Tab", "Move to its sheet, where Enter shows a number's working and ruling"))
    FIRST_HINT = (
        "i rolls initiative and n passes the turn. For the chosen unit, f attacks, m moves, h deals it a hit "
        "and Enter lists everything else."
    )

    def __init__(self, library: Library, battle_id: str) -> None:
        super().__init__(library, PlayTable(library, battle_id, "app"))
        self._list = UnitList()
        self._turn_shown: tuple[object, ...] = ()

    def compose(self) -> ComposeResult:
        yield Static(id="title")
        with Horizontal(id="panes"):
            yield self._list
            yield UnitPane()
        yield ResultsPane(self.FIRST_HINT)
        yield KeyBar()

    @property
    def unit(self) -> Combatant | None:
        return self.fight.units.get(str(self._list.target))

    def draw(self) -> None:
        super().draw()
        battle = self.fight.battle
        self.set_title(battle["name"], heading_of(battle))
        self.query_one(UnitPane).brief = self.app.size.width < WIDE_SCREEN
        units = self.fight.units
        newcomers = f"{line} Press i to roll." if (line := newcomers_line(units)) else ""
        outcome = f"{line} Press F to end the battle." if (line := outcome_line(units)) else ""
        ended = "This battle has ended. Press u to open it again." if battle["ended"] else ""
        self._list.units, self._list.side_numbers = by_initiative(units), side_numbers(battle["units"])
        absences = " ".join(self.fight.absences.values())
        self._list.headline = ended or absences or outcome or newcomers or chase_line(units)
        self._list.rebuild()
        if (turn := (battle["turn"], battle["round"], battle["second"])) != self._turn_shown:
            self._turn_shown = turn
            self._list.select(battle["turn"])
        self.query_one(UnitPane).show_unit(self.unit)

    def on_lines_view_moved(self) -> None:
        if (pane := self.query_one(UnitPane)).unit is not self.unit:
            pane.show_unit(self.unit)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "more" or self._list.has_focus

    def action_table(self, name: str) -> None:
        self.then_show(self.runner.ask_and_do(self.fight, None, self.fight.action(None, name), {}))

    def action_play(self) -> None:
        if self.unit:
            with reporting(self):
                self.then_show(ask(self, PlayScreen(self.library, self.table, self.unit.id)))

    def action_delay(self) -> None:
        if self.unit:
            self.action_at_once("step-in" if self.unit.ties.is_delaying else "delay", self.unit.id)

    def action_remove(self) -> None:
        if self.unit:
            self.action_at_once("remove", self.unit.id)

    def action_keep(self) -> None:
        if self.unit:
            self.then_show(answered(self, keeping(self.library, self.table, self.unit)))

    def action_end(self) -> None:
        with reporting(self):
            self.then_show(ask(self, ActionDialog(EndingForm(self.library, self.table.fight()), self.table)))

    def action_secret_notes(self) -> None:
        last_saved, is_first_key = self.fight.battle["secret_notes"], True

        def save(text: str) -> None:
            nonlocal last_saved, is_first_key
            with reporting(self), self.library.transaction():
                battle = self.library.require(self.table.record_id)
                if is_crossed := battle["secret_notes"] != last_saved:
                    told = "These notes were changed outside this window. That text is among the earlier versions."
                    self.notify(told, severity="warning", timeout=15)
                saved = self.library.save(clean_record(battle | {"secret_notes": text}), is_first_key or is_crossed)
                last_saved, is_first_key = saved["secret_notes"], False

        self.then_show(ask(self, NotesDialog("Secret notes", last_saved, save)))

    def action_reinforce(self) -> None:
        self.then_show(answered(self, reinforcing(self.library, self.table)))

    def action_rulings(self) -> None:
        unit = self.unit
        found = rulings.rulings_in_play([*unit.RULINGS, *(e.ruling for e in unit.gauges.values())] if unit else ())
        spans = (span for each in found for span in (Span(each.title, "title"), Span(each.text)))
        self.app.push_screen(TextDialog("Rulings", spans, from_the_top=True))

    def action_print(self) -> None:
        start_flow(self, print_ids(self, self.library, [self.table.record_id]))

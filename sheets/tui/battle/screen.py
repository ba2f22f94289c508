"""The initiative list, the chosen unit with its damage, and the log."""

from collections.abc import Callable, Coroutine, Iterable
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Footer, Static

from sheets.core.paths import Record
from sheets.core.value import Ruling
from sheets.engine.questions import Option
from sheets.engine.unit import Combatant
from sheets.formats.choosing import choose
from sheets.library.library import Library
from sheets.play.battles import Table
from sheets.play.fight import log_lines
from sheets.systems.battle import rulings
from sheets.systems.battle.units import by_initiative, sheet_in_play
from sheets.systems.battle.upkeep import heading_of
from sheets.terminal.lines import Line, Span, clipped, width_of
from sheets.tui.base_screen import BaseScreen
from sheets.tui.battle.acting import Acting
from sheets.tui.battle.starting import pick_recruits
from sheets.tui.dialogs import NotesDialog, Picker
from sheets.tui.flows import ask, reporting, start_flow
from sheets.tui.form.cells import fitted
from sheets.tui.form.dialog import Paragraphs, Reading
from sheets.tui.lines_view import LinesView
from sheets.tui.printing import print_ids
from sheets.tui.stats_pane import StatsPane


class UnitList(LinesView):
    SHOWS_RESTING_CURSOR = True
    units: Iterable[Combatant] = ()

    def build(self) -> Iterable[Line]:
        sides = list(dict.fromkeys(unit.side for unit in self.units))
        for unit in self.units:
            state = ", ".join([*unit.statuses, *([unit.vitals] if not unit.is_out else [])])
            tail = Span(
                f" {clipped(state, max(self.text_width - 15, 12))}",
                "error" if unit.is_out else "warning" if unit.statuses else "label",
                unit.id,
            )
            side = "●○◆◇"[sides.index(unit.side) % 4] if len(sides) > 1 else ""
            name = f"{unit.values['initiative']:>2} {side}{' ' * bool(side)}{unit.name}"
            yield [
                Span(fitted(name, self.text_width - width_of([tail])), "faint" if unit.is_out else "plain", unit.id),
                tail,
            ]


def _told(entry: Record) -> list[Span]:
    heading, *steps = log_lines(entry)
    return [Span(heading, "title"), *map(Span, steps)]


class BattleScreen(BaseScreen):
    AUTO_FOCUS = "UnitList"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("h", "unit('hit')", "Hit", tooltip="This unit takes a hit"),
        Binding("f", "unit('fire')", "Fire", tooltip="This unit fires"),
        Binding("m", "unit('move')", "Move", show=False, tooltip="This unit moves or changes speed"),
        Binding("enter", "more", "More", priority=True, tooltip="Everything that this unit can do"),
        Binding("c", "correct", "Correct", tooltip="Correct a current value by hand"),
        Binding("e", "at_once('end-round')", "End round", tooltip="End the round, with all its upkeep"),
        Binding("E", "table('end-round')", show=False, tooltip="End the round with the table's own dice"),
        Binding("u,ctrl+z", "undo", "Undo", tooltip="Undo the last action"),
        Binding("U,ctrl+y", "redo", show=False, tooltip="Redo it, with the same dice"),
        Binding("i", "table('initiative')", show=False, tooltip="Roll initiative for the d20 characters"),
        Binding("g", "table('conditions')", show=False, tooltip="Set gravity and air"),
        Binding("w", "table('wait')", show=False, tooltip="Let hours pass"),
        Binding("a", "reinforce", show=False, tooltip="Add a unit or a fleet"),
        Binding("l", "log", show=False, tooltip="Read the whole log"),
        Binding("s", "secret_notes", show=False, tooltip="Write secret notes on this battle"),
        Binding("r", "rulings", show=False, tooltip="Read the rulings for battles"),
        Binding("p,f3", "print", show=False, tooltip="Print the sheets with their damage"),
        Binding("escape", "dismiss", "Back", tooltip="Go back. The battle is saved"),
    ]
    GUIDE = (("↑↓", "Choose a unit"), ("Tab", "Move to its sheet, or to the log"))

    def __init__(self, library: Library, battle_id: str) -> None:
        super().__init__(library)
        self._battle_id, self._table = battle_id, Table(library, battle_id, "app")
        self._fight = self._table.fight()
        self._acting = Acting(self, self._table)
        self._list = UnitList()

    def compose(self) -> ComposeResult:
        yield Static(id="title")
        with Horizontal(id="panes"):
            yield self._list
            yield StatsPane()
        yield Paragraphs()
        yield Footer(compact=True, show_command_palette=False)

    def on_mount(self) -> None:
        self.query_one(Paragraphs).border_title = "Log · press l for all of it"
        self.query_one(StatsPane).brief = self.app.size.width < 124
        self._show()
        self.keep_looking(self._show_outside_actions)

    def _show_outside_actions(self) -> None:
        if self._table.fight().battle != self._fight.battle or self._fight.campaign.is_out_of_date():
            self._reload()

    @property
    def _unit(self) -> Combatant | None:
        return self._fight.units.get(str(self._list.target))

    def _show(self) -> None:
        self.set_title(self._fight.battle["name"], heading_of(self._fight.battle))
        self._list.units = by_initiative(self._fight.units)
        self._list.rebuild()
        self.on_lines_view_moved()
        recent = [span for entry in self._table.actions(3) for span in _told(entry)]
        self.query_one(Paragraphs).show(
            *recent or [Span("Choose a unit. h deals it a hit, f fires it, and e ends the round.", "label")]
        )

    def on_lines_view_moved(self) -> None:
        self.query_one(StatsPane).show(sheet_in_play(self._unit, for_screen=True) if self._unit else None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "more" or self._list.has_focus

    def _then_show(self, flow: Coroutine[Any, Any, None]) -> None:
        async def run() -> None:
            await flow
            self._reload()

        start_flow(self, run())

    def _reload(self) -> None:
        self._fight = self._table.fight()
        self._show()

    def action_unit(self, name: str) -> None:
        if unit := self._unit:
            action = next((each for each in unit.actions() if each.name == name), None)
            if action:
                self._then_show(self._acting.ask_and_do(self._fight, unit, action))
            else:
                by_hand = " Roll its attack at the table, then press h on the target." if name == "fire" else ""
                self.notify(f"{unit.name} has no {name} action.{by_hand}")

    def action_more(self) -> None:
        async def choose_and_do(unit: Combatant) -> None:
            if option := await ask(self, Picker(unit.name, [Option(each, each.title) for each in unit.actions()])):
                await self._acting.ask_and_do(self._fight, unit, option.value)

        if self._unit:
            self._then_show(choose_and_do(self._unit))

    def action_table(self, name: str) -> None:
        self._then_show(self._acting.ask_and_do(self._fight, None, self._fight.action(None, name)))

    def action_at_once(self, name: str) -> None:
        with reporting(self):
            self._acting.at_once(name)
            self._reload()

    def action_correct(self) -> None:
        if self._unit:
            self._then_show(self._acting.correct(self._unit))

    def action_undo(self) -> None:
        self._travel("Undid", self._table.undo)

    def action_redo(self) -> None:
        self._travel("Redid", self._table.redo)

    def _travel(self, verb: str, step: Callable[[int], Record]) -> None:
        with reporting(self):
            try:
                self.notify(f"{verb} {step(self._fight.battle['revision'])['title']}.", timeout=3)
            finally:
                self._reload()

    def action_secret_notes(self) -> None:
        is_first_key = True

        def save(text: str) -> None:
            nonlocal is_first_key
            with reporting(self):
                self.library.update(self._battle_id, lambda battle: battle | {"secret_notes": text}, is_first_key)
                is_first_key = False

        self._then_show(ask(self, NotesDialog("Secret notes", self._fight.battle["secret_notes"], save)))

    def action_reinforce(self) -> None:
        async def reinforce() -> None:
            if ids := await pick_recruits(self, self.library):
                self._table.play(lambda fight: fight.reinforce(choose(self.library, ids)))

        self._then_show(reinforce())

    def action_log(self) -> None:
        self.app.push_screen(Reading("Log", [span for entry in self._table.actions() for span in _told(entry)]))

    def action_rulings(self) -> None:
        found = (each for each in vars(rulings).values() if isinstance(each, Ruling))
        self.app.push_screen(
            Reading("Rulings", (span for each in found for span in (Span(each.title, "title"), Span(each.text))))
        )

    def action_print(self) -> None:
        start_flow(self, print_ids(self, self.library, [self._battle_id]))

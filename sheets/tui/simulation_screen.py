"""Simulating a fight, with an estimate that sharpens as it runs, and finding an even one."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from threading import Event
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.dom import DOMNode
from textual.message import Message
from textual.widgets import Static

from sheets.engine.chosen import Chosen
from sheets.engine.inputs import form_of
from sheets.engine.questions import Option
from sheets.formats.chosen_records import choose
from sheets.library.library import Library
from sheets.library.storage.index import Summary
from sheets.play.deployment import deployable_kinds
from sheets.play.recruits import FIRST_SIDE, SECOND_SIDE, Purpose, recruiting
from sheets.play.simulation.balance import BALANCE_INPUTS, balance
from sheets.play.simulation.fight_log import RoundHeading
from sheets.play.simulation.fight_pool import INPUTS, Setup, Simulation, with_unit
from sheets.play.simulation.report import SimulationReport
from sheets.play.simulation.sides import matchup, title_of
from sheets.terminal.lines import Span
from sheets.tui.base_screen import BaseScreen
from sheets.tui.dialogs import DecisionDialog
from sheets.tui.flows import answered, ask, start_flow, with_progress
from sheets.tui.form.dialog import FormDialog
from sheets.tui.key_bar import KeyBar
from sheets.tui.paragraphs import TextDialog
from sheets.tui.stats_pane import StatsPane


@dataclass
class EstimateUpdated(Message):
    simulation: Simulation
    report: SimulationReport
    runs: int


_FOES_TO_BALANCE = Purpose("How many of what?", "Mixed with what?", "How many of")


class SimulationScreen(BaseScreen):
    AUTO_FOCUS = "StatsPane"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("s", "settings", "Settings", tooltip="Change the distance, the number of fights or the seed"),
        Binding("i", "intervals", "Intervals", tooltip="Show or hide the intervals and the seed"),
        Binding("l", "log", "One fight", tooltip="Read the first fight, step by step"),
        Binding("escape", "dismiss", "Back", tooltip="Stop, and go back"),
    ]

    def __init__(self, library: Library, simulation: Simulation) -> None:
        super().__init__(library)
        self._simulation, self._stop = simulation, Event()
        self._report: SimulationReport | None = None
        self._shows_intervals = False

    def compose(self) -> ComposeResult:
        yield Static(id="title")
        yield StatsPane()
        yield KeyBar()

    def on_mount(self) -> None:
        self._start(self._simulation)

    def on_unmount(self) -> None:
        self._stop.set()

    def _start(self, simulation: Simulation) -> None:
        self._stop.set()
        self._simulation, self._stop = simulation, (stop := Event())
        self.set_title(" against ".join(simulation.setup.matchup.names))

        def work() -> None:
            with closing(simulation.estimates()) as estimates:
                for tally in estimates:
                    if stop.is_set():
                        return
                    self.post_message(EstimateUpdated(simulation, SimulationReport(simulation, tally), tally.runs))

        self.run_worker(work, thread=True)

    def on_estimate_updated(self, message: EstimateUpdated) -> None:
        if message.simulation is self._simulation:
            wanted = self._simulation.setup.runs
            progress = f"{message.runs:,} of {wanted:,} fights…" if message.runs < wanted else ""
            self.set_title(" against ".join(message.report.names), progress)
            self._report = message.report
            self._show_report()

    def _show_report(self) -> None:
        if self._report:
            self.query_one(StatsPane).show(self._report.sheet(self._shows_intervals))

    def action_intervals(self) -> None:
        self._shows_intervals = not self._shows_intervals
        self._show_report()

    def action_settings(self) -> None:
        async def change() -> None:
            old = self._simulation.setup
            form = form_of("Simulation", with_unit(INPUTS, old.matchup))
            values = {"distance": old.distance, "runs": old.runs}
            dialog = FormDialog("Simulation", form, values, lambda typed: Simulation(Setup.read(old.matchup, typed)))
            if simulation := await ask(self, dialog):
                self._start(simulation)

        start_flow(self, change())

    def action_log(self) -> None:
        steps = Simulation(self._simulation.setup).sample_log()  # The running one is in use on another thread.
        spans = (Span(each, "title" if isinstance(each, RoundHeading) else "plain") for each in steps)
        self.app.push_screen(TextDialog("The first fight", spans, from_the_top=True))


async def _first_side(node: DOMNode, library: Library, marked: Sequence[Summary]) -> list[Chosen] | None:
    if fighting := [each.id for each in marked if each.kind in deployable_kinds()]:
        return choose(library, fighting)
    return await answered(node, recruiting(library, FIRST_SIDE))


async def simulate(node: DOMNode, library: Library, marked: Sequence[Summary], current: Summary | None) -> None:
    """Two marked records are the two sides. An encounter under the cursor may have both."""
    sides: list[list[Chosen] | None] = [choose(library, [each.id]) for each in marked] if len(marked) == 2 else []
    if not marked and current and current.kind == "encounter":
        options = [Option(True, "Its own two sides"), Option(False, "Pick the sides")]
        if not (answer := await ask(node, DecisionDialog(f"Simulate {current.name}", "Who fights?", options))):
            return
        if answer.value:
            sides = [choose(library, [current.id])]
    if not sides:
        first = await _first_side(node, library, marked)
        sides = [first, first and await answered(node, recruiting(library, SECOND_SIDE))]
    if all(sides):
        setup = Setup.read(matchup([(title_of(each), each) for each in sides if each]), {})
        await ask(node, SimulationScreen(library, Simulation(setup)))


async def find_even_fight(node: DOMNode, library: Library, marked: Sequence[Summary]) -> str | None:
    """Gives the id of the new encounter or fleet."""
    first = await _first_side(node, library, marked)
    foes = first and await answered(node, recruiting(library, _FOES_TO_BALANCE))
    if not (first and foes):
        return None
    side = (title_of(first), first)
    sides = matchup([side, (title_of(foes), foes)])
    form = form_of("Balance", with_unit(BALANCE_INPUTS, sides))
    dialog = FormDialog(f"A fight for {side[0]}", form, {"distance": sides.usual_distance}, dict)
    if not (typed := await ask(node, dialog)):
        return None
    if not (found := await with_progress(node, "Trying counts", lambda progress: balance(side, foes, typed, progress))):
        return None
    record = library.add(found.record)
    await ask(node, TextDialog(f"Saved as {record['name']}", map(Span, found.told), from_the_top=True))
    return str(record["id"])

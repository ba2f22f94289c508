"""What a battle's screen and a play screen share: the actions on one unit, undo and the log."""

from collections.abc import Callable, Coroutine, Mapping
from typing import Any, ClassVar

from textual.binding import Binding, BindingType

from sheets.core.paths import Record
from sheets.engine.questions import Option
from sheets.library.library import Library
from sheets.play.action_groups import action_groups
from sheets.play.battles import PlayTable
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.panels import panels_of
from sheets.terminal.lines import Span
from sheets.tui.base_screen import BaseScreen
from sheets.tui.battle.action_dialog import ActionRunner
from sheets.tui.battle.results_pane import ResultsPane
from sheets.tui.calculators import pick_calculator
from sheets.tui.dialogs import Picker
from sheets.tui.flows import ask, reporting, start_flow
from sheets.tui.paragraphs import TextDialog


class TableScreen(BaseScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("f", "attack", "Attack", tooltip="Attack, as last time. Enter in the dialog rolls it"),
        Binding("x", "unit('attack')", show=False, tooltip="Attack in melee"),
        Binding("C", "use", show=False, tooltip="Cast a spell, or use a feature or an item, by name"),
        Binding("R", "reload", show=False, tooltip="Reload, or rearm a vehicle that has no gun to reload"),
        Binding("h,minus", "unit('hit')", "Hit", tooltip="Take a hit"),
        Binding("H,plus", "unit('heal')", show=False, tooltip="Heal or repair"),
        Binding("slash", "roll", "Roll", tooltip="Roll a skill, a save or any other number, by name"),
        Binding("o", "condition", show=False, tooltip="Add or remove a condition"),
        Binding("m", "unit('move')", show=False, tooltip="Move, or change speed"),
        Binding("c", "correct", show=False, tooltip="Correct a current value by hand, and read its ruling"),
        Binding("u,ctrl+z", "undo", "Undo", tooltip="Undo the last action"),
        Binding("U,ctrl+y", "redo", show=False, tooltip="Redo it, with the same dice"),
        Binding("l", "log", show=False, tooltip="Read the whole log, with the working of each result"),
        Binding("k", "calculators", show=False, tooltip="Open a rule calculator"),
        Binding("escape", "dismiss", "Back", tooltip="Go back. Everything is saved"),
    ]
    FIRST_HINT: ClassVar[str] = ""

    def __init__(self, library: Library, table: PlayTable) -> None:
        super().__init__(library)
        self.table, self.fight = table, table.fight()
        self.runner = ActionRunner(self, library, table)

    @property
    def unit(self) -> Combatant | None:
        raise NotImplementedError

    def draw(self) -> None:
        self.query_one(ResultsPane).show([self.fight.told(entry) for entry in self.table.actions(3)])

    def _told(self, entry: Record) -> list[Span]:
        told = self.fight.told(entry)
        heading, *steps = told.lines(self.table.IS_BATTLE)
        if told.begins_a_turn:
            return [*map(Span, steps), Span(f"── {heading}", "label")]
        return [Span(heading, "title"), *map(Span, steps)]

    def on_mount(self) -> None:
        self.draw()
        self.poll_for_changes(self._show_outside_actions)

    def _show_outside_actions(self) -> None:
        if self.table.fight().battle != self.fight.battle or self.fight.campaign.is_out_of_date():
            self.reload()

    def reload(self) -> None:
        self.fight = self.table.fight()
        self.draw()

    def then_show(self, flow: Coroutine[Any, Any, object]) -> None:
        async def run() -> None:
            await flow
            self.reload()

        start_flow(self, run())

    def action_at_once(self, name: str, unit_id: str | None = None, values: Mapping[str, Any] | None = None) -> None:
        with reporting(self):
            self.runner.at_once(unit_id, name, values or {})
            self.reload()

    def action_unit(self, name: str, given: Mapping[str, Any] | None = None, own_dice: str = "") -> None:
        if unit := self.unit:
            with reporting(self):
                action = self.fight.action(unit, name)
                self.then_show(self.runner.ask_and_do(self.fight, unit, action, given or {}, own_dice))

    def action_reload(self) -> None:
        if unit := self.unit:
            names = {each.name for each in self.fight.actions(unit)}
            self.action_unit("resupply" if "resupply" in names and "reload" not in names else "reload")

    def action_attack(self) -> None:
        if unit := self.unit:
            attacks = [each.name for each in self.fight.actions(unit) if each.is_attack]
            foes = [each for each in self.fight.units.values() if each.side != unit.side]
            if foes and all(each.is_out for each in foes):  # The dialog would suggest a friend as the target.
                self.notify(f"{unit.name} has no foe left. To attack anyway, choose it from the list of all actions.")
            elif attacks:
                self.action_unit(last if (last := unit.ties.last_attack) in attacks else attacks[0])
            else:
                self.notify(f"{unit.name} has no attack to roll. Roll it at the table, then press h on the target.")

    def action_roll(self) -> None:
        async def choose(unit: Combatant) -> None:
            rolls = unit.rolls()
            options = [
                Option(key, each.title, each.stat.figure, is_out_of_reach=not each.stat.applies)
                for key, each in rolls.items()
            ]
            picker = Picker(f"Roll for {unit.name}", options, detail=lambda key: rolls[key].stat.value.formula)
            if option := await ask(self, picker):
                await self.runner.ask_and_do(self.fight, unit, self.fight.action(unit, "roll"), {"stat": option.value})

        if self.unit:
            self.then_show(choose(self.unit))

    def action_use(self) -> None:
        async def choose(unit: Combatant) -> None:
            uses = [each for _, controls in panels_of(unit) for each in controls if each.action == "spend"]
            options = [Option(each, each.label, " ".join(filter(None, [each.group, each.figure]))) for each in uses]
            if not options:
                self.notify(f"{unit.name} has nothing to use.")
            elif option := await ask(self, Picker(f"{unit.name} uses", options, detail=lambda each: each.note)):
                await self.runner.ask_and_do(self.fight, unit, self.fight.action(unit, "spend"), option.value.values)

        if self.unit:
            self.then_show(choose(self.unit))

    def action_condition(self) -> None:
        async def choose(unit: Combatant) -> None:
            action = self.fight.action(unit, "condition")
            options = [Option({"remove": each.id}, f"End {unit.described(each)}") for each in unit.conditions]
            options += [Option({"add": key}, name) for key, name in action.form.children["add"].choices.items()]
            options += [Option({}, "Another, by any name")] if not action.form.children["add"].choices else []
            options.append(Option(None, "Make a buff or penalty", always=True))
            if option := await ask(self, Picker(f"Conditions of {unit.name}", options)):
                if option.value and "remove" in option.value:
                    self.runner.at_once(unit.id, "condition", option.value)
                else:
                    wanted = self.fight.action(unit, "buff") if option.value is None else action
                    await self.runner.ask_and_do(self.fight, unit, wanted, option.value or {})

        if self.unit:
            self.then_show(choose(self.unit))

    def action_more(self) -> None:
        async def choose(unit: Combatant) -> None:
            groups = action_groups(self.fight.actions(unit), unit)
            options = [Option(each, each.title, group=when.value) for when, group in groups.items() for each in group]
            if option := await ask(self, Picker(unit.name, options)):
                await self.runner.ask_and_do(self.fight, unit, option.value, {})

        if self.unit:
            self.then_show(choose(self.unit))

    def action_correct(self) -> None:
        if self.unit:
            self.then_show(self.runner.correct(self.unit))

    def action_undo(self) -> None:
        self._undo_or_redo("Undid", self.table.undo)

    def action_redo(self) -> None:
        self._undo_or_redo("Redid", self.table.redo)

    def _undo_or_redo(self, verb: str, step: Callable[[int], Record]) -> None:
        with reporting(self):
            try:
                entry = step(self.fight.battle["revision"])
                self.notify(f"{verb}: {self.fight.told(entry).heading}.", timeout=3)
            finally:
                self.reload()

    def action_log(self) -> None:
        with reporting(self):
            spans = [span for entry in self.table.actions() for span in self._told(entry)]
            self.app.push_screen(TextDialog("Log", spans))

    def action_calculators(self) -> None:
        start_flow(self, pick_calculator(self, self.library))

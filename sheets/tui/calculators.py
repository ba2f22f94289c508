"""The rule calculators, as forms that answer as you type."""

from textual.dom import DOMNode

from sheets.core.clean_values import clean
from sheets.core.errors import Refusal
from sheets.editing.form_model import FormModel
from sheets.engine.calculator import Calculator
from sheets.engine.questions import Option
from sheets.library.library import Library
from sheets.systems.calculators import calculators
from sheets.tui.dialogs import Picker, reason_for
from sheets.tui.flows import ask
from sheets.tui.form.widget import Form
from sheets.tui.form_screen import FormScreen
from sheets.tui.stats_pane import StatsPane


class CalculatorScreen(FormScreen):
    def __init__(self, library: Library, calculator: Calculator) -> None:
        super().__init__(library)
        self._calculator = calculator
        self._model = FormModel(
            calculator.form, clean(calculator.form, calculator.example), lambda _: self.form.rebuild()
        )
        self.form = Form(self._model, list(calculator.inputs))

    def on_mount(self) -> None:
        self.set_title(self._calculator.title, self._calculator.summary)
        self.query_one(StatsPane).shows_working = True
        self.form.rebuild()

    def on_form_hint(self, message: Form.Hint) -> None:
        """Every change to the form ends in a hint."""
        if self.form.mistakes:
            self.query_one(StatsPane).show_message("Mend the marked input to get an answer.")
            return
        try:
            self._model.sheet = self._calculator.run(self._model.values, self.library.campaign())
            self.query_one(StatsPane).show(self._model.sheet)
        except Refusal as refusal:
            self.query_one(StatsPane).show_message(reason_for(refusal))


async def pick_calculator(node: DOMNode, library: Library) -> None:
    options = [Option(each, each.title, each.name) for each in calculators().values()]
    if option := await ask(node, Picker("Calculators", options, detail=lambda each: each.summary)):
        node.app.push_screen(CalculatorScreen(library, option.value))

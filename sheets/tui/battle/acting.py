"""Asks for what an action takes, shows its steps as far as the dice go, and does it."""

from typing import Any

from textual.dom import DOMNode

from sheets.core.cleaning import clean
from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.core.value import show
from sheets.engine.action import Action
from sheets.engine.inputs import OWN_DICE, flag, form_of
from sheets.engine.questions import Option
from sheets.engine.referee import OutOfDice, Referee
from sheets.engine.unit import Combatant
from sheets.play.battles import Table, referee_for
from sheets.play.fight import Fight
from sheets.tui.dialogs import Picker, Prompt
from sheets.tui.flows import ask
from sheets.tui.form.dialog import FormDialog, Values

_DICE_INPUTS = {"dice": OWN_DICE, "roll_rest": flag("Roll the rest", "If the dice above run out.")}
_CARRIED_OVER = ("distance", "target", "section")


def _without_dice(values: Values) -> Values:
    return {key: value for key, value in values.items() if key not in _DICE_INPUTS}


class Acting:
    def __init__(self, node: DOMNode, table: Table) -> None:
        self._node, self._table = node, table
        self._last: dict[tuple[str | None, str], Values] = {}

    def at_once(self, name: str) -> None:
        self._table.play(lambda fight: fight.do(None, name, {}, referee_for([])))

    async def ask_and_do(self, shown: Fight, unit: Combatant | None, action: Action) -> None:
        unit_id = unit.id if unit else None

        def preview(values: Values) -> list[str]:
            referee = Referee(values.get("dice", ()))
            try:
                shown.rehearse(unit, action, _without_dice(values), referee)
            except OutOfDice as short:
                rolled = values["roll_rest"] or not values["dice"]
                return [
                    *referee.steps,
                    f"Next: {short.wanted}. {'Enter rolls it, or type' if rolled else 'Add'} it under Dice.",
                ]
            return referee.steps

        def accept(values: Values) -> Record:
            referee = referee_for(values.get("dice", ()), values.get("roll_rest", False))
            played = self._table.play(lambda fight: fight.do(unit_id, action.name, _without_dice(values), referee))
            self._last[unit_id, action.name] = self._last[None, action.name] = values
            return played

        if not (action.inputs or action.rolls):
            accept({})
            return
        form = form_of(action.title, {**action.inputs, **(_DICE_INPUTS if action.rolls else {})})
        title = f"{unit.name}: {action.title}" if unit else action.title
        await ask(self._node, FormDialog(title, form, self._starting_values(unit_id, action), accept, preview))

    def _starting_values(self, unit_id: str | None, action: Action) -> Values:
        """Range, target and section are usually as they were last time."""
        values = {key: node["examples"][0] for key, node in action.inputs.items() if "examples" in node}
        last = self._last.get((unit_id, action.name)) or self._last.get((None, action.name), {})
        if targets := action.inputs.get("target", {}).get("enum"):
            own = self._last.get((unit_id, action.name), {}).get("target")
            last = {**last, "target": own if own in targets else targets[0]}
        for key in last.keys() & action.inputs.keys() & set(_CARRIED_OVER):
            try:
                values[key] = clean(action.form.children[key], last[key])
            except Refusal:
                continue
        return values

    async def correct(self, unit: Combatant) -> None:
        options = [Option(key, gauge.title, unit.reading(key)) for key, gauge in unit.gauges.items()]
        if not (option := await ask(self._node, Picker(f"Correct {unit.name}", options))):
            return
        key, gauge = option.value, unit.gauges[option.value]

        def accept(value: Any) -> Record:
            return self._table.play(lambda fight: fight.correct(fight.unit(unit.id), {key: value}))

        if gauge.is_flag:
            accept(not unit.values[key])
        elif gauge.labels:
            choices = [Option(label, label) for label in gauge.labels.values()]
            if picked := await ask(self._node, Picker(gauge.title, choices, gauge.shown(unit.values[key]))):
                accept(picked.value)
        else:
            about = f"From {show(gauge.least)} to {show(gauge.most)}."
            await ask(self._node, Prompt(gauge.title, accept, str(unit.values[key]), about))

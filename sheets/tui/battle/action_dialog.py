"""Asks for what an action takes, shows its steps as far as the dice go, and does it."""

from collections.abc import Mapping
from typing import Any

from textual.dom import DOMNode

from sheets.core.paths import Record
from sheets.core.words import listed
from sheets.editing.draft import Draft
from sheets.editing.journey import Journey
from sheets.editing.record_model import RecordModel
from sheets.editing.workbench import guide_named
from sheets.engine.action import Action
from sheets.engine.inputs import KeptFor, flag, form_of
from sheets.library.library import Library
from sheets.play.action_dialog import ActionInputs, Values, is_folded
from sheets.play.battles import PlayTable, referee_for
from sheets.play.corrections import correcting
from sheets.play.fight import Fight
from sheets.play.long_waits import confirming_the_wait
from sheets.systems.battle.combatant import Combatant
from sheets.tui.flows import answered, ask
from sheets.tui.form.dialog import FormDialog
from sheets.tui.guides import follow

_OPTIONS = "shows_options"
"""The tick box that unfolds the rare inputs."""


class ActionDialog(FormDialog[Record]):
    """Its fields change with what is chosen, as a gun's modes do with the gun."""

    def __init__(self, inputs: ActionInputs, table: PlayTable, own_dice: str = "") -> None:
        super().__init__(
            inputs.title, inputs.form, inputs.values, lambda _: table.play(inputs.move), lambda _: inputs.preview()
        )
        self._inputs, self._own_dice = inputs, own_dice
        self._is_folded: dict[str, bool] = {}

    def on_mount(self) -> None:
        if self._own_dice and "dice" in self._model.schema.children:
            self._form.go_to(("dice",))
            self._form.type_in(self._own_dice)

    def _changed(self, group: object) -> None:
        self._inputs.change(self._model.values)
        form, values = self._inputs.form, self._inputs.values
        for name, field in form.children.items():
            self._is_folded.setdefault(name, is_folded(field, values.get(name)))
        folded = {name: field for name, field in form.children.items() if self._is_folded[name]}
        is_open = bool(self._model.values.get(_OPTIONS))
        inputs = {name: dict(field.schema) for name, field in form.children.items() if name not in folded}
        if folded:
            inputs[_OPTIONS] = flag("Options", f"Shows {listed(each.title for each in folded.values())}.")
            values = values | {_OPTIONS: is_open}
        inputs |= {name: dict(field.schema) for name, field in folded.items()}
        self._model.schema, self._model.values = form_of(form.title, inputs), values
        self._form.names = [
            name for name in inputs if is_open or name not in folded or not is_folded(folded[name], values.get(name))
        ]
        super()._changed(group)


class ActionRunner:
    def __init__(self, node: DOMNode, library: Library, table: PlayTable) -> None:
        self._node, self._library, self._table = node, library, table
        self._last: dict[tuple[str | None, str], Values] = {}

    def at_once(self, unit_id: str | None, name: str, values: Mapping[str, Any]) -> None:
        self._table.play(lambda fight: fight.do(unit_id, name, values, referee_for([])))

    async def ask_and_do(
        self, shown: Fight, unit: Combatant | None, action: Action, given: Mapping[str, Any], own_dice: str = ""
    ) -> None:
        """`own_dice` is what the user has begun to type for the table's own dice."""
        shown.check_is_open()
        unit_id = unit.id if unit else None
        if not await answered(self._node, confirming_the_wait(shown.units, lambda: action, shown.units)):
            return
        if not (action.inputs or action.rolls):
            self.at_once(unit_id, action.name, {})
            return
        inputs = ActionInputs(shown, unit, action, self._kept_values(unit_id, action) | dict(given))
        if await ask(self._node, ActionDialog(inputs, self._table, own_dice)):
            for key in (unit_id, None):
                self._last[key, action.name] = self._last.get((key, action.name), {}) | inputs.values
            if unit and action.leads_to:
                await self.follow_guide(unit, action.leads_to)

    async def follow_guide(self, unit: Combatant, name: str) -> None:
        draft = Draft(self._library, self._library.require(unit.record["id"]))
        journey = Journey(RecordModel(draft, lambda _: None), guide_named(draft.record["kind"], name))
        await follow(self._node, journey)

    def _kept_values(self, unit_id: str | None, action: Action) -> Values:
        """A unit that has not used the action yet starts with the table's last values."""
        of_the_table = self._last.get((None, action.name), {})
        last = {
            KeptFor.FOR_THE_TABLE: of_the_table,
            KeptFor.FOR_THE_UNIT: of_the_table | self._last.get((unit_id, action.name), {}),
        }
        kept = {name: last[node["x-kept"]] for name, node in action.inputs.items() if "x-kept" in node}
        return {name: values[name] for name, values in kept.items() if name in values}

    async def correct(self, unit: Combatant, key: str = "") -> None:
        def correct(key: str, value: object) -> Record:
            return self._table.play(lambda fight: fight.correct(fight.unit(unit.id), {key: value}))

        await answered(self._node, correcting(unit, key, correct))

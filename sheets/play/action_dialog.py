"""What an action's dialog shows and previews. Every front end works from this."""

from collections.abc import Mapping, Sequence
from typing import Any

from sheets.core.clean_values import clean
from sheets.core.errors import Refusal
from sheets.core.fields import Field
from sheets.engine.action import Action
from sheets.engine.events import Event
from sheets.engine.inputs import OWN_DICE, Schema, flag, form_of
from sheets.engine.referee import OutOfDice, Referee
from sheets.play.battles import referee_for
from sheets.play.fight import Fight, Played
from sheets.play.log.sentences import lines_of
from sheets.play.preview import Preview, preview_of
from sheets.systems.battle.combatant import Combatant

Values = dict[str, Any]
_DICE_INPUTS = {"dice": OWN_DICE, "roll_rest": flag("Roll the rest", "If the typed dice run out.")}


class ActionInputs:
    """One action, while the user fills in its inputs."""

    def __init__(self, fight: Fight, unit: Combatant | None, action: Action, given: Mapping[str, Any]) -> None:
        fight.check_is_open()
        self._fight, self._unit, self._action = fight, unit, action
        self._chosen: Values = dict(given)
        self._inputs: Mapping[str, Schema] = {}
        self.values: Values = {}
        self.form: Field
        self._work_out()

    @property
    def title(self) -> str:
        return f"{self._unit.name}: {self._action.title}" if self._unit else self._action.title

    def change(self, values: Values) -> None:
        """What the user has not touched goes on following the suggestions, which may have changed."""
        self._chosen |= {key: values.get(key) for key in self._inputs if values.get(key) != self.values.get(key)}
        self._work_out()

    def _work_out(self) -> None:
        action = self._action
        chosen = {
            key: None if value is None else clean(action.form.children[key], value)
            for key, value in self._chosen.items()
            if _fits(action.form, key, value)
        }
        wanted = {key: node["examples"][0] for key, node in action.inputs.items() if "examples" in node}
        wanted |= {key: each for key, each in action.usual(chosen).items() if _fits(action.form, key, each)} | chosen
        inputs = {**(action.narrowed(wanted) if action.narrowed else action.inputs)}
        inputs = {name: node for name, node in inputs.items() if name not in action.set_by_dialogs}
        if action.rolls:
            inputs |= _DICE_INPUTS if self._chosen.get("dice") else {"dice": OWN_DICE}
        if inputs != self._inputs or not inputs:
            self._inputs, self.form = inputs, form_of(action.title, inputs)
        wanted |= {key: self._chosen[key] for key in _DICE_INPUTS if key in self._chosen}
        self.values = clean(self.form, {key: each for key, each in wanted.items() if _fits(self.form, key, each)})

    @property
    def typed(self) -> Values:
        typed = {key: value for key, value in self.values.items() if key not in _DICE_INPUTS}
        return typed | dict.fromkeys(self._action.set_by_dialogs, True)

    def _rehearsed(self) -> tuple[Sequence[Event], str]:
        """The events as far as the table's own dice go, and the die that would come next."""
        referee = Referee(self.values.get("dice", ()))
        try:
            self._fight.rehearse(self._unit, self._action, self.typed, referee)
        except OutOfDice as short:
            return referee.events, short.die
        return referee.events, ""

    def preview(self) -> list[str]:
        events, next_die = self._rehearsed()
        is_rolled = self.values.get("roll_rest") or not self.values.get("dice")
        advice = "It is rolled, unless you type" if is_rolled else "Add"
        wanted = [f"Next: {next_die}. {advice} it under Dice."] if next_die else []
        return [*lines_of(events, self._fight.name_of), *wanted]

    def preview_to_draw(self) -> Preview:
        events, next_die = self._rehearsed()
        return preview_of(events, self._fight.name_of, next_die)

    def move(self, fight: Fight, checked: Mapping[str, Any] | None = None) -> Played:
        """For `PlayTable.play`, which gives the fight as it stands by then."""
        referee = referee_for(self.values.get("dice", ()), self.values.get("roll_rest", False))
        return fight.do(self._unit.id if self._unit else None, self._action.name, checked or self.typed, referee)


def is_folded(field: Field, value: object) -> bool:
    """Whether a dialog keeps an input out of sight until it is asked for."""
    return field.is_rare and value == field.schema.get("default")


def _fits(form: Field, key: str, value: Any) -> bool:
    try:
        return key in form.children and (clean(form.children[key], value) is not None or value is None)
    except Refusal:
        return False

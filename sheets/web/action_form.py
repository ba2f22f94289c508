"""Where each input of an action's dialog goes, and how it is drawn."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any

from sheets.core.errors import Refusal
from sheets.core.fields import Field
from sheets.editing.forms import typed_text
from sheets.play.action_dialog import is_folded
from sheets.play.preview import Preview
from sheets.web.conversations import OpenActionDialog
from sheets.web.visit import Visit

_MOST_CHIPS = 8
_MOST_LETTERS_IN_CHIPS = 70
_LETTERS_IN_A_SHORT_PREVIEW = 110


class Widget(StrEnum):
    TICK = auto()
    TICKS = auto()
    CHIPS = auto()
    LIST = auto()
    NUMBER = auto()
    TEXT = auto()


@dataclass(frozen=True)
class Input:
    field: Field
    value: Any
    text: str
    mistake: str

    @property
    def is_amount(self) -> bool:
        return "x-amount-up-to" in self.field.schema

    @property
    def widget(self) -> Widget:
        field = self.field
        if field.type == "boolean":
            return Widget.TICK
        if field.type == "array" and field.item.choices:
            return Widget.TICKS
        if labels := field.choices.values():
            are_few = len(labels) <= _MOST_CHIPS and sum(map(len, labels)) <= _MOST_LETTERS_IN_CHIPS
            return Widget.CHIPS if are_few else Widget.LIST
        return Widget.NUMBER if field.is_number else Widget.TEXT

    @property
    def change(self) -> str:
        """How the input differs from its default, for the summary of the folded options."""
        field = self.field
        if self.value == field.schema.get("default"):
            return ""
        if self.widget is Widget.TICK:
            return field.title if self.value else f"{field.title}: no"
        if self.widget is Widget.TICKS:
            return f"{field.title}: {len(self.value)}"
        return f"{field.title}: {field.choices[self.value] if self.value in list(field.choices) else self.text}"


@dataclass(frozen=True)
class ActionForm:
    usual: list[Input]
    folded: list[Input]
    amount: Input | None
    """It is typed on a number pad."""
    dice: Input | None
    """The table's own dice, unless they are folded away."""
    roll_rest: Input | None
    preview: Preview
    mistake: str
    """What is wrong with the first input that is mistyped."""
    refusal: str
    """Why the action cannot be done with these values."""
    has_long_preview: bool


def action_form(visit: Visit, dialog: OpenActionDialog) -> ActionForm:
    try:
        preview, refusal = dialog.preview(), ""
    except Refusal as error:
        preview, refusal = Preview(), visit.visitor.words_for(error)
    inputs = {name: _input(dialog, field) for name, field in dialog.inputs.form.children.items()}
    if dialog.stat:
        del inputs["stat"]
    amount = next((each for each in inputs.values() if each.is_amount), None)
    layout = dialog.layout
    if refusal and "dice" in inputs and not inputs["dice"].text:
        layout.is_folded.setdefault("dice", True)
    for name, each in inputs.items():
        layout.is_folded.setdefault(name, is_folded(each.field, each.value))
    if layout.has_long_preview is None:
        is_wordy = sum(map(len, preview.lines)) > _LETTERS_IN_A_SHORT_PREVIEW
        may_grow = any(each.widget is Widget.TICKS for each in inputs.values())
        layout.has_long_preview = (is_wordy or may_grow) and not (amount or preview.attack)
    if "dice" in inputs and not (inputs["dice"].text or refusal):
        # A player is asked for any later die when it comes, so needs no keys for it here.
        is_expected = visit.session.habits.rolls_own_dice and not (amount or visit.visitor.IS_ASKED_FOR_EACH_DIE)
        layout.is_folded["dice"] = not (preview.next_die or preview.attack or is_expected)
    roll_rest = inputs.pop("roll_rest", None)
    if visit.visitor.IS_ASKED_FOR_EACH_DIE:
        roll_rest = None
    dice = inputs.pop("dice") if "dice" in inputs and not layout.is_folded["dice"] else None
    rest = [each for each in inputs.values() if each is not amount]
    return ActionForm(
        usual=[each for each in rest if not layout.is_folded[each.field.name]],
        folded=[each for each in rest if layout.is_folded[each.field.name]],
        amount=amount,
        dice=dice,
        roll_rest=roll_rest,
        preview=preview,
        mistake=next((each.mistake for each in (*inputs.values(), dice) if each and each.mistake), ""),
        refusal=refusal,
        has_long_preview=layout.has_long_preview,
    )


def _input(dialog: OpenActionDialog, field: Field) -> Input:
    value = dialog.inputs.values.get(field.name)
    if field.name in dialog.mistakes:
        return Input(field, value, *dialog.mistakes[field.name])
    text, meant = dialog.texts.get(field.name, (typed_text(value), value))
    return Input(field, value, text if meant == value else typed_text(value), "")

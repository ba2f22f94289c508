"""Picking the value of one field from a list, and paying for it if it has a price."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from sheets.core.paths import Path, Record
from sheets.editing.done import Done
from sheets.editing.form_model import FormModel, NewRecord
from sheets.editing.new_records import naming
from sheets.editing.record_model import RecordModel
from sheets.engine.guides import AskForExtras, Extras
from sheets.engine.payments import affording, money_after, offering_to_pay
from sheets.engine.questions import Flow, Option, Pick, Picked
from sheets.library.templates import from_template
from sheets.systems.kinds import KINDS


class NoValue:
    """The value of an option that leads to something else, and so is never put in the field."""


@dataclass(frozen=True)
class TypedIn(NoValue):
    pass


@dataclass(frozen=True)
class Taken:
    value: Any
    is_to_open: bool = False
    """It is the id of a record that has just been made, and has yet to be filled in."""
    price: Fraction = Fraction(0)
    """What the user agreed to pay."""
    extras: Extras | None = None


class FieldPicks:
    def __init__(
        self, model: FormModel, group: object = None, picks_only: bool = False, extras: AskForExtras | None = None
    ) -> None:
        self.model, self.group, self.picks_only, self._ask_for_extras = model, group, picks_only, extras

    def question(self, path: Path, typed: str, *more: Option) -> Pick:
        model, field = self.model, self.model.field(path)
        may_be_empty = not field.required and "default" not in field.schema
        is_in_a_set = isinstance(path[-1], int) and model.field(path[:-1]).schema.get("uniqueItems")
        taken = [each for each in model.value(path[:-1]) or () if each != model.value(path)] if is_in_a_set else []
        offered = [each for each in model.options(path) if each.value not in taken]
        options = [*offered, *more, *([Option(None, field.label_when_empty or "(none)")] if may_be_empty else [])]

        def preview(value: Any) -> str:
            if isinstance(value, NoValue):
                return ""
            is_described = any(each.about for each in options if each.value == value)
            return model.preview(path, value) or ("" if is_described else field.description)

        return Pick(field.title, options, model.value(path), typed, preview)

    def take(self, path: Path, picked: Picked, is_added: bool = False) -> Flow[Done | None]:
        if not (chosen := (yield from self.settle(path, picked, is_added))):
            return None
        group = self.group or object()
        self.model.set(path, chosen.value, group)
        if chosen.extras:
            for name, value in chosen.extras.fields.items():
                self.model.set((*path[:-1], name), value, group)
        self.pay(chosen.price, group)
        return Done(advance=True, open_record=chosen.value if chosen.is_to_open else "")

    def settle(self, path: Path, picked: Picked, is_added: bool, choices: Record | None = None) -> Flow[Taken | None]:
        """Asks about paying for a priced thing that is added, and then makes the record if a new one was picked."""
        model, value = self.model, picked.option.value
        if not isinstance(model, RecordModel):
            return Taken(value)
        if isinstance(value, NewRecord) and value.template in KINDS:
            record = yield from naming(value.template, picked.new_name)
            return Taken(model.draft.add(model.suited_to(path, record)), is_to_open=True) if record else None
        extras = (yield from self._ask_for_extras(picked.option.label)) if self._ask_for_extras else Extras()
        if extras is None:
            return None
        price = model.price_of(path, value, choices) + extras.price if is_added else Fraction(0)
        if (to_pay := (yield from self._agreed_price(picked.option.label, price))) is None:
            return None
        if isinstance(value, NewRecord):
            value = model.draft.add(model.suited_to(path, from_template(value.template)))
        return Taken(value, price=to_pay, extras=extras)

    def _agreed_price(self, name: str, price: Fraction) -> Flow[Fraction | None]:
        """A guide's shop always charges. In the editor, the thing may have been found or given."""
        if not price:
            return price
        if self.picks_only:
            return price if (yield from affording(self.model.values, name, price)) else None
        return (yield from offering_to_pay(self.model.values, name, price))

    def pay(self, price: Fraction, group: object) -> None:
        if price:
            self.model.set(("money",), money_after(self.model.values, price), group)

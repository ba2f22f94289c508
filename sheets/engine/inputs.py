"""Describes the inputs of a calculator or a battle action as schema fields, so that forms and checks come free."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import StrEnum, auto
from functools import cache
from typing import Any, TypeAlias

from sheets.core.clean_values import clean
from sheets.core.copy_numbers import told_apart
from sheets.core.fields import Field
from sheets.core.words import listed, quoted

Schema: TypeAlias = dict[str, Any]


class UnitRole(StrEnum):
    """The part that a unit has in an action whose input names it."""

    TARGET = auto()
    HELPER = auto()
    """It does something for the actor, so a player needs its consent."""
    OTHER = auto()


class KeptFor(StrEnum):
    """For whom a dialog starts with the value that was last given."""

    FOR_THE_UNIT = auto()
    FOR_THE_TABLE = auto()


class InputsOnDemand(Mapping[str, Schema]):
    """For an action whose inputs are costly to list. They are made when they are first looked at."""

    def __init__(self, make: Callable[[], Mapping[str, Schema]]) -> None:
        self._make = cache(make)

    def __getitem__(self, name: str) -> Schema:
        return self._make()[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._make())

    def __len__(self) -> int:
        return len(self._make())


def whole(title: str, least: int, most: int, unit: str = "", about: str = "", **value: int) -> Schema:
    """Give `example=` for an input that is needed, `default=` for one that is not, or neither for an optional one."""
    return _input(title, about, value, type="integer", minimum=least, maximum=most) | {"x-unit": unit}


def decimal(title: str, least: float, most: float, unit: str = "", about: str = "", **value: float) -> Schema:
    return _input(title, about, value, type="number", minimum=least, maximum=most) | {"x-unit": unit}


def flag(title: str, about: str = "", default: bool = False) -> Schema:
    return _input(title, about, {"default": default}, type="boolean")


def choice(title: str, values: Sequence[str], about: str = "", **value: str) -> Schema:
    return _input(title, about, value, type="string", enum=list(values))


def dice_input(title: str, about: str = "", **value: str) -> Schema:
    return _input(title, about, value, type="string", format="dice", maxLength=80)


def amount_input(title: str, most: int, about: str = "", **value: str) -> Schema:
    """A whole number, or dice that are rolled before the action runs."""
    return _input(title, about, value, type="string", maxLength=80) | {"x-amount-up-to": most}


def text(title: str, about: str = "", **value: str) -> Schema:
    return _input(title, about, value, type="string", maxLength=100)


def several(title: str, labels: Mapping[str, str], about: str = "", in_order: bool = False) -> Schema:
    """Some of these named things: typed with commas if their order matters, or else ticked."""
    node = _input(title, about, {"default": []}, type="array", maxItems=2000, items=labelled(title, labels))
    return node | {"uniqueItems": True} | ({"x-widget": "inline"} if in_order else {})


def rolls(title: str, sides: int, about: str) -> Schema:
    """The table's own dice, with commas between them."""
    face = whole("Roll", 1, sides)
    return _input(title, about, {"default": []}, type="array", maxItems=50, items=face) | {"x-widget": "inline"}


def like(field: Field, title: str, about: str = "", **value: str) -> Schema:
    """An input that takes whatever a field of a record takes."""
    keywords = {key: each for key, each in field.schema.items() if key not in ("title", "description", "default")}
    return _input(title, about, value) | keywords


def labelled(title: str, labels: Mapping[str, str], about: str = "", **value: str) -> Schema:
    """A choice among named things. The start of a word that fits only one of them will do."""
    names = listed(map(quoted, dict.fromkeys(labels.values())), "or", most=30)
    return choice(title, list(labels), about, **value) | {
        "x-labels": dict(labels),
        "x-allowed": names,
        "x-partial": True,
    }


def one_weapon(title: str, names: Mapping[str, str], about: str = "", **value: str) -> Schema:
    return labelled(title, told_apart(names), about, **value)


def one_unit(title: str, names: Mapping[str, str], role: UnitRole, about: str = "", **value: str) -> Schema:
    """`names` has the units on offer, by id."""
    return labelled(title, names, about, **value) | {"x-unit-role": role}


def several_units(title: str, names: Mapping[str, str], about: str = "", in_order: bool = False) -> Schema:
    return several(title, names, about, in_order) | {"x-unit-role": UnitRole.OTHER}


def role_of(node: Mapping[str, Any]) -> UnitRole | None:
    """None for an input that names no unit."""
    return node.get("x-unit-role")


def when_empty(label: str, node: Schema) -> Schema:
    """For a choice that means something when it is left empty. A dialog shows the label in place of "None"."""
    return node | {"x-when-empty": label}


def kept(node: Schema, how: KeptFor = KeptFor.FOR_THE_UNIT) -> Schema:
    return node | {"x-kept": how}


def rare(node: Schema) -> Schema:
    """A dialog folds it away while it is at its default."""
    return node | {"x-rare": True}


def script_flag(title: str, about: str) -> Schema:
    """Something that a script must ask for. A dialog does not show it, and always sets it."""
    return flag(title, about) | {"x-set-by-dialogs": True}


def form_of(title: str, inputs: Mapping[str, Schema]) -> Field:
    required = [name for name, node in inputs.items() if "examples" in node]
    return Field({"type": "object", "title": title, "properties": dict(inputs), "required": required})


def _input(title: str, about: str, value: Mapping[str, object], **keywords: object) -> Schema:
    given_as = {"examples": [value["example"]]} if "example" in value else dict(value)
    return {"title": title, "description": about, **keywords, **given_as}


OWN_DICE = rolls("Dice", 1000, "The table's own rolls, in order, such as 3,7. Leave empty to have them rolled.") | {
    "maxItems": 20_000
}


def typed_dice(typed: str | None) -> list[int]:
    return list(clean(form_of("Dice", {"dice": OWN_DICE}), {"dice": typed})["dice"])

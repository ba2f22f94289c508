"""What a form edits."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from sheets.core.clean_values import clean
from sheets.core.fields import Field
from sheets.core.paths import Path, Record, dotted, value_at, with_value
from sheets.core.sheet import Sheet
from sheets.editing.form_parts import EntryRow
from sheets.engine.kinds import Tool
from sheets.engine.questions import Option


@dataclass(frozen=True)
class NewRecord:
    """An option that makes the record to be referred to."""

    template: str


class FormModel:
    """Plain values under a schema, such as a calculator's inputs."""

    sheet: Sheet | None = None
    tools: Sequence[Tool[Any]] = ()

    def __init__(self, schema: Field, values: dict[str, Any], changed: Callable[[object], None]) -> None:
        """`changed` is told the group of each edit."""
        self.schema, self.values, self.listeners = schema, values, [changed]
        self.plain_rows: dict[Path, tuple[object, EntryRow]] = {}
        """Rows of lists with what each was made from, so that a key need not work out a long list again."""

    def field(self, path: Path) -> Field:
        return self.schema.at(path)

    def value(self, path: Path) -> Any:
        return value_at(self.values, path)

    def set(self, path: Path, value: Any, group: object = None) -> None:
        self.values = clean(self.schema, with_value(self.values, path, value))
        self._changed(group)

    def _changed(self, group: object) -> None:
        for listener in self.listeners:
            listener(group)

    def inherited(self, path: Path) -> Any:
        """What a field that is left empty stands at, where a pick fills it in."""
        if len(path) > 1 and self.value(path[:-1]) is None:  # A group that is left out has its defaults.
            return self.field(path).schema.get("default")
        return value_at(self.sheet.filled, path) if self.sheet else None

    def value_in_force(self, path: Path) -> Any:
        """The field's own value, or else the one that it inherits."""
        value = self.value(path)
        return self.inherited(path) if value is None else value

    def catch_up(self) -> bool:
        """Takes in edits made elsewhere, and says whether there were any."""
        return False

    def linked(self, path: Path) -> Record | None:
        """The record that a field refers to."""
        return None

    def label(self, path: Path) -> str:
        """How a picked value reads."""
        value, field = self.value_in_force(path), self.field(path)
        return field.label_when_empty if value is None else field.choices.get(value, str(value))

    def options(self, path: Path) -> list[Option]:
        field = self.field(path)
        return [
            Option(value, label, also=[spelling for spelling, meant in field.spellings.items() if meant == value])
            for value, label in field.choices.items()
        ]

    def preview(self, path: Path, value: Any) -> str:
        return ""

    def is_name_of_pick(self, path: Path) -> bool:
        return path[-1] == "name" and self.field(path).is_from_pick and self.value((*path[:-1], "ref")) is not None

    def is_shown(self, path: Path) -> bool:
        """An empty field may wait for another to be filled in, as a type of damage waits for the damage."""
        if self.sheet and dotted(path) in self.sheet.idle_fields:
            return False
        field, siblings = self.field(path), self.value(path[:-1]) or {}
        if "x-with" in field.schema and not self.is_filled_in(path):
            return any(self.is_filled_in((*path[:-1], name)) for name in field.schema["x-with"])
        return field.applies_among(siblings)

    def is_filled_in(self, path: Path) -> bool:
        return self.value(path) not in (None, self.field(path).schema.get("default"))

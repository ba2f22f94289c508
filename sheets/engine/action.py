"""Something that can be done to a unit, or by it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from sheets.core.fields import Field
from sheets.engine.inputs import Schema, form_of


@dataclass(frozen=True)
class Action:
    name: str
    title: str
    run: Callable[..., None]
    """Takes the referee, and then each input by name."""
    inputs: Mapping[str, Schema] = field(default_factory=dict)
    rolls: bool = False
    is_deed: bool = False
    """Something that the unit does, which a helpless one cannot."""

    @cached_property
    def form(self) -> Field:
        return form_of(self.title, self.inputs)

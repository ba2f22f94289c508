"""Something that can be done to a unit, or by it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from sheets.core.fields import Field
from sheets.engine.inputs import Schema, form_of


@dataclass(frozen=True)
class Action:
    name: str
    title: str
    run: Callable[..., object]
    """Takes the referee, and then each input by name."""
    inputs: Mapping[str, Schema] = field(default_factory=dict)
    rolls: bool = False
    is_deed: bool = False
    """Something that the unit does, which a helpless one cannot."""
    is_quick: bool = False
    """A deed that leaves room in the turn for another."""
    usual: Callable[[Mapping[str, Any]], Mapping[str, Any]] = lambda _chosen: {}
    """Given what is chosen so far, what a dialog suggests for the rest. A script gets the inputs' defaults."""
    narrowed: Callable[[Mapping[str, Any]], Mapping[str, Schema]] | None = None
    """Given the values so far, the inputs that a dialog shows, where only some apply."""

    @cached_property
    def form(self) -> Field:
        return form_of(self.title, self.inputs)

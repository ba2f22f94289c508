"""How a unit stands in play. It is stored on a battle's unit or on a record."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from sheets.engine.state import Condition, Gauge
from sheets.engine.ties import Ties


@dataclass(frozen=True)
class UnitState:
    values: Mapping[str, int] = field(default_factory=dict)
    """The gauges that are not at their start."""
    spent: Mapping[str, int] = field(default_factory=dict)
    """A pool is kept as what it has lost, so that it follows a change in its size."""
    conditions: tuple[Condition, ...] = ()
    ties: Ties = field(default_factory=Ties)

    @classmethod
    def read(cls, data: Mapping[str, Any], ties: type[Ties]) -> "UnitState":
        values = {key: value for key, value in data.items() if isinstance(value, int)}
        conditions = tuple(map(Condition.read, data.get("conditions", ())))
        return cls(values, data.get("spent", {}), conditions, ties.read(data.get("ties", {}), ("ties",)))

    def as_data(self) -> dict[str, Any]:
        conditions = [each.as_data() for each in self.conditions]
        parts = {"spent": dict(self.spent), "conditions": conditions, "ties": self.ties.as_data()}
        return dict(self.values) | {name: part for name, part in parts.items() if part}

    def value_of(self, key: str, gauge: Gauge) -> int:
        return gauge.within_range(self.unclipped(key, gauge))

    def unclipped(self, key: str, gauge: Gauge) -> int:
        """It may be outside the gauge, if an edit has made that smaller."""
        values, spent = self.part_for(key, gauge)
        return next(iter(values.values()), gauge.start - next(iter(spent.values()), 0))

    def part_for(self, key: str, gauge: Gauge) -> tuple[dict[str, int], dict[str, int]]:
        """What is stored for one gauge, among the values and among the spent."""
        if (name := gauge.stored_as or key) in self.values:
            return {name: self.values[name]}, {}
        if (name := gauge.released_as or gauge.stored_as or key) in self.spent:
            return {}, {name: self.spent[name]}
        if gauge.stored_as in self.spent and not gauge.keeps_what_is_left:
            return {}, {gauge.stored_as: self.spent[gauge.stored_as]}
        # Format 1 stored every gauge under its key.
        return ({key: self.values[key]} if key in self.values else {}), {}

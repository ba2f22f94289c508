"""All that play reads off a unit's sheet. It follows from the record, conditions and crew, and never changes."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, TypeVar, cast

from sheets.core.sheet import Sheet
from sheets.engine.campaign import Campaign
from sheets.engine.crew import Crew
from sheets.engine.state import Condition, Gauge
from sheets.engine.unit_state import UnitState

Kept = TypeVar("Kept")
_FULL_AT_ANY_SIZE = 10**15


class _Figures(dict[str, int]):
    """Whole numbers by the key of the stat. Each is read when it is first asked for."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet

    def __missing__(self, key: str) -> int:
        self[key] = figure = int(self._sheet.number(key))
        return figure


def kept_with_the_sheet(work_out: Callable[[Any], Kept]) -> "cached_property[Kept]":
    """A cached property that every view of one sheet shares, since a sheet outlives the units that are made from it.

    It must follow from the sheet, and from the records that went into the sheet.
    """

    def kept(view: "View") -> Kept:
        if work_out.__qualname__ not in (readings := view.sheet.readings):
            readings[work_out.__qualname__] = work_out(view)
        return cast(Kept, readings[work_out.__qualname__])

    return cached_property(kept)


class View:
    """A kind subclasses this with its gauges and weapons, and its unit names the subclass as `VIEW`."""

    def __init__(self, record: Any, campaign: Campaign, conditions: tuple[Condition, ...], crew: Crew) -> None:
        self.record, self.campaign = record, campaign
        self.sheet = campaign.sheet_of(record, conditions, crew)
        self.figures = _Figures(self.sheet)

    def figure(self, key: str) -> int:
        return self.figures[key]

    def make_gauges(self) -> dict[str, Gauge]:
        raise NotImplementedError

    @kept_with_the_sheet
    def gauges(self) -> Mapping[str, Gauge]:
        return self.make_gauges()

    @kept_with_the_sheet
    def starting_values(self) -> Mapping[str, int]:
        return {key: gauge.within_range(gauge.start) for key, gauge in self.gauges.items()}

    @kept_with_the_sheet
    def _keys_by_stored_name(self) -> dict[str, list[str]]:
        keys: dict[str, list[str]] = {}
        for key, gauge in self.gauges.items():
            for name in {key, gauge.stored_as or key, gauge.released_as or key}:
                keys.setdefault(name, []).append(key)
        return keys

    def _keys_stored_in(self, state: UnitState) -> set[str]:
        return {key for name in (*state.values, *state.spent) for key in self._keys_by_stored_name.get(name, ())}

    def values_in(self, state: UnitState) -> dict[str, int]:
        """The value of every gauge."""
        values = dict(self.starting_values)
        for key in self._keys_stored_in(state):
            values[key] = state.value_of(key, self.gauges[key])
        return values

    def as_stored(self, now: Mapping[str, int], earlier: UnitState) -> tuple[dict[str, int], dict[str, int]]:
        """The reverse of `values_in`: a state's values and its spent. A gauge that `now` lacks is left out.

        What play has not touched stays as it was stored, even if an edit has shrunk its gauge or taken it away.
        """
        values, spent, were_stored = dict(earlier.values), dict(earlier.spent), self._keys_stored_in(earlier)
        for key, gauge in self.gauges.items():
            if key in were_stored:
                old_values, old_spent = earlier.part_for(key, gauge)
                if (old_spent or gauge.stored_as in old_values) and now.get(key) == earlier.value_of(key, gauge):
                    continue
                for name in old_values:
                    values.pop(name, None)
                for name in old_spent:
                    spent.pop(name, None)
            if (value := int(now.get(key, gauge.start))) == gauge.start:
                continue
            if gauge.stays_ruined and value == (gauge.least if gauge.is_pool else gauge.most):
                values[gauge.stored_as or key] = value if gauge.is_pool else _FULL_AT_ANY_SIZE
            elif gauge.is_pool and not gauge.keeps_what_is_left:
                spent[gauge.stored_as or key] = gauge.start - value
            else:
                values[gauge.stored_as or key] = value
        return values, spent

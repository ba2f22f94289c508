"""An individual's state is stored in two parts: its own on its record, and the rest in the battle."""

from dataclasses import replace

from sheets.engine.unit import Unit
from sheets.engine.unit_state import UnitState


def split_state(unit: Unit) -> tuple[UnitState, UnitState]:
    """What is its own, and what belongs to the battle."""
    local = {key: value for key, value in unit.changed_values.items() if unit.gauges[key].is_local_at(value)}
    own = unit.state_with({key: value for key, value in unit.values.items() if key not in local})
    values = {unit.gauges[key].stored_as or key: value for key, value in local.items()}
    return replace(own, ties=unit.TIES()), UnitState(values, ties=unit.ties)


def join_battle(unit: Unit, local: UnitState) -> None:
    """Adds the battle's part to a unit that has only its own."""
    own = split_state(unit)[0]
    values = {
        unit.gauges[key].stored_as or key: value
        for key, value in unit.view.values_in(local).items()
        if unit.gauges[key].is_local_at(value)
    }
    unit.take_state(replace(own, values=values | dict(own.values), ties=local.ties))

"""What those who look on can tell of a unit or an action, with none of its figures."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sheets.core.paths import Record
from sheets.engine.roster import Roster
from sheets.engine.state import UnitState
from sheets.engine.unit import Combatant


class Scene(NamedTuple):
    """Who did what to whom."""

    unit: str = ""
    deed: str = ""
    is_plain_to_see: bool = False
    target: str = ""
    open_steps: Sequence[str] = ()


def how_it_looks(unit: Combatant) -> str:
    if unit.is_helpless:
        return "out of the fight" if unit.is_out else "down"
    now, go_back = unit.strength_left, unit.bookmark()
    unit.values = {key: gauge.start for key, gauge in unit.gauges.items()}
    whole = unit.strength_left
    go_back()
    hurt = "damaged" if unit.is_vehicle else "hurt"
    return f"un{hurt}" if now >= whole else f"badly {hurt}" if 2 * now <= whole > 0 else hurt


def witnessed(scene: Scene, units: Roster, before: Mapping[str, UnitState]) -> Record:
    """For a log entry. It is kept as it was then, since the units will have changed when it is read."""
    reached = units.reached
    harmed = [key for key, state in before.items() if _is_harmed_since(units[key], state)]
    shown = dict.fromkeys([*[scene.target] * (scene.target in units), *harmed])
    return scene._asdict() | {
        "open_steps": list(scene.open_steps[:200]),
        "is_alone": reached == [scene.unit],
        "hidden": [key for key in reached if key in (scene.unit, *shown) and units[key].ties.is_hidden],
        "after": {key: {"vitals": units[key].vitals, "looks": how_it_looks(units[key])} for key in shown},
    }


def _is_harmed_since(unit: Combatant, before: UnitState) -> bool:
    harm = ((key, gauge) for key, gauge in unit.gauges.items() if gauge.sort == "harm")
    return any(unit.values[key] != before.value_of(key, gauge) for key, gauge in harm)

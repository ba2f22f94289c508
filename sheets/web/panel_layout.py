"""Where a unit's controls go on a page."""

from collections.abc import Sequence
from itertools import groupby

from sheets.core.panels import Panel
from sheets.engine.controls import Control

_ORDER: Sequence[Panel] = (
    Panel.CRAFT,
    Panel.ATTACKS,
    Panel.ROLLS,
    Panel.USES,
    Panel.SPELLS,
    Panel.ITEMS,
    Panel.DEFENSE,
    Panel.SWITCHES,
)


def below_the_strip(panels: Sequence[tuple[Panel, Sequence[Control]]]) -> list[tuple[Panel, Sequence[Control]]]:
    """The panels in their order, without the vitals, conditions and first defense, which the strip has."""
    found = dict(panels)
    found[Panel.DEFENSE] = found.get(Panel.DEFENSE, ())[1:]
    return [(panel, found[panel]) for panel in _ORDER if found.get(panel)]


def buttons_and_groups(controls: Sequence[Control]) -> tuple[list[Control], list[list[Control]]]:
    """The controls that have only a name to show, and then the others by their group."""

    def is_only_a_name(control: Control) -> bool:
        return bool(control.guide) or not (control.figure or control.note or control.pool or control.group)

    rows = (each for each in controls if not is_only_a_name(each))
    groups = [list(group) for _, group in groupby(rows, lambda each: each.group)]
    return list(filter(is_only_a_name, controls)), groups

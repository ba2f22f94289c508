"""The buttons under a player's thumb."""

from sheets.core.sheet import Sheet
from sheets.engine.action import Shortcut, When
from sheets.engine.ties import Ties
from sheets.play.fight import Fight
from sheets.systems.battle.combatant import Combatant
from sheets.web.access.visitor import Visitor


class Shortcuts:
    """Listing a unit's actions brings all its targets to life, so these are kept.

    The buttons are listed anew when its sheet or its place changes, or when a value leaves its rest or returns to it.
    """

    def __init__(self) -> None:
        self._sheet: Sheet | None = None
        self._situation: tuple[Ties, bool, set[str]] | None = None
        self._buttons: list[tuple[str, Shortcut]] = []

    def of(self, visitor: Visitor, fight: Fight, unit: Combatant) -> list[tuple[str, Shortcut]]:
        """Each action's name, and the button that it has."""
        situation = unit.ties, fight.units.is_battle, set(unit.changed_values)
        if unit.sheet is not self._sheet or situation != self._situation:
            actions = visitor.actions(fight, unit)
            if fight.units.is_battle:  # A night's rest is not wanted a slip of the thumb away from Heal.
                actions = [each for each in actions if each.when is not When.BETWEEN_FIGHTS]
            names = {each.shortcut: each.name for each in actions if each.shortcut and each.is_available()}
            self._buttons = [(names[each], each) for each in Shortcut if each in names]
            self._sheet, self._situation = unit.sheet, situation
        return self._buttons

"""A record that stands for several units, such as a party. It is played at its own table, and never deployed itself."""

from collections.abc import Iterable

from sheets.engine.state import Gauge
from sheets.engine.view import View
from sheets.systems.battle.combatant import Combatant


class GroupView(View):
    def make_gauges(self) -> dict[str, Gauge]:
        return {}


class Group(Combatant):
    """It has no state, and none of the actions that all fighting units share."""

    VIEW = GroupView

    def member_ids(self) -> Iterable[str]:
        raise NotImplementedError

    def members(self) -> list[Combatant]:
        """Those that its table can reach."""
        return [self.table[each] for each in self.member_ids() if each in self.table.companions]

    def note_in_ledger(self, text: str) -> None:
        """A party keeps a list of what came into its stash and left it."""

    @property
    def has_initiative(self) -> bool:
        return False

    @property
    def initiative(self) -> int:
        return 0

    @property
    def strength_left(self) -> int:
        return 0

    @property
    def vitals(self) -> str:
        return ""

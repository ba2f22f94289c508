"""The party at its own table, where it acts on all its members at once."""

from collections.abc import Iterable, Sequence

from sheets.core.entries import fresh_id
from sheets.core.fields import ENTRY_ID
from sheets.core.panels import Panel
from sheets.core.schemas import schema_of
from sheets.engine.action import Action
from sheets.engine.controls import Control
from sheets.engine.gains import NewValue
from sheets.systems.battle.belongings import record_of
from sheets.systems.battle.group import Group
from sheets.systems.party.checks import check_action, check_controls
from sheets.systems.party.downtime import downtime_actions
from sheets.systems.party.members import PARTY_KIND, members_of
from sheets.systems.party.stash import SHELVES


class PartyUnit(Group):
    SHELVES = SHELVES
    PURSE = "money"

    def member_ids(self) -> list[str]:
        return list(members_of(self.record, self.campaign))

    def actions(self) -> Sequence[Action]:
        return [*check_action(self), *downtime_actions(self)]

    def controls(self) -> Iterable[Control]:
        yield from check_controls(self)
        for action in ("give", "sell", "drop"):
            yield Control(Panel.ITEMS, f"{action.capitalize()}…", action=action, asks=True)

    def note_in_ledger(self, text: str) -> None:
        """The oldest entry makes room once it is full."""
        party, most = record_of(self), schema_of(PARTY_KIND).children["ledger"].schema["maxItems"]
        entry = {"text": text, "day": party["day"], ENTRY_ID: fresh_id()}
        self.gains.append(NewValue("ledger", [*party["ledger"], entry][-most:]))

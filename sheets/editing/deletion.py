"""Moving records to the bin."""

from collections.abc import Iterable

from sheets.core.words import counted, listed
from sheets.engine.questions import Flow, confirming
from sheets.library.stores import RecordStore


class Deletion:
    def __init__(self, library: RecordStore, record_ids: Iterable[str], known_battles: Iterable[str] = ()) -> None:
        """A player's library holds no battle, so `known_battles` names those in which the player sees the records."""
        self._library = library
        self.names: dict[str, str] = {each: library.require(each)["name"] for each in record_ids}
        users = [user.name for user in library.users_of(*self.names) if user.id not in self.names]
        self.objection = f"{self.what}: in use by {listed(users, most=6)}" if users else ""
        battles = [each.name for each in library.open_battles_with(*self.names) if each.id not in self.names]
        self._battles = list(dict.fromkeys([*battles, *known_battles]))

    @property
    def what(self) -> str:
        return listed(self.names.values()) if len(self.names) <= 3 else counted(len(self.names), "record")

    @property
    def warning_of_battles(self) -> str:
        if not self._battles:
            return ""
        battles = f"{'battles' if self._battles[1:] else 'battle'} {listed(self._battles, most=6)}"
        return f"The open {battles} will go on without {self.what if len(self.names) == 1 else 'them'}."

    @property
    def warning(self) -> str:
        """It is empty if nothing else will miss the records."""
        of_users = f"{self.objection}, which will show a problem." if self.objection else ""
        return f"{of_users} {self.warning_of_battles}".strip()

    def carry_out(self) -> None:
        with self._library.transaction():
            for record_id in self.names:
                self._library.delete(record_id)

    def asking(self) -> Flow[bool]:
        """One record that nothing uses goes at once."""
        message = self.warning or f"{self.what} are marked."
        if (self.warning or len(self.names) > 1) and not (yield from confirming(message, "Move to the bin")):
            return False
        self.carry_out()
        return True

"""Moving records to the bin."""

from collections.abc import Iterable

from sheets.core.words import counted, listed
from sheets.engine.questions import Flow, confirming
from sheets.library.stores import RecordStore


class Deletion:
    def __init__(self, library: RecordStore, record_ids: Iterable[str]) -> None:
        self._library = library
        self.names: dict[str, str] = {each: library.require(each)["name"] for each in record_ids}
        users = [user.name for user in library.users_of(*self.names) if user.id not in self.names]
        self.objection = f"{self.what}: in use by {listed(users, most=6)}" if users else ""

    @property
    def what(self) -> str:
        return listed(self.names.values()) if len(self.names) <= 3 else counted(len(self.names), "record")

    def carry_out(self) -> None:
        with self._library.transaction():
            for record_id in self.names:
                self._library.delete(record_id)

    def asking(self) -> Flow[bool]:
        """One record that nothing uses goes at once."""
        message = f"{self.objection}, which will show a problem." if self.objection else f"{self.what} are marked."
        if (self.objection or len(self.names) > 1) and not (yield from confirming(message, "Move to the bin")):
            return False
        self.carry_out()
        return True

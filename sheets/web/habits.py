"""How the person behind a link likes to play. It outlasts a restart."""

from sheets.library.storage.local_notes import LocalNotes
from sheets.web.access.links import Link
from sheets.web.half_rolls import key_of

_TOPIC = "habits"


class Habits:
    def __init__(self, notes: LocalNotes, link: Link) -> None:
        self._notes, self._key = notes, key_of(f"{link.role} {link.name}")

    @property
    def rolls_own_dice(self) -> bool:
        """Whether a tap on any roll asks for the die."""
        return bool((self._notes.get(_TOPIC, self._key) or {}).get("rolls_own_dice"))

    def set_rolls_own_dice(self, is_on: bool) -> None:
        self._notes.put(_TOPIC, self._key, {"rolls_own_dice": is_on})

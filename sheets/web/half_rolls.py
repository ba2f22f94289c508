"""Actions that are waiting for more of a player's dice. They are stored, so no reload or restart takes a die back."""

import hashlib
from contextlib import suppress
from dataclasses import asdict, dataclass

from sheets.core.paths import Record
from sheets.library.storage.local_notes import LocalNotes
from sheets.library.storage.stamps import FileStamp

_TOPIC = "half-rolls"


@dataclass(frozen=True)
class HalfRoll:
    """All that is needed to run the action again, as far as it went."""

    id: str
    player: str
    table_id: str
    """A battle, or the record on whose own sheet it is played."""
    unit_id: str | None
    action: str
    inputs: Record
    seed: int
    """The dice that the table rolls come from it."""
    dice: list[int]
    """The player's dice that have counted so far."""
    turn: str
    """The turn that the player's page showed."""
    title: str


class HalfRolls:
    """A player has one at most, since nothing else can be done in play until it is finished."""

    def __init__(self, notes: LocalNotes) -> None:
        self._notes = notes

    def of(self, player: str) -> HalfRoll | None:
        return self._read(key_of(player))

    def all(self) -> list[HalfRoll]:
        return sorted(filter(None, map(self._read, self.stamps())), key=lambda each: each.player)

    def keep(self, roll: HalfRoll) -> None:
        self._notes.put(_TOPIC, key_of(roll.player), asdict(roll))

    def discard(self, player: str) -> None:
        self._notes.discard(_TOPIC, key_of(player))

    def stamps(self) -> dict[str, FileStamp]:
        return self._notes.stamps(_TOPIC)

    def _read(self, key: str) -> HalfRoll | None:
        with suppress(TypeError):  # It is missing, or lacks a field.
            return HalfRoll(**self._notes.get(_TOPIC, key) or {})
        return None


def key_of(player: str) -> str:
    """A file name for the person. An invitation ignores letter case in a name, so this does too."""
    return hashlib.sha256(player.casefold().encode()).hexdigest()[:24]

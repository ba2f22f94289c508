"""A cache that is limited by the size of what it holds. A count is no limit when one entry may be a whole battle."""

import threading
from collections import OrderedDict
from collections.abc import Hashable
from typing import Generic, TypeVar

Kept = TypeVar("Kept")
_BYTES_AN_ENTRY = 300
"""What Python needs for an entry besides its contents."""


class SizedMemory(Generic[Kept]):
    """It forgets what has gone unused the longest. Several threads may share it."""

    def __init__(self, megabytes: float) -> None:
        self._room = int(megabytes * 2**20)
        self._entries: OrderedDict[Hashable, tuple[Kept, int]] = OrderedDict()
        self._lock = threading.Lock()

    def recall(self, key: Hashable) -> Kept | None:
        with self._lock:
            if (entry := self._entries.get(key)) is None:
                return None
            self._entries.move_to_end(key)
            return entry[0]

    def keep(self, key: Hashable, value: Kept, size: int) -> None:
        """`size` is about the bytes of the key and the value together. The newest entry stays, however large."""
        size += _BYTES_AN_ENTRY
        with self._lock:
            if replaced := self._entries.pop(key, None):
                self._room += replaced[1]
            self._room -= size
            while self._room < 0 and self._entries:
                self._room += self._entries.popitem(last=False)[1][1]
            self._entries[key] = value, size

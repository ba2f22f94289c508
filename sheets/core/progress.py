"""How long work says where it has got to."""

from collections.abc import Callable
from typing import TypeAlias

Progress: TypeAlias = Callable[[int, int], None]
"""Told how many steps are done, and of how many. It may raise, to cancel the work."""


def unwatched(done: int, total: int) -> None:
    pass

"""One page of a long list."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import Generic, TypeVar

Item = TypeVar("Item")


@dataclass(frozen=True)
class Paged(Generic[Item]):
    shown: Sequence[Item]
    number: int
    """The first is 1."""
    last_number: int
    total: int
    """How many items there are on all the pages."""


def paged(items: Sequence[Item], size: int, wanted: str = "") -> Paged[Item]:
    """A list may shrink while it is open, so a page past its end gives the last one."""
    last_number = max(ceil(len(items) / size), 1)
    number = min(max(int(wanted[:9]), 1), last_number) if wanted.isdecimal() else 1
    return Paged(items[(number - 1) * size : number * size], number, last_number, len(items))

"""The parts of a vehicle that can be mended, and the stores that can be refilled."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from sheets.engine.unit import Unit

EVERYTHING = "all"
"""It stands for every part, or every store, where an action asks for one."""


class Part(NamedTuple):
    """It describes one moment, so ask the unit for its parts again after any change."""

    title: str
    lacking: int
    reading: str
    """How it stands, such as "12 of 40"."""
    give_back: Callable[[int], object]
    """It takes an amount from 1 to what is lacking."""
    obstacle: str = ""
    """Why nothing can be given back for now, as a sentence."""

    @property
    def can_be_restored(self) -> bool:
        return self.lacking > 0 and not self.obstacle


def part_of(unit: Unit, key: str, title: str = "", lacks: str = "lost") -> Part:
    """A gauge that is whole at its start. `lacks` is the word for what any gauge but a pool has moved by."""
    gauge, now = unit.gauges[key], unit.values[key]
    lacking, direction = abs(gauge.start - now), 1 if gauge.start > now else -1
    reading = unit.reading(key) if gauge.is_pool else f"{lacking:,} {lacks}"
    return Part(title or gauge.title, lacking, reading, lambda amount: unit.put(key, now + direction * amount))


def whole_or_broken(title: str, is_broken: bool, mend: Callable[[], object]) -> Part:
    return Part(title, int(is_broken), "knocked out" if is_broken else "working", lambda _: mend())


def together(title: str, parts: Sequence[Part]) -> Part:
    """Several parts as one. An amount goes to each in turn."""

    def give_back(amount: int) -> None:
        for each in parts:
            if share := min(amount, each.lacking):
                each.give_back(share)
                amount -= share

    lacking = sum(each.lacking for each in parts)
    return Part(title, lacking, f"{lacking:,} short" if lacking else "whole", give_back)

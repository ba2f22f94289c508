"""A block that has been found, before its rows are dealt out to its creatures."""

from dataclasses import dataclass, field
from typing import NamedTuple

from sheets.systems.d20.npc.blocks.layouts import BlockLayout
from sheets.systems.d20.npc.blocks.text.broken_lines import joined

LONGEST_NAME = 120


@dataclass
class FoundBlock:
    layout: BlockLayout
    names: list[str]
    """The lines above the type that may name the creature, from the top. A table may have a name for each column."""
    rows: dict[str, list[str]] = field(default_factory=dict)
    """By label, each row's line and those that it wraps onto. In a table, spaces replace the label to keep columns."""
    other_text: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)

    @property
    def title(self) -> str:
        return joined(self.names)[:100] or "Unnamed creature"


class BlockHead(NamedTuple):
    """Where a block begins. Places count lines in a table, and letters in running text."""

    found: FoundBlock
    top: int
    """Where the block's name is."""
    start: int
    """Where the block's first label is."""
    sign: int
    """Where the labels are that showed it to be a block."""

"""One creature as the text has it. `text/` makes this from any layout, and `fields/` reads it."""

from dataclasses import dataclass, field

from sheets.systems.d20.npc.blocks.layouts import BlockLayout
from sheets.systems.d20.npc.blocks.phrases import for_figures

BY_WISDOM = "(by Wisdom)"
"""Marks an initiative that has been moved already, in a block that we wrote."""


@dataclass
class PrintedCreature:
    name: str
    layout: BlockLayout
    rows: dict[str, str]
    other_text: str
    doubts: list[str]
    undivided: list[str] = field(default_factory=list)
    """The doubts about rows of a table that could not be divided among its creatures."""

    @property
    def is_ours(self) -> bool:
        return BY_WISDOM in self.row("Initiative")

    def row(self, label: str) -> str:
        return self.rows.get(label, "")

    def figures(self, label: str) -> str:
        return for_figures(self.row(label))

    def doubt(self, label: str, text: str, outcome: str = "was not understood") -> None:
        self.doubts.append(f'{label}: "{text.strip(" ,;")}" {outcome}.')

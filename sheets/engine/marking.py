"""Puts a unit's current values on the blocks of its design's sheet."""

from collections.abc import Mapping
from dataclasses import replace

from sheets.core.blocks import Band, Block, Boxes, Cell, Hull, HullSection, Stats, Table, Tiles, Track
from sheets.core.stat import Stat


class Marks:
    """By key: a stat's current value, or how many of some boxes are crossed off."""

    def __init__(self, marks: Mapping[str, int]) -> None:
        self._marks = marks

    def on_band(self, band: Band) -> Band:
        return replace(band, columns=[[self._block(block) for block in column] for column in band.columns])

    def _block(self, block: Block) -> Block:
        match block:
            case Tiles() | Stats():
                return replace(block, stats=[self._stat(stat) for stat in block.stats])
            case Table():
                return replace(block, rows=[[self._cell(cell) for cell in row] for row in block.rows])
            case Track():
                amount = self._marks.get(block.key, 0)
                return replace(block, crossed=block.boxes if amount == block.total else amount // block.step)
            case Hull():
                sections = [self._section(each) for each in block.sections]
                shields, regeneration, turn = map(self._stat, (block.shields, block.regeneration, block.turn))
                return replace(
                    block, sections=sections, tonnage=(), shields=shields, regeneration=regeneration, turn=turn
                )
        return block

    def _stat(self, stat: Stat) -> Stat:
        now = self._marks.get(stat.key)
        return stat if now is None or now == stat.value.amount else replace(stat, now=now)

    def _cell(self, cell: Cell) -> Cell:
        if isinstance(cell, Boxes):
            return replace(cell, crossed=sum(self._marks.get(key, 0) for key in cell.keys))
        return self._stat(cell) if isinstance(cell, Stat) else cell

    def _section(self, section: HullSection) -> HullSection:
        return replace(
            section,
            lines=[replace(line, amount=self._stat(line.amount)) for line in section.lines],
            weapons=[
                name for at, name in enumerate(section.weapons) if not self._marks.get(f"{section.key}.lost.{at}")
            ],
            mass=self._stat(section.mass),
            power=self._stat(section.power),
            thrust=section.thrust and self._stat(section.thrust),
            is_destroyed=bool(self._marks.get(f"{section.key}.destroyed")),
        )

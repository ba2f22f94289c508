"""Puts a unit's current values on the blocks of its design's sheet, and takes back those that were marked by hand."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial

from sheets.core.blocks import Band, Block, Boxes, Cell, Hull, HullSection, Stats, Table, Tiles, Track, WriteIn
from sheets.core.errors import Refusal
from sheets.core.sheet import Sheet
from sheets.core.stat import Stat
from sheets.core.words import capitalised
from sheets.engine.state import HOLDS, Condition, Gauge
from sheets.engine.unit import Unit

_MOST_HELD = 1000


class SheetMarker:
    """Draws a unit's marks, and the amounts of its conditions, on the blocks of a sheet."""

    def __init__(self, unit: Unit, normal: Sheet | None = None) -> None:
        """`normal` is the sheet to be marked, if that leaves out the unit's conditions."""
        held = {HOLDS + each.id: each.amount for each in unit.conditions}
        self._marks, self._changed = unit.marks() | held, unit.changed_values | held
        self.resized = _resized(unit, normal, self._marks) if normal else {}
        """By key, the unit's own stat wherever a current value would stand beside a figure from another state."""
        self._box_counts: dict[tuple[str, ...], int] = {
            (f"spent.{key}",): gauge.start for key, gauge in unit.gauges.items() if (gauge.stat or key) in self.resized
        }

    def amount_of(self, keys: Iterable[str]) -> int:
        return sum(self._marks.get(key, 0) for key in keys)

    def on_band(self, band: Band) -> Band:
        return replace(band, columns=[[self._block(block) for block in column] for column in band.columns])

    def _block(self, block: Block) -> Block:
        match block:
            case Tiles() | Stats():
                return replace(block, stats=[self._stat(stat) for stat in block.stats])
            case Table():
                unwritten = dict(self._changed)
                return replace(block, rows=[[self._cell(cell, unwritten) for cell in row] for row in block.rows])
            case Track():
                return replace(block, crossed=block.crossed_by(self._marks.get(block.key, 0)))
            case Hull():
                sections = [self._section(each) for each in block.sections]
                shields, regeneration, turn = map(self._stat, (block.shields, block.regeneration, block.turn))
                return replace(
                    block, sections=sections, tonnage=(), shields=shields, regeneration=regeneration, turn=turn
                )
        return block

    def _stat(self, stat: Stat) -> Stat:
        now = self._marks.get(stat.key)
        stat = replace(stat, value=self.resized[stat.key].value) if stat.key in self.resized else stat
        return stat if now is None or now == stat.value.amount else replace(stat, now=now)

    def _cell(self, cell: Cell, unwritten: dict[str, int]) -> Cell:
        """A running total starts in its first cell."""
        if isinstance(cell, WriteIn):
            return cell if cell.is_field else cell._replace(now=unwritten.pop(cell.key, None))
        if isinstance(cell, Boxes):
            count = self._box_counts.get(cell.keys, cell.count) if cell.step == 1 else cell.count
            return replace(cell, count=count, crossed=cell.crossed_by(self.amount_of(cell.keys)))
        return self._stat(cell) if isinstance(cell, Stat) else cell

    def _section(self, section: HullSection) -> HullSection:
        lost = [self._marks.get(f"{section.key}.lost.{at}") for at in range(len(section.weapons))]
        return section._replace(
            lines=[line._replace(amount=self._stat(line.amount)) for line in section.lines],
            weapons=[name for at, name in enumerate(section.weapons) if not lost[at]],
            lost_weapons=[name for at, name in enumerate(section.weapons) if lost[at]],
            mass=self._stat(section.mass),
            power=self._stat(section.power),
            thrust=section.thrust and self._stat(section.thrust),
            is_destroyed=bool(self._marks.get(f"{section.key}.destroyed")),
        )


def _resized(unit: Unit, normal: Sheet, marked: Iterable[str]) -> dict[str, Stat]:
    usual, own = normal.stats | normal.cells, unit.sheet.stats | unit.sheet.cells
    return {key: own[key] for key in marked if key in own and key in usual and own[key].figure != usual[key].figure}


def take_marks(unit: Unit, marks: Mapping[str, int | None]) -> None:
    """Sets the unit's values from marks. None is a figure that was rubbed out, which goes back to its start."""
    for mark, amount in marks.items():
        if mark.startswith(HOLDS):
            _hold(unit, mark, amount or 0)
    marks = unit.with_implied_marks(marks)
    before, others = dict(unit.values), {}
    for mark, amount in marks.items():
        if key := gauge_of_mark(unit, mark):
            gauge = unit.gauges[key]
            value = value_marked(gauge, mark, amount)
            if gauge.within_range(value) != value:
                raise Refusal(f"{gauge.title} must be from {gauge.least:,} to {gauge.most:,}, not {value:,}.")
            unit.put(key, value)
        elif not mark.startswith(HOLDS):
            others[mark] = amount or 0
    if others:
        _match_states(unit, others)
    unit.settle([key for key, value in unit.values.items() if value != before[key]])


def value_marked(gauge: Gauge, mark: str, amount: int | None) -> int:
    if amount is None:
        return gauge.start
    return gauge.start - amount if mark.startswith("spent.") else amount


def title_of_mark(unit: Unit, mark: str) -> str:
    key = gauge_of_mark(unit, mark)
    return unit.gauges[key].title if key else capitalised(mark.removeprefix(HOLDS).replace("_", " "))


def gauge_of_mark(unit: Unit, mark: str) -> str | None:
    name = mark.removeprefix("spent.")
    return name if name in unit.gauges else next((key for key, each in unit.gauges.items() if each.stat == name), None)


def _hold(unit: Unit, mark: str, amount: int) -> None:
    if not 0 <= amount <= _MOST_HELD:
        raise Refusal(f"{title_of_mark(unit, mark)} must be from 0 to {_MOST_HELD:,}, not {amount:,}.")
    held = unit.holds(mark.removeprefix(HOLDS)) or Condition(mark.removeprefix(HOLDS))
    rest = [each for each in unit.conditions if each.id != held.id]
    unit.set_conditions([*rest, replace(held, amount=amount)] if amount else rest)


def _match_states(unit: Unit, wanted: Mapping[str, int]) -> None:
    """Some boxes follow from a state, such as a gun being lost. Each state is tried, so no rule is written twice."""

    def misses(key: str, value: int) -> tuple[int, int]:
        """With the gauge at this value: how many of the wanted marks are wrong, and how many marks have moved."""
        unit.values[key] = value
        marks = unit.marks()
        moved = sum(marks.get(mark) != amount for mark, amount in before.items())
        return sum(marks.get(mark) != amount for mark, amount in wanted.items()), moved

    for key, gauge in unit.gauges.items():
        if gauge.labels:
            before = unit.marks()
            lasting = (each for each in gauge.labels if not gauge.is_local_at(each))
            unit.values[key] = min([unit.values[key], *lasting], key=partial(misses, key))

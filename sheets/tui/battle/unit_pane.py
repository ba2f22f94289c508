"""The chosen unit of a battle: what it has left now, and then its sheet."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import replace

from rich.cells import cell_len

from sheets.core.blocks import Block, Hull, Text, Tiles
from sheets.core.panels import Panel
from sheets.core.sheet import Sheet
from sheets.core.words import capitalised
from sheets.engine.controls import Control
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.current_sheet import sheet_in_play, states_of
from sheets.systems.battle.panels import panels_of
from sheets.terminal.lines import Line, Span, fitted, gap, padded, wrapped
from sheets.terminal.meters import bar, pips, takes_pips
from sheets.tui.stats_pane import StatsPane

_LEAST_BAR, _LONGEST_BAR = 5, 20


class UnitPane(StatsPane):
    unit: Combatant | None = None
    _states = ""
    _readings: tuple[Control, ...] = ()

    def show_unit(self, unit: Combatant | None) -> None:
        self.unit = unit
        if unit is None:
            self._states, self._readings = "", ()
            self.show(None)
            return
        sheet = sheet_in_play(unit, for_screen=True)
        has_hull = any(isinstance(block, Hull) for block in sheet.blocks)
        self._states = capitalised(", ".join(states_of(unit)))
        self._readings = tuple(each for each in _readings_of(unit) if not (has_hull and each.is_minor))
        self.show(_without_vitals(sheet, {unit.gauges[key].stat or key for key in unit.VITALS if key in unit.gauges}))

    def build(self) -> Iterable[Line]:
        states = wrapped([Span(self._states, "warning")], self.text_width) if self._states else []
        head, sheet = [*self._reading_lines(), *states], super().build()
        return [*head, [], *sheet] if head else sheet

    def _reading_lines(self) -> Iterator[Line]:
        figures = max((cell_len(each.figure) for each in self._readings), default=0)
        longest = max((cell_len(each.label) for each in self._readings), default=0)
        labels = max(min(longest, self.text_width - figures - _LEAST_BAR - 2), 1)
        meters = min(self.text_width - figures - labels - 2, _LONGEST_BAR)
        for each in self._readings:
            yield [
                Span(fitted(each.label, labels), "label", each.stat),
                gap(1),
                *padded(_meter(each, meters), meters),
                Span(f" {fitted(each.figure, figures, 'right')}", "figure", each.stat),
            ]


def _readings_of(unit: Combatant) -> Iterator[Control]:
    """Its vitals, and each pool that it can spend. The slots of a spell level are one pool."""
    groups_shown = set()
    for each in (control for _, controls in panels_of(unit) for control in controls):
        label, pool = (each.group, each.group_pool) if each.group_pool else (each.label, each.pool)
        if each.panel is Panel.VITALS:
            yield each
        elif pool and not (each.group_pool and each.group in groups_shown):
            if each.group_pool:
                groups_shown.add(each.group)
            yield Control(each.panel, label, f"{pool.left}/{pool.most}", pool=pool)


def _meter(reading: Control, width: int) -> Line:
    if reading.pool is None:
        return []
    if (
        reading.panel not in (Panel.VITALS, Panel.ATTACKS)
        and takes_pips(reading.pool.most)
        and reading.pool.most <= width
    ):
        return [Span(pips(*reading.pool))]
    return bar(*reading.pool, width, is_stores=reading.panel is not Panel.VITALS)


def _without_vitals(sheet: Sheet, keys: Container[str]) -> Sheet:
    """The readings above the sheet already show these stats, and all that its summary says."""

    def trimmed(block: Block) -> Block:
        if isinstance(block, Tiles):
            return replace(block, stats=[stat for stat in block.stats if stat.key not in keys])
        return replace(block, paragraphs=()) if isinstance(block, Text) and block.panel is Panel.VITALS else block

    bands = [replace(band, columns=[list(map(trimmed, column)) for column in band.columns]) for band in sheet.bands]
    return replace(sheet, bands=bands)

"""A unit's controls, a panel at a time, with bars for its vitals and ammunition and pips for its uses."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from rich.cells import cell_len

from sheets.core.panels import Panel
from sheets.engine.controls import Control
from sheets.terminal.lines import Line, Role, Span, clipped, fitted, flowed, gap, width_of
from sheets.terminal.meters import bar, pips, takes_pips, tick_box
from sheets.tui.lines_view import LinesView

_MARGIN, _HANGING = 11, 2
_LONG_BAR, _SHORT_BAR = 20, 8
_ROOMY_SCREEN = 36


class Controls(LinesView):
    SHOWS_RESTING_CURSOR = True
    panels: Sequence[tuple[Panel, Sequence[Control]]] = ()

    def build(self) -> Iterable[Line]:
        width = self.text_width - _MARGIN
        for panel, controls in self.panels:
            if panel in (Panel.ATTACKS, Panel.CRAFT):
                lines = _listed(controls, width)
            else:
                groups = (list(members) for _, members in groupby(controls, lambda each: each.group))
                lines = [line for group in groups for line in _flowed(group, width)]
            yield from (
                [Span(fitted("" if at else panel.title, _MARGIN), "title"), *line] for at, line in enumerate(lines)
            )
            if self.app.size.height >= _ROOMY_SCREEN:
                yield []


def _role(control: Control) -> Role:
    return "moved" if control.is_highlighted else "figure"


def _flowed(group: Sequence[Control], width: int) -> list[Line]:
    heading = _heading(group[0])
    bar_width = _LONG_BAR if sum(1 for each in group if each.pool) == 1 else _SHORT_BAR
    chips = []
    for each in group:
        meter = [gap(1), *bar(*each.pool, bar_width)] if each.pool and each.panel is Panel.VITALS else []
        chips.append([*_chip(each, width - width_of(meter) - _HANGING), *meter])
    if heading:
        return flowed([heading, *chips], width, _HANGING, between=2)
    return flowed(chips, width, between=3)


def _heading(control: Control) -> Line:
    if control.group_pool and takes_pips(control.group_pool.most):
        return [Span(f"{control.group} {pips(*control.group_pool)}", "title")]
    return [Span(control.group_heading, "title")] if control.group else []


def _chip(control: Control, width: int) -> Line:
    is_switch, figure = control.panel is Panel.SWITCHES, control.figure
    if figure and control.pool and control.panel is not Panel.VITALS and takes_pips(control.pool.most):
        figure = pips(*control.pool)
    mark = f"{tick_box(control.is_highlighted)} " if is_switch else ""
    label = clipped(mark + control.label, width - cell_len(figure) - 1)
    if not figure:
        at_rest: Role = "label" if is_switch else "plain"
        return [Span(label, "moved" if control.is_highlighted else at_rest, control)]
    return [Span(f"{label} ", "label", control), Span(figure, _role(control), control)]


def _listed(controls: Sequence[Control], width: int) -> list[Line]:
    meters = _SHORT_BAR + 1 if any(each.pool for each in controls) else 0
    names = min(max(cell_len(each.label) for each in controls), width // 3) + 2
    figures = min(max(cell_len(each.figure) for each in controls), max(width - names - meters - 3, 1))

    def line(control: Control) -> Line:
        pool, is_stores = control.pool, control.panel is Panel.ATTACKS
        meter = [*bar(*pool, _SHORT_BAR, is_stores), gap(1)] if pool and pool.most > 0 else []
        return [
            Span(fitted(control.label, names - 2) + "  ", "plain", control),
            Span(fitted(control.figure, figures), _role(control), control),
            gap(2),
            *meter,
            Span(clipped(control.note, max(width - names - figures - width_of(meter) - 2, 1)), "label"),
        ]

    return [line(each) for each in controls]

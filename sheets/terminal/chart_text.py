"""Chances as a small bar chart."""

from fractions import Fraction

from rich.cells import cell_len

from sheets.core.blocks import Chart
from sheets.core.stat import Stat, percent
from sheets.terminal.lines import Line, Span, clipped, gap, padded, wrapped

_EIGHTHS = " ▏▎▍▌▋▊▉"
_CHANCE_WIDTH = 8
_LONGEST_BAR = 30


def chart_lines(chart: Chart, width: int) -> list[Line]:
    note = wrapped([Span(chart.note, "label")], width) if chart.note else []
    if not chart.rows:
        return note
    figures = [_figure(row.figure) for row in chart.rows]
    figure_width = max(len(chart.heads[2]), *map(len, figures)) + 1
    label_width = min(max(cell_len(chart.heads[0]), *(cell_len(row.label) for row in chart.rows)), width // 2 - 2)
    bar_width = max(min(width - label_width - _CHANCE_WIDTH - figure_width - 3, _LONGEST_BAR), 0)

    def line(label: Span, bar: str, chance: Span, figure: Span, is_best: bool) -> Line:
        start = [*padded([label], label_width), gap(1), *padded([Span(bar, "title")], bar_width)]
        end = [*padded([chance], _CHANCE_WIDTH, "right"), *padded([figure], figure_width, "right")]
        return [*start, *end, Span(" ★" if is_best else "", "warning")]

    first, second, third = (Span(head, "label") for head in chart.heads)
    lines = [line(first, "", second, third, False)]
    for row, figure in zip(chart.rows, figures, strict=True):
        chance = _amount(row.chance)
        whole, part = divmod(round(8 * bar_width * chance / chart.full_bar), 8)
        label, bar = Span(clipped(row.label, label_width), "label"), "█" * whole + _EIGHTHS[part].strip()
        shown = _short_percent(chance)
        lines.append(
            line(label, bar, Span(shown, "figure", row.chance), Span(figure, "figure", row.figure), row.is_best)
        )
    return lines + note


def _amount(stat: Stat) -> Fraction:
    assert isinstance(stat.value.amount, int | Fraction)
    return Fraction(stat.value.amount)


def _figure(stat: Stat | None) -> str:
    if stat is None:
        return ""
    return _short_percent(_amount(stat)) if stat.style == "chance" else f"{float(_amount(stat)):,.1f}"


def _short_percent(chance: Fraction) -> str:
    return "<0.01%" if 0 < chance < Fraction(1, 10_000) else percent(chance)

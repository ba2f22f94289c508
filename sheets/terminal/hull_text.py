"""The seven-section hull, and a bar of where its tons go, drawn in characters."""

from collections.abc import Callable, Sequence
from itertools import accumulate

from sheets.core.blocks import Hull, HullSection
from sheets.core.stat import Stat
from sheets.terminal.lines import Line, Role, Span, clipped, flowed, gap, padded, width_of

DrawFigure = Callable[[Stat], Line]

_COLUMNS = ((1, 4), (0, 3, 6), (2, 5))
_ARROWS = "↓↘↙ ↗↖↑"
_SHADES: tuple[tuple[str, Role], ...] = (("█", "title"), ("▒", "plain"), ("▓", "warning"), ("░", "label"))
_DETAILED_FROM = 62


def hull_lines(hull: Hull, width: int, figure: DrawFigure, brief: bool) -> list[Line]:
    detailed = width >= _DETAILED_FROM and not brief
    box_width = min(width // 3, 26 if detailed else 17)
    contents = [_contents(each, at, detailed, box_width - 2, figure) for at, each in enumerate(hull.sections)]
    height = max(map(len, contents))
    boxes = [_box(each, lines, box_width, height) for each, lines in zip(hull.sections, contents, strict=True)]
    columns = [[line for at in column for line in boxes[at]] for column in _COLUMNS]
    drop: list[Line] = [[gap(box_width)]] * (height // 2 + 1)
    left, middle, right = [*drop, *columns[0], *drop, *drop], columns[1], [*drop, *columns[2], *drop, *drop]
    picture = [[*a, *b, *c] for a, b, c in zip(left, middle, right, strict=False)]
    bar = _bar(hull.tonnage, width)
    return [*bar[:1], *picture, *bar[1:]] if brief else [*picture, *bar]


def _contents(section: HullSection, at: int, detailed: bool, width: int, figure: DrawFigure) -> list[Line]:
    thrust = [Span(f" {_ARROWS[at]}", "label", section.thrust), *figure(section.thrust)] if section.thrust else []
    mass = [*figure(section.mass), Span("t", "label", section.mass)]
    badge = "◆" if section.badge.is_set else ""
    weapons = "•" * len(section.weapons) if len(section.weapons) < 4 else f"•×{len(section.weapons)}"
    if section.is_destroyed:
        return [padded([Span("destroyed" if width >= len("destroyed") else "lost", "error")], width, "center")]
    if not detailed:
        if width_of(mass) > width:
            mass = [Span(clipped(section.mass.figure_now, width), "moved", section.mass)]
        second = [Span(badge + weapons, "title"), *(thrust if section.thrust and section.thrust.value.amount else [])]
        return [
            padded(mass, width, "center"),
            padded(second if width_of(second) <= width else second[:1], width, "center"),
        ]
    lines = [padded([*mass, *thrust, Span(f" ◆ {section.badge.label}" if badge else "", "title")], width, "center")]
    for line in section.lines:
        if line.amount.value.amount:
            amount = [*figure(line.usable), Span("/"), *figure(line.amount)] if line.usable else figure(line.amount)
            label = clipped(line.label, width - width_of(amount) - 1)
            lines.append([*padded([Span(label, "label", line.amount)], width - width_of(amount)), *amount])
    names = section.weapons if len(section.weapons) <= 3 else [f"{len(section.weapons)} weapons"]
    return lines + [padded([Span(clipped(f"• {name}", width))], width) for name in names]


def _box(section: HullSection, lines: list[Line], width: int, height: int) -> list[Line]:
    name = section.title
    if len("Front right") > width - 2:
        first, _, second = name.partition(" ")
        name = f"{first} {second[:1].upper()}".strip()[: width - 2]
    left = (width - 2 - len(name)) // 2
    top = [
        Span("╭" + "─" * left, "faint"),
        Span(name, "label"),
        Span("─" * (width - 2 - len(name) - left) + "╮", "faint"),
    ]
    side = Span("│", "faint")
    body = [[side, *line, side] for line in [*lines, *[[gap(width - 2)]] * (height - len(lines))]]
    return [top, *body, [Span("╰" + "─" * (width - 2) + "╯", "faint")]]


def _bar(tonnage: Sequence[Stat], width: int) -> list[Line]:
    tons = {stat: amount for stat in tonnage if isinstance(amount := stat.value.amount, int) and amount > 0}
    if not tons:
        return []
    mass = sum(tons.values())
    largest_first = sorted(tons, key=lambda stat: -tons[stat])
    ends = [round(end * width / mass) for end in accumulate(tons[stat] for stat in largest_first)]
    bar, legend = [], []
    for at, (stat, start, end) in enumerate(zip(largest_first, [0, *ends], ends, strict=False)):
        shade, role = _SHADES[at % len(_SHADES)]
        bar.append(Span(shade * (end - start), role))
        share = Span(f" {stat.label} {round(100 * tons[stat] / mass)}%", "label", stat)
        legend.append([Span(shade, role), share])
    return [bar, *flowed(legend, width, between=2)]

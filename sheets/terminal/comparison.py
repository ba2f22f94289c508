"""Two sheets side by side, with their differences marked."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import zip_longest

from rich.cells import cell_len

from sheets.core.blocks import Table
from sheets.core.sheet import Sheet
from sheets.core.stat import Stat
from sheets.core.value import show
from sheets.terminal.lines import Line, Span, clipped, gap, padded, wrapped
from sheets.terminal.sheet_text import SheetText

_GAP_WIDTH = 9


def comparison(one: Sheet, other: Sheet, width: int, only_differences: bool = False) -> Iterator[Line]:
    left, right = _by_title(one), _by_title(other)
    leading = [(stat.title, 0) for stat in (*one.headline, *other.headline)]
    titles = sorted({**left, **right}, key=lambda title: "." in (left.get(title) or right[title]).key)
    are_rosters = one.is_a_roster and other.is_a_roster
    titles = [title for title in titles if not (are_rosters and "." in (left.get(title) or right[title]).key)]
    pairs = [(title[0], left.get(title), right.get(title)) for title in dict.fromkeys(leading + titles)]
    label_width = min(max(cell_len(title) for title, _, _ in pairs) + 2, (width - _GAP_WIDTH) // 2)
    column = min((width - label_width - _GAP_WIDTH) // 2, 26)

    def row(label: Span, *cells: Line) -> Line:
        widths = (column, column, _GAP_WIDTH)
        return [
            *padded([label], label_width),
            *(s for c, w in zip(cells, widths, strict=False) for s in padded(c, w, "right")),
        ]

    yield row(gap(0), *([Span(clipped(sheet.name, column - 1), "title")] for sheet in (one, other)))
    for title, mine, theirs in pairs:
        differs = _figure(mine) != _figure(theirs)
        if differs or not (only_differences or _figure(mine) == "–"):
            label = Span(clipped(f"{'≠' if differs else ' '} {title}", label_width), "plain" if differs else "label")
            cells = (
                [Span(clipped(_figure(s), column - 1), "moved" if differs else "plain", s)] for s in (mine, theirs)
            )
            yield row(label, *cells, [Span(_gap_between(mine, theirs), "label")])
    if are_rosters:
        yield from [[], *_rosters(one, other, width)]
    for sheet in (one, other):
        for problem in sheet.problems:
            yield from wrapped([Span(f"{sheet.name}: {problem.message}", problem.level)], width, 2)


def _rosters(one: Sheet, other: Sheet, width: int) -> Iterator[Line]:
    text = SheetText(min(width // 2 - 2, 60))
    left, right = (
        [
            line
            for block in sheet.blocks
            if isinstance(block, Table)
            for line in text.block(replace(block, title=sheet.name))
        ]
        for sheet in (one, other)
    )
    return ([*padded(mine or [], text.width + 3), *(theirs or [])] for mine, theirs in zip_longest(left, right))


def _by_title(sheet: Sheet) -> dict[tuple[str, int], Stat]:
    """Titles match a weapon with its like, wherever each stands in its list."""
    seen: Counter[str] = Counter()
    found = {}
    for stat in sheet.stats.values():
        found[stat.title, seen[stat.title]] = stat
        seen[stat.title] += 1
    return found


def _figure(stat: Stat | None) -> str:
    return stat.figure if stat and stat.applies else "–"


def _gap_between(mine: Stat | None, theirs: Stat | None) -> str:
    if not (mine and theirs) or mine.style == "chance":
        return ""
    one, other = mine.value.amount, theirs.value.amount
    if isinstance(one, int | Fraction) and isinstance(other, int | Fraction) and one != other:
        return clipped(show(other - one, signed=True), _GAP_WIDTH - 1)
    return ""

"""What an action came to, as a few lines: the total, the dice, hit or miss, and the damage."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from math import ceil

from sheets.play.log.results import Faces, Result, RollRow, UnitRow, Verdict
from sheets.terminal.lines import Line, Role, Span, clipped, flowed, gap, padded, width_of, wrapped
from sheets.terminal.meters import bar

_LARGE_CHARACTERS = "0123456789-+"
_LARGE_ROWS = (
    "┏━┓╺┓ ┏━┓┏━┓╻ ╻┏━╸┏━┓┏━┓┏━┓┏━┓      ",
    "┃ ┃ ┃ ┏━┛╺━┫┗━┫┗━┓┣━┓  ┃┣━┫┗━┫╺━╸╺╋╸",
    "┗━┛╺┻╸┗━╸┗━┛  ╹┗━┛┗━┛  ╹┗━┛┗━┛      ",
)
_VERDICT_ROLES: dict[Verdict, Role] = {
    Verdict.CRITICAL: "triumph",
    Verdict.THREAT: "triumph",
    Verdict.MISS: "miss",
    Verdict.FAIL: "failure",
}
_MOST_DICE, _MOST_DICE_IN_A_ROW = 8, 3
_MOST_ROWS = 40
_LONGEST_NAME = 24
_BAR_WIDTH = 10
_BETWEEN_COLUMNS = 4


def card_lines(result: Result, width: int, is_newest: bool) -> list[Line]:
    """The newest result has its one main figure drawn large."""
    heading = wrapped([Span(result.heading, "title" if is_newest else "figure")], width, 2)
    figure = _main_figure(result) if is_newest else None
    margin = [[Span(row, "title"), gap(2)] for row in _large(figure)] if figure else []
    indent = width_of(margin[0]) if margin else 2
    units = result.units
    if margin and result.is_about_one_unit:  # The heading and the large figure have said who, and how much.
        units = [replace(units[0], name="", change=None)]
    body = [*_rolls(result.rolls, width - indent, bool(margin)), *_units(units, width - indent)]
    if margin and len(body) == 1:
        body = [[], *body]
    body += [line for each in result.remarks for line in wrapped([Span(each)], width - indent, 2)]
    return [*heading, *([*(left or [gap(indent)]), *(right or [])] for left, right in zip_longest(margin, body))]


def _main_figure(result: Result) -> str | None:
    if len(result.rolls) == 1:
        figure = result.rolls[0].damage if result.rolls[0].total is None else result.rolls[0].total
        return None if figure is None else str(figure)
    return f"{result.units[0].change:+}" if result.is_about_one_unit and result.units[0].change else None


def _large(figure: str) -> list[str]:
    starts = [3 * _LARGE_CHARACTERS.index(each) for each in figure]
    return ["".join(row[start : start + 3] for start in starts) for row in _LARGE_ROWS]


def _rolls(rows: Sequence[RollRow], width: int, is_beside_its_total: bool) -> list[Line]:
    if len(rows) != 1:
        return _in_columns(_aligned([_short_row(each) for each in rows[:_MOST_ROWS]]), width) + _the_rest(rows)
    row = rows[0]
    roll = [_sum(row), _verdict(row), [Span(row.against, "label")], [Span(clipped(row.label, width), "label")]]
    groups = [roll, [_damage(row, _MOST_DICE)]] if is_beside_its_total else [[*roll, _damage(row, _MOST_DICE)]]
    pieces = ([each for each in group if width_of(each)] for group in groups)
    return [line for each in pieces if each for line in flowed(each, width, between=2)]


def _short_row(row: RollRow) -> list[Line]:
    total = [] if row.total is None else [Span(f"{row.total:>2}", "figure")]
    label = [Span(clipped(row.label, _LONGEST_NAME), "label")]
    return [_dice(row.faces, _MOST_DICE_IN_A_ROW), total, _verdict(row), _damage(row, _MOST_DICE_IN_A_ROW), label]


def _dice(faces: Faces, most: int) -> Line:
    """Draws the dice, unless there are too many to take in at a glance."""
    if len(faces) > most:
        return []
    return [
        Span(f"[{face:>2}]" if sides == 20 else f"[{face}]", "title" if sides == face == 20 else "plain")
        for sides, face in faces
    ]


def _sum(row: RollRow) -> Line:
    if row.total is None:
        return []
    dice, total = _dice(row.faces, _MOST_DICE), Span(str(row.total), "figure")
    if not (dice and (row.bonus or len(dice) > 1)):
        return dice or [total]
    bonus = f" {'-' if row.bonus < 0 else '+'} {abs(row.bonus)}" if row.bonus else ""
    return [*dice, Span(f"{bonus} = "), total]


def _verdict(row: RollRow) -> Line:
    if row.verdict is None:
        return []
    return [Span(f" {row.verdict.value.upper()} ", _VERDICT_ROLES.get(row.verdict, "success"))]


def _damage(row: RollRow, most_dice: int) -> Line:
    if row.damage is None:
        return []
    dice = _dice(row.damage_faces, most_dice)
    rest = row.damage_added
    made_of = [gap(1), *dice, Span(f"{rest:+,}" if rest else "")] if dice else []
    return [Span(f"{row.damage:,} damage", "figure"), *made_of]


def _units(rows: Sequence[UnitRow], width: int) -> list[Line]:
    shown = rows[:_MOST_ROWS]
    starts = _aligned([_unit_cells(each) for each in shown])
    lines = [
        [*start, Span(clipped(f" {row.state}", max(width - width_of(start), 1)))]
        for start, row in zip(starts, shown, strict=True)
    ]
    return lines + _the_rest(rows)


def _unit_cells(row: UnitRow) -> list[Line]:
    left, whole = row.standing.left, row.standing.whole
    return [
        [Span(clipped(row.name, _LONGEST_NAME))],
        [Span(f"{row.change:+,}", "hint" if row.change > 0 else "error")] if row.change else [],
        bar(left, whole, _BAR_WIDTH) if left is not None and whole and whole > 0 else [],
    ]


def _the_rest(rows: Sequence[object]) -> list[Line]:
    more = len(rows) - _MOST_ROWS
    return [[Span(f"And {more:,} more, in the working.", "label")]] if more > 0 else []


def _aligned(rows: Sequence[Sequence[Line]]) -> list[Line]:
    """Pads each cell to the width of its column, and leaves out the columns that are empty."""
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    return [
        [span for cell, width in zip(row, widths, strict=True) if width for span in (gap(1), *padded(cell, width))][1:]
        for row in rows
    ]


def _in_columns(lines: list[Line], width: int) -> list[Line]:
    """A long burst goes down as many columns as fit, so that it stays in sight."""
    if len(lines) <= 4:
        return lines
    widest = width_of(lines[0])
    across = max((width + _BETWEEN_COLUMNS) // (widest + _BETWEEN_COLUMNS), 1)
    down = max(ceil(len(lines) / across), 3)
    return [[span for line in lines[row::down] for span in (gap(_BETWEEN_COLUMNS), *line)][1:] for row in range(down)]

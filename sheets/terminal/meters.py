"""Bars, pips and tick boxes. What is left differs in shape from what is spent, so they read without color."""

from sheets.terminal.lines import Line, Role, Span

_MOST_PIPS = 10


def bar(left: int, most: int, width: int, is_stores: bool = False) -> Line:
    """It is full only when nothing is lost, and empty only when nothing is left. Stores are ammunition and the like."""
    if left <= 0:
        filled = 0
    elif left >= most:
        filled = width
    else:
        filled = min(max(round(width * left / most), 1), width - 1)
    health: Role = "error" if 2 * left <= most else "hint"
    role = "label" if is_stores else health
    return [Span("▆" * filled, role), Span("▁" * (width - filled), "faint")]


def takes_pips(most: int) -> bool:
    return 0 < most <= _MOST_PIPS


def pips(left: int, most: int) -> str:
    return "●" * left + "○" * (most - max(left, 0))


def tick_box(is_ticked: object) -> str:
    return "[x]" if is_ticked else "[ ]"

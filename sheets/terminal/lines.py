"""Styled lines that remember which stat or problem each piece shows."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from rich.cells import cell_len, chop_cells, set_cell_size

from sheets.core.words import printable

Role: TypeAlias = Literal[
    "plain",
    "title",
    "label",
    "figure",
    "faint",
    "was",
    "moved",
    "error",
    "warning",
    "hint",
    "inherited",
    "field",
    "action",
    "caret",
    "success",
    "triumph",
    "miss",
    "failure",
    "side-0",
    "side-1",
    "side-2",
    "side-3",
    "side-4",
    "side-5",
]


@dataclass(slots=True)
class Span:
    text: str
    role: Role = "plain"
    target: object = None
    """What choosing this piece acts on, such as a stat or a problem."""

    def __post_init__(self) -> None:
        if not self.text.isprintable():
            self.text = printable(self.text).replace("\n", " ")


Line: TypeAlias = list[Span]


def width_of(line: Line) -> int:
    return sum([len(span.text) if span.text.isascii() else cell_len(span.text) for span in line])


def gap(width: int) -> Span:
    return Span(" " * max(width, 0))


def clipped(text: str, width: int) -> str:
    text = printable(text).replace("\n", " ")
    return text if cell_len(text) <= width else set_cell_size(text, max(width - 1, 0)) + "…"


def padded(line: Line, width: int, align: Literal["left", "right", "center"] = "left") -> Line:
    spare = width - width_of(line)
    before = {"left": 0, "right": spare, "center": spare // 2}[align]
    return [gap(before), *line, gap(spare - before)]


def fitted(text: str, width: int, align: Literal["left", "right", "center"] = "left") -> str:
    """The text, clipped or padded to exactly this width."""
    return "".join(span.text for span in padded([Span(clipped(text, width))], width, align))


def wrapped(line: Line, width: int, indent: int = 0) -> list[Line]:
    """Breaks at spaces, and inside a word only when it is wider than a whole line."""
    pieces = [
        [Span(piece, span.role, span.target)]
        for span in line
        for word in span.text.split()
        for piece in (chop_cells(word, max(width - indent, 2)) if cell_len(word) > width - indent else [word])
    ]
    return flowed(pieces, width, indent)


def flowed(pieces: list[Line], width: int, indent: int = 0, between: int = 1) -> list[Line]:
    """Sets unbreakable pieces along as many lines as they need."""
    lines: list[Line] = [[]]
    used = 0
    for piece in pieces:
        size = width_of(piece)
        if lines[-1] and used + between + size > width:
            lines.append([gap(indent)])
            used = indent
        elif lines[-1]:
            last = lines[-1][-1]
            same = last.target is piece[0].target and last.role == piece[0].role
            lines[-1].append(Span(" " * between, last.role, last.target) if same else gap(between))
            used += between
        lines[-1] += piece
        used += size
    return lines

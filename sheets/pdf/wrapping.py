"""Breaks text into lines of a given width."""

import re
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from sheets.pdf.fonts import text_width

Piece: TypeAlias = tuple[str, bool]
"""Text, and whether it is bold."""

# Chinese and Japanese have no spaces, and may break anywhere but before a closing mark.
_UNSPACED = r"\u2e80-\u9fff\uff00-\uffef"
_CLOSING = r"\u3001\u3002\u300d\u300f\uff01\uff09\uff0c\uff1f"
_WORDS = re.compile(f" *(?:[{_UNSPACED}][{_CLOSING}]?|[^ {_UNSPACED}]+)")


def wrap(pieces: Sequence[Piece], width: float, size: float) -> list[list[Piece]]:
    lines: list[list[Piece]] = [[]]
    used = 0.0
    for text, bold in pieces:
        for word in _words(text.expandtabs(4).replace("\n", " "), width, size, bold):
            if lines[-1] and used + text_width(word, size, bold) > width + 0.01:
                lines.append([])
                word, used = word.lstrip(" "), 0.0
            used += text_width(word, size, bold)
            if lines[-1] and lines[-1][-1][1] == bold:
                word = lines[-1].pop()[0] + word
            lines[-1].append((word, bold))
    return lines


def wrap_plain(text: str, width: float, size: float, bold: bool = False) -> list[str]:
    return ["".join(piece for piece, _ in line) for line in wrap([(text, bold)], width, size)]


def longest_word(text: str, size: float, bold: bool = False) -> float:
    return max((text_width(word.lstrip(), size, bold) for word in _WORDS.findall(text)), default=0)


def _words(text: str, width: float, size: float, bold: bool) -> Iterator[str]:
    for word in _WORDS.findall(text.rstrip(" ")):
        too_long = text_width(word, size, bold) > width + 0.01 and text_width(word.lstrip(), size, bold) > width + 0.01
        yield from word if too_long else [word]

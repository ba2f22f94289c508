"""Breaks text into lines of a given width."""

import re
from bisect import bisect_left
from collections import deque
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import TypeAlias

from sheets.formats.pdf.clusters import SOFT_HYPHEN, clusters, is_simple, visible
from sheets.formats.pdf.fonts import text_width

Piece: TypeAlias = tuple[str, bool]
"""Text, and whether it is bold."""

# Chinese and Japanese have no spaces, and may break anywhere but before a closing mark.
_UNSPACED = r"\u2e80-\u9fff\uff00-\uffef"
_CLOSING = r"\u3001\u3002\u300d\u300f\uff01\uff09\uff0c\uff1f"
_WORDS = re.compile(f" *(?:[{_UNSPACED}][{_CLOSING}]?|[^ {_UNSPACED}]+)")
_ZERO_WIDTH_SPACE = "\u200b"
_SOFT_BREAKS = re.compile(f"[{SOFT_HYPHEN}{_ZERO_WIDTH_SPACE}]+")


def wrap(pieces: Sequence[Piece], width: float, size: float) -> list[list[Piece]]:
    """The lines are shared between callers, since a party's sheets have much the same words."""
    return _wrap(tuple(pieces), width, size)


@lru_cache(maxsize=5_000)
def _wrap(pieces: tuple[Piece, ...], width: float, size: float) -> list[list[Piece]]:
    lines: list[list[Piece]] = [[]]
    width += 0.01  # Text that was measured to fit must not wrap over a rounding error.
    used = 0.0
    for text, bold in pieces:
        for word in _words(text.expandtabs(4).replace("\n", " ").rstrip(" ")):
            if used + text_width(word, size, bold) > width:
                *endings, word = _broken(word, width - used, width, size, bold)
                for ending in endings:
                    _extend(lines[-1], ending, bold)
                    if lines[-1]:
                        lines.append([])
                    used = 0.0
            used += text_width(word, size, bold)
            _extend(lines[-1], word, bold)
    return lines


def wrap_plain(text: str, width: float, size: float, bold: bool = False) -> list[str]:
    if text.isascii() and text.isprintable() and text_width(text, size, bold) <= width:
        return [text.rstrip(" ")]
    return ["".join(piece for piece, _ in line) for line in wrap([(text, bold)], width, size)]


@lru_cache(maxsize=20_000)
def longest_word(text: str, size: float, bold: bool = False) -> float:
    return max((text_width(word.lstrip(), size, bold) for word in _words(text)), default=0)


def _extend(line: list[Piece], text: str, bold: bool) -> None:
    if line and line[-1][1] == bold:
        text = line.pop()[0] + text
    if text:
        line.append((text, bold))


def _words(text: str) -> list[str]:
    """Each word keeps the spaces before it."""
    return _WORDS.findall(text) if is_simple(text) else _cut_after(_WORDS, text)


def _cut_after(pattern: re.Pattern[str], text: str) -> list[str]:
    """Cuts where each match ends, or at the end of the cluster that it ends in."""
    cluster_ends = [0, *accumulate(map(len, clusters(text)))]
    cuts = {cluster_ends[bisect_left(cluster_ends, match.end())] for match in pattern.finditer(text)}
    return [text[start:end] for start, end in pairwise(sorted({0, *cuts, len(text)}))]


def _broken(word: str, room: float, width: float, size: float, bold: bool) -> list[str]:
    """What fits in the room left on this line, which may be nothing, and then each further line."""
    fragments = deque(_fragments(word, width, size, bold))
    parts = [_take(fragments, room, size, bold)]
    while fragments:
        fragments[0] = fragments[0].lstrip(" ")
        parts.append(_take(fragments, width, size, bold) or fragments.popleft())
    return parts


def _fragments(word: str, width: float, size: float, bold: bool) -> Iterator[str]:
    """A word breaks where it was marked to, and between any two clusters only if it must."""
    for part in [word] if is_simple(word) else _cut_after(_SOFT_BREAKS, word):
        too_long = text_width(_hyphenated(part.lstrip(" ")), size, bold) > width
        yield from clusters(part) if too_long else [part]


def _take(fragments: deque[str], room: float, size: float, bold: bool) -> str:
    taken, used = [], 0.0
    while fragments and (used := used + text_width(fragments[0], size, bold)) <= room:
        taken.append(fragments.popleft())
    # Measured again as a whole, since shaping and a hyphen can both widen it.
    while taken:
        text = _hyphenated("".join(taken)) if fragments else "".join(taken)
        if text_width(text, size, bold) <= room:
            return text
        fragments.appendleft(taken.pop())
    return ""


def _hyphenated(text: str) -> str:
    """The text as it ends a line in the middle of a word."""
    needs_hyphen = text.endswith(SOFT_HYPHEN) and visible(text)[-1:] not in ("", " ", "-")
    return text.rstrip(SOFT_HYPHEN) + "-" if needs_hyphen else text

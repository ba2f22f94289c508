"""Finds the groups of characters that read as one, and the characters that take no ink."""

import unicodedata
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from regex import Pattern

SOFT_HYPHEN = "\u00ad"

_INVISIBLE = r"[\p{Default_Ignorable_Code_Point}--\p{Letter}]"
# Joiners and variation selectors are left out of this, as they change the shape of their neighbors.
_INERT = rf"[{_INVISIBLE}--[\p{{Grapheme_Extend}}\u200d]]"
_JOINING_BLOCKS = (
    range(0x0900, 0x0980),  # Devanagari
    range(0xA8E0, 0xA900),
    range(0x1100, 0x1200),  # Hangul letters that have no ready-made syllable
    range(0xA960, 0xA980),
    range(0xD7B0, 0xD800),
)
LAST_16_BIT_CODE = 0xFFFF


def is_simple(text: str) -> bool:
    """Whether each character is a cluster, and looks the same whatever is beside it."""
    return text.isascii() or all(map(_stands_alone, text))


def clusters(text: str) -> list[str]:
    """Soft hyphens and direction marks stay with the cluster before them."""
    return list(text) if is_simple(text) else _pattern(rf"\X{_INERT}*").findall(text)


def without_inert(text: str) -> str:
    """Drops the invisible characters that have no bearing on shapes."""
    return text if is_simple(text) else _pattern(_INERT).sub("", text)


def visible(text: str) -> str:
    return text if is_simple(text) else _pattern(_INVISIBLE).sub("", text)


def is_devanagari(cluster: str) -> bool:
    return bool(_pattern(r"\p{Script=Devanagari}").match(cluster))


@cache
def _stands_alone(character: str) -> bool:
    code = ord(character)
    is_joining = any(code in block for block in _JOINING_BLOCKS)
    is_mark_or_format = unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf", "Cn")
    return code <= LAST_16_BIT_CODE and not is_joining and not is_mark_or_format


@cache
def _pattern(source: str) -> "Pattern[str]":
    import regex  # Slow to load, and most sheets never need it.

    return regex.compile(source, regex.VERSION1)

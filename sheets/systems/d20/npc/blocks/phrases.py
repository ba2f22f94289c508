"""Small tools for the text of a row: its signs, its brackets and its lists."""

import re

_FOOTNOTES = dict.fromkeys(map(ord, "*†‡¹²³⁴ᴮ"), "")
_SIGNS = dict.fromkeys(map(ord, "–−\u2010\u2011\u2012"), "-") | {ord("×"): "x", ord("½"): "1/2", ord("¼"): "1/4"}
_CLOSED_BRACKET = re.compile(r"\((?:[^()]|\([^()]{0,300}\)){0,600}\)")  # "(1d6 (see text))"
_STRAY_MARKS = re.compile(r"\*\*+|(?<!\w)_+|_+(?!\w)|(?<=\() +")


def for_figures(text: str) -> str:
    """The text with one spelling of each sign, and no footnote marks."""
    text = " ".join(text.translate(_FOOTNOTES | _SIGNS).split())
    text = re.sub(r"—(?=\d)", "-", text)
    return re.sub(r"(?<=[+-]) (?=\d)", "", text)


def masked(row: str) -> str:
    r"""The same length, with \0 for each letter inside brackets, so that a search passes over them."""
    depth, shown = 0, []
    for letter in row:
        if letter in ")]" and depth:
            depth -= 1
        shown.append("\0" if depth else letter)
        if letter in "([":
            depth += 1
    return "".join(shown)


def masked_if_closed(text: str) -> str:
    """Masks text of many rows, where a bracket that never closes must not hide the rows below it."""
    return _CLOSED_BRACKET.sub(lambda found: "(" + "\0" * (len(found[0]) - 2) + ")", text)


def split_outside_brackets(text: str, between: str) -> list[str]:
    cuts = [0, *(at for found in re.finditer(between, masked(text)) for at in found.span()), len(text)]
    return [part for start, end in zip(cuts[::2], cuts[1::2], strict=True) if (part := text[start:end].strip())]


def without(found: re.Match[str], text: str, gap: str = "") -> str:
    return text[: found.start()] + gap + text[found.end() :]


def is_nothing(text: str) -> bool:
    return text.strip(" .*-–—−").casefold() in ("", "none", "n/a")


def is_a_sentence(line: str) -> bool:
    return line.rstrip().endswith(".") and len(line.split()) > 4


def without_stray_marks(text: str) -> str:
    """Drops emphasis that is never closed, and the gap in "( 1d6)"."""
    return _STRAY_MARKS.sub("", text)

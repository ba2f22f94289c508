"""Reads an alignment as a stat block prints it, such as "Usually chaotic evil" or "LN"."""

import re

from sheets.systems.d20.npc.blocks.patterns import ALIGNMENT, HOW_OFTEN

_BY_LETTER = {"L": "lawful", "C": "chaotic", "G": "good", "E": "evil"}


def read_alignment(text: str) -> dict[str, str]:
    """Of several alignments, the first is taken. A word such as "Any" gives no field."""
    if letters := re.match(rf"\s*{HOW_OFTEN}({ALIGNMENT})\b", text):
        words = [_BY_LETTER.get(each, "neutral") for each in letters[1]]
    else:
        first = re.split(r"[,;(]|\bor\b", text.casefold())[0]
        words = re.findall(r"\b(?<!non-)(?:lawful|chaotic|neutral|good|evil)\b", first)
    order = next((each for each in words if each in ("lawful", "chaotic")), "neutral")
    morals = next((each for each in words if each in ("good", "evil")), "neutral")
    return {"alignment": "neutral" if order == morals else f"{order}_{morals}"} if words else {}


def read_allegiances(text: str) -> dict[str, str]:
    """In d20 Modern, a creature may owe allegiance to law, chaos, good or evil, among other things."""
    causes = {"law": "lawful", "chaos": "chaotic", "good": "good", "evil": "evil"}
    return read_alignment(" ".join(causes.get(each.strip(), "") for each in text.casefold().split(",")))

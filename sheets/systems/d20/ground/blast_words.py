"""Reads a blast's radius from words such as "20 ft burst", on a tank or a gun that has no field for it yet."""

import re

from sheets.core.paths import Record
from sheets.engine.kinds import ReadFromWords

_FEET = r"(?<![\d.,])([1-9]\d{0,3})[ -]?(?:ft\b\.?|foot|feet|['’])"
_BLAST = re.compile(rf"(?i){_FEET}[ -]?(?:burst|blast|radius)\b|\b(?:blast|burst) radius(?: of|:)? {_FEET}")


def read_a_shells_blast(tank: Record) -> ReadFromWords:
    return _read(tank["shell"])


def read_a_guns_blast(gun: Record) -> ReadFromWords:
    return _read(f"{gun['name']}\n{gun['notes']}")


def _read(text: str) -> ReadFromWords:
    """Words that give two radii are left for the user."""
    radii = {int(before or after) for before, after in _BLAST.findall(text)}
    if len(radii) != 1:
        return ReadFromWords({}, ())
    [radius] = radii
    return ReadFromWords({"blast_radius": radius}, [f"a blast radius of {radius} ft"])

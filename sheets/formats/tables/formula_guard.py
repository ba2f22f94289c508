"""An apostrophe before the text that a spreadsheet would run as a formula, or turn into a number or a date."""

import re

_MONTH = r"(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}"
_FIGURES = rf"(?:[\d\s.,:/()%$€£¥-]|(?<=\d)e\+?(?=\d)|(?<=[\d ])[ap]m?\b|{_MONTH})"
_AT_RISK = re.compile(rf"'*+(?:\s*[=+\-@]|(?=.{{0,80}}\d){_FIGURES}{{1,40}}\Z|(?:true|false|wahr|falsch)\Z)", re.I)
_SAFE = re.compile(r"0|[1-9]\d{0,9}(?:, -?\d{1,3})*")
"""Whole numbers, and lists of them, come back as they went."""


def guarded(text: str) -> str:
    return f"'{text}" if _AT_RISK.match(text) and not _SAFE.fullmatch(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and guarded(text[1:]) == text else text

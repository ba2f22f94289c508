"""Reads a search such as `kind:firearm clip>=30 -tag:"red raiders" sort:-damage`. Any text at all can be read."""

import re
from dataclasses import dataclass

from sheets.core.numbers import with_plain_minus
from sheets.core.words import quoted, squash

# Phones and word processors curl quotes.
_LOOKALIKES = str.maketrans({"“": '"', "”": '"', "„": '"', "≥": ">=", "≤": "<=", "≠": "!="})
_SPELLINGS = {"==": "=", "=>": ">=", "=<": "<=", "<>": "!="}
# A quote that is still open runs to the end, so that a phrase stays whole while it is being typed.
_QUOTED = r'"(?:[^"]|"")*(?:"|\Z)'
_TERM = re.compile(
    rf"""(?P<minus>-)?
    (?P<key>{_QUOTED}|(?:[^\s:<>=!]|!(?!=))*)
    (?:
        (?P<operator>:(?![<>=!])|:?\s*(?:!=|<=|>=|==|=>|=<|<>|[<>=])|:?!)
        (?:(?<!:)\s+(?=[^\s:<>=!]+(?:\s|\Z)))?  # After a space, a value cannot be a term of its own.
        (?P<value>-?{_QUOTED}|\S*)
    )?""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class SearchTerm:
    key: str
    """The key as it was typed. A plain word has none."""
    operator: str
    value: str
    excludes: bool = False


@dataclass(frozen=True)
class SortOrder:
    key: str
    descends: bool = False

    @classmethod
    def parse(cls, text: str) -> "SortOrder":
        text = with_plain_minus(text).strip()
        return cls(_unquoted(text.removeprefix("-")), text.startswith("-"))


@dataclass(frozen=True)
class Query:
    terms: tuple[SearchTerm, ...] = ()
    orders: tuple[SortOrder, ...] = ()
    unfinished: tuple[str, ...] = ()
    """What is wrong with each part that has been left out, such as `clip>=`."""


def parse(text: str) -> Query:
    terms, orders, unfinished = [], [], []
    for match in _TERM.finditer(text.translate(_LOOKALIKES)):
        if not match[0]:
            continue
        key, value, excludes = _unquoted(match["key"]), _unquoted(match["value"] or ""), bool(match["minus"])
        operator = (match["operator"] or "").removeprefix(":").strip() or ":"
        if not match["operator"] and key:
            terms.append(SearchTerm("", ":", key, excludes))
        elif not key or not value or operator == "!":
            unfinished.append(f"{quoted(match[0].strip())} is unfinished. A whole term looks like clip>=30.")
        elif name_of(key) != "sort":
            terms.append(SearchTerm(key, _SPELLINGS.get(operator, operator), value, excludes))
        elif (order := SortOrder.parse(value)).key:
            orders.append(SortOrder(order.key, order.descends or excludes))
        else:
            unfinished.append(f"{quoted(match[0])} does not say what to sort by.")
    return Query(tuple(terms), tuple(orders), tuple(unfinished))


def name_of(key: str) -> str:
    """Gives hit_points, "Hit points" and HitPoints one spelling."""
    return squash(key).replace(":", "")


def in_quotes(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _unquoted(text: str) -> str:
    if match := re.fullmatch(r'"((?:[^"]|"")*)"?', text):
        return match[1].replace('""', '"').strip()
    return text

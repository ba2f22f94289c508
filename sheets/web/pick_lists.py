"""Lays out the options of a pick."""

from collections.abc import Sequence
from typing import NamedTuple

from sheets.engine.questions import MainOption, Option


class OptionRow(NamedTuple):
    at: int
    """The option's place in the question, by which a tap names it."""
    option: Option


class Section(NamedTuple):
    title: str
    rows: list[OptionRow]
    too_dear: list[OptionRow]


def in_sections(options: Sequence[Option]) -> list[Section]:
    """The options with no group come first, and a group that is wholly out of reach comes last.

    The main option is left out, since it stands under the list.
    """
    sections = {"": Section("", [], [])}
    for row in map(OptionRow._make, enumerate(options)):
        if not isinstance(row.option, MainOption):
            section = sections.setdefault(row.option.group, Section(row.option.group, [], []))
            (section.too_dear if row.option.is_too_dear else section.rows).append(row)
    filled = (each for each in sections.values() if each.rows or each.too_dear)
    return sorted(filled, key=lambda each: all(row.option.is_out_of_reach for row in (*each.rows, *each.too_dear)))

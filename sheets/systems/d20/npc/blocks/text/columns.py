"""Deals a table's rows out to its creatures. A row that does not divide evenly goes to none of the creatures."""

import re
from collections.abc import Sequence
from itertools import pairwise

from sheets.core.errors import Refusal
from sheets.systems.d20.npc.blocks.layouts import TABLE, USUAL_ORDER
from sheets.systems.d20.npc.blocks.patterns import SIZES
from sheets.systems.d20.npc.blocks.phrases import masked, split_outside_brackets
from sheets.systems.d20.npc.blocks.printed_creature import PrintedCreature
from sheets.systems.d20.npc.blocks.text.broken_lines import OPEN_NAME, joined
from sheets.systems.d20.npc.blocks.text.found_block import FoundBlock

MOST_COLUMNS = 20
_HIT_POINTS = re.compile(r"(?<![a-z])hp\.? ?\)", re.I)  # The end of "(9 hp)"
_SAME_AS_FIRST = re.compile(r"(?i)\(?same as \w+ form\)?")
_CELL = re.compile(r"\S+(?: \S+)*")  # Words with single spaces between them
_BEFORE_A_CAPITAL = (
    r"(?<![,;:])(?<! or)(?<! and)(?<! plus) (?=[A-Z—])|(?<=—) "  # The last space in "Scent, rage Poison"
)
_AFTER_DAMAGE = r"(?<=[)—]) (?=[A-Z\d+—])(?![+\d/–-]+ (?:melee|ranged|\())"  # In "(1d6) Bite"
_AFTER_A_BONUS = r"(?:(?<=melee)|(?<=ranged)) (?=[A-Z]|\d+ [a-z])"  # In "melee 2 claws"
_BETWEEN_ATTACKS = f"{_AFTER_DAMAGE}|{_AFTER_A_BONUS}"
_BETWEEN_FIGURES = r" (?=[+\-–−—\d])"
_BETWEEN_CELLS = {
    "Size/Type": rf" (?=(?:{SIZES})\b)",
    "Hit Dice": r"(?<=\)) (?=[\d½¼])",
    "Initiative": _BETWEEN_FIGURES,
    "Speed": r"(?<=[.)]) (?=\d|[A-Z])",
    "Armor Class": r"(?<=\d) (?=\d)",
    "Base Attack/Grapple": _BETWEEN_FIGURES,
    "Attack": _BETWEEN_ATTACKS,
    "Full Attack": _BETWEEN_ATTACKS,
    "Space/Reach": r"(?<=[.)]) (?=\d)",
    "Saves": r" (?=Fort)",
    "Abilities": r" (?=Str)",
    "Skills": r"(?<=[\d*)—]) (?=[A-Z—])",
    "Challenge Rating": _BETWEEN_FIGURES,
    "Level Adjustment": _BETWEEN_FIGURES,
    "Feats": r"(?!)",  # Each word has a capital, so nothing shows where a cell ends.
    "Epic Feats": r"(?!)",
}
"""Where one cell ends and the next starts, when a PDF has left only a space between them."""


def creatures_in(found: FoundBlock) -> list[PrintedCreature]:
    if "Hit Dice:" in joined(found.rows.get("Hit Dice", [])):
        raise Refusal("Two blocks stand side by side, each with its own labels. Copy one column at a time.")
    count = _count(found.rows.get("Hit Dice", [])) if found.layout is TABLE else 1
    if count > MOST_COLUMNS:
        raise Refusal(f"A table has {count:,} creatures side by side, and the most is {MOST_COLUMNS}.")
    doubts = found.doubts
    if not (names := _names(found.names, count)):
        names, doubts = _numbered(found.title, count), [*doubts, "Its name could not be told from the text."]
    other_text = re.sub(r"\n{3,}", "\n\n", "\n".join(found.other_text)).strip()
    creatures = [PrintedCreature(name, found.layout, {}, other_text, list(doubts)) for name in names]
    starts = [cell.start() for cell in _spaced(found.rows["Hit Dice"][0])] if count > 1 else []
    for label, lines in found.rows.items():
        whole = "\n".join(map(str.strip, lines)) if label == "Special" else joined(lines)
        cells = [whole] if count == 1 else _cells(label, lines, count, starts)
        for at, each in enumerate(creatures):
            if not cells:
                each.doubt(label, whole, "could not be divided among the columns")
                each.undivided.append(each.doubts[-1])
            else:
                each.rows[label] = cells[0] if _SAME_AS_FIRST.fullmatch(cells[at]) else cells[at]
    for each in creatures:
        _part_joined_rows(each.rows)
    return creatures


def _part_joined_rows(rows: dict[str, str]) -> None:
    """A row that is missing may have lost its line break, and be at the end of the one above."""
    for label, below in pairwise(USUAL_ORDER):
        if label in rows and below not in rows:
            text = rows[label]
            if found := re.search(rf"(?<!Full)(?<!Special) {below} ?:", masked(text)):
                rows[label], rows[below] = text[: found.start()], text[found.end() :].strip()


def _numbered(title: str, count: int) -> list[str]:
    return [title] if count == 1 else [f"{title} ({number})" for number in range(1, count + 1)]


def _count(hit_dice: Sequence[str]) -> int:
    whole = joined(hit_dice)
    by_tabs = sum(bool(re.search(r"d\d", cell)) for cell in hit_dice[0].split("\t")) if hit_dice else 0
    by_points = len(_HIT_POINTS.findall(whole)) if not re.search(r"\)[,;]? or ", whole) else 1
    return max(by_tabs, by_points, 1)


def _spaced(line: str) -> list[re.Match[str]]:
    return list(_CELL.finditer(line))


def _names(lines: Sequence[str], count: int) -> list[str]:
    if not lines:
        return []
    starts = [each.start() for each in _spaced(lines[0])]
    if count > 1 and len(starts) == count and (aligned := _by_position(lines, starts)):
        return aligned
    lines = _unwrapped(lines)
    if count == 1:
        return [joined(lines[-1:])]
    cells = [each[0] for each in _spaced(lines[-1])]
    if len(cells) == count or len(lines) == count:
        return cells if len(cells) == count else [each.strip() for each in lines]
    # The creatures of one table often share their first or last word.
    words = lines[-1].split()
    bare = [each.rstrip(",") for each in words]
    for shared, after in ((bare[0], 0), (bare[-1], 1)):
        cuts = sorted({0, len(words), *(at + after for at, word in enumerate(bare) if word == shared)})
        if bare.count(shared) == count:
            return [" ".join(words[start:end]) for start, end in pairwise(cuts)]
    return []


def _unwrapped(names: Sequence[str]) -> list[str]:
    whole: list[str] = []
    for line in names:
        whole.append(joined([whole.pop(), line]) if whole and OPEN_NAME.search(whole[-1]) else line)
    return whole


def _cells(label: str, lines: Sequence[str], count: int, starts: Sequence[int]) -> list[str]:
    if any("\t" in each for each in lines):
        return _by_tabs(lines, count)
    filled = [each for each in lines if each.strip()]
    if len(filled) == 1 and len(cells := _spaced(filled[0])) == count:
        return [each[0] for each in cells]
    if len(starts) == count and (aligned := _by_position(filled, starts)):
        return aligned
    if len(filled) == count and not lines[0].strip():
        return [each.strip() for each in filled]
    parts = split_outside_brackets(joined(lines), _BETWEEN_CELLS.get(label, _BEFORE_A_CAPITAL))
    return parts if len(parts) == count else []


def _by_tabs(lines: Sequence[str], count: int) -> list[str]:
    cells: list[str] = []
    for line in lines:
        more = [each.strip() for each in line.split("\t")]
        if not cells:
            cells = more[1:] if len(more) > count and not more[0] else more
        elif len(cells) < count or len(more) == 1:  # A browser copies a break inside a cell as a new line.
            cells[-1:] = [joined([cells[-1], more[0]]), *more[1:]]
        elif not all(cells[:count]) and cells[:count].count("") == sum(map(bool, more)):
            spare = filter(None, more)
            cells = [each or next(spare) for each in cells[:count]]
        elif not more[0] and len(more) <= count + 1:
            cells = [joined(pair) for pair in zip(cells, [*more[1:], *[""] * len(cells)], strict=False)]
        else:
            return []
    return [joined([each]) for each in cells[:count]] if len(cells) >= count and not any(cells[count:]) else []


def _by_position(lines: Sequence[str], starts: Sequence[int]) -> list[str]:
    columns: dict[int, list[str]] = {start: [] for start in starts}
    for cell in (each for line in lines for each in _spaced(line)):
        start = min(starts, key=lambda each: abs(each - cell.start()))
        if abs(start - cell.start()) > 2:
            return []
        columns[start].append(cell[0])
    return [joined(each) for each in columns.values()] if all(columns.values()) else []

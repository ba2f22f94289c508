"""Rewrites the one-paragraph style of adventures as labelled lines."""

import re
from collections.abc import Iterator, Sequence

from sheets.systems.d20.npc.blocks.labels import SIZES, labelled
from sheets.systems.d20.npc.blocks.lines import Line, split_outside_brackets

_MOST_LINES = 60
_OPENING = re.compile(r"\bCR [\d/½]{1,5};|; HD \d|^HD \d\S{0,20};")
_SENTENCE = re.compile(r"(?<=\.) (?=[A-Z][A-Za-z -]{2,30}(?: \([^()]{0,80}\))?:)")


def unfolded(lines: Sequence[Line]) -> Iterator[Line]:
    at = 0
    while at < len(lines):
        end = _end(lines, at) if _OPENING.search(lines[at].text) else at
        text = " ".join(" ".join(each.text for each in lines[at:end]).split())
        if re.search(r"; (?:HD|hp) \d", text) and "; AC " in text:
            yield from map(Line, _as_lines(text))
            at = end
        else:
            yield lines[at]
            at += 1


def _end(lines: Sequence[Line], start: int) -> int:
    has_ac = False
    for at in range(start, min(start + _MOST_LINES, len(lines))):
        text = lines[at].text
        if at > start and (not text.strip() or lines[at].is_heading or (has_ac and _OPENING.search(text))):
            return at
        has_ac = has_ac or bool(re.search(r"\bAC\b", text))
    return at + 1


def _as_lines(text: str) -> Iterator[str]:
    figures, *sentences = _SENTENCE.split(text)
    if len(sentences) > 0 and "; AC " not in figures:  # The full stop was in its name.
        figures = f"{figures} {sentences.pop(0)}"
    name, colon, rest = figures.partition(": ")
    name, rest = (name, rest) if colon and ";" not in name else ("", figures)
    kind, opening, rows = "", [], []
    for part in split_outside_brackets(rest.removesuffix("."), ";"):
        if found := labelled("HP" + part[2:] if part.startswith("hp ") else re.sub(r"^([DS]R) ", r"\1: ", part)):
            rows.append(f"{found.label}: {found.rest.strip()}")
        elif part.startswith(("Grp ", "Grapple ")):
            rows.append("Grapple: " + part.partition(" ")[2])
        elif part.startswith("Str "):
            rows.append(f"Abilities: {part}")
        elif not kind and re.match(rf"(?i)(?:{SIZES})\b", part):
            kind = part
        elif rows and not rows[-1].startswith("Challenge"):
            rows[-1] += f"; {part}"
        else:
            opening.append(part)
    name = name or (opening.pop(0) if opening else "")
    yield from filter(None, [name, f"Size/Type: {kind}".strip(), *rows])
    yield from (f"Special: {each}" for each in opening)
    yield from sentences


def skills_and_feats(line: Line) -> list[Line]:
    """That style has both on one line, with a semicolon between them."""
    label, _, rest = line.text.partition(":")
    if label.strip().casefold() != "skills and feats":
        return [line]
    skills, _, feats = rest.rstrip(". ").partition(";")
    return [Line(f"Skills: {skills}"), Line(f"Feats: {feats}")]

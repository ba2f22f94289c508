"""Reads skills and feats."""

import re

from sheets.core.paths import Record
from sheets.systems.d20.npc.blocks.phrases import is_nothing, split_outside_brackets
from sheets.systems.d20.npc.blocks.printed_creature import PrintedCreature

_SKILLS_FOR = {
    "perception": ("Spot", "Listen"),
    "stealth": ("Hide", "Move Silently"),
    "acrobatics": ("Balance", "Jump", "Tumble"),
}
"""Each of these skills of Pathfinder's is several here."""
_SKILL = re.compile(
    r"(?P<name>[^+(]{1,80}?(?:\([^()]{1,80}\))?) ?(?P<bonus>[+-]\d{1,3})\.?(?: ?\((?P<notes>.{1,300})\))?\.?"
)
"""Such as "Craft (traps) +4 (+6 with tools)"."""
_BETWEEN_SKILLS = r"[,;]|(?<=\d) (?:and )?(?=[A-Z])"  # The comma may be missing, as in "Hide +4 Spot +2".
_AMONG_SENSES = re.compile(r"\b(?:Perception|Listen|Spot) [+-]\d+")
_LANGUAGE = re.compile(r"(?:Read/ ?Write|Speak) [^+]*")
_BONUS_FEAT = re.compile(r"(?<=[a-z)]) ?[Bᴮ](?=,|$| \()")  # A browser copies the raised B plainly, as in "TrackB".


def read_skills(printed: PrintedCreature) -> list[Record]:
    read: dict[str, Record] = {}
    for part in [*_listed(printed), *_AMONG_SENSES.findall(printed.figures("Senses"))]:
        if found := _SKILL.fullmatch(part):
            printed_name = found["name"].strip()
            for name in _SKILLS_FOR.get(printed_name.casefold(), [printed_name]):
                skill = {"name": name, "bonus": int(found["bonus"]), "notes": found["notes"] or ""}
                first = read.setdefault(name.casefold(), skill)
                if first["bonus"] != skill["bonus"] or (found["notes"] and first != skill):
                    printed.doubt("Skills", part, "is its second figure, and the first is used")
        elif not (is_nothing(part) or _LANGUAGE.fullmatch(part)):
            printed.doubt("Skills", part)
    return list(read.values())


def languages_among_skills(printed: PrintedCreature) -> str:
    return ", ".join(filter(_LANGUAGE.fullmatch, _listed(printed)))


def _listed(printed: PrintedCreature) -> list[str]:
    return split_outside_brackets(printed.figures("Skills"), _BETWEEN_SKILLS)


def read_feats(printed: PrintedCreature) -> str:
    rows = map(printed.row, ("Feats", "Epic Feats"))
    return _BONUS_FEAT.sub("", ", ".join(each for each in rows if not is_nothing(each)))

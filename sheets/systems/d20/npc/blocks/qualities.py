"""Reads a creature's type, skills and special qualities."""

import re

from sheets.core.paths import Record
from sheets.core.schemas import schema_of
from sheets.systems.d20.npc.blocks.columns import Printed
from sheets.systems.d20.npc.blocks.labels import SIZES
from sheets.systems.d20.npc.blocks.lines import for_figures, is_nothing, split_outside_brackets

_WITHOUT_VITALS = re.compile(r"(?i)^(?:construct|undead|ooze|plant|elemental)\b|\bswarm\b")
_TRAITS = {
    "evasion": r"\bevasion\b",
    "improved_evasion": r"\bimproved evasion\b",
    "uncanny_dodge": r"\buncanny dodge\b",
    "improved_uncanny_dodge": r"\bimproved uncanny dodge\b",
    "diehard": r"\bdiehard\b",
    "no_vitals": r"\b(?:construct|undead|ooze|plant|elemental|swarm) traits|\bimmun\w+ to [^.;]{0,80}critical hits",
}
_SPECIALS = ("Special Attacks", "Special Qualities")


def size_and_type(printed: Printed) -> Record:
    text = printed.rows.get("Size/Type", "").strip("* ")
    if found := re.match(rf"(?i)(?:[LNC][GNE]? )?({SIZES})(?:-sized?)?\b", text):
        return {"size": found[1].lower(), "type": text[found.end() :].strip()[:200]}
    printed.doubts.append("It gives no size, so it is left at Medium.")
    return {"type": text[:200]}


def skills(printed: Printed) -> list[Record]:
    read: dict[str, Record] = {}
    for part in split_outside_brackets(for_figures(printed.rows.get("Skills", "")), r"[,;]|(?<=\d) (?:and )?(?=[A-Z])"):
        if found := re.fullmatch(r"([^+(]{1,80}?(?:\([^()]{1,80}\))?) ?([+-]\d{1,3})\.?(?: ?\((.{1,300})\))?\.?", part):
            skill = {"name": found[1].strip(), "bonus": int(found[2]), "notes": found[3] or ""}
            if read.setdefault(found[1].strip().casefold(), skill) != skill:
                printed.doubt("Skills", part, "is its second figure, and the first is used")
        elif not is_nothing(part):
            printed.doubt("Skills", part)
    return list(read.values())


def feats(printed: Printed) -> str:
    """A browser copies the mark of a bonus feat as a plain B."""
    rows = (printed.rows.get(each, "") for each in ("Feats", "Epic Feats"))
    text = ", ".join(each for each in rows if not is_nothing(each))
    return re.sub(r"(?<=[a-z)]) ?[Bᴮ](?=,|$| \()", "", text)


def special(printed: Printed) -> list[str]:
    lines = [f"{label}: {printed.rows[label]}" for label in _SPECIALS if not is_nothing(printed.rows.get(label, ""))]
    return [*lines, *printed.rows.get("Special", "").splitlines()]


def defenses(printed: Printed, kind: str, is_ours: bool) -> Record:
    """A block of ours has a line for each, since its user may have changed them and not the words about them."""
    words = "" if is_ours else ", ".join(printed.rows.get(each, "") for each in (*_SPECIALS, "Feats"))
    own_lines = (each for each in ("Damage Reduction", "Spell Resistance", "Sneak Attack") if each in printed.rows)
    text = for_figures(", ".join([*(f"{each} {printed.rows[each]}" for each in own_lines), words]))
    fields: Record = {}
    if found := _one(printed, text, "damage reduction|DR", r"(\d{1,4}) ?/ ?([^,;]{1,200})"):
        beaten_by = re.split(r" (?:darkvision|spell res|immun|low-?light|resistance)", found[2])[0].strip(" .")
        fields |= {"dr": int(found[1]), "dr_beaten_by": "" if is_nothing(beaten_by) else beaten_by}
    if found := _one(printed, text, "spell resistance|SR", r"(\d{1,4})(?!\d| ?\+)"):
        fields["spell_resistance"] = int(found[1])
    if found := _one(printed, text, "sneak attack", r"\(?\+?([1-9]\d?d[1-9]\d?(?:[+-]\d{1,3})?)"):
        fields["sneak_attack"] = found[1]
    traits = [trait for trait, pattern in _TRAITS.items() if re.search(pattern, words, re.I)]
    traits += ["no_vitals"] if not is_ours and _WITHOUT_VITALS.search(kind) else []
    known = schema_of("npc").children["traits"].item.choices
    for each in split_outside_brackets(printed.rows.get("Traits", ""), ","):
        if (trait := each.casefold().replace(" ", "_")) in known:
            traits.append(trait)
        else:
            printed.doubt("Traits", each)
    return fields | {"traits": list(dict.fromkeys(traits))}


def _one(printed: Printed, text: str, names: str, figure: str) -> re.Match[str] | None:
    first = None
    for mention in re.finditer(rf"(?i)\b(?:{names})(?![a-z]):? ?", text):
        found = re.compile(figure, re.I).match(text, mention.end())
        if not found or (first and found[0] != first[0]):
            printed.doubt("Special", re.split("[,;]", text[mention.start() : mention.end() + 60])[0], "is not counted")
        first = first or found
    return first

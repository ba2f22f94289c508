"""Gathers a creature's defenses from all the rows that may give them, and names those that do not count."""

import re

from sheets.core.paths import Record
from sheets.core.schemas import schema_of
from sheets.systems.d20.attacks.harm import ENERGIES
from sheets.systems.d20.defenses.creature_types import TYPES, inborn_defenses
from sheets.systems.d20.npc.blocks.fields.creature_types import read_type
from sheets.systems.d20.npc.blocks.fields.qualities import UNCOUNTED_DAMAGE, read_qualities
from sheets.systems.d20.npc.blocks.fields.reductions import name_uncounted, read_dr
from sheets.systems.d20.npc.blocks.patterns import DICE, ENERGY
from sheets.systems.d20.npc.blocks.phrases import for_figures, is_nothing, split_outside_brackets
from sheets.systems.d20.npc.blocks.printed_creature import PrintedCreature

SPECIALS = ("Special Attacks", "Special Qualities", "Defensive Abilities", "Talents")
LISTS = {
    "Immune": ("immune to", r"[,;] (?:and )?| and "),
    "Resist": ("resist", ";|" + "".join(f"(?<!{each})" for each in ENERGIES) + ","),
    "Weaknesses": ("vulnerable to", rf";|,(?! (?:and )?{ENERGY}(?:,| and |$))"),
}
"""By a list's label: the words that would lead each item among special qualities, and what parts the items."""
_WITHOUT_VITALS = re.compile(r"(?i)^(?:construct|undead|ooze|plant|elemental)\b|\bswarm\b")
_TRAITS = {
    "evasion": r"\bevasion\b",
    "improved_evasion": r"\bimproved evasion\b",
    "uncanny_dodge": r"\buncanny dodge\b",
    "improved_uncanny_dodge": r"\bimproved uncanny dodge\b",
    "diehard": r"\bdiehard\b",
    "no_vitals": r"\b(?:construct|undead|ooze|plant|elemental|swarm) traits|\bimmun\w+ to [^.;]{0,80}critical hits",
}
_WITHOUT_DETAILS = re.compile(r"(?i)immunities|(?:energy )?resistances?|fast healing|regeneration")
_A_DEFENSE = re.compile(r"(?i)\b(?:immun|resist|vulnerab|hardness)")
_UNCOUNTED = re.compile(rf"(?i)\bimmun.*\b(?:{UNCOUNTED_DAMAGE})\b")
_NO_INTELLIGENCE = re.compile(r"\bInt:? ?[-–—−](?!\d)")  # "Int —"
_SPELL_RESISTANCE = r"(\d{1,4})(?!\d| ?\+)"  # Not the 11 of "11 + class levels"


def read_defenses(printed: PrintedCreature, kind: str) -> Record:
    """A block that we wrote is read only by its own lines, since a user may change a field and not its prose."""
    listed = _described_qualities(printed) if printed.layout.describes_defenses else _listed_qualities(printed)
    words = "" if printed.is_ours else ", ".join([*map(printed.row, (*SPECIALS, "Feats")), listed])
    own_lines = (each for each in ("Damage Reduction", "Spell Resistance", "Sneak Attack") if each in printed.rows)
    text = for_figures(", ".join([*(f"{each} {printed.rows[each]}" for each in own_lines), words]))
    fields = read_dr(printed, text)
    if not printed.layout.describes_defenses and (hardness := re.search(r"(?i)\bhardness \d+", text)):
        printed.doubt("Special", hardness[0], "is not counted. Give it that much DR to have it come off each hit")
    if found := _first_figure(printed, text, "spell resistance|SR", _SPELL_RESISTANCE):
        fields["spell_resistance"] = int(found[1])
    if found := _first_figure(printed, text, "sneak attack", rf"\(?\+?({DICE})"):
        fields["sneak_attack"] = found[1]
    return fields | {"traits": _traits(printed, kind, words)} | _nature(printed, kind, listed)


def _first_figure(printed: PrintedCreature, text: str, names: str, figure: str) -> re.Match[str] | None:
    """Gives the figure at the first mention. Any other mention is reported, unless it gives the same figure."""
    first = None
    for mention in re.finditer(rf"(?i)\b(?:{names})(?![a-z]):? ?", text):
        found = re.compile(figure, re.I).match(text, mention.end())
        if not found or (first and found[0] != first[0]):
            name_uncounted(printed, mention)
        first = first or found
    return first


def _traits(printed: PrintedCreature, kind: str, words: str) -> list[str]:
    traits = [trait for trait, pattern in _TRAITS.items() if re.search(pattern, words, re.I)]
    traits += ["no_vitals"] if not printed.is_ours and _WITHOUT_VITALS.search(kind) else []
    known = schema_of("npc").children["traits"].item.choices
    for each in split_outside_brackets(printed.row("Traits"), ","):
        if (trait := each.casefold().replace(" ", "_")) in known:
            traits.append(trait)
        else:
            printed.doubt("Traits", each)
    return list(dict.fromkeys(traits))


def _nature(printed: PrintedCreature, kind: str, listed: str) -> Record:
    """The creature's type, and the defenses that are not DR or spell resistance."""
    labels = ("Defenses",) if printed.is_ours else ("Defenses", "Saves", *SPECIALS[1:])
    words = "; ".join([*(printed.row(each) for each in labels), listed])
    fields = read_type(printed.rows.get("Creature Type", kind), words) | read_qualities(words, printed.other_text)
    if "regeneration" in fields and "regeneration_beaten_by" not in fields and not printed.is_ours:
        printed.doubts.append("Nothing was found that beats its regeneration, so all damage to it is nonlethal.")
    is_mindless = not printed.is_ours and _NO_INTELLIGENCE.search(printed.row("Abilities"))
    immunities = [name for each in inborn_defenses(fields["creature_type"], []) for name in each.immunities]
    # An elemental of Pathfinder is an outsider that has the traits of an elemental.
    borrowed = [nature for name, nature in TYPES.items() if re.search(rf"(?i)\b{name} traits", words)]
    more = [name for each in borrowed for name in each.immunities] + (["mind"] if is_mindless else [])
    if more := [each for each in more if each not in immunities]:
        fields["immune_to"] = list(dict.fromkeys([*fields.get("immune_to", ()), *more]))
    return fields


def _listed_qualities(printed: PrintedCreature) -> str:
    """The lists of immunities and the like, as special qualities would put them."""
    qualities = []
    for label, (lead, between) in LISTS.items():
        uncounted = []
        for item in split_outside_brackets(printed.row(label), between):
            # A weakness such as "fire aversion" is no vulnerability.
            says_it_all = label == "Weaknesses" and item.casefold().partition(" and ")[0].split(",")[0] not in ENERGIES
            qualities.append(words := item if says_it_all else f"{lead} {item.removeprefix('to ')}")
            is_a_trait = any(re.search(each, words, re.I) for each in _TRAITS.values())
            is_a_swarms = item == "weapon damage" and "swarm" in printed.row("Size/Type")
            if not (is_a_trait or is_a_swarms or is_nothing(item) or read_qualities(words, "")):
                uncounted.append(item)
            elif "(" in item:
                printed.doubt(label, item, "is counted without the words in brackets")
        if uncounted:
            printed.doubt(label, ", ".join(uncounted), "is not counted in play, so it is a reminder")
    return "; ".join(qualities)


def _described_qualities(printed: PrintedCreature) -> str:
    qualities = [printed.row("Special Attacks")]
    for label in SPECIALS:
        for item in split_outside_brackets(printed.row(label), "[,;:]"):
            if _WITHOUT_DETAILS.fullmatch(item):
                qualities.append(_described(printed, label, item))
            elif _UNCOUNTED.search(item) or (_A_DEFENSE.search(item) and not _is_counted(item)):
                printed.doubt(label, item, "is not fully counted in play, so it is a reminder")
    return "; ".join(qualities)


def _is_counted(quality: str) -> bool:
    return bool(read_qualities(quality, "") or re.search(r"(?i)spell resistance|critical hits|massive damage", quality))


def _described(printed: PrintedCreature, label: str, quality: str) -> str:
    """The first sentence of the quality's paragraph, with the paragraph's title, which may hold the figure."""
    title = rf"(?im)^((?:energy )?{quality}(?: \d+)?) ?(?:\((?:Ex|Su)\))? ?:"  # "Fast Healing 3 (Ex):"
    found = re.findall(title + r"([^.]{0,300})", printed.other_text)
    own = [f"{title}:{sentence}" for title, sentence in found if _is_about(printed.name, sentence)]
    words = for_figures(own[0]) if len(own) == 1 else ""
    if not read_qualities(words, ""):
        printed.doubt(label, quality, "has no details that could be read, so it is a reminder")
        return ""
    printed.doubt(label, quality, f'is read from "{words}"')
    return words


def _is_about(name: str, sentence: str) -> bool:
    """Prose between two blocks may describe either creature, so the sentence must start by naming this one."""
    subject = " ".join(sentence.casefold().split()[:3])
    return any(re.search(rf"\b{word[:5]}", subject) for word in re.findall(r"(?!the\b)\b[a-z]{3,}", name.casefold()))

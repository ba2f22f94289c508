"""Reads a creature's size, type and subtypes from words such as "Undead (Incorporeal)" or "Human warrior 2"."""

import re

from sheets.core.paths import Record
from sheets.core.schemas import schema_of
from sheets.systems.d20.npc.blocks.patterns import BEFORE_A_TYPE, SIZES
from sheets.systems.d20.npc.blocks.printed_creature import PrintedCreature

_ALSO_EVERYDAY_WORDS = ("animal", "dragon", "giant", "plant")
"""A giant rat is no giant, so these count only when they stand alone."""
_PEOPLES = {"human": "human", "dwarf": "dwarf", "elf": "elf", "half-elf": "elf", "gnome": "gnome"}
_PEOPLES |= {"halfling": "halfling", "orc": "orc", "half-orc": "orc", "gnoll": "gnoll", "kobold": "reptilian"}
_PEOPLES |= {"lizardfolk": "reptilian", "goblin": "goblinoid", "hobgoblin": "goblinoid", "bugbear": "goblinoid"}


def read_size_and_type(printed: PrintedCreature) -> Record:
    text = printed.row("Size/Type").strip("* ")
    if found := re.match(rf"(?i){BEFORE_A_TYPE}\b", text):
        size = re.findall(SIZES, found[0], re.I)[0]
        return {"size": size.lower(), "type": text[found.end() :].strip()[:200]}
    printed.doubts.append("It gives no size, so it is left at Medium.")
    return {"type": text[:200]}


def read_type(text: str, qualities: str = "") -> Record:
    """Qualities such as "undead traits" count where the text names no type."""
    fields = schema_of("npc").children
    text = re.sub(rf"(?i)^{BEFORE_A_TYPE} ", "", text.strip()).casefold()
    head, _, brackets = text.partition("(")
    types = {each.replace("_", " "): each for each in fields["creature_type"].choices}
    named = (
        key
        for words, key in types.items()
        if head.strip() == words or (key not in _ALSO_EVERYDAY_WORDS and re.match(rf"{words}\b", head))
    )
    by_traits = (key for words, key in types.items() if re.search(rf"(?i)(?<![a-z-]){words} traits", qualities))
    creature_type = next(named, None) or next(by_traits, "humanoid")
    words = re.findall(r"[a-z]+", brackets) + re.findall(r"\b(?:incorporeal|swarm)\b", head)
    words += re.findall(r"\b(incorporeal|swarm|fire|cold|aquatic) (?:traits|subtype)", qualities.casefold())
    words += re.findall(r"(?:^|[,;:] )(incorporeal|aquatic)(?=$|[,;.])", qualities.casefold())
    if creature_type == "humanoid" and (people := _PEOPLES.get(head.partition(" ")[0])):
        words.append(people)
    subtypes = [each for each in dict.fromkeys(words) if each in fields["subtypes"].item.choices]
    return {"creature_type": creature_type, "subtypes": subtypes[: fields["subtypes"].schema["maxItems"]]}


def type_in_words(npc: Record) -> str:
    """Such as "Undead (incorporeal)"."""
    subtypes = f" ({', '.join(npc['subtypes'])})" if npc["subtypes"] else ""
    return str(npc["creature_type"].replace("_", " ").capitalize() + subtypes)


def follows_its_words(npc: Record) -> bool:
    return read_type(npc["type"]).items() <= npc.items()

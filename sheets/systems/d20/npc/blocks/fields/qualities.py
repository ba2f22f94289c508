"""Reads immunities, resistances and self-healing from special qualities, and writes them in the same words."""

import re
from collections.abc import Iterator

from sheets.core.paths import Record
from sheets.core.words import listed
from sheets.systems.d20.attacks.harm import ENERGIES
from sheets.systems.d20.defenses.defense_words import immunity_text, weakness_text
from sheets.systems.d20.defenses.protection import Weakness
from sheets.systems.d20.npc.blocks.fields.reductions import QUALITIES, QUALITY, named_in
from sheets.systems.d20.npc.blocks.patterns import AND, ENERGY
from sheets.systems.d20.npc.blocks.phrases import for_figures

_MOST = 1000
_BANES = QUALITIES | {each: each for each in (*ENERGIES, "force")} | {"cold": r"cold(?![ -]iron)"}
_IMMUNITIES = {each: rf"{each}(?: damage| attacks)?" for each in ENERGIES} | {
    "mind": r"(?:all )?mind(?:[ -]?(?:affecting|influencing))?(?: spells)?(?: and abilities| effects| attacks)?",
    "fear": r"fear(?: effects)?",
    "death": r"death (?:effects|magic)",
    "poison": r"poisons?(?: damage)?",
    "disease": r"diseases?",
    "sleep": r"(?:magic(?:al)? )?sleep(?: effects| spells)?",
    "paralysis": r"paralysis(?: effects)?",
    "stunning": r"stun(?:ning)?",
    "petrification": r"petrification",
    "fatigue": r"fatigue|exhaustion",
    "energy_drain": r"energy drain",
    "physical_ability_damage": r"(?:physical )?ability (?:damage|drain)",
    "mental_ability_damage": r"mental ability damage|ability (?:damage|drain)",
    "negative": r"negative energy",
    "magic": r"magic",
}
UNCOUNTED_DAMAGE = "ballistic|bludgeoning|piercing|slashing|radiation"
"""A creature of d20 Modern may be immune to these, but no NPC can be."""
_NOT_COUNTED = r"polymorph(?:ing)?|charms?(?: effects)?|critical hits|psionics|transformation|weapon damage"
_NOT_COUNTED += rf"|(?:{UNCOUNTED_DAMAGE})(?: damage| weapons)?"
_END_OF_AN_ITEM = r"(?= ?$|[,;./(]| and | or | \()"
_LISTED_IMMUNITY = re.compile(rf"(?:{'|'.join(_IMMUNITIES.values())}|{_NOT_COUNTED}){_END_OF_AN_ITEM}")
_IMMUNE_TO = re.compile(r"\bimmun(?:e|ity|ities):? (?:to )?")
_ONE_IMMUNITY = re.compile(rf"\b({ENERGY}|poison|disease|fear|sleep|magic) immunity")
_VULNERABLE_TO = re.compile(rf"vulnerab(?:le|ility|ilities) (?:to )?((?:{ENERGY}(?![ -]iron){AND}?){{1,5}})(?! ?res)")
"""Such as "vulnerable to fire and acid", but not the cold of "cold iron" or "cold resistance"."""
_SOME_ENERGIES = rf"{ENERGY}(?:{AND}{ENERGY}){{0,4}}"  # "acid, cold and fire"
_RESISTANCE_TO = re.compile(rf"\bresist(?:ances?|ant|s)?:? (?:to )?((?:{_SOME_ENERGIES} \(?\d{{1,4}}\)?{AND}?){{1,5}})")
"""Such as "resistance to acid 10, cold and fire 5"."""
_OTHER_LIST = re.compile(rf"(?:immun|vulnerab)\w+ to {ENERGY}(?:,? and {ENERGY})?,")
"""In "immune to fire, cold resistance 5", it is the part that is not resisted."""
_TURN_RESISTANCE = (
    r"(?:turn|channel) resistance:? \(?\+?(\d{1,3})|\+(\d{1,3}) turn resistance"  # The +4 is last or first.
)
_BEATS_REGENERATION = re.compile(r"regeneration:? \d+ ?(?:\(([^()]{1,200})\)|/([^,;]{1,200}))")  # "(fire)" or "/fire"
_NOT_REGENERATED = re.compile(r"(?<![a-z-])(?:normal|lethal) damage|cannot regenerate")
_SORT_OF_ABILITY = r"\((?:Ex|Su|Sp)\)"
_NEXT_PARAGRAPH = re.compile(rf"\n\s*\n|(?:\n|(?<=\. ))[A-Z][\w ’'-]{{1,40}}(?:{_SORT_OF_ABILITY}|:)")
"""A blank line, or a title such as "Poison (Ex)"."""


def paragraphs_on(name: str, text: str) -> list[str]:
    """The paragraphs that start with this name, as in "Regeneration (Ex): ...". Each is given on one line."""
    starts = re.finditer(rf"(?im)(?:^[ \t]*|(?<=\. )){name}(?: \d+)? ?(?:{_SORT_OF_ABILITY} ?[:.]?|:)", text)
    rests = (text[each.end() : each.end() + 1500].lstrip() for each in starts)
    return [for_figures(_NEXT_PARAGRAPH.split(each, maxsplit=1)[0]) for each in rests]


def read_qualities(qualities: str, description: str) -> Record:
    """Reads every defense but DR and spell resistance. Only the fields that are found are given."""
    text = re.sub(r"sonic/ ?concussion", "sonic", for_figures(qualities).casefold())
    vulnerable = _VULNERABLE_TO.findall(text) + re.findall(rf"\b({ENERGY}) vulnerability", text)
    immunities = set(_immunities(text))
    fields = {
        "immune_to": [key for key in _IMMUNITIES if key in immunities],
        "resistances": dict(_resistances(text)),
        "vulnerable_to": [each for each in ENERGIES if each in " ".join(vulnerable)],
        "fast_healing": _figure(text, r"fast healing:? (\d{1,4})", _MOST),
        "regeneration": _figure(text, r"regeneration:? (\d{1,4})", _MOST),
        "turn_resistance": _figure(text, _TURN_RESISTANCE, 100),
    }
    if fields["regeneration"]:
        weakness = _regeneration_weakness(text, description)
        fields |= {"regeneration_beaten_by": list(weakness.qualities), "regeneration_needs_all": weakness.needs_all}
    return {key: value for key, value in fields.items() if value}


def _figure(text: str, pattern: str, most: int) -> int:
    found = re.search(pattern, text)
    return min(int(found[found.lastindex or 1]), most) if found else 0


def _immunities(text: str) -> Iterator[str]:
    """A list runs to the item after its "and", or until the next word is nothing that one is immune to."""
    items = _ONE_IMMUNITY.findall(text)
    for start in _IMMUNE_TO.finditer(text):
        at, is_last = start.end(), False
        while item := _LISTED_IMMUNITY.match(text, at):
            items.append(item[0])
            if is_last or not (joiner := re.compile(AND).match(text, item.end())):
                break
            at, is_last = joiner.end(), "and" in joiner[0]
    return (key for item in items for key, pattern in _IMMUNITIES.items() if re.fullmatch(pattern, item))


def _resistances(text: str) -> Iterator[tuple[str, int]]:
    """One figure may serve several energies, as in "resistance to cold and fire 5"."""
    lists = _RESISTANCE_TO.findall(text)
    pairs = [pair for each in lists for pair in re.findall(rf"({_SOME_ENERGIES}) \(?(\d+)", each)]
    pairs += re.findall(rf"\b({_SOME_ENERGIES}) resistance (\d{{1,4}})", _OTHER_LIST.sub(";", text))
    for energies, amount in pairs:
        yield from ((each, min(int(amount), _MOST)) for each in re.findall(ENERGY, energies))


def _regeneration_weakness(text: str, description: str) -> Weakness:
    """What beats it is in brackets after the figure, or in the sentence that says what deals normal damage."""
    bracket = _BEATS_REGENERATION.search(text)
    if bracket and (named := named_in(_BANES, words := bracket[1] or bracket[2])):
        return Weakness(tuple(named), bool(re.search(rf"(?:{QUALITY}),? and (?:{QUALITY})", words)))
    sentences = (each for found in paragraphs_on("Regeneration", description)[:1] for each in found.split(". "))
    words = next((each.casefold() for each in sentences if _NOT_REGENERATED.search(each)), "")
    needs_all = re.search(rf"\b(?:{QUALITY}) (?:{QUALITY}) weapons?", words) is not None
    return Weakness(tuple(named_in(_BANES, words)), needs_all)


def qualities_in_words(npc: Record) -> list[str]:
    """The words read back as the same fields. What the creature type gives is left out."""
    weakness = weakness_text(Weakness(tuple(npc["regeneration_beaten_by"]), npc["regeneration_needs_all"]))
    resistances = [f"{energy} {amount}" for energy, amount in npc["resistances"].items() if amount]
    parts = [
        npc["immune_to"] and f"immunity to {listed(map(immunity_text, npc['immune_to']))}",
        resistances and f"resistance to {listed(resistances)}",
        npc["vulnerable_to"] and f"vulnerability to {listed(npc['vulnerable_to'])}",
        npc["fast_healing"] and f"fast healing {npc['fast_healing']}",
        npc["regeneration"] and f"regeneration {npc['regeneration']} ({weakness or 'nothing beats it'})",
        npc["turn_resistance"] and f"turn resistance +{npc['turn_resistance']}",
    ]
    return [each for each in parts if each]

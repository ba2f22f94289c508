"""Reads one line of attacks, such as "2 claws +6 melee (1d4+2) and bite +1 melee (1d6)"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from sheets.core.paths import Record
from sheets.core.words import capitalised
from sheets.systems.d20.npc.blocks.fields.hits import read_hit
from sheets.systems.d20.npc.blocks.patterns import COUNTS, ENERGY
from sheets.systems.d20.npc.blocks.phrases import for_figures, is_nothing, masked
from sheets.systems.d20.npc.blocks.printed_creature import PrintedCreature

ANY_RANGED_WEAPON = "Any ranged weapon"
"""d20 Modern gives a ranged bonus even to a creature that has nothing to shoot."""
SWARM = re.compile("swarm", re.I)
_TOUCH = "(?:incorporeal )?touch"
_SORT = rf"(?:(?:melee|ranged)(?: {_TOUCH})?|{_TOUCH})\b"
_NAMELESS = "Attack"
_NO_WEAPON = "plus|and|points?|damage|non-?lethal|subdual|temporary|permanent|negative|rounds?"
_NAME_AFTER_DICE = re.compile(rf"(\d+d\d[\dx/+-]*) (?!(?:{_NO_WEAPON}|{ENERGY})\b)((?:\d+ )?[a-z][a-z ]+)")
"""Such as "1d6+1 beak"."""
_SIGN = r"(?:[+-]|(?<=\D )(?=\d{1,2} (?:melee|ranged)))"  # It may be missing, as in "bite 4 melee".
_BONUSES = rf"(?<![\d/+-])(?P<bonuses>{_SIGN}\d{{1,3}}(?: ?/ ?[+-]\d{{1,3}}){{0,39}})"  # "+6/+1"
_ROLLED = rf"{_BONUSES}(?: ?(?P<sort>{_SORT})(?: attack)?|(?= ?\())"  # "+6 melee", or "+6" before a bracket
_AUTOMATIC = (
    r"(?:(?<=\bswarm|\btroop)|(?<=[^\s,]) automatic)(?= ?\(\0*\)(?! ?[+-]\d))"  # Before the bracket of "swarm (2d6)"
)
_BRACKET = rf",? ?\((?P<hit>\0*)\)(?P<stray>/x\d)?(?(sort)|(?: (?P<late_sort>{_SORT}))?)"  # "(1d8)/x3" or "(1d8) melee"
_ATTACK = re.compile(f"(?:{_ROLLED}|{_AUTOMATIC})(?:{_BRACKET})?", re.I)
"""All of an attack but its name, in masked text."""
_BONUS_WITHOUT_SORT = re.compile(
    rf"(?:(?<=[\w)] )|(?<=[a-z)]))([+-]\d+(?: ?/ ?[+-]\d+)*)(?: each)?(?= ?\(| {_TOUCH}| \d+d\d|[,;]| or | and |$)"
)
"""The +5 of "+1 axe +5 (1d8)"."""
_OR_WITHOUT_ITS_SPACE = re.compile(r"(?<=\) )or(?![cb]s?\b)(?=[\w+])")  # "(1d4) or2 claws", but not "(1d4) orc axe"
_JOINER = re.compile(r"[,;]? ?(?:\b(?:or|and|plus)\b|&)|[,;]", re.I)  # "; or"
_COUNT_LAST = re.compile(r"^([a-z ]+s) \(([2-9])\)$")  # "claws (2)"
_CALIBER = re.compile(r"(?i)(?:mm|gauge|ga|cal)\b")
HIT = {"damage": "damage", "threat": "threat range", "multiplier": "multiplier"}


@dataclass
class PrintedAttack:
    weapon: Record
    bonuses: list[int]
    group: int
    """Attacks that are joined by "and" are in the same group."""
    has_sort: bool


def with_sort(row: str, label: str) -> str:
    """Under Melee or Ranged, the label says what each attack would otherwise say after its bonus."""
    text = _OR_WITHOUT_ITS_SPACE.sub("or ", for_figures(row))
    for bonus in reversed(list(_BONUS_WITHOUT_SORT.finditer(masked(text)))):
        text = f"{text[: bonus.end(1)]} {label.casefold()}{text[bonus.end() :]}"
    return text


def attacks_in(printed: PrintedCreature, label: str, text: str, unrolled: list[str]) -> Iterator[PrintedAttack]:
    if text.count("(") > text.count(")"):
        printed.doubt(label, text, "has an open bracket, which is taken to close at the end")
        text += ")"

    def set_aside(part: str) -> None:
        part = re.sub(r"^(?:or|and) ", "", part.lstrip(" ,;)").rstrip(" ,;"))
        if not is_nothing(part) and part not in unrolled:
            unrolled.append(part)
            printed.doubt(label, part, "has no attack bonus that could be read, so it is under Special")

    end = group = 0
    last: PrintedAttack | None = None
    for number, found in enumerate(_ATTACK.finditer(masked(text))):
        if number == 100:
            break
        aside, joiner, name = _lead_in(text[end : found.start()], is_first=not number)
        set_aside(aside)
        if "or" in joiner.casefold() or joiner.strip() in ("", ";"):
            group += 1
        hit, end = text[slice(*found.span("hit"))] + (found["stray"] or ""), found.end()
        attack = _attack(printed, name, found, hit, group)
        if printed.layout.names_weapons_last and not (name.strip() or hit) and attack.weapon["ranged"]:
            attack.weapon["name"] = ANY_RANGED_WEAPON
        elif last and attack.weapon["name"] == _NAMELESS and not printed.layout.names_weapons_last:
            _share(printed, label, last, attack)
        yield (last := attack)
    set_aside(text[end:])


def _share(printed: PrintedCreature, label: str, named: PrintedAttack, nameless: PrintedAttack) -> None:
    """In "dagger +3 melee or +5 ranged (1d4)", one name and one bracket serve both attacks."""
    name = nameless.weapon["name"] = named.weapon["name"]
    if "damage" in nameless.weapon and "damage" not in named.weapon and not named.weapon["effect"]:
        named.weapon |= {key: nameless.weapon[key] for key in HIT if key in nameless.weapon}
        printed.doubt(label, name, "has one damage for two attacks, and it is used for both")


def _lead_in(text: str, is_first: bool) -> tuple[str, str, str]:
    """What comes before a bonus: stray words, the word that joins it to the last attack, and a name."""
    text = text.lstrip(")")
    joiners = list(_JOINER.finditer(masked(text)))
    if not joiners:
        return "", "", text
    opens = not is_first and not text[: joiners[0].start()].strip() and "plus" not in joiners[0][0]
    if (opens or is_first) and "(" not in text[: joiners[-1].start()]:  # Such as "ball and chain".
        return ("", joiners[0][0], text[joiners[0].end() :]) if opens else ("", "", text)
    return text[: joiners[-1].start()], joiners[-1][0], text[joiners[-1].end() :]


def _named_in_bracket(bracket: str, name: str) -> tuple[str, str]:
    """The hit and the weapon, as in "1d6+2, club". Some blocks turn the two round, or leave out the comma."""
    first, comma, last = (each.strip() for each in bracket.rpartition(","))
    if comma:
        is_turned_round = re.match(r"\d+d\d", last) and not re.search(r"\dd\d", first)
        return (last, first) if is_turned_round else (first, last)
    found = _NAME_AFTER_DICE.fullmatch(bracket)
    return (found[1], found[2]) if found and not name else (bracket, name)


def _counted(name: str) -> tuple[str, int]:
    """There are two of "2 claws", "two claws" and "claws (2)", but one "9 mm pistol"."""
    first, _, rest = _COUNT_LAST.sub(r"\2 \1", name).partition(" ")
    if not rest or (_CALIBER.match(rest) and first != "1"):
        return name, 1
    if first.casefold() in COUNTS:
        return rest, COUNTS.index(first.casefold()) + 2
    return (rest, int(first)) if re.fullmatch(r"[1-9]\d?", first) else (name, 1)


def _attack(printed: PrintedCreature, name: str, found: re.Match[str], hit: str, group: int) -> PrintedAttack:
    name, sort = name.strip(" ,;"), (found["sort"] or found["late_sort"] or "").casefold()
    if (not name and "," in hit) or (printed.layout.names_weapons_last and (not name or SWARM.fullmatch(name))):
        hit, name = _named_in_bracket(hit, name)
    if not found["bonuses"]:
        automatic = {"name": capitalised(name)[:120], "attack": 0, "ranged": False, "automatic": True}
        return PrintedAttack(automatic | read_hit(printed, hit), [0], group, has_sort=True)
    if not sort and name.endswith((" melee", " ranged")):
        name, _, sort = name.rpartition(" ")
    name, count = _counted(name)
    if re.search(r"\b\d+d\d", name):
        printed.doubt("Attack", name, "has dice before its bonus, which are not counted")
    if re.search(r"[ (][+x-]\d+\)?$", name):
        printed.doubt("Attack", name, "ends in a figure, which is taken as part of its name")
    bonuses = [int(each) for each in found["bonuses"].split("/")]
    weapon = {
        "name": capitalised(name)[:120] or _NAMELESS,
        "attack": bonuses[0],
        "ranged": "ranged" in sort,
        "touch": "touch" in sort or bool(re.search(r"(?i)\btouch(?:es)?$", name)),
    }
    # "2 claws +6/+4" has a bonus for each, but "2 axes +6/+1" swings each twice.
    is_spelled_out = len(bonuses) == count and any(one - other != 5 for one, other in pairwise(bonuses))
    return PrintedAttack(
        weapon | read_hit(printed, hit), bonuses if is_spelled_out else bonuses * count, group, bool(sort)
    )
